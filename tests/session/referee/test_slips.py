"""Slips of the hand that take a long evening to come up by chance."""

import random

import pytest

from companion.games.squad.rules.commands import EndTurn, Move
from tests.session.referee.sensors import SPARE, SensedTable
from tests.sessions import send


@pytest.fixture
def lay_out(sit_down):
    def lay_out(kind):
        table = sit_down(with_map=True)
        sensed = SensedTable(table, kind, random.Random(1))
        for token, place in table.rules.places(table.state).items():
            sensed.put(token, place)
        sensed.wait(4)
        return sensed, table

    return lay_out


def carry(sensed, piece, place, rest):
    sensed.lift(piece)
    sensed.wait(0.4)
    sensed.put(piece, place)
    sensed.wait(rest)


@pytest.mark.parametrize("kind", ["tags", "readers", "contacts"])
def test_a_tap_soon_after_fiddling_with_the_clock_piece_ends_no_second_turn(lay_out, kind):
    sensed, table = lay_out(kind)
    for _ in range(5):
        carry(sensed, "clock", "hour-1", rest=1.5)
    sensed.wait(3)
    send(sensed.session, EndTurn())
    assert table.view().hour == 1


def test_a_piece_that_the_camera_has_named_is_not_later_taken_for_one_off_the_board(lay_out):
    sensed, table = lay_out("camera and contacts")
    rules, state = table.rules, table.state
    moves = [it for it in rules.choices(state, rules.mover(state)) if isinstance(it, Move)]
    move = moves[0]
    token = next(it for it in sensed.pieces if rules.command_for(state, it, move.to) == move)
    taken = {*sensed.pieces.values(), *(it.to for it in moves)}
    far = next(it for it in rules.config.city.neighbours if it not in taken)
    sensed.put(SPARE, far)
    sensed.wait(15)

    sensed.lift(SPARE)
    sensed.wait(9.2)
    carry(sensed, token, move.to, rest=1.3)
    sensed.put(SPARE, far)
    sensed.wait(4)
    assert rules.places(table.state)[token] == move.to
    assert [it.seen for it in sensed.session.referee.differences()] == [far]
