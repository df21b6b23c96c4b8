import pytest

from companion.engine.rules.protocol import Answer, Form
from companion.engine.table.steps import Source
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.effects import Shift
from companion.session.referee.differences import Why
from tests.games.squad.fixtures import built_in_pack
from tests.session.referee.board import Board
from tests.sessions import send


@pytest.fixture
def board(sit_down):
    return Board(sit_down(event_effects="manual"))


def test_one_step_on_ends_the_turn(board):
    board.clock(1)
    assert (board.hour, board.table.view().player, board.notice) == (1, 2, None)
    assert next(board.table.history()).source is Source.PIECE


def test_each_step_is_a_turn_however_quick(board):
    board.clock(*range(1, 9), rest=0.05)
    assert board.hour == 8


@pytest.mark.parametrize("hour", [3, 12, 23])
def test_any_other_move_is_a_notice_until_the_piece_is_put_back(board, hour):
    board.clock(hour)
    assert (board.hour, board.notice.expected, board.notice.refusal) == (
        0,
        "hour-0",
        no.OneStepATurn(),
    )
    board.clock(0)
    assert (board.hour, board.notice) == (0, None)


def test_a_piece_that_overshoots_and_is_set_right_ends_one_turn(board):
    board.clock(2, 1)
    assert (board.hour, board.notice) == (1, None)


def test_the_table_can_take_the_boards_word(board):
    board.clock(2)
    board.session.referee.take_boards_word(board.notice.command)
    assert (board.hour, board.table.view().player, board.notice) == (2, 3, None)
    board.clock(3)
    assert board.hour == 3


def test_a_piece_off_the_dial_can_only_be_put_back(board):
    board.see(clock="C4")
    assert (board.notice.seen, board.notice.command) == ("C4", None)


def test_a_tap_and_then_the_piece_count_once(board):
    send(board.session, do.EndTurn())
    assert board.notice.why is Why.TRAILING
    board.clock(1)
    assert (board.hour, board.notice) == (1, None)
    board.clock(2)
    assert board.hour == 2


def test_a_piece_catching_up_with_several_taps_ends_no_turn(board):
    for _ in range(3):
        send(board.session, do.EndTurn())
    board.clock(1, 2)
    assert (board.hour, board.notice.why is Why.TRAILING) == (3, True)
    board.clock(4)
    assert (board.hour, board.notice) == (4, None)


def test_tokens_that_the_game_does_not_know_are_ignored(board):
    board.see(teapot="hour-0")
    board.see(teapot="hour-1")
    assert (board.hour, board.notice) == (0, None)


@pytest.mark.parametrize("rest", [0.3, 2])
@pytest.mark.parametrize(
    ("hours", "turns"),
    [
        ((3, 2, 1, 0), 0),
        ((1, 0), 0),
        ((1, 2, 1), 1),
        ((1, 2, 3, 0), 0),
        ((1, 2, 3, 1, 3), 3),
        ((1, 7, 1, 2), 2),
        ((23, 0, 1), 1),
        ((2, 1, 2, 3, 2), 2),
    ],
)
def test_steps_back_cancel_steps_on(board, hours, turns, rest):
    board.clock(*hours, rest=rest)
    board.wait(2)
    assert (board.hour, board.table.state.turns, board.notice) == (turns, turns, None)


def test_steps_that_were_walked_back_do_not_make_a_later_jump_a_move(board):
    board.clock(1, 2, 1, 0, 2)
    assert (board.hour, board.notice.seen) == (0, "hour-2")


def test_a_piece_knocked_back_over_turns_long_past_takes_none_of_them_back(board):
    board.clock(1, 2, 3, 4, rest=60)
    board.clock(1)
    assert (board.hour, board.notice.seen) == (4, "hour-1")


def test_a_step_back_cancels_nothing_once_someone_has_acted(board):
    board.clock(1)
    send(board.session, do.Award(1))
    board.clock(0)
    assert (board.hour, board.notice.seen) == (1, "hour-0")


@pytest.mark.parametrize("hours", [(1,), (2, 1), (1, 2, 1)])
@pytest.mark.parametrize(("later", "turns"), [(0.2, 1), (5, 1), (30, 2)])
def test_the_piece_and_then_a_tap_count_once_if_it_comes_soon(board, hours, later, turns):
    board.clock(*hours, rest=0.5)
    board.wait(later)
    assert send(board.session, do.EndTurn()).is_repeat == (turns == 1)
    assert board.hour == turns
    send(board.session, do.EndTurn())
    assert board.hour == turns + 1


