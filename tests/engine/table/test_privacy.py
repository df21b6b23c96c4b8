"""Nobody but its owner can read a file that holds the hands."""

import os
import stat
from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.table.backups import Backups
from companion.engine.text.language import Language
from companion.storage.recovery import best_backup, restore
from companion.storage.saves import Saves, summary_of
from tests.file_faults import among_people, backed_up, next_step, play_on, tear
from tests.meddling import meddle
from tests.systems import MODES

pytestmark = MODES.mark
EN = Language("en")


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    files = (it for it in folder.rglob("*") if it.is_file() and it.parent.name != "written")
    return [it for it in files if stat.S_IMODE(it.stat().st_mode) & 0o077]


def test_a_save_and_all_that_is_made_from_it_are_private(tmp_path):
    saves, save = Saves(tmp_path), backed_up(tmp_path, "cyborg")
    saves.take_in(exported := saves.export(save, tmp_path / "documents", EN))
    saves.delete(saves.copy(save, EN))
    tear(save)
    save.chmod(0o644)
    restore(backups := Backups(tmp_path, save), best_backup(backups, EN))
    open_save = games.open_game(save)
    with closing(open_save.table) as table:
        table.do(next_step(open_save))
        meddle("replaced", save, exported)
        table.do(next_step(open_save))
        assert save.with_name(f"{save.name}-journal").exists()
        assert open_to_others(tmp_path) == []


def test_older_files_become_private_once_any_game_is_played(tmp_path):
    backed_up(home := tmp_path / "home", "cyborg")
    elsewhere = among_people(tmp_path / "elsewhere", "cyborg")
    for path in tmp_path.rglob("*.save"):
        path.chmod(0o644)
    play_on(home, elsewhere, 1)
    assert open_to_others(tmp_path) == []


def test_a_save_that_is_only_looked_at_keeps_its_mode(tmp_path):
    (shared := among_people(tmp_path, "cyborg")).chmod(0o644)
    summary_of(shared, EN)
    assert open_to_others(tmp_path) == [shared]
