import pytest

from companion.engine.rules.protocol import OK
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.aiming import Victim
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import Tabletop, built_in_pack, by_hand, of_kind


def with_shotgun(at, target="H1", **options):
    """A bruiser, who has the author's shotgun and nothing to add to it, is to shoot at Boris."""
    table = ground(**options).put(biker_3="I7")
    table.do(do.AddFigure("bruiser"), do.EndTurn())
    return table.put(bruiser_4=at, boris=target)


BLAST = do.Shoot("bruiser-4", "shotgun", "boris")
PISTOL = do.Shoot("katie", "service-pistol", "razor")
CARBINE = do.Shoot("mira", "carbine", "razor")


def roll(table, shot, *dice):
    table.do(shot)
    return table.answer(*dice)


def needed(table, shot):
    (aim,) = [aim for aim in table.view.aims if aim.shot == shot]
    return aim.band, aim.needed(aim.band)


def test_k26_a_roll_of_73_misses_with_accuracy_45_as_soon_as_the_7_is_seen():
    assert roll(with_shotgun("G1"), BLAST, 7) == [ev.Missed(70, needed=45, is_tens_only=True)]


def test_k26_accuracy_45_hits_46_times_in_100():
    table = with_shotgun("G1")
    before, hits = table.state, []
    for number in range(100):
        table.state = before
        events = roll(table, BLAST, number // 10)
        if of_kind(table.answer(number % 10) if table.question else events, ev.Hit):
            hits.append(number)
    assert hits == list(range(46))


@pytest.mark.parametrize(
    ("at", "sums"),
    [("F1", ("grey", 45)), ("F2", ("green", 22)), ("D1", ("green", 22))],
)
def test_k27_a_band_includes_its_far_end_and_green_halves_rounding_down(at, sums):
    assert needed(with_shotgun(at), BLAST) == sums


def test_k27_blue_needs_height_and_beyond_it_is_out_of_range():
    assert with_shotgun("C1").objection(BLAST) == no.BeyondRange(from_above=True)
    assert with_shotgun("B1").objection(BLAST) == no.BeyondRange(from_above=False)
    assert needed(with_shotgun("K5", target="H1"), BLAST) == ("blue", 22)


def test_k22_no_bullet_crosses_a_tier_line():
    assert ground().put(katie="L2", razor="M2").objection(PISTOL) == no.TierLine()


@pytest.mark.parametrize(
    ("katie", "razor", "boris", "refusal"),
    [
        pytest.param("B5", "D5", "A1", no.NoLineOfFire(None), id="a building"),
        pytest.param("D7", "D5", "A1", no.NoLineOfFire(None), id="cover"),
        pytest.param("F5", "H5", "A1", None, id="over water"),
        pytest.param("B5", "C4", "A1", None, id="touching one corner"),
        pytest.param("C6", "D5", "A1", no.NoLineOfFire(None), id="between two walls"),
        pytest.param("F2", "H2", "G2", no.NoLineOfFire("boris"), id="a friend"),
        pytest.param("F2", "H4", "G2", None, id="touching a figure's corner"),
        pytest.param("B5", "C4", "B4", no.NoLineOfFire("boris"), id="between wall and figure"),
        pytest.param("F2", "H3", "G3", no.NoLineOfFire("boris"), id="grazing a figure"),
        pytest.param("L7", "M7", "A1", no.NoLineOfFire(None), id="into the sewer"),
    ],
)
def test_k28_the_line_crosses_no_wall_or_figure_and_is_the_same_back(katie, razor, boris, refusal):
    table = ground().put(katie=katie, razor=razor, boris=boris)
    assert table.objection(PISTOL) == refusal
    table.turns(1)
    assert table.objection(do.Shoot("razor", "buzz-smg", "katie")) == refusal


def test_k29_each_level_of_the_target_costs_10_before_halving():
    assert needed(with_shotgun("K5", target="L5"), BLAST) == ("grey", 35)
    assert needed(with_shotgun("L2", target="L5"), BLAST) == ("green", 12)
    assert needed(with_shotgun("L5", target="K5"), BLAST) == ("grey", 45)


def test_k29_a_table_may_play_with_no_heights():
    assert needed(with_shotgun("L2", target="L5", heights="no"), BLAST) == ("green", 22)
    assert isinstance(with_shotgun("K5", heights="no").objection(BLAST), no.BeyondRange)


def test_k18_intellect_adds_accuracy_and_a_heavy_weapon_needs_strength():
    table = ground().put(mira="F2", razor="H2")
    assert needed(table, CARBINE) == ("grey", 50 + 4 * 4)
    table.do(do.GiveItem("mira", "machine-gun"))
    assert table.objection(do.Shoot("mira", "machine-gun", "razor")) == no.TooHeavy(4)


def with_machine_gun(**options):
    table = ground(**options)
    table.do(do.DropItem("boris", "shotgun"), do.GiveItem("boris", "machine-gun"))
    return table.put(boris="B2", razor="E2")


BURST = do.Shoot("boris", "machine-gun", "razor")


def test_k30_a_spread_hits_those_to_the_side_for_half_and_spares_one_behind():
    table = with_machine_gun().put(biker_3="E3", lookout_1="F2", lookout_2="D4", katie="E1")
    table.do(BURST)
    assert table.view.aim.victims == (Victim("razor", 4), Victim("biker-3", 2))
    assert {"E1", "E3"} <= set(table.view.covered)
    assert of_kind(table.answer(0), ev.Wounded) == [
        ev.Wounded("biker-3", 2),
        ev.Wounded("razor", 4),
    ]


def test_k30_half_damage_rounds_up_and_the_cone_ends_with_the_targets_band():
    table = with_machine_gun().put(biker_3="E3", lookout_1="G1")
    table.do(do.GiveItem("boris", "hollow-points"), do.ChangeAmmo("boris", "hollow-points"))
    table.answer(6)
    table.turns(2)
    table.do(BURST)
    assert table.view.aim.victims == (Victim("razor", 5), Victim("biker-3", 3))


def test_k30_one_miss_misses_all_and_friends_are_hit_only_with_friendly_fire():
    table = with_machine_gun(friendly_fire="yes").put(katie="E1")
    table.do(BURST)
    assert Victim("katie", 2) in table.view.aim.victims
    assert not of_kind(table.answer(9), ev.Wounded)


def with_grenade(**options):
    table = ground(**options)
    table.do(do.GiveItem("katie", "frag-grenade"))
    return table


def throw(table, at, *dice):
    return roll(table, do.Throw("katie", "frag-grenade", at), *dice)


def hurt(events):
    return {event.figure for event in of_kind(events, ev.Wounded)}


def test_k31_a_grenade_flies_over_figures_and_hurts_every_enemy_in_its_pattern():
    table = with_grenade().put(katie="E2", boris="G2", razor="H2", biker_3="I3", lookout_1="J2")
    assert hurt(throw(table, "H2", 0)) == {"razor", "biker-3"}
    assert table.sheet("katie").items == ("service-pistol",)


def test_k31_with_friendly_fire_it_hurts_friends_too():
    table = with_grenade(friendly_fire="yes").put(katie="E2", boris="G2")
    assert hurt(throw(table, "H2", 0)) == {"boris"}


def test_k31_fragments_keep_to_their_level_and_walls_stop_them():
    table = with_grenade().put(katie="J2", razor="K5", biker_3="J5")
    assert hurt(throw(table, "K4", 0)) == {"biker-3"}
    table = with_grenade().put(katie="D2", razor="C6", biker_3="E6")
    assert hurt(throw(table, "D5", 0)) == {"biker-3"}


@pytest.mark.parametrize(("face", "lands"), [(1, "D3"), (2, "F5"), (3, "D5"), (4, "D5")])
def test_k31_a_miss_lands_two_cells_off_unless_that_way_is_barred(face, lands):
    table = with_grenade().put(katie="D2", razor="F5")
    events = throw(table, "D5", 9, face)
    assert (of_kind(events, ev.Burst), bool(hurt(events))) == ([ev.Burst(lands)], face == 2)


@pytest.mark.parametrize(
    ("at", "face", "lands"), [("E5", 4, "D5"), ("K2", 2, "L2"), ("H2", 1, "H1")]
)
def test_k31_a_miss_goes_only_as_far_as_a_wall_a_tier_line_or_the_edge(at, face, lands):
    table = with_grenade().put(katie="H4")
    table.do(do.Throw("katie", "frag-grenade", at), anyway=True)
    assert of_kind(table.answer(9, face), ev.Burst) == [ev.Burst(lands)]


@pytest.mark.parametrize("face", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "grenade", [item.id for item in built_in_pack().items.values() if item.kind == "grenade"]
)
def test_k31_in_the_open_any_missed_grenade_spares_its_target(grenade, face):
    table = ground().put(katie="E2", razor="H3")
    table.do(do.GiveItem("katie", grenade))
    assert not hurt(roll(table, do.Throw("katie", grenade, "H3"), 9, face))


def test_k31_a_wall_stops_a_throw():
    table = with_grenade().put(katie="B5")
    assert table.objection(do.Throw("katie", "frag-grenade", "D5")) == no.NoLineOfFire(None)


def test_k16_a_blast_that_kills_a_leader_still_earns_for_those_beside_him():
    table = with_grenade().put(katie="E2", razor="H2", biker_3="H3")
    table.do(do.SetLives("razor", 1))
    throw(table, "H2", 0)
    assert table.view.carried == 8 + 2


def test_k32_an_empty_weapon_needs_reloading():
    table = with_shotgun("G1")
    for _ in range(2):
        roll(table, BLAST, 9)
        table.turns(2)
    assert table.objection(BLAST) == no.MagazineEmpty("shotgun")
    table.do(do.Reload("bruiser-4"))
    assert table.sheet("bruiser-4").in_hand.rounds == 2
    assert table.objection(do.Reload("bruiser-4")) == no.MagazineFull("shotgun")


def test_k32_other_ammunition_lasts_until_the_next_reload():
    table = ground().put(mira="F2", razor="H2")
    table.do(do.GiveItem("mira", "tracers"), do.ChangeAmmo("mira", "tracers"))
    table.answer(2)
    table.turns(2)
    assert (needed(table, CARBINE), table.sheet("mira").items) == (("grey", 81), ("carbine",))
    table.do(do.Reload("mira"))
    table.turns(2)
    assert needed(table, CARBINE) == ("grey", 66)


def test_k32_armour_lowers_damage():
    table = with_shotgun("G1")
    table.do(do.GiveItem("boris", "patrol-vest"))
    assert ev.Wounded("boris", 2) in roll(table, BLAST, 0)


def test_k34_a_hero_stays_on_the_cell_through_clinical_death_and_leaves_it_when_dead():
    table = ground()
    table.do(do.Kill("katie"))
    assert table.cell("katie") == "A8"
    table.do(do.Kill("katie"))
    assert "A8" in table.reach("boris")


def test_k39_without_a_map_a_grenade_is_aimed_at_a_figure_and_used_up():
    table = by_hand()
    table.do(do.GiveItem("katie", "frag-grenade"), do.Shoot("katie", "frag-grenade", "razor"))
    assert ev.Wounded("razor", 3) in table.answer("grey", 0, OK)
    assert table.sheet("katie").items == ("service-pistol",)


@pytest.mark.parametrize(
    ("shot", "refusal"),
    [
        (do.Shoot("katie", "carbine", "razor"), no.NotHeld("katie", "carbine")),
        (do.Shoot("katie", "medkit", "razor"), no.NotUsable("medkit")),
        (do.Shoot("katie", "frag-grenade", "razor"), no.NotUsable("frag-grenade")),
        (do.Throw("katie", "service-pistol", "H2"), no.NotUsable("service-pistol")),
        (do.Shoot("katie", "service-pistol", "boris"), no.OwnSide()),
    ],
)
def test_k26_a_gun_that_is_held_is_fired_at_an_enemy_and_only_a_grenade_is_thrown(shot, refusal):
    table = with_grenade().put(katie="F2", razor="H2", boris="F3")
    table.do(do.GiveItem("katie", "medkit"))
    assert table.objection(shot) == refusal


def test_k27_a_shot_out_of_range_that_is_allowed_anyway_is_halved():
    table = with_shotgun("A1")
    table.do(BLAST, anyway=True)
    assert table.answer(9) == [ev.Missed(90, needed=22, is_tens_only=True)]


def test_k31_a_blast_that_kills_the_last_hero_takes_the_squads_others_with_it():
    table = with_grenade(friendly_fire="yes").put(katie="E2")
    table.do(do.AddFigure("constable"), do.PlaceFigure("constable-1", "F3"))
    table.do(*(do.SetLives(hero, 0) for hero in ("boris", "mira", "tengu")), do.Kill("katie"))
    assert hurt(throw(table, "F2", 0)) == {"katie"}
    assert table.sheet("constable-1") is None


def test_k26_a_roll_of_exactly_the_accuracy_wounds():
    assert hurt(roll(with_shotgun("G1"), BLAST, 4, 5)) == {"boris"}


def test_k29_even_from_above_nothing_beyond_blue_is_in_range():
    assert with_shotgun("L5", target="F5").objection(BLAST) == no.BeyondRange(from_above=False)


def test_k30_the_cone_turns_with_the_aim_and_takes_in_the_far_end_of_its_band():
    table = with_machine_gun().put(boris="F2", razor="H4", biker_3="H3", lookout_1="H1")
    table.put(lookout_2="D4").do(BURST)
    assert [victim.figure for victim in table.view.aim.victims] == ["razor", "biker-3"]
    table = with_machine_gun().put(razor="E3", biker_3="F2")
    table.do(BURST)
    assert Victim("biker-3", 2) in table.view.aim.victims


def test_k18_a_skill_adds_to_the_damage_of_the_shot_that_follows():
    table = ground().put(boris="F2", razor="H2")
    table.do(do.UseSkill("boris", "haymaker"), do.Shoot("boris", "shotgun", "razor"))
    assert table.view.aim.victims == (Victim("razor", 3 + 2),)


def without_a_map(weapon, **options):
    table = by_hand(**options)
    table.do(do.GiveItem("boris", weapon), do.Shoot("boris", weapon, "razor"))
    return table


def test_k30_without_a_map_the_table_names_those_in_the_spread_who_take_half():
    table = without_a_map("machine-gun")
    table.answer("grey", 0)
    enemies = {*table.figures("jackals"), *table.figures("syndicate")}
    assert set(table.question.options) == {OK} | enemies - {"razor"}
    table.answer("biker-3")
    assert "biker-3" not in table.question.options
    assert table.view.aim.victims == (Victim("razor", 4), Victim("biker-3", 2))
    wounds = of_kind(table.answer(OK), ev.Wounded)
    assert wounds == [ev.Wounded("biker-3", 2), ev.Wounded("razor", 4)]


def test_k30_without_a_map_nobody_is_asked_about_a_miss_or_a_gun_with_no_spread():
    missed, single = without_a_map("machine-gun"), without_a_map("carbine")
    assert (hurt(missed.answer("grey", 9)), missed.question) == (set(), None)
    assert (hurt(single.answer("grey", 0)), single.question) == ({"razor"}, None)


def test_k30_without_a_map_friendly_fire_offers_friends_but_not_the_shooter():
    table = without_a_map("machine-gun", friendly_fire="yes")
    table.answer("grey", 0)
    assert {"katie", "boris"} & set(table.question.options) == {"katie"}


def test_k30_left_to_itself_the_app_puts_nobody_else_in_the_spread():
    table = Tabletop()
    table.do(do.GiveItem("boris", "machine-gun"))
    table.auto = False
    table.do(BURST)
    table.answer("grey")
    table.auto = True
    assert hurt(table.answer(0)) == {"razor"}


@pytest.mark.parametrize(("tens", "victims"), [(0, {"razor", "biker-3"}), (9, {"biker-3"})])
def test_k31_without_a_map_the_table_names_those_in_the_blast_of_a_hit_or_a_miss(tens, victims):
    table = without_a_map("frag-grenade")
    wounds = of_kind(table.answer("grey", tens, "biker-3", OK), ev.Wounded)
    assert set(wounds) == {ev.Wounded(victim, 3) for victim in victims}
    assert "frag-grenade" not in table.sheet("boris").items