def test_a_tap_after_the_next_player_has_acted_ends_that_players_turn(board):
    board.clock(1)
    send(board.session, do.Award(1))
    send(board.session, do.EndTurn())
    assert board.hour == 2


@pytest.mark.parametrize("go_back", ["undo", "shift"])
def test_a_piece_walked_back_to_where_the_game_has_it_ends_no_turn(board, go_back):
    board.clock(1, 2, 3)
    for _ in range(2):
        board.session.undo() if go_back == "undo" else send(board.session, do.ShiftClock(-1))
    assert (board.notice.seen, board.notice.expected) == ("hour-3", "hour-1")
    board.clock(2, 1)
    assert (board.hour, board.notice) == (1, None)
    board.clock(2)
    assert board.hour == 2


def test_on_resuming_a_difference_is_listed_and_not_acted_on(sit_down):
    table = sit_down()
    table.do(do.ShiftClock(5))
    table.close()
    board = Board(sit_down(), first="hour-6")
    assert (board.hour, board.notice.command) == (5, do.EndTurn())
    board.clock(5, 6)
    assert board.hour == 6


def test_packing_up_is_not_play(board):
    board.see(**{f"piece-{n}": f"A{n}" for n in range(1, 10)})
    board.see(clock="hour-1", **{f"piece-{n}": f"B{n}" for n in range(1, 10)})
    assert (board.hour, board.notice.seen) == (0, "hour-1")


@pytest.fixture
def at_midnight(sit_down):
    table = sit_down(auto=False, event_effects="manual")
    table.do(Answer())
    table.do(do.ShiftClock(23))
    board = Board(table, first="hour-23")
    board.clock(0)
    return board


def test_steps_made_while_the_card_is_read_count_once_it_is_answered(at_midnight):
    at_midnight.clock(1, 2)
    assert at_midnight.hour == 0
    send(at_midnight.session, Answer())
    send(at_midnight.session, Answer())
    assert (at_midnight.hour, at_midnight.notice) == (2, None)


@pytest.mark.parametrize("hours", [(1, 0), (1, 2, 0), (5, 0), (23, 0)])
def test_fiddling_while_the_card_is_read_ends_no_turn(at_midnight, hours):
    at_midnight.clock(*hours)
    send(at_midnight.session, Answer())
    send(at_midnight.session, Answer())
    assert (at_midnight.table.state.time, at_midnight.notice) == (24, None)


def before_midnight(sit_down, **options):
    table = sit_down(auto=False, **options)
    table.do(Answer())
    table.do(do.ShiftClock(23))
    return Board(table, first="hour-23")


@pytest.mark.parametrize("lines", ["both", "reinforce"])
def test_midnight_does_not_chime_for_a_piece_that_only_touches_it(sit_down, lines):
    board, told = before_midnight(sit_down, midnight_lines=lines), []
    board.session.subscribe(lambda reply: told.extend(reply.events))
    board.clock(0, 23, rest=1)
    board.wait(5)
    assert (told, board.hour) == ([], 23)


def test_a_piece_walked_to_where_the_card_sends_it_takes_no_turn_back(sit_down):
    board = before_midnight(sit_down, event_draw="table")
    board.clock(0)
    shifts = ((n, c.effect) for n, it in built_in_pack().events.items() for c in it.clauses)
    card, hours = next((n, it.hours) for n, it in shifts if isinstance(it, Shift) and it.hours < 0)
    send(board.session, Answer(card))
    board.clock(*range(23, 23 + hours, -1))
    while board.table.question:
        send(board.session, Answer())
    assert (board.table.state.midnights, board.hour, board.notice) == (1, 24 + hours, None)


def test_a_clock_that_is_shifted_back_is_for_the_piece_to_follow(board):
    board.clock(1, 2, 3)
    send(board.session, do.ShiftClock(-2))
    board.clock(2)
    assert (board.hour, board.notice.expected) == (1, "hour-1")


@pytest.mark.parametrize(("hours", "hour"), [((1,), 1), ((1, 2), 2), ((1, 0), 0)])
def test_a_step_that_a_story_card_holds_up_is_still_counted_or_cancelled(sit_down, hours, hour):
    table = sit_down(auto=False, players=2, story="catch-the-deserter", with_map=True)
    while table.question:
        table.do(Answer())
    for command in (do.PlaceFigure("katie", "E12"), do.Move("katie", "F12")):  # into the clinic
        table.do(command)
    board = Board(table)
    board.clock(hours[0])
    assert (board.hour, table.question.form) == (0, Form.READ)
    board.clock(*hours[1:])
    while table.question:
        send(board.session, Answer())
    assert (board.hour, board.notice) == (hour, None)
