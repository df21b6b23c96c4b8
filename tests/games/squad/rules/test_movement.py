from dataclasses import replace

import pytest

from companion.engine.rules.protocol import Answer, Unknown
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from tests.games.squad.arena import ground, proving_pack
from tests.games.squad.fixtures import Tabletop, of_kind, pack_with_cards, quiet


def after_card(cell):
    table = Tabletop(2, pack=proving_pack(pack_with_cards(cell)), with_map=True)
    table.do(do.ShiftClock(24))
    return table


def test_k6_each_side_enters_on_its_own_entry_cells_with_a_token_each():
    table = ground()
    places = table.rules.places(table.state)
    assert [places[hero] for hero in table.pack.heroes] == ["A8", "B8", "C8", "D8"]
    assert (places["razor"], places["jackals-3"], table.cell("biker-3")) == ("L8", "I8", "I8")


def test_k6_with_every_entry_taken_a_figure_waits_for_its_owners_first_turn_with_one_free():
    table = ground()
    assert table.do(do.AddFigure("bruiser")) == [ev.FigureWaits("bruiser")]
    table.do(do.EndTurn(), do.Move("biker-3", "I6"), do.EndTurn())
    assert (table.sheet("bruiser-4"), table.clock) == (None, (1, 2))
    assert ev.FigureEntered("bruiser-4", "I8") in table.do(do.EndTurn())


def test_k6_a_dead_figures_token_goes_to_the_next_that_enters():
    table = ground()
    table.do(do.Kill("lookout-2"))
    assert "jackals-2" not in table.rules.places(table.state)
    assert table.do(do.AddFigure("bruiser")) == [ev.FigureEntered("bruiser-2", "J8")]


def test_k7_a_figure_does_not_move_out_of_turn():
    assert ground().objection(do.Move("razor", "L7")) == no.OutOfTurn("razor")


def test_k21_a_figure_moves_up_to_its_steps_in_straight_directions():
    table = ground().put(boris="F2")
    assert {"J2", "B2", "F6", "H4"} <= table.reach("boris")
    assert table.objection(do.Move("boris", "I4")) == no.TooFar("boris", 4, 5, None)
    assert table.do(do.Move("boris", "H4")) == [ev.Moved("boris", "H4", "foot")]


def test_k21_walls_and_water_are_walked_round():
    table = ground().put(boris="C3")
    assert table.objection(do.Move("boris", "C6")) == no.TooFar("boris", 4, 5, "walls")
    for cell in ("C5", "D6", "G5"):
        assert table.objection(do.Move("boris", cell)) == no.NoFooting(cell)
    assert table.objection(do.Move("boris", "Z9")) == Unknown("Z9")


def test_k21_a_figure_passes_through_friends_and_not_enemies_and_stops_on_neither():
    table = ground().put(boris="E2", katie="F2")
    assert "I2" in table.reach("boris")
    assert table.objection(do.Move("boris", "F2")) == no.Occupied("F2", "katie")
    table.put(razor="G2")
    assert table.objection(do.Move("boris", "I2")) == no.TooFar("boris", 4, 6, "enemies")


def test_k20_setting_a_figure_down_again_amends_its_move():
    table = ground().put(boris="F2")
    table.do(do.Move("boris", "I2"), do.Move("boris", "B2"))
    assert table.cell("boris") == "B2"
    assert isinstance(table.objection(do.Move("boris", "A2")), no.TooFar)
    table.do(do.Move("boris", "F2"))
    assert table.view.doings == {}


def test_k20_once_it_has_done_anything_else_its_move_is_final():
    table = ground().put(boris="F2")
    table.do(do.Move("boris", "G2"), do.UseSkill("boris", "haymaker"))
    assert table.objection(do.Move("boris", "H2")) == no.PhaseOver("boris", "move")


