"""SIGKILL at random moments. A twin game that is never killed says what each step should give."""

import json
import random
import threading

import pytest

from companion.cli.play.requests import carry_out
from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.session.session import Session
from tests.cli.terminal import NEW, play, start_playing
from tests.games.squad.fixtures import PACK_FILES

pytestmark = pytest.mark.slow

REQUESTS = [
    {"do": "end-turn"},
    {"do": "end-turn"},
    {"do": "shift-clock", "hours": 30},
    {"do": "award", "points": 3},
    {"do": "hand-in"},
    {"do": "summon-trader"},
    {"do": "undo"},
    {"do": "redo"},
]


def play_until_killed(save, dice, twin):
    """Gives the request that was in flight when the process died."""
    with start_playing(save) as process:
        plug = threading.Timer(dice.uniform(0, 0.12), process.kill)
        while True:
            request = dice.choice(REQUESTS)
            try:
                process.stdin.write(json.dumps(request).encode() + b"\n")
            except BrokenPipeError:
                break
            if not (line := process.stdout.readline()).endswith(b"\n"):
                break
            assert json.loads(line)["ok"] == (twin(request).refusal is None)
            if plug.ident is None and request["do"] == "shift-clock":
                plug.start()
    assert process.returncode == -9
    return request


@pytest.mark.parametrize("kills", [5, pytest.param(150, marks=pytest.mark.campaign)])
def test_every_answered_step_is_there_on_reopening(tmp_path, kills):
    save, dice = tmp_path / "game.save", random.Random(kills)
    play(save, *NEW, "--auto")
    other = games.new_game(
        tmp_path / "twin.save", PACK_FILES, Setup(3, 5, "free-play", with_map=False), auto=True
    )
    session = Session(other)

    def twin(request):
        return carry_out(request, other.game, session)

    for _ in range(kills):
        in_flight = play_until_killed(save, dice, twin)
        reopened = games.open_game(save).table
        reopened.close()
        if reopened.step != other.table.step:
            twin(in_flight)  # one step may be on disk unanswered, never the reverse
        assert (reopened.step, reopened.state) == (other.table.step, other.table.state)
    assert other.table._journal.length() > kills
    session.close()
    play(save, "--auto", lines=[{"do": "end-turn"}])
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["game.save", "twin.save"]
