"""Cyborg War's pawns on its roads, seen by a camera or felt by a board that cannot name them."""

import random

import pytest

from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import OK, Answer
from companion.engine.table.steps import Source
from companion.games.cyborg.bots.bot import CyborgBot
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import refusals as no
from companion.games.cyborg.rules import steps
from companion.session.referee.differences import Why
from tests.games.cyborg.fixtures import PACK_FILES
from tests.session.referee.board import Board
from tests.session.referee.felt import Scripted
from tests.session.referee.sensors import SensedTable
from tests.sessions import send


@pytest.fixture
def seat(sit_down):
    def seat(**options):
        """Anvil is to move from start-3, with Spark on start-2 and Viper on start-5."""
        table = sit_down(pack=PACK_FILES, story=None, with_map=True, auto=False, **options)
        for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
            table.do(Answer(face))
        while isinstance(table.view().asking, steps.PutAway):
            table.do(Answer(table.question.options[0]))
        return table

    return seat


@pytest.fixture
def board(seat):
    board = Board(seat())
    board.see(anvil="start-3", spark="start-2", viper="start-5")
    return board


def test_a_pawn_set_down_within_the_roll_ends_the_turn(board):
    send(board.session, do.Roll(2))
    board.see(anvil="road-19")
    assert (board.table.to_undo(), board.table.view().player) == (do.Move("road-19", 1), 2)


def test_a_pawn_moved_before_the_die_is_entered_counts_once_it_is(board):
    board.see(anvil="road-19")
    assert board.notice.refusal == no.RollFirst()
    send(board.session, do.Roll())
    send(board.session, Answer(2))
    assert (board.table.view().sheet(1).place, board.notice) == ("road-19", None)


def test_a_die_that_does_not_fit_the_early_move_leaves_a_notice(board):
    board.see(anvil="road-19")
    send(board.session, do.Roll(1))
    assert (board.table.view().player, board.notice.refusal) == (1, no.OutOfReach(1))


def test_a_pawn_that_rests_on_the_way_has_made_one_move(board):
    send(board.session, do.Roll(2))
    board.see(anvil="road-18")
    board.see(anvil="road-19")
    assert (board.table.view().player, board.notice) == (2, None)


@pytest.mark.parametrize("rest", [0.5, 2])
@pytest.mark.parametrize("options", [{}, {"tracking": "full"}, {"stop_short": "yes"}], ids=str)
def test_a_pawn_counted_along_the_road_ends_on_its_last_cell(seat, options, rest):
    board = Board(seat(**options))
    board.see(anvil="start-3", spark="start-2", viper="start-5")
    send(board.session, do.Roll(6))
    before = board.table.step
    board.walk("anvil", *(f"road-{n}" for n in (18, 19, 20, 37, 38, 5)), rest=rest)
    board.wait(2)
    assert (board.table.view().sheet(1).place, board.table.view().player) == ("road-5", 2)
    board.session.undo()
    assert board.table.step == before


def test_a_pawn_that_is_put_back_takes_the_turn_back(board):
    send(board.session, do.Roll(2))
    board.walk("anvil", "road-19", "start-3")
    assert (board.table.view().player, board.table.view().roll, board.notice) == (1, 2, None)


def test_no_card_is_dealt_until_the_pawn_has_really_rested(seat):
    board = Board(seat(tracking="full"))
    board.see(anvil="start-3")
    send(board.session, do.Roll(2))
    deck = board.table.state.deck
    board.see(rest=1, anvil="road-19")
    assert (board.table.state.deck, [it.seen for it in board.session.referee.moving()]) == (
        deck,
        ["road-19"],
    )
    board.lose("anvil", "road-19", rest=2)
    assert board.table.state.deck == deck
    board.see(anvil="road-19")
    assert len(board.table.state.deck) < len(deck)


def test_the_next_players_die_need_not_wait_for_the_pawns_rest(board):
    send(board.session, do.Roll(2))
    board.walk("anvil", "road-18", "road-19", rest=0.5)
    send(board.session, do.Roll(4))
    assert (board.table.view().player, board.table.view().roll) == (2, 4)


def test_a_pawn_nudged_long_before_its_roll_has_not_moved(board):
    board.see(rest=15, anvil="road-18")
    send(board.session, do.Roll(1))
    assert (board.table.view().player, board.notice.command) == (1, do.Move("road-18", 1))


def test_nor_has_one_that_was_nudged_in_anothers_turn(board):
    send(board.session, do.Roll(2))
    board.see(spark="road-1")
    board.see(anvil="road-19")
    send(board.session, do.Roll(1))
    assert (board.table.view().sheet(2).place, board.notice.seen) == ("start-2", "road-1")


def test_a_pawn_that_is_picked_up_again_before_its_die_is_entered_is_still_on_its_way(board):
    board.see(anvil="road-19")
    board.lose("anvil", "road-19")
    send(board.session, do.Roll(2))
    assert board.table.view().player == 1


def test_a_pawn_that_is_counted_past_a_rival_starts_no_fight(board):
    send(board.session, do.Roll(2))
    board.walk("anvil", "start-2", "road-1")
    assert (board.table.question, board.table.view().sheet(1).place) == (None, "road-1")


