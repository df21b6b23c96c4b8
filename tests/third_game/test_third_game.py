"""A game is one folder: shared code plays, saves, undoes and simulates one that it never met."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import companion.games
from companion.engine import games
from companion.engine.plugins import game_names
from companion.engine.rules.protocol import Setup
from companion.engine.rules.setup_changes import SetBot, SetName, SetOption
from companion.engine.text.language import Language
from companion.session.session import TABLE, Session

HERE = Path(__file__).parent
PACK, ENGLISH = HERE / "race" / "pack", Language("en")


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setattr(companion.games, "__path__", [*companion.games.__path__, str(HERE)])
    game_names.cache_clear()
    yield
    game_names.cache_clear()


def run(*words, typed=""):
    command = [sys.executable, "-m", "tests.third_game.with_the_race", *map(str, words)]
    return subprocess.check_output(command, input=typed, encoding="utf-8", cwd=HERE.parents[1])


def tap(session, seat, label):
    screen = session.screen(seat, ENGLISH)
    (action,) = (each for each in screen.every_action() if each.label == label)
    return session.submit(seat, screen.step, *action.commands)


def test_it_is_played_against_a_bot_saved_and_undone(installed, tmp_path):
    path, setup = tmp_path / "a.save", Setup(2, seed=3, bots=(2,))
    with closing(Session(games.new_game(path, games.find_pack(str(PACK)), setup))) as session:
        tap(session, 1, "Roll")
        tap(session, 1, "5")
        assert session.screen(1, ENGLISH).hint.line == "A bot is playing."
        session.play_bots()
        assert session.screen(1, ENGLISH).status == "5 : 4"

    with closing(Session(games.open_game(path), bot_pause=0)) as session:
        assert session.screen(TABLE, ENGLISH).status == "5 : 4"
        session.undo()
        assert session.screen(TABLE, ENGLISH).status == "0 : 0"
        tap(session, 1, "Sprint")
        while session.tick() or not (news := session.screen(1, ENGLISH).news):
            tap(session, 1, "Roll")
            tap(session, 1, "6")
        assert news == ("Runner 1 wins.",)


def test_its_names_and_bots_change_in_mid_game(installed, tmp_path):
    save = games.new_game(tmp_path / "a.save", games.find_pack(str(PACK)), Setup(None))
    with closing(Session(save)) as session:
        reply = session.submit(TABLE, None, SetName(2, "Max"), SetBot(1), SetOption("mud", "yes"))
        words = session.words(ENGLISH)
        assert words.event(reply.events[0]) == "Player 2 is now called Max."
        assert words.refusal(reply.refusal) == "This game has no options."
        session.play_bots()
        assert session.screen(1, ENGLISH).hint.line == "To play: Max."


def test_it_is_played_in_the_terminal(tmp_path):
    said = run("play", tmp_path / "a.save", "--new", PACK, typed="sprint\nsprint\nsprint\nundo\n")
    assert said.splitlines()[2:] == [
        "Runner 1 runs 4.",
        "[4 : 0]",
        "Runner 2 runs 4.",
        "[4 : 4]",
        "You have sprinted already.",
        "[4 : 0]",
    ]


def test_it_is_simulated():
    summary = json.loads(run("simulate", PACK, "--games", 40, "--players", 3, "--json"))
    assert summary["finished"] == sum(summary["wins"].values()) == 40
    assert summary["wins"]["1"] > summary["wins"]["3"] > 0