def test_k20_the_phases_come_in_order_and_any_may_be_skipped():
    table = ground().put(katie="F2", razor="H2")
    shot = do.Shoot("katie", "service-pistol", "razor")
    table.do(shot)
    table.answer(9)
    assert table.objection(do.Move("katie", "F3")) == no.PhaseOver("katie", "move")
    assert table.objection(shot) == no.PhaseOver("katie", "shoot")
    table.do(do.Reload("katie"), do.EndTurn(), do.EndTurn())
    assert table.objection(shot) is None


def test_k20_figures_interleave_unless_the_table_plays_one_figure_a_turn():
    moves = do.Move("katie", "A7"), do.Move("boris", "B7"), do.Move("katie", "A6")
    assert len(of_kind(ground().do(*moves), ev.Moved)) == 3
    strict = ground(figures_a_turn="one")
    strict.do(moves[0])
    assert (strict.objection(moves[1]), strict.reach("boris")) == (
        no.OneFigureATurn("katie"),
        set(),
    )


def test_k18_a_skill_is_used_in_the_phase_that_it_names():
    table = ground().put(tengu="A2")
    table.do(do.Move("tengu", "H2"), do.UseSkill("tengu", "sprint"), do.Move("tengu", "L2"))
    table.put(boris="K2")
    table.do(do.UseSkill("boris", "dig-in"))
    assert table.objection(do.UseSkill("boris", "haymaker")) == no.PhaseOver("boris", "shoot")


def test_k22_no_figure_crosses_a_tier_line():
    table = ground().put(katie="L3")
    assert table.objection(do.Move("katie", "M3")) == no.TierLine()
    assert table.do(do.Move("katie", "M3"), anyway=True) == [ev.Moved("katie", "M3", "hand")]


def test_k23_a_move_and_a_ride_are_one_command():
    table = ground().put(katie="B2")
    assert table.do(do.Move("katie", "L1")) == [
        ev.Moved("katie", "A1", "foot"),
        ev.Moved("katie", "L1", "transport"),
    ]
    assert "L2" not in table.reach("katie")


def test_k23_nobody_boards_at_a_stop_that_is_taken():
    assert "L1" not in ground().put(katie="B2", boris="A1").reach("katie")


def test_k23_the_cruiser_is_paid_for_at_headquarters_with_the_way_back():
    table = ground().put(katie="A7")
    assert table.objection(do.Move("boris", "M1")) == no.NoTicket()
    table.do(do.SetBalance("banked", 4), do.Buy("headquarters", "cruiser", "katie"))
    assert table.do(do.Move("boris", "M1"))[-1] == ev.Moved("boris", "M1", "cruiser")
    table.turns(2)
    assert (table.sheet("boris").hero.tickets, table.view.banked) == (0, 0)
    table.do(do.Move("boris", "A6"))
    table.turns(2)
    assert table.objection(do.Move("boris", "M1")) == no.NoTicket()


def test_k23_an_amended_flight_gives_the_ticket_back_and_only_heroes_fly():
    table = ground().put(razor="B5")
    table.do(do.SetTickets("boris", 1), do.Move("boris", "M1"), do.Move("boris", "B7"))
    assert table.sheet("boris").hero.tickets == 1
    table.turns(1)
    assert table.objection(do.Move("razor", "M1")) == no.TierLine()


def test_k24_a_move_and_a_climb_are_one_command_that_asks_for_no_die():
    table = ground()
    assert table.do(do.Move("tengu", "N8"))[-1] == ev.Moved("tengu", "N8", "hatch")
    assert (table.question, table.view.doings["tengu"].spent) == (None, 1)
    assert table.objection(do.Move("tengu", "N7")) == no.OnlyByHatch()


def test_k24_climbing_is_an_extra_action_that_can_follow_a_shot():
    table = ground().put(katie="E8", razor="G8")
    table.do(do.Shoot("katie", "service-pistol", "razor"))
    table.answer(9)
    table.do(do.Climb("katie"))
    assert table.cell("katie") == "N8"
    assert table.objection(do.Climb("boris")) == no.NoHatchHere("boris")


