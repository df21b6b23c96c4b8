"""Old saves open for ever, and newer ones are left alone."""

import json
import lzma
import re
import sqlite3
from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.bots.strengths import NORMAL, strength_at
from companion.engine.errors import UserError
from companion.engine.plugins import game_names
from companion.engine.table import formats
from companion.engine.table.backups import Backups
from companion.engine.table.errors import Damaged
from tests.engine.table.save_fixtures import FOLDER, standing, stored_names
from tests.file_faults import next_step, spoil_step

pytestmark = pytest.mark.parametrize("game", game_names())
NOW = formats.FORMAT


def heirloom(folder, game, version=NOW):
    kept, save = FOLDER / f"{game}-{version}", folder / "old.save"
    save.write_bytes(lzma.decompress(kept.with_suffix(".xz").read_bytes()))
    return save, json.loads(kept.with_suffix(".json").read_bytes())


def seen(open_save):
    return json.loads(json.dumps(standing(open_save)))


def format_of(save):
    with closing(sqlite3.connect(save)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def two_formats_later(monkeypatch):
    def arrange(*statements):
        steps = {n: lambda file, s=s: file.execute(s) for n, s in enumerate(statements, NOW + 1)}
        monkeypatch.setattr(formats, "UPGRADES", {**formats.UPGRADES, **steps})
        monkeypatch.setattr(formats, "FORMAT", NOW + 2)

    return arrange


@pytest.mark.parametrize("version", range(1, NOW + 1))
def test_a_save_of_every_format_opens_undoes_and_plays_on(tmp_path, game, version):
    save, expected = heirloom(tmp_path, game, version)
    assert format_of(save) == version
    open_save = games.open_game(save, backups=Backups(tmp_path, save))
    with closing(open_save.table) as table:
        table.check()
        assert table.question
        assert table._journal.length() > len(list(table.history())), "it has an undone branch"
        assert seen(open_save) == expected["now"]
        table.undo()
        assert seen(open_save) == expected["undone"]
        table.redo()
        for _ in range(10):
            assert not table.do(next_step(open_save)).refusal


def test_a_save_from_before_bots_had_strengths_goes_on_with_normal_ones(tmp_path, game):
    save, _ = heirloom(tmp_path, game, 1)
    open_save = games.open_game(save, backups=Backups(tmp_path, save))
    with closing(open_save.table) as table:
        assert {strength_at(table.setup, seat) for seat in (1, 2)} == {NORMAL}
        turns = table.state.turns
        for _ in range(200):
            assert not table.do(next_step(open_save)).refusal
            if table.state.turns == turns + 4:
                break
        assert table.state.turns == turns + 4


def test_no_stored_name_changes_without_a_new_format(tmp_path, game):
    then, now = set(heirloom(tmp_path, game)[1]["names"]), stored_names(games.game_named(game))
    assert then - now.keys() == set(), "renamed or removed: raise FORMAT, and add an upgrade"
    required = (name for name in now.keys() - then if not now[name])
    assert [
        name for name in required if re.sub(r"\.\w+$", "", name) in {*then, "state", "setup"}
    ] == []


def test_a_newer_save_is_refused_without_a_byte_changed(tmp_path, game):
    save, _ = heirloom(tmp_path, game)
    with closing(sqlite3.connect(save)) as file:
        file.executescript(f"DROP TABLE game; PRAGMA user_version = {NOW + 1}")
    before = save.read_bytes()
    with pytest.raises(UserError, match="newer Tableside") as refusal:
        games.open_game(save, backups=Backups(tmp_path, save))
    assert not isinstance(refusal.value, Damaged)
    assert (save.read_bytes(), list(tmp_path.iterdir())) == (before, [save])


def test_upgrades_run_in_order_after_a_backup(tmp_path, game, two_formats_later):
    save, expected = heirloom(tmp_path, game)
    before, backups = save.read_bytes(), Backups(tmp_path, save)
    two_formats_later("UPDATE game SET name = 'first'", "UPDATE game SET name = name || ', then'")
    for how in {"read_only": True}, {"backups": backups}:
        assert save.read_bytes() == before, "only looking changes nothing"
        open_save = games.open_game(save, **how)
        with closing(open_save.table) as table:
            table.check()
            assert (table.label.name, seen(open_save)) == ("first, then", expected["now"])
    assert format_of(save) == NOW + 2
    assert list(map(format_of, backups.newest_first())) == [NOW + 2, NOW]


def test_an_upgrade_that_fails_half_way_changes_nothing(tmp_path, game, two_formats_later):
    save, _ = heirloom(tmp_path, game)
    before = save.read_bytes()
    two_formats_later("DELETE FROM steps", "UPDATE game SET name = NULL")
    with pytest.raises(UserError):
        games.open_game(save, backups=Backups(tmp_path, save))
    assert save.read_bytes() == before


def test_an_upgrade_puts_no_fresh_seal_on_damage(tmp_path, game, two_formats_later):
    content = spoil_step(save := heirloom(tmp_path, game)[0], 1)
    two_formats_later("SELECT 1", "SELECT 2")
    with pytest.raises(Damaged):
        games.open_game(save, backups=Backups(tmp_path, save))
    assert save.read_bytes() == content