@pytest.mark.parametrize(("end", "visits"), [("laboratory", True), ("start-3", False)])
def test_a_pawn_that_leaves_a_location_for_a_starting_cell_is_asked_about(board, end, visits):
    send(board.session, do.Roll(6))
    board.walk("anvil", "laboratory", "start-3", rest=5)
    (doubt,) = board.session.referee.doubts()
    board.session.referee.believe(next(claim for claim in doubt.claims if claim.place == end))
    assert (board.table.question is not None, board.session.referee.doubts()) == (visits, [])
    assert board.table.view().sheet(1).place == end


def test_a_pawn_may_wait_in_the_zone_for_its_respawn(board):
    send(board.session, do.Roll(6))
    board.walk("anvil", "laboratory", "zone", rest=5)
    assert board.table.question.about == steps.Visit(1, "laboratory")


def test_a_slip_while_following_the_apps_own_respawn_undoes_no_visit(board):
    send(board.session, do.Roll(6))
    board.table.auto = True
    board.see(rest=4, anvil="laboratory")
    visited, home = board.table.step, board.notice.expected
    board.walk("anvil", *(at for at in ("start-1", "start-3", "start-4") if at != home), home)
    assert (board.table.step, board.notice, board.session.referee.doubts()) == (visited, None, [])


@pytest.mark.parametrize("way", [["road-19"], ["road-18", "road-19"]])
def test_the_pawn_and_then_a_typed_end_of_turn_count_once(board, way):
    send(board.session, do.Roll(2))
    board.walk("anvil", *way, rest=0.5)
    assert send(board.session, do.EndTurn()).is_repeat
    assert (board.table.view().player, board.table.question) == (2, None)


def test_a_pawn_set_beside_another_starts_a_fight_and_the_loser_is_carried_back(board):
    send(board.session, do.Roll(3))
    board.see(anvil="start-2")
    assert board.table.question.about == steps.RollContest(1)
    for answer in (6, 1, OK, 6):
        send(board.session, Answer(answer))
    assert (board.notice.token, board.notice.why is Why.TRAILING) == ("spark", True)
    board.see(spark="start-6")
    assert (board.table.view().player, board.notice) == (2, None)


def test_pawns_put_right_after_a_fight_on_the_screen_are_not_said_to_have_changed_places(seat):
    """Spark is sent to the cell on which Anvil's pawn still stands, and is guessed to be there."""
    table = seat()
    sensed = SensedTable(table, "contacts", random.Random(1))
    for token, place in table.rules.places(table.state).items():
        sensed.put(token, place)
    sensed.wait(4)
    for command in (do.Roll(3), do.Fight(2, 1), *map(Answer, (6, 1, OK, 3))):
        assert not send(sensed.session, command).refusal
    for token, place in [("anvil", "zone"), ("spark", "start-3"), ("anvil", "start-2")]:
        sensed.lift(token)
        sensed.wait(0.5)
        sensed.put(token, place)
        sensed.wait(1)
    sensed.wait(4)
    assert table.rules.places(table.state) == sensed.pieces
    assert (sensed.session.referee.differences(), sensed.session.referee.doubts()) == ([], [])


def test_a_pawn_carried_back_before_its_die_is_entered_is_followed_afterwards(board):
    send(board.session, do.Roll(6))
    board.walk("anvil", "laboratory", "start-3", rest=5)
    for command in (Answer(OK), Answer(3), do.SetTurn(1)):
        send(board.session, command)
    board.see(anvil="road-19")
    send(board.session, do.Roll(2))
    assert (board.table.view().sheet(1).place, board.notice) == ("road-19", None)


def test_a_roll_button_asks_for_the_die_and_ok_rolls_it(seat):
    felt = Scripted(seat())
    felt.say("all start-2 start-3 start-5", "press roll", "press ok")
    assert felt.table.view().roll in range(1, 7)


@pytest.mark.parametrize("seed", range(4))
def test_a_board_of_bare_contacts_follows_a_whole_game(seat, seed):
    """A contact cannot feel a second pawn, so a road fight is tapped, as is a move in a circle."""
    table = seat(tracking="full")
    felt, bot, rules = Scripted(table), CyborgBot(table.rules, seed), table.rules
    pawns, moves = dict(felt.places), 0
    felt.say("all " + " ".join(pawns.values()))

    def carry(token, place):
        felt.say(*[f"off {pawns[token]}"] * bool(pawns[token]), f"on {place}", after=0.8)
        felt.wait(1)
        pawns[token] = place

    while seat := seat_to_act(rules, table.state):
        command = next_command(rules, table.state, seat, bot, seed)
        token = table.view().sheet(seat).character
        if isinstance(command, do.Move) and command.to != pawns[token]:
            carry(token, command.to)
            assert table.to_undo() == command
            moves += 1
        else:
            assert send(felt.session, command).refusal is None
        if table.question is None:
            astray = {token: at for token, at in felt.places.items() if pawns[token] != at}
            for token in astray:
                felt.say(f"off {pawns[token]}")
                pawns[token] = None
            for token, place in astray.items():
                carry(token, place)
            felt.wait(3)
            assert (felt.session.referee.differences(), felt.session.referee.doubts()) == ([], [])
    assert sum(entry.source is Source.PIECE for entry in table.history()) == moves > 5
