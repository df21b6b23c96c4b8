"""Figures on the built-in city. Katie has 4 steps and Tengu 6."""

import pytest

from companion.bots.squad.bot import SquadBot
from companion.rules.game import Answer
from companion.rules.squad import commands as do
from companion.rules.squad import events as ev
from companion.rules.squad import refusals as no
from tests.sensing.board import Board


def lay_out(table, **cells):
    if table.question:
        table.do(Answer())
    for figure, cell in cells.items():
        table.do(do.PlaceFigure(figure, cell))
    board = Board(table, bot=SquadBot(table.rules, 1))
    board.see(**table.rules.places(table.state))
    return board


@pytest.fixture
def board(sit_down):
    return lay_out(sit_down(with_map=True, auto=False), katie="C9", tengu="H12", mira="C7")


def cell(board, figure):
    return board.table.view().sheet(figure).cell


@pytest.mark.parametrize(("to", "way"), [("F9", "foot"), ("O11", "transport"), ("T7", "hatch")])
def test_a_figure_set_down_where_it_could_walk_ride_or_climb_has_moved(board, to, way):
    board.see(katie=to)
    assert ev.Moved("katie", to, way) in next(board.table.history()).events
    assert (board.notice, board.table.question) == (None, None)


def test_a_slow_slide_is_one_move(board):
    for place in ("D9", "F9", "G9"):
        board.see(after=1, katie=place)
    assert (cell(board, "katie"), board.table.view().sheet("katie").items) == (
        "G9",
        ("service-pistol",),
    )
    board.see(katie="G8")
    assert board.notice.refusal == no.TooFar("katie", 4, 5, None)


@pytest.mark.parametrize(
    ("token", "to", "refusal"),
    [
        ("katie", "C14", no.TooFar("katie", 4, 5, None)),
        ("mira", "G7", no.TooFar("mira", 4, 8, "walls")),
        ("mira", "C6", no.TierLine()),
        ("mira", "C8", no.NoFooting("C8")),
        ("jackals-1", "Q7", no.OutOfTurn("lookout-1")),
    ],
)
def test_any_other_move_is_a_notice_that_says_why(board, token, to, refusal):
    before = board.table.state
    board.see(**{token: to})
    assert (board.table.state, board.notice.refusal) == (before, refusal)
    board.see(**{token: board.notice.expected})
    assert (board.table.state, board.notice) == (before, None)


def test_two_figures_moved_within_half_a_second_have_both_moved(board):
    board.see(katie="D9")
    board.see(after=0.3, tengu="I12")
    assert (cell(board, "katie"), cell(board, "tengu")) == ("D9", "I12")


def test_of_moves_seen_at_once_one_makes_room_for_another_and_the_clock_comes_last(board):
    board.see(clock="hour-1", mira="B9", tengu="E9", katie="C11")
    board.see(clock="hour-2")
    board.see(clock="hour-3")
    board.see(clock="hour-4", mira="C11", katie="C12")
    assert (cell(board, "mira"), cell(board, "katie"), board.hour) == ("C11", "C12", 4)


def test_a_tapped_move_and_then_the_piece_count_once(board):
    board.live.do(do.Move("katie", "D9"))
    step = board.table.step
    assert board.notice.trailing
    board.see(katie="D9")
    assert (board.table.step, board.notice) == (step, None)


def test_a_token_that_is_used_again_is_asked_for_and_its_old_place_is_no_move(board):
    board.live.do(do.Kill("lookout-1"))
    board.see(**{"jackals-1": "K9"})
    board.live.do(do.PlaceFigure("razor", "P9"))
    board.see(razor="P9")
    board.live.do(do.AddFigure("bruiser"))
    assert (board.notice.token, board.notice.expected, board.notice.trailing) == (
        "jackals-1",
        "S7",
        True,
    )
    board.see(**{"jackals-1": "S7"}, clock="hour-1")
    board.see(**{"jackals-1": "Q7"})
    assert (cell(board, "bruiser-1"), board.notice) == ("Q7", None)


def test_ten_pieces_moved_at_once_are_not_play(board):
    before = board.table.state
    places = board.table.rules.places(before)
    board.see(**{token: f"B{n}" for n, token in enumerate(places, 7)} | {"katie": "D9"})
    assert board.table.state == before


def test_a_bots_moves_are_for_the_table_to_carry_out(sit_down):
    board = lay_out(sit_down(with_map=True, players=2, bots=(2,)))
    board.clock(1)
    board.live.play_bots()
    wanted = board.live.differences()
    assert (len(wanted) > 2, all(each.trailing for each in wanted)) == (True, True)
    step = board.table.step
    for each in wanted:
        board.see(**{each.token: each.expected})
    assert (board.table.step, board.notice, board.table.view().player) == (step, None, 1)


def test_no_piece_speaks_for_a_bot(sit_down):
    board = lay_out(sit_down(with_map=True, players=2, bots=(2,)))
    board.clock(1, 2, after=1)
    assert (board.hour, board.table.view().player) == (1, 2)
    assert ev.Moved in map(type, board.live.play_bots())
    assert board.hour == 2


def test_a_move_that_settles_just_before_the_one_that_allows_it_still_counts(board):
    board.see(mira="C9")
    board.see(after=0.5, katie="D9")
    assert (cell(board, "katie"), cell(board, "mira")) == ("D9", "C9")
    board.see(razor="S9")
    board.see(after=0.5, clock="hour-1")
    assert (cell(board, "razor"), board.notice) == ("S9", None)


def test_a_move_out_of_turn_long_before_the_turn_stays_a_notice(board):
    board.see(razor="S9")
    board.clock(1)
    assert (cell(board, "razor"), board.notice.command) == ("S7", do.Move("razor", "S9"))


def test_a_tapped_climb_is_for_the_piece_to_follow(board):
    board.see(katie="F10")
    board.live.do(do.Climb("katie"))
    assert (board.notice.expected, board.notice.trailing) == ("T7", True)
