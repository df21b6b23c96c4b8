"""SIGKILL during each command that writes a pack, in a forked process, which starts at once.

A kill comes at a random moment after a randomly chosen renaming of a file, which is how the disk
changes, and so finds the narrow gaps between those too.
"""

import os
import random
import shutil
import signal
import sys
import threading
from collections import Counter

import pytest

from companion.cli.packs import pack as commands
from companion.engine import games
from companion.engine.packs import spreadsheets, storage
from companion.engine.packs.history import Cause
from companion.workshop.packs import operations
from tests.pictures import bare
from tests.systems import FORK

OURS = bare("squad")
pytestmark = [
    FORK.mark,
    pytest.mark.slow,
    pytest.mark.parametrize("kills", [2, pytest.param(40, marks=pytest.mark.campaign)]),
]


def run(*words, at=None, delay=0):
    """Run a command, and kill it so long after its renaming number `at`. Count its renamings."""
    ear, mouth = os.pipe()
    if (child := os.fork()) == 0:
        renamings, status = [], 1

        def watch(event, _):
            if event == "os.rename":
                renamings.append(os.write(mouth, b"."))
                if len(renamings) == at:
                    kill = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGKILL))
                    kill.start() if delay else kill.run()

        try:
            sys.addaudithook(watch)
            commands([str(word) for word in words], standalone_mode=False)
            status = 0
        finally:
            os._exit(status)
    os.close(mouth)
    with os.fdopen(ear, "rb") as dots:
        count = len(dots.read())
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (0, -signal.SIGKILL if at else 0)
    return count


def moments(renamings, kills):
    """Choose when to kill: the last few renamings are those of the pack's own files."""
    dice = random.Random(renamings)
    yield from ({"at": at} for at in range(max(renamings - 2, 1), renamings + 1))
    for _ in range(kills):
        yield {"at": dice.randint(1, renamings), "delay": dice.choice((0, dice.random() / 500))}


def their_workbook(path):
    tables = operations.tables_of(games.game_named("squad").packs, OURS, operations.ALL)
    chosen = {name: tables[name] for name in ("events", "items", "figures")}
    for header, first, *_ in chosen.values():
        first[next(at for at, it in enumerate(header) if it.endswith("_en"))] = "Theirs"
    path.write_bytes(spreadsheets.workbook_bytes(chosen))
    return path


@pytest.mark.parametrize("command", ["import", "restore"])
def test_a_killed_change_leaves_the_old_pack_or_the_new(tmp_path, command, kills):
    storage.write_new_folder(original := tmp_path / "original", OURS)
    edits = {name: OURS[name] + b"\n" for name in ("events.csv", "items.csv", "places.csv")}
    storage.change_folder(original, OURS, edits, Cause.IMPORTED)
    (original / "figures.csv").write_bytes(OURS["figures.csv"] + b"\n\n")
    more = [1] if command == "restore" else ["all", their_workbook(tmp_path / "theirs.xlsx")]
    old = storage.read_pack_files(original)
    renamings = run(command, twin := shutil.copytree(original, tmp_path / "twin"), *more)
    new, found = storage.read_pack_files(twin), Counter()
    assert sum(old[name] != new[name] for name in old) >= 3

    for n, moment in enumerate([{"at": 1}, *moments(renamings, kills)]):
        run(command, pack := shutil.copytree(original, tmp_path / str(n)), *more, **moment)
        files = storage.read_pack_files(pack)
        assert files in (old, new), moment
        found[files == new] += 1
        storage.restore(pack, 3)
        assert storage.read_pack_files(pack) == old, moment
    assert set(found) == {True, False}


@pytest.mark.parametrize("is_there", [False, True], ids=["no folder", "an empty folder"])
def test_a_killed_new_pack_is_whole_or_can_be_made_again(tmp_path, is_there, kills):
    def place(name):
        (pack := tmp_path / name / "pack").parent.mkdir()
        if is_there:
            pack.mkdir()
        return pack

    for n, moment in enumerate(moments(run("new", "cyborg", place("twin")), kills)):
        run("new", "cyborg", pack := place(str(n)), **moment)
        if not (pack / "pack.toml").exists():
            run("new", "cyborg", pack)
        assert storage.read_pack_files(pack) == games.find_pack("cyborg"), moment
        assert list(pack.parent.iterdir()) == [pack]


def test_a_killed_zip_leaves_the_old_pack_or_the_new(tmp_path, kills):
    theirs = storage.zipped(games.find_pack("cyborg"))
    (twin := tmp_path / "twin.zip").write_bytes(theirs)
    for n, moment in enumerate(moments(run("zip", "squad", twin), kills)):
        (file := tmp_path / f"{n}.zip").write_bytes(theirs)
        run("zip", "squad", file, **moment)
        if file.read_bytes() != theirs:
            assert storage.read_pack_files(file) == games.find_pack("squad")
            assert (tmp_path / f"{n}.zip.bak").read_bytes() == theirs
