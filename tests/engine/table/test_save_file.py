"""An open save that another program deletes, replaces or writes over."""

import random
import shutil
import subprocess
import threading
import time
from contextlib import closing, suppress
from pathlib import PureWindowsPath
from sqlite3 import connect

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.table.backups import Backups
from companion.engine.table.database import address_of, is_in_use
from tests.file_faults import among_people, full_disk, next_step, play_on
from tests.meddling import WAYS, kept_aside, meddle
from tests.systems import MOVING_OPEN_FILES, POSIX_PATHS, SYMLINKS


@pytest.fixture
def save(tmp_path):
    return among_people(tmp_path, "cyborg", 2)


@pytest.fixture
def older(save, tmp_path):
    return shutil.copy(save, tmp_path / "older")


@pytest.fixture
def open_save(save, older, tmp_path):
    open_save = games.open_game(save, backups=Backups(tmp_path, save))
    with closing(open_save.table):
        step(open_save)
        yield open_save
    Backups(tmp_path, save).newest_first()


def step(open_save):
    assert not open_save.table.do(next_step(open_save)).refusal


def past(table):
    return table.state, list(table.history())


def past_in(save):
    with closing(games.open_game(save, read_only=True).table) as table:
        table.check()
        return past(table)


@SYMLINKS.mark
def test_a_link_that_takes_the_saves_name_is_put_aside_and_its_target_left_alone(
    open_save, save, older
):
    before = older.read_bytes()
    save.unlink()
    save.symlink_to(older)
    step(open_save)
    assert (save.is_symlink(), older.read_bytes()) == (False, before)


@pytest.mark.parametrize("then", ["step", "undo", "close"])
@pytest.mark.parametrize("way", WAYS)
def test_the_game_comes_back_whole_and_the_other_file_is_kept(open_save, save, older, way, then):
    table = open_save.table
    meddle(way, save, older)
    if then == "step":
        step(open_save)
    elif then == "undo":
        assert not table.undo().refusal
    expected = past(table)
    table.close()
    assert past_in(save) == expected
    (news,) = map(str, table.take_file_notices())
    if way.startswith(("replaced", "written")):
        (aside,) = kept_aside(save)
        assert aside.name in news
        assert way == "replaced by its copy" or aside.read_bytes() == older.read_bytes()
    else:
        assert ("was deleted or moved" in news, kept_aside(save)) == (True, [])


def test_each_file_that_comes_is_kept_whatever_it_is(open_save, save, older):
    contents = [b"", b"a letter", b"another letter"]
    for content, way in zip(contents, ["written over", "replaced", "written over"], strict=True):
        older.write_bytes(content)
        meddle(way, save, older)
        step(open_save)
    assert sorted(path.read_bytes() for path in kept_aside(save)) == contents
    assert is_in_use(save)


def test_a_save_that_is_only_touched_or_read_is_left_alone(open_save, save):
    meddle("touched and read", save)
    step(open_save)
    open_save.table.close()
    assert (open_save.table.take_file_notices(), kept_aside(save)) == ([], [])


def test_losing_only_the_rollback_journal_costs_nothing(open_save, save):
    meddle("deleted", f"{save}-journal")
    step(open_save)
    expected = past(open_save.table)
    open_save.table.close()
    assert past_in(save) == expected


def test_with_no_room_to_put_it_back_no_step_is_taken_until_there_is(open_save, save):
    table, before = open_save.table, past(open_save.table)
    meddle("deleted", save)
    with full_disk():
        table.restore_file_if_moved()
        table.restore_file_if_moved()
        with pytest.raises(UserError, match="disk is full"):
            step(open_save)
        assert past(table) == before
    (news,) = table.take_file_notices()
    assert "cannot be put back" in str(news)
    step(open_save)
    expected = past(table)
    table.close()
    assert past_in(save) == expected


def test_where_the_new_file_is_being_played_both_games_go_on(open_save, save, older):
    meddle("replaced", save, older)
    rival = games.open_game(save)
    with closing(rival.table):
        for each in open_save, rival, open_save:
            step(each)
        ours, theirs = past(open_save.table), past(rival.table)
        open_save.table.close()
    assert (past_in(open_save.table.path), past_in(save)) == (ours, theirs)
    assert open_save.table.path.name in str(open_save.table.take_file_notices()[0])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
@MOVING_OPEN_FILES.mark
def test_no_step_is_lost_to_meddling_at_random_moments(open_save, save, older, tmp_path, seed):
    chance, table = random.Random(seed), open_save.table

    def meddle_at_random():
        for _ in range(25):
            time.sleep(chance.uniform(0, 0.03))
            with suppress(subprocess.CalledProcessError):
                meddle(chance.choice([it for it in WAYS if "folder" not in it]), save, older)

    (meddler := threading.Thread(target=meddle_at_random)).start()
    while meddler.is_alive():
        try:
            table.undo() if table.rules.result(table.state) else step(open_save)
        except UserError as error:
            if "keeps replacing" not in str(error):
                raise
    expected = past(table)
    table.close()
    assert past_in(save) == expected
    play_on(tmp_path, save, 0)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\games\our game.save", "file:////nas/games/our%20game.save"),
        (r"C:\Games\50% #1.save", "file:///C:/Games/50%25%20%231.save"),
    ],
)
def test_a_windows_path_has_no_host_in_its_address(path, address):
    assert address_of(PureWindowsPath(path)) == address


@POSIX_PATHS.mark
def test_sqlite_opens_the_address_of_a_share(save):
    """POSIX reads `//server/share` as a local path, so the first folder stands for the server."""
    on_a_share = PureWindowsPath(f"/{save.rename(save.with_name('игра?#%41.save'))}")
    assert on_a_share.drive.startswith("\\\\")
    with closing(connect(f"{address_of(on_a_share)}?mode=rw", uri=True)) as file:
        assert file.execute("SELECT count(*) FROM game").fetchone() == (1,)