def test_k24_nobody_can_sit_on_a_hatch():
    table = ground().put(razor="N8", biker_3="N7", lookout_1="M8", katie="E8")
    table.do(do.Climb("katie"))
    assert table.cell("katie") == "N6"


def test_k25_a_figure_on_a_hatch_with_its_action_spent_cannot_move_through_it():
    table = ground(extra_actions="one").put(katie="E8")
    table.do(do.SetRounds("katie", 0), do.Reload("katie"))
    assert table.objection(do.Move("katie", "N8")) == no.OneActionATurn()


def test_k25_a_climb_that_the_die_does_not_pay_for_leaves_the_figure_on_the_hatch():
    pack = proving_pack()
    table = ground(replace(pack, costs=pack.costs | {"climb": 3}))
    table.do(do.Move("tengu", "N8"))
    table.answer(2)
    assert (table.cell("tengu"), "N8" in table.reach("tengu")) == ("E8", False)


@pytest.mark.parametrize(("what", "to"), [("hatches", "N8"), ("transport", "L1")])
def test_k12_a_card_closes_hatches_or_transport(what, to):
    table = after_card(f"close {what} for 2h").put(tengu="B4" if to == "L1" else "E7")
    assert table.objection(do.Move("tengu", to)) == no.Closed(what)
    table.turns(2)
    assert to in table.reach("tengu")


def test_k36_a_hero_picks_a_token_up_by_ending_a_move_on_it():
    table = ground()
    assert ev.PickedUp("mira", "medkit") in table.do(do.Move("mira", "C7"))
    table.turns(2)
    table.do(do.Move("mira", "C8"), do.Move("boris", "C7"))
    assert (table.sheet("mira").items[-1], table.sheet("boris").items) == ("medkit", ("shotgun",))


def test_k36_resting_on_a_token_on_the_way_picks_up_nothing_and_nor_does_a_faction():
    table = ground().put(razor="E7")
    table.do(do.Move("mira", "C7"), do.Move("mira", "C6"), do.EndTurn(), do.Move("razor", "C7"))
    assert (table.sheet("mira").items, table.view.picked_up) == (("carbine",), ())


def test_k39_without_a_map_there_is_no_move_to_enter():
    table = quiet()
    assert (table.objection(do.Move("katie", "A1")), table.choices(do.Move)) == (no.NoMap(), [])
    assert table.objection(do.Climb("katie")) == no.NoMap()


def test_k23_a_ticket_bought_after_a_move_survives_amending_that_move():
    table = ground().put(katie="A7")
    table.do(do.Move("boris", "B7"), do.SetBalance("banked", 4))
    table.do(do.Buy("headquarters", "cruiser", "katie"), do.Move("boris", "B6"))
    assert (table.sheet("boris").hero.tickets, "M1" in table.reach("boris")) == (1, True)


def test_k23_standing_on_every_pad_does_not_keep_the_cruiser_out():
    table = ground().put(razor="M1", biker_3="N1")
    table.do(do.SetTickets("boris", 1))
    assert table.do(do.Move("boris", "M2"))[-1] == ev.Moved("boris", "M2", "cruiser")


def test_k20_a_move_that_is_allowed_after_a_shot_is_final_and_gives_no_second_shot():
    table = ground().put(katie="F2", razor="H2")
    shot = do.Shoot("katie", "service-pistol", "razor")
    table.do(shot)
    table.answer(9)
    table.do(do.Move("katie", "F3"), anyway=True)
    assert table.objection(shot) == no.PhaseOver("katie", "shoot")
    assert table.reach("katie") == set()


def test_k20_with_one_figure_a_turn_that_figure_goes_on_and_passing_an_item_is_free():
    table = ground(figures_a_turn="one")
    table.do(do.Move("katie", "A7"), do.Move("katie", "A6"), do.Pass("boris", "shotgun", "mira"))
    assert (table.cell("katie"), table.sheet("mira").items[-1]) == ("A6", "shotgun")


