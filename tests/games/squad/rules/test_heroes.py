import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import by_hand, quiet


def test_k18_strength_gives_lives_and_speed_steps():
    table = quiet()
    table.do(do.SetAttribute("mira", "strength", 3), do.SetAttribute("mira", "speed", 5))
    assert (table.sheet("mira").lives, table.sheet("mira").steps) == (5, 8)


def test_k18_high_enough_attributes_give_a_class():
    table = quiet()
    assert table.objection(do.UseSkill("katie", "overload")) == no.NotLearned("katie")
    assert ev.ClassGained("katie", "hacker") in table.do(do.GiveItem("katie", "second-mind"))
    assert table.sheet("katie").hero.skills == ("target-link", "overload")


def test_k18_a_used_skill_is_dead_until_recharged():
    table = quiet()
    table.do(do.UseSkill("tengu", "sprint"))
    assert table.sheet("tengu").steps == 7 + 4
    assert table.objection(do.UseSkill("tengu", "sprint")) == no.SkillSpent()
    table.do(do.SetBalance("banked", 3), do.Recharge("tengu", "sprint"))
    assert (table.objection(do.UseSkill("tengu", "sprint")), table.view.banked) == (None, 1)


def test_k19_an_implant_cannot_be_taken_out_but_other_items_can():
    table = quiet()
    table.do(do.GiveItem("mira", "titan-spine"), do.DropItem("mira", "carbine"))
    assert table.sheet("mira").items == ("titan-spine",)
    assert table.objection(do.DropItem("mira", "titan-spine")) == no.ImplantStays()


def test_a_supply_is_used_up():
    table = quiet()
    table.do(do.GiveItem("boris", "medkit"), do.Wound("boris", 5), do.UseItem("boris", "medkit"))
    assert (table.sheet("boris").lives, table.sheet("boris").items) == (4, ("shotgun",))


def test_k33_a_faction_figure_dies_at_zero_hits():
    table = quiet()
    table.do(do.Wound("biker-3"))
    assert table.sheet("biker-3").lives == 1
    assert ev.Died("biker-3") in table.do(do.Wound("biker-3"))
    assert table.sheet("biker-3") is None


@pytest.mark.parametrize(("option", "lives"), [("half", 2), ("one", 1), ("full", 3)])
def test_k34_a_hero_at_zero_loses_the_token_and_next_time_dies(option, lives):
    table = quiet(clinical_death=option)
    assert ev.ClinicalDeath("mira", lives) in table.do(do.Wound("mira", 9))
    assert table.sheet("mira").lives == lives
    assert ev.Died("mira") in table.do(do.Wound("mira", lives))
    assert table.objection(do.Wound("mira")) == no.IsDead("mira")


def test_k39_a_table_can_keep_lives_on_its_own_sheets():
    table = quiet(lives="no")
    assert table.do(do.Wound("lookout-1", 5)) == [ev.Wounded("lookout-1", 5)]
    table.do(do.Kill("lookout-1"))
    assert (table.sheet("lookout-1"), table.view.carried) == (None, 1)


def shot(table, band, *dice, shooter="biker-3", weapon="service-pistol", target="boris"):
    table.do(do.Shoot(shooter, weapon, target))
    return table.answer(band, *dice)


def test_k39_the_calculator_asks_for_the_band_and_halves_beyond_grey():
    assert shot(by_hand(), "grey", 6, 0)[0] == ev.Hit(roll=60, needed=60)
    assert shot(by_hand(), "grey", 6, 1) == [ev.Missed(roll=61, needed=60)]
    assert shot(by_hand(), "green", 3, 1) == [ev.Missed(roll=31, needed=30)]


def test_k32_only_the_best_armour_counts_and_damage_is_never_below_1():
    table = by_hand()
    table.do(do.GiveItem("boris", "patrol-vest"), do.GiveItem("boris", "spider-silk"))
    assert table.sheet("boris").armour == 2
    assert ev.Wounded("boris", 1) in shot(table, "grey", 0)


def test_k18_only_a_spent_skill_is_recharged_and_a_class_is_announced_once():
    table = quiet()
    assert table.objection(do.Recharge("tengu", "sprint")) == no.AlreadyCharged()
    assert table.do(do.SetAttribute("tengu", "speed", 5)) == [ev.AttributeSet("tengu", "speed", 5)]


def test_k19_a_hero_has_each_implant_once_and_a_spare_can_be_parted_with():
    table = quiet()
    table.do(*[do.GiveItem("mira", "titan-spine")] * 2, do.GiveItem("mira", "optic-implant"))
    assert table.objection(do.Install("mira", "titan-spine")) == no.AlreadyInstalled()
    again = do.Buy("headquarters", "optic-implant", "mira")
    assert table.objection(again) == no.AlreadyImplanted("mira")
    table.do(do.DropItem("mira", "titan-spine"))
    assert table.sheet("mira").hero.attributes.strength == 1 + 2


def test_k19_an_implant_that_is_allowed_out_stops_working():
    table = quiet()
    table.do(do.GiveItem("mira", "titan-spine"), do.DropItem("mira", "titan-spine"), anyway=True)
    assert (table.sheet("mira").hero.installed, table.sheet("mira").full_lives) == ((), 3)


def test_k39_without_a_map_the_table_says_whether_two_heroes_are_adjacent():
    table = by_hand()
    table.do(do.Pass("katie", "service-pistol", "mira"))
    table.answer("no")
    assert table.called_off == no.NotAdjacent("katie", "mira")


@pytest.mark.parametrize(
    "command",
    [
        do.Shoot("mira", "carbine", "razor"),
        do.Shoot("razor", "buzz-smg", "mira"),
        do.Throw("mira", "firebomb", "A1"),
        do.Move("mira", "A1"),
        do.Climb("mira"),
        do.Reload("mira"),
        do.Install("mira", "titan-spine"),
        do.UseSkill("mira", "overload"),
        do.Pass("katie", "service-pistol", "mira"),
        do.PlaceFigure("mira", "A1"),
        do.GiveItem("mira", "medkit"),
        do.DropItem("mira", "carbine"),
        do.SetAttribute("mira", "speed", 2),
        do.SetTickets("mira", 1),
    ],
)
def test_k34_a_dead_hero_does_nothing_and_nothing_is_done_to_one(command):
    table = ground()
    table.do(do.SetLives("mira", 0))
    assert table.objection(command) == no.IsDead("mira")
