"""The app with a damaged save, no room, no right to write, or a rival."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.session.referee.facts import Placed
from companion.storage import settings
from companion.storage.saves import summary_of
from companion.ui.app.resume import ResumeMarker
from tests.cli.terminal import start_playing
from tests.file_faults import (
    BOTH_GAMES,
    among_people,
    backed_up,
    full_disk,
    heed_permissions,
    next_step,
    read_only,
    spoil_step,
    tear,
)
from tests.saved_games import played

pytestmark = pytest.mark.slow
both_games = pytest.mark.parametrize("game", BOTH_GAMES)


def remember(tablet, save):
    tablet.shell.change_settings(last_save=str(save))
    tablet.restart()
    return save


def resume(tablet):
    from companion.ui.app.lifecycle import Tableside

    (bookmark := ResumeMarker(tablet.folder)).note_game(is_open=True)
    app = Tableside(tablet.shell, bookmark, resume=True)
    tablet.settle()
    return app


@both_games
@pytest.mark.parametrize("way_in", ["Continue", "--resume", "the list", "mid-game"])
def test_a_damaged_save_is_kept_and_its_backup_is_offered(switch_on, game, way_in):
    tablet = switch_on(language="ru")
    t, save = tablet.shell.t, backed_up(tablet.folder, game)
    with closing(games.open_game(save).table) as table:
        state = table.state
    moment = summary_of(save, t).moment
    content = spoil_step(save, 1) if way_in == "mid-game" else tear(save)
    remember(tablet, save)
    app = resume(tablet) if way_in == "--resume" else None
    if way_in == "the list":
        tablet.tap(t("Saved games"), t("Cannot be opened"))
    elif not app:
        tablet.tap(t("Continue"))
    tablet.wait_to_see("Сохранение повреждено")
    assert tablet.shows(moment)
    tablet.tap("Продолжить с резервной копии")
    assert tablet.session.table.state == state
    assert save.with_name(f"{save.name}.damaged").read_bytes() == content
    if app:
        app.close()


@both_games
def test_a_newer_save_is_refused_and_no_backup_is_offered_in_its_place(tablet, game):
    with closing(sqlite3.connect(save := backed_up(tablet.folder, game))) as file:
        file.execute("PRAGMA user_version = 99")
    before = save.read_bytes()
    remember(tablet, save)
    tablet.tap("Continue")
    assert tablet.shows("newer Tableside")
    assert not tablet.shows("backup")
    assert save.read_bytes() == before


@both_games
def test_a_second_copy_is_told_and_gets_in_once_the_first_has_left(tablet, game):
    with start_playing(save := played(tablet.folder, game)) as first:
        first.stdin.write(b'{"do": "status"}\n')
        first.stdout.readline()
        remember(tablet, save)
        tablet.tap("Continue")
        assert (tablet.shows("is open in another program"), tablet.shell.game) == (True, None)
    tablet.tap("icon:close", "Continue")
    assert tablet.session.table.path == save


def nothing_is_done_until_it_can_be_saved(tablet, game, mishap, cause):
    def is_refused():
        is_told = tablet.shows(cause)
        tablet.tap("icon:close")
        return is_told

    tablet.shell.choose_game(game)
    save = remember(tablet, among_people(tablet.folder, game, 2))
    tablet.tap("New game")
    with mishap():
        tablet.tap("Start")
        assert (is_refused(), tablet.shell.game) == (True, None)
        assert list(save.parent.iterdir()) == [save]
        tablet.tap("icon:close", "Continue")
        before, on_show = tablet.session.table.step, tablet.texts()
        tablet.tap("icon:undo")
        assert is_refused()
        tablet.shell.screen.do(command := next_step(tablet.shell.game.open_save))
        tablet.settle()
        assert is_refused()
        assert (tablet.session.table.step, tablet.texts()) == (before, on_show)
        tablet.tap("icon:dots_vertical", "Mute")
        assert is_refused()
    tablet.shell.screen.do(command)
    assert tablet.session.table.step > before
    tablet.settle()
    tablet.tap("icon:undo")
    assert tablet.session.table.step <= before
    tablet.wait_for(lambda: settings.load(tablet.folder).muted)


@both_games
def test_a_full_disk(tablet, game):
    nothing_is_done_until_it_can_be_saved(tablet, game, full_disk, "disk is full")


def test_a_read_only_folder(opengl, tmp_path):
    child = [sys.executable, "-m", "tests.ui.test_save_errors", tmp_path]
    done = subprocess.run(child, preexec_fn=heed_permissions, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@both_games
def test_a_write_that_cannot_even_be_taken_back_yet_brings_one_dialog(tablet, game):
    remember(tablet, among_people(tablet.folder, game, 12))
    tablet.tap("Continue")
    before, command = tablet.session.table.step, next_step(tablet.shell.game.open_save)
    with full_disk(beyond=30_000):
        tablet.shell.screen.do(command)
        dialog = tablet.front()
        for _ in range(3):
            tablet.shell._tick(1)
        assert (tablet.front(), tablet.session.table.step) == (dialog, before)
    tablet.shell.screen.do(command)
    assert tablet.session.table.step > before


@both_games
def test_a_bot_waits_under_a_banner_and_goes_on_by_itself(tablet, game):
    open_save = games.open_game(save := played(tablet.folder, game, 0, Setup(2, 5, bots=(2,))))
    with closing(open_save.table) as table:
        while table.question or table.rules.mover(table.state) != 2:
            table.do(next_step(open_save))
    remember(tablet, save)
    tablet.shell.continue_game()
    with full_disk(beyond=30_000):
        tablet.wait_to_see("Play goes on as soon as it can be saved.")
        tablet.shell._tick(1)
        assert (tablet.front(), tablet.session.table.step) == (tablet.shell.screen, table.step)
    tablet.wait_for(lambda: tablet.session.table.step > table.step)
    assert not tablet.shows("Play goes on")


def test_a_pieces_move_waits_under_a_banner_and_is_made_once(in_game):
    in_game.session.referee.hear([Placed("clock", "hour-0", 0.0)])
    with full_disk():
        in_game.session.referee.hear([Placed("clock", "hour-1", 5.0)])
        in_game.wait_to_see("Play goes on as soon as it can be saved.")
        assert (in_game.front(), in_game.view.hour) == (in_game.shell.screen, 0)
    in_game.wait_for(lambda: not in_game.shows("Play goes on"))
    assert in_game.view.hour == 1


def test_settings_that_cannot_be_read_are_told_of(tablet):
    (tablet.folder / "settings.json").write_text('{"volume": 25,}')
    tablet.restart()
    assert tablet.shows(tablet.shell.t("That did not work"))
    assert tablet.shows("settings.json")


if __name__ == "__main__":
    from pathlib import Path

    from tests.ui.tablet import Tablet

    for name in BOTH_GAMES:
        own = Tablet(home := Path(sys.argv[1], name))
        locked = partial(read_only, home, home / "saves")
        nothing_is_done_until_it_can_be_saved(own, name, locked, "read-only")
        own.switch_off()
