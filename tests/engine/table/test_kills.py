"""SIGKILL at random moments of both games, in a process that is forked and so starts at once.

A twin that is never killed says what each step should give. For a thousand kills, and a count:

    TABLESIDE_KILLS=500 python3 run.py test -n0 -s -m campaign tests/engine/table/test_kills.py
"""

import os
import random
import signal
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pytest

from companion.cli.play.requests import carry_out
from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.engine.table import codec
from companion.engine.table.backups import Backups
from companion.engine.text.language import Language
from companion.session.session import Session
from companion.storage.recovery import best_backup
from tests.file_faults import BOTH_GAMES, next_step
from tests.saved_games import played
from tests.systems import FORK

pytestmark = FORK.mark

SETUPS = {"squad": Setup(3, 5, "full-force"), "cyborg": Setup(4, 5, options={"tracking": "full"})}
FIGHTING = {"choose-band", "roll-tens", "roll-units", "roll-contest", "card-moment", "take-loot"}
MIDNIGHT = {"draw-card", "read-card", "read-checklist"}
MANY = int(os.environ.get("TABLESIDE_KILLS", "60"))


class Step(NamedTuple):
    request: dict
    about: str
    after: tuple


def rehearse(save, dice, length):
    open_save = games.open_game(save)
    table = open_save.table
    with closing(session := Session(open_save)):
        script = [Step({}, "", (table.step, table.state))]
        while len(script) < length and not table.rules.result(table.state):
            before, luck = table.state, dice.random()
            request = codec.to_data(next_step(open_save))
            if luck < 0.12:
                request = {"do": "redo" if table.can_redo() else "undo"}
            elif luck < 0.2 and open_save.game.name == "squad":
                request = {"do": "shift-clock", "hours": 24 - table.view().hour}
            if not carry_out(request, open_save.game, session).refusal:
                about = _about(request, {step.tag for step in before.agenda + table.state.agenda})
                script.append(Step(request, about, (table.step, table.state)))
    return script


def _about(request, agenda):
    if request["do"] in ("undo", "redo"):
        return request["do"]
    return "fight" if agenda & FIGHTING else "midnight" if agenda & MIDNIGHT else "other play"


def play_until_killed(folder, save, script, seconds):
    """Gives the number of steps that were acknowledged."""
    ear, mouth = os.pipe()
    if (child := os.fork()) == 0:
        try:
            open_save = games.open_game(save, backups=Backups(folder, save))
            session = Session(open_save)
            os.write(mouth, b"!")
            for step in script:
                assert not carry_out(step.request, open_save.game, session).refusal
                os.write(mouth, b".")
            signal.pause()
        finally:
            os._exit(1)
    os.close(mouth)
    with os.fdopen(ear, "rb") as said:
        said.read(1)
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return len(said.read())


def was_half_written(save):
    rollback = save.with_name(f"{save.name}-journal")
    return rollback.exists() and any(rollback.read_bytes()[:8])


@pytest.mark.parametrize(
    ("kills", "length"), [(4, 40), pytest.param(MANY, 700, marks=pytest.mark.campaign)]
)
@pytest.mark.parametrize("game", BOTH_GAMES)
def test_every_acknowledged_step_is_there_and_at_most_one_more(tmp_path, game, kills, length):
    dice, during, found = random.Random(kills), Counter(), Counter()
    script = rehearse(played(tmp_path, game, setup=SETUPS[game]), dice, length)
    at = len(script)
    while during.total() < kills:
        if at >= len(script) - 1:
            at, save = 0, played(tmp_path, game, setup=SETUPS[game])
            Backups(tmp_path, save).newest_first()  # no thread may be inside SQLite at a fork
        at += play_until_killed(tmp_path, save, script[at + 1 :], dice.uniform(0, 0.06))
        in_flight, is_torn = script[at + 1 : at + 2], was_half_written(save)
        with closing(games.open_game(save).table) as table:
            table._journal.check()
        reached = table.step, table.state
        is_ahead = reached != script[at].after
        at += is_ahead
        assert reached == script[at].after
        if offer := best_backup(backups := Backups(tmp_path, save), Language("en")):
            assert offer.path == backups.newest_first()[0], "no backup is left half made"
        for step in in_flight:
            during[step.about] += 1
            found["half written" if is_torn else "unanswered" if is_ahead else "not begun"] += 1
    print(game, dict(during), dict(found))
