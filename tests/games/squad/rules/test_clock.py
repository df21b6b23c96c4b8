import pytest

from companion.engine.rules.protocol import AnswerFirst, OutOfRange, Result
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from tests.games.squad.fixtures import Tabletop, by_hand, of_kind, pack_with_cards, quiet


def test_k7_the_squad_goes_first_and_then_seat_order():
    table = quiet(4)
    assert table.view.player == 1
    assert [event.player for event in table.turns(5)] == [2, 3, 4, 1, 2]


def test_k7_a_faction_goes_out_with_its_leader_and_is_skipped_without_an_hour():
    table = quiet()
    assert ev.SideOut("jackals") in table.do(do.Kill("razor"))
    assert table.figures("jackals") == []
    table.turns(1)
    assert (table.view.player, table.clock) == (3, (1, 1))
    assert table.objection(do.SetTurn(2)) == no.PlayerIsOut()


def test_k7_a_player_who_goes_out_in_their_own_turn_spends_no_hour():
    table = quiet()
    table.do(do.EndTurn(), do.Kill("razor"))
    assert (table.view.player, table.clock) == (3, (1, 1))


def test_k7_a_player_with_another_faction_left_still_moves():
    table = quiet(2, factions="jackals,swarm")
    table.do(do.Kill("razor"), do.EndTurn())
    assert table.view.player == 2


def test_k8_play_starts_at_hour_0_of_day_1_and_that_is_no_midnight():
    table = quiet()
    assert (table.clock, table.view.daily_events, table.view.midnight_in) == ((1, 0), (), 24)


def test_k8_twenty_four_turns_make_a_day():
    table = quiet()
    assert not of_kind(table.turns(23), ev.Midnight)
    assert of_kind(table.turns(1), ev.Midnight) == [ev.Midnight(day=2)]
    assert table.clock == (2, 0)


@pytest.mark.parametrize(
    ("now", "spot", "meaning"),
    [
        (5, "hour-6", do.EndTurn()),
        (23, "hour-0", do.EndTurn()),
        (5, "hour-5", None),
        (5, "C4", None),
        (5, "hour-8", do.MoveClock(3)),
        (5, "hour-4", do.MoveClock(-1)),
        (25, "hour-23", do.MoveClock(-2)),
        (0, "hour-20", do.MoveClock(20)),
    ],
)
def test_k8_only_one_step_of_the_piece_ends_a_turn(now, spot, meaning):
    table = quiet()
    table.turns(now)
    assert table.rules.command_for(table.state, "clock", spot) == meaning


@pytest.mark.parametrize(("answer", "player"), [("turns", 3), ("shift", 1)])
def test_k8_a_jump_that_is_allowed_anyway_is_turns_or_a_shift(answer, player):
    table = by_hand()
    assert table.objection(do.MoveClock(2)) == no.OneStepATurn()
    table.do(do.MoveClock(2), anyway=True)
    table.answer(answer)
    assert (table.clock, table.view.player) == ((1, 2), player)


def test_k9_a_shift_forward_resolves_each_midnight_once_in_order():
    table = quiet()
    events = of_kind(table.do(do.ShiftClock(75)), ev.Midnight, ev.CardDrawn, ev.AllHealed)
    assert [type(event) for event in events] == [ev.Midnight, ev.CardDrawn, ev.AllHealed] * 3
    assert (table.clock, table.view.player) == ((4, 3), 1)


def test_k9_a_shift_back_stops_at_the_start():
    table = quiet()
    table.turns(2)
    assert table.do(do.ShiftClock(-10)) == [ev.ClockShifted(-2)]
    assert (table.clock, table.view.player) == ((1, 0), 3)


def test_k9_a_shift_back_takes_back_nothing_and_no_midnight_fires_twice():
    table = quiet()
    table.do(do.ShiftClock(25), do.ShiftClock(-3))
    assert (table.clock, table.view.midnight_in) == ((1, 22), 26)
    assert not of_kind(table.turns(25), ev.Midnight)
    assert len(table.view.daily_events) == 1
    assert of_kind(table.turns(1), ev.Midnight) == [ev.Midnight(day=3)]


def test_k9_a_cards_shift_comes_after_the_rest_of_its_midnight():
    table = Tabletop(pack=pack_with_cards("clock +3"))
    events = of_kind(table.turns(24), ev.AllHealed, ev.ClockShifted)
    assert events == [ev.AllHealed(), ev.ClockShifted(3)]
    assert (table.clock, table.view.player) == ((2, 3), 1)


@pytest.mark.parametrize("command", [do.ShiftClock(0), do.MoveClock(0)])
def test_k9_a_shift_of_no_hours_is_no_step(command):
    assert quiet().objection(command) == no.NoHoursToShift()


def test_k9_at_the_start_a_shift_back_tells_of_no_movement():
    table = quiet()
    assert (table.do(do.ShiftClock(-3)), table.clock) == ([], (1, 0))


def test_k9_a_piece_that_is_allowed_to_go_back_is_a_shift_and_nothing_is_asked():
    table = by_hand()
    table.turns(4)
    assert table.do(do.MoveClock(-3), anyway=True) == [ev.ClockShifted(-3)]
    assert (table.question, table.view.player) == (None, 2)


def test_k9_a_shift_has_a_limit():
    assert quiet().objection(do.ShiftClock(10**9)) == OutOfRange(-2400, 2400)


def test_time_stands_still_while_a_card_is_read_but_numbers_can_be_corrected():
    table = by_hand()
    table.do(do.ShiftClock(24))
    assert table.objection(do.EndTurn()) == table.objection(do.ShiftClock(1)) == AnswerFirst()
    table.do(do.SetBalance("banked", 9))
    assert table.view.banked == 9
    assert table.view.card is not None


@pytest.mark.parametrize(
    ("now", "spot", "hours"),
    [(20, "hour-22", 2), (20, "hour-8", 12), (20, "hour-9", -11), (3, "hour-0", -3)],
)
def test_k8_a_piece_that_jumps_went_the_shorter_way_round(now, spot, hours):
    table = quiet()
    table.do(do.ShiftClock(now))
    assert table.rules.command_for(table.state, "clock", spot) == do.MoveClock(hours)


def test_k8_turns_are_counted_apart_from_hours_and_giving_the_turn_spends_neither():
    table = quiet(2, story="catch-the-deserter")
    assert ev.TurnPassed(2, 1) in table.turns(1)
    table.do(do.ShiftClock(5), do.SetTurn(1))
    assert (table.view.player, table.view.prospects[-1].due - table.view.time) == (1, 4 * 24 - 6)
    table.do(do.Kill("shade"))
    assert table.rules.result(table.state) == Result("squad", turns=2, out_of_time=False)
