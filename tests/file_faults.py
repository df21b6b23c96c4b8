"""Things that really go wrong with files."""

import ctypes
import os
from contextlib import closing, contextmanager

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Setup
from companion.engine.table.backups import Backups
from tests.saved_games import played
from tests.systems import MODES, SIZE_LIMIT

BOTH_GAMES = ["squad", "cyborg"]
DEALT = {"cyborg": {"tracking": "full"}}
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1


def next_step(open_save):
    table = open_save.table
    seat = seat_to_act(table.rules, table.state)
    return next_command(table.rules, table.state, seat, open_save.bot(), table.setup.seed)


def play_on(folder, save, commands):
    """One sitting, with its backups. Gives the state that it ends in."""
    open_save = games.open_game(save, backups=(backups := Backups(folder, save)))
    with closing(open_save.table) as table:
        for _ in range(commands):
            assert not table.do(next_step(open_save)).refusal
    backups.newest_first()
    return table.state


def among_people(folder, game, commands=0):
    """With no bot to move it on. The app deals, so that a test's moves can be a bot's choice."""
    return played(folder, game, commands, Setup(2, 5, options=DEALT.get(game, {})))


def backed_up(folder, game):
    play_on(folder, save := among_people(folder, game), 3)
    return save


def tear(save):
    os.truncate(save, 9000)
    return save.read_bytes()


def spoil_step(save, step):
    """One bit of that step's state, in a file that nobody has open."""
    with closing(games.open_game(save, read_only=True).table) as table:
        state = table._journal.row(step).state
    content = bytearray(save.read_bytes())
    content[content.index(state[:200]) + 100] ^= 1
    save.write_bytes(content)
    return bytes(content)


@contextmanager
def full_disk(pid=0, beyond=0):
    """The kernel lets that process, or this one, write no file beyond so many bytes."""
    SIZE_LIMIT.require()
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    prlimit(pid, RLIMIT_FSIZE, (beyond, RLIM_INFINITY))
    try:
        yield
    finally:
        prlimit(pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))


@contextmanager
def read_only(*folders):
    MODES.require()
    for folder in folders:
        folder.chmod(0o555)
    try:
        yield
    finally:
        for folder in folders:
            folder.chmod(0o755)


def heed_permissions():
    """As a child's `preexec_fn`: it gives up root's right to write where nobody may."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0) == 0
