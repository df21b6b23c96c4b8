from contextlib import closing
from itertools import pairwise
from typing import get_args

import pytest

from companion.engine.bots.harness import play_out
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Answer, Form
from companion.engine.table.steps import Source
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as cyborg
from companion.games.cyborg.rules.events import CyborgEvent
from companion.games.squad.rules.commands import EndTurn, Move
from companion.games.squad.rules.events import SquadEvent
from companion.session.demo import drawn_table
from companion.session.demo.director import Director
from companion.session.demo.script import read_script
from companion.session.referee.differences import Why
from tests.sessions import send
from vision import read_picture


def sources_of_dice(table):
    """Where the rolls and the faces of a game came from."""

    def is_of_a_die(step, before):
        then = table.position_after(before.id)
        asked = then.rules.question(then.state)
        is_a_face = asked and asked.form is Form.DIE and isinstance(step.command, Answer)
        return is_a_face or isinstance(step.command, cyborg.Roll)

    return {step.source for step, before in pairwise(table.history()) if is_of_a_die(step, before)}


@pytest.mark.slow
def test_a_whole_game_through_the_drawn_camera_ends_as_it_does_by_commands():
    with closing(Director(Language("en"))) as director:
        table = director.session.table
        *_, (_, by_commands) = play_out(table.rules, director.open_save.bot(), table.setup.seed)
        director.session.dice.turn(on=False)  # hundreds of throws, which other tests cover
        director.hurry(turns=1000)
        assert table.rules.result(table.state)
        assert table.state == by_commands.state
        moves = [each for each in table.history() if isinstance(each.command, Move | EndTurn)]
        assert {each.source for each in moves} == {Source.PIECE}


@pytest.mark.slow
def test_a_whole_game_of_cyborg_war_is_played_by_its_pawns_and_dice_through_the_drawn_camera():
    with closing(Director(Language("en"), "cyborg")) as director:
        session, table, notices = director.session, director.session.table, []
        *_, (_, by_commands) = play_out(table.rules, director.open_save.bot(), table.setup.seed)
        session.subscribe(lambda _: notices.extend(session.referee.differences()))
        director.hurry(turns=1000)
        assert table.state == by_commands.state
        assert sources_of_dice(table) == {Source.PIECE}
        moves = [each for each in table.history() if isinstance(each.command, cyborg.Travel)]
        assert {each.source for each in moves} == {Source.PIECE}
        assert {type(each.command) for each in moves} == {cyborg.Move, cyborg.Fight}
        assert notices
        assert {each.why for each in notices} <= {Why.TRAILING, Why.MISSING}, "none is in dispute"
        seen = read_picture(director.table.read().image, director.layout).tokens
        assert seen == table.rules.places(table.state)
        assert "base" in seen.values()


@pytest.mark.slow
def test_the_hand_moves_a_visitors_pawn_only_once_the_die_is_in():
    with closing(Director(Language("en"), "cyborg")) as director:
        session, table = director.session, director.session.table
        director.hand_over()
        while table.question:
            send(session, Answer())
        assert director.offered_move() is None
        send(session, cyborg.Roll(3))
        assert table.do(table.rules.command_for(table.state, *director.offered_move())).events


@pytest.mark.slow
@pytest.mark.parametrize("game", ["squad", "cyborg"])
def test_a_die_that_the_camera_does_not_read_is_tapped_and_the_caption_says_so(game, monkeypatch):
    monkeypatch.setattr(drawn_table, "_DIE", 1 / 80)  # far too small to be entered
    t, said = Language("en"), []
    with closing(Director(t, game)) as director:
        table, tap = director.session.table, director.session.submit

        def note_and_tap(*arguments):
            if director.session.dice.want and arguments[-1] == Answer():
                said.append(director.caption(t))
            return tap(*arguments)

        monkeypatch.setattr(director.session, "submit", note_and_tap)
        director.hurry(turns=1 if game == "cyborg" else 2)
        assert sources_of_dice(table) - {Source.APP} == {Source.PERSON}
    assert set(said) == {"The camera is not sure of this die, so a player taps its face."}
    assert len(said) == director.dice_unread == director.dice_thrown


def test_the_first_demo_is_the_default_and_an_unknown_one_is_refused():
    assert read_script().game == "squad"
    with pytest.raises(UserError):
        read_script("chess")


@pytest.mark.campaign
@pytest.mark.parametrize(("game", "event"), [("squad", "trophy-won"), ("cyborg", "rolled")])
def test_the_demo_has_a_caption_for_its_moves_and_its_events(game, event):
    t, said = Language("en"), set()
    with closing(Director(t, game)) as director:
        director.session.subscribe(lambda _: said.add(director.caption(t)))
        director.hurry(turns=2)
    assert director.script.captions[event].en in said
    assert any(caption.endswith("moves, and the camera follows.") for caption in said)
    assert all(said)


@pytest.mark.parametrize(("game", "events"), [("squad", SquadEvent), ("cyborg", CyborgEvent)])
def test_every_caption_is_for_an_event_of_its_game_and_in_both_languages(game, events):
    captions = read_script(game).captions
    assert captions.keys() <= {event.tag for event in get_args(events)}
    assert all(caption.en and caption.ru for caption in captions.values())