def test_k23_the_cruiser_takes_no_faction_even_on_the_free_way_back():
    table = ground().put(razor="M1")
    table.turns(1)
    assert table.objection(do.Move("razor", "B6")) == no.TierLine()


def test_k23_an_amended_move_can_fly_elsewhere_on_the_same_ticket():
    table = ground()
    table.do(do.SetTickets("boris", 1), do.Move("boris", "M1"), do.Move("boris", "N1"))
    assert (table.cell("boris"), table.sheet("boris").hero.tickets) == ("N1", 0)


def test_k24_a_shut_hatch_cannot_be_climbed_and_stops_no_tram():
    table = after_card("close hatches for 2h").put(katie="E8", tengu="B4")
    assert table.objection(do.Climb("katie")) == no.Closed("hatches")
    assert "L1" in table.reach("tengu")


def test_k23_a_tram_takes_no_cruiser_ticket_even_far_from_headquarters():
    pack = proving_pack()
    table = ground(replace(pack, map=replace(pack.map, lines=(("M2", "N5"),)))).put(katie="M2")
    table.do(do.SetTickets("katie", 1), do.SetAttribute("katie", "speed", 1))
    table.put(boris="M3", razor="N3").put(biker_3="M4")
    assert table.do(do.Move("katie", "N5"))[-1] == ev.Moved("katie", "N5", "transport")
    assert table.sheet("katie").hero.tickets == 1


def test_k20_a_skill_of_the_move_phase_comes_too_late_after_a_shot():
    table = ground().put(tengu="F2", razor="H2")
    table.do(do.Shoot("tengu", "service-pistol", "razor"))
    table.answer(9)
    assert table.objection(do.UseSkill("tengu", "sprint")) == no.PhaseOver("tengu", "move")


def with_boris_out_of_the_way():
    table = ground().put(katie="E2", boris="F2", mira="E4", razor="H2")
    table.do(do.Move("boris", "F3"))
    return table


@pytest.mark.parametrize(
    "commands",
    [
        [do.Shoot("katie", "service-pistol", "razor"), Answer(9)],
        [do.GiveItem("mira", "firebomb"), do.Throw("mira", "firebomb", "G4"), Answer(0)],
        [do.GiveItem("mira", "tracers"), do.ChangeAmmo("mira", "tracers"), Answer(6)],
        [do.Wound("razor", 1)],
        [do.Kill("biker-3")],
    ],
    ids=["a shot", "a throw", "an extra action", "a wound", "a kill"],
)
def test_k21_any_die_makes_every_move_final(commands):
    table = with_boris_out_of_the_way()
    table.do(do.Move("tengu", "D7"), *commands)
    for figure, back in (("boris", "F2"), ("tengu", "D8")):
        assert table.objection(do.Move(figure, back)) == no.MoveIsFinal(figure)
        assert not table.reach(figure)


def test_k21_anothers_move_leaves_one_open_and_so_does_a_die_before_it():
    table = with_boris_out_of_the_way()
    table.do(do.Move("tengu", "D7"), do.Move("boris", "F4"))
    table.do(do.Shoot("katie", "service-pistol", "razor"), Answer(9))
    table.do(do.Move("mira", "E3"), do.Move("mira", "D4"))
    assert (table.cell("boris"), table.cell("mira")) == ("F4", "D4")


def test_k21_a_skill_aimed_through_a_gap_makes_final_only_the_move_that_opened_it():
    table = with_boris_out_of_the_way()
    table.do(do.Move("tengu", "D7"), do.SetAttribute("katie", "intellect", 9))
    table.do(do.UseSkill("katie", "overload"), Answer("razor"))
    assert table.objection(do.Move("boris", "F2")) == no.MoveIsFinal("boris")
    assert table.objection(do.Move("tengu", "D8")) is None
