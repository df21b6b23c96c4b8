"""A full disk, for the steps that no person is waiting on."""

from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.table.steps import Source
from companion.games.cyborg.rules.commands import Move
from companion.games.squad.rules.commands import Award, EndTurn
from companion.session.referee.facts import Placed, Pressed
from companion.session.save_retry import RETRY_SECONDS
from tests.file_faults import BOTH_GAMES, full_disk, next_step
from tests.saved_games import played
from tests.sessions import send, session_at


class Watched:
    def __init__(self, table):
        self.now, self.told = 0.0, []
        self.session = session_at(table, clock=lambda: self.now)
        self.session.subscribe(self.told.append)

    def see(self, token, *places):
        for place in places:
            self.wait()
            self.session.referee.hear([Placed(token, place, self.now)])

    def wait(self):
        self.now += RETRY_SECONDS
        self.session.tick()


def test_the_clocks_moves_wait_for_room_and_each_is_made_once(sit_down):
    (dial := Watched(table := sit_down())).see("clock", "hour-0")
    with full_disk():
        dial.see("clock", "hour-1", "hour-2", "hour-3")
        dial.session.referee.hear([Pressed("end-turn", dial.now)])
        with pytest.raises(UserError, match="disk is full"):
            send(dial.session, Award(1))
        assert (table.view().hour, dial.session.referee.differences()) == (0, [])
        assert "disk is full" in str(dial.session.pending_step.error)
    dial.wait()
    dial.wait()
    assert (table.view().hour, dial.session.pending_step, dial.session.referee.differences()) == (
        3,
        None,
        [],
    )
    assert [it.source for it in table.history() if it.command == EndTurn()] == [Source.PIECE] * 3


def test_a_tap_for_the_move_that_is_waiting_does_not_double_it(sit_down):
    (dial := Watched(table := sit_down())).see("clock", "hour-0")
    with full_disk():
        dial.see("clock", "hour-1")
    send(dial.session, EndTurn())
    dial.wait()
    assert table.view().hour == 1


def test_a_pawns_move_waits_for_room(tmp_path):
    open_save = games.open_game(played(tmp_path, "cyborg", setup=Setup(2, 5, bots=(2,))))
    with closing(table := open_save.table):
        while not isinstance(move := next_step(open_save), Move):
            table.do(move)
        pawn, before = table.state.players[table.rules.mover(table.state) - 1], table.step
        (board := Watched(table)).see(pawn.character, pawn.place)
        with full_disk():
            board.see(pawn.character, move.to)
            board.wait()
        assert table.step == before
        board.wait()
        assert table.rules.places(table.state)[pawn.character] == move.to


@pytest.mark.parametrize("beyond", [0, 5000, 40_000])
@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_write_that_fails_at_any_depth_is_taken_back(tmp_path, game, beyond):
    open_save = games.open_game(save := played(tmp_path, game, 2))
    with closing(table := open_save.table):
        before, command = (table.step, table.state), next_step(open_save)
        with pytest.raises(UserError, match="disk is full"), full_disk(beyond=beyond):
            table.do(command)
        assert (table.step, table.state, table.damage) == (*before, None)
        assert not table.do(command).refusal
    with closing(games.open_game(save).table) as reopened:
        reopened.check()
        assert reopened.state == table.state
        assert reopened._journal.length() == reopened.step
