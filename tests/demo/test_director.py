from contextlib import closing

import pytest

from companion.bots.harness import play_out
from companion.demo.director import Director
from companion.rules.squad.commands import EndTurn, Move
from companion.table.table import Source
from companion.text.language import Language


@pytest.mark.slow
def test_a_whole_game_through_the_drawn_camera_ends_as_it_does_by_commands():
    with closing(Director(Language("en"))) as director:
        table = director.live.table
        *_, (_, by_commands) = play_out(table.rules, director.sitting.bot(), table.setup.seed)
        director.hurry(turns=1000)
        assert table.rules.result(table.state)
        assert table.state == by_commands.state
        moves = [each for each in table.history() if isinstance(each.command, Move | EndTurn)]
        assert {each.source for each in moves} == {Source.PIECE}
