import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.games.squad.rules.commands import EndTurn
from companion.storage.saves import LONGEST_NAME, Saves, SaveSummary, opened, summary_of
from tests.file_faults import full_disk, spoil_step
from tests.saved_games import played

EN = Language("en")


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path)


def names(saves):
    return [save.name for save in saves.kept()]


def end_turn(path):
    with closing(games.open_game(path, auto=True).table) as table:
        assert not table.do(EndTurn()).refusal


def alter(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


def garble(path, words):
    path.write_bytes(path.read_bytes().replace(words, b"\xff" + words[1:]))


def test_the_last_played_comes_first_whatever_is_renamed_or_touched(saves, tmp_path):
    first, second, third = (played(tmp_path, game) for game in ["squad", "cyborg", "squad"])
    end_turn(first)
    saves.rename(second, "Renamed")
    os.utime(third, (1, 1))
    assert [save.path for save in saves.kept()] == [first, third, second]
    players = ("Аня", "[b]Max", "Player 3")
    assert summary_of(first, EN) == SaveSummary(
        "squad", "Katie's Squad", players, "Day 1, 01:00", False, "Full Force"
    )


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("[b]Max", "[b]Max.save"),
        ("=1+1", "=1+1.save"),
        ("../x", "x.save"),
        ("Пятница: кто кого?", "Пятница кто кого.save"),
        ("{path} %s", "{path} %s.save"),
        ("nul", "_nul.save"),
        ("...", "squad.save"),
        ("🎲" * LONGEST_NAME, "🎲" * LONGEST_NAME + ".save"),
        ("", "Katie's Squad.save"),
    ],
)
def test_any_name_travels_with_the_file(saves, tmp_path, name, file):
    saves.rename(path := played(tmp_path, "squad"), name)
    exported = saves.export(path, tmp_path / "documents", EN)
    assert list((tmp_path / "documents").iterdir()) == [exported]
    assert exported.name == file
    elsewhere = Saves(tmp_path / "another tablet")
    elsewhere.take_in(exported.rename(tmp_path / "from the mail.SAVE"))
    assert [save[1:] for save in elsewhere.kept()] == [(name, saves.kept()[0].played)]


def test_a_name_is_one_line_of_a_stated_length(saves, tmp_path):
    saves.rename(path := played(tmp_path, "squad"), "  two\n\tlines\0 ")
    with pytest.raises(UserError, match="at most 40 characters"):
        saves.rename(path, "x" * 41)
    assert names(saves) == ["two lines"]


def test_a_copy_has_the_whole_past_and_a_future_of_its_own(saves, tmp_path):
    end_turn(path := played(tmp_path, "squad"))
    with closing(games.open_game(path).table) as table:
        table.undo()
    copy = saves.copy(path, EN)
    with closing(games.open_game(copy).table) as table:
        assert not table.redo().refusal
    assert [summary_of(it, EN).moment for it in (path, copy)] == ["Day 1, 00:00", "Day 1, 01:00"]
    saves.copy(copy, EN)
    saves.rename(path, "x" * LONGEST_NAME)
    saves.copy(path, EN)
    assert names(saves) == ["Katie's Squad (2)", "Katie's Squad (3)", "x" * 36 + " (2)", "x" * 40]


def test_neither_export_nor_import_overwrites(saves, tmp_path):
    saves.rename(path := played(tmp_path, "squad"), "Ours")
    first = saves.export(path, tmp_path, EN)
    as_sent = first.read_bytes()
    end_turn(path)
    assert saves.export(path, tmp_path, EN).name == "Ours (2).save"
    first.chmod(0o444)
    taken_in = saves.take_in(first)
    assert first.read_bytes() == as_sent
    assert names(saves) == ["Ours", "Ours (2)"]
    assert summary_of(path, EN).moment == "Day 1, 01:00"
    end_turn(taken_in)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "sent.save is not a Tableside save"),
        (
            lambda path: path.write_text("Dear Max,\n" * 99, "utf-8"),
            "sent.save is not a Tableside save",
        ),
        (lambda path: os.truncate(path, 20_000), "sent.save is damaged"),
        (lambda path: path.unlink(), "no save at sent.save"),
        (lambda path: garble(path, b"CREATE TABLE steps"), "damaged"),
        (lambda path: garble(path, b"overruled"), "damaged"),
        (lambda path: garble(path, b'full-force",'), "damaged"),
        ("PRAGMA user_version = 200", "newer Tableside"),
        ("UPDATE steps SET state = x'00' WHERE id = 1", "damaged"),
        ("UPDATE steps SET parent = 2 WHERE id = 1", "damaged"),
        ("UPDATE game SET played = 1e99", "damaged"),
        ("DELETE FROM pack WHERE name = 'pack.toml'", "damaged"),
    ],
)
def test_what_is_no_save_is_refused_with_its_cause(saves, tmp_path, spoil, cause):
    sent = played(tmp_path / "elsewhere", "squad", 2).rename(tmp_path / "sent.save")
    spoil(sent) if callable(spoil) else alter(sent, spoil)
    with pytest.raises(UserError, match=cause):
        saves.take_in(sent)
    assert not list(tmp_path.glob("saves/*"))


def test_a_deleted_save_comes_back_though_its_file_name_was_taken_meanwhile(saves, tmp_path):
    for name in "Old", "Newer":
        saves.rename(path := played(tmp_path, "squad"), name)
        saves.delete(path)
    saves.rename(played(tmp_path, "squad"), "Newest")
    assert (names(saves), saves.count_deleted()) == (["Newest"], 2)
    for save in saves.deleted():
        saves.bring_back(save.path)
    assert (names(saves), saves.deleted()) == (["Newest", "Newer", "Old"], [])


def test_a_save_that_is_being_played_is_listed_and_left_alone(saves, tmp_path):
    path = played(tmp_path, "squad")
    with closing(games.open_game(path).table):
        assert [save.path for save in saves.kept()] == [path]
        for act in saves.delete, saves.take_in, lambda it: saves.rename(it, "x"):
            with pytest.raises(UserError, match="open in another program"):
                act(path)
    assert names(saves) == [""]


def test_a_save_that_is_only_looked_at_cannot_be_changed(tmp_path):
    path = played(tmp_path, "squad")
    before = path.read_bytes()
    with opened(path) as open_save, pytest.raises(UserError, match="read-only"):
        open_save.table.do(EndTurn())
    assert path.read_bytes() == before


def crash_in_mid_write(path):
    """Leaves the file half written, and beside it what SQLite needs to take that back."""
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE steps SET events = '';"
            "UPDATE pack SET content = zeroblob(9000)"
        )
        left = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
    for each, content in left.items():
        each.write_bytes(content)


def test_a_game_deleted_on_a_full_disk_after_a_crash_comes_back_whole(saves, tmp_path):
    before = summary_of(save := played(tmp_path, "cyborg", 3), EN)
    crash_in_mid_write(save)
    with full_disk():
        deleted = saves.delete(save)
    assert list(save.parent.iterdir()) == []
    assert summary_of(saves.bring_back(deleted), EN) == before


def test_what_a_crash_left_of_one_game_is_not_played_into_another(saves, tmp_path):
    before = summary_of(save := played(tmp_path, "cyborg", 3), EN)
    deleted = saves.delete(save)
    played(tmp_path, "squad").rename(save)
    crash_in_mid_write(save)
    save.unlink()
    assert saves.bring_back(deleted) == save
    assert summary_of(save, EN) == before


def test_half_a_character_in_a_name_is_not_taken_for_damage(saves, tmp_path):
    saves.rename(played(tmp_path, "cyborg"), "Friday \ud83d")
    assert names(saves) == ["Friday"]


def test_a_damaged_save_is_not_written_to_by_a_rename(saves, tmp_path):
    content = spoil_step(save := played(tmp_path, "cyborg", 3), 1)
    with pytest.raises(UserError, match="is damaged"):
        saves.rename(save, "Friday")
    assert save.read_bytes() == content


@pytest.mark.parametrize("now", [-86_400.0, 1e11])
def test_a_clock_gone_wild_damages_no_save(tmp_path, monkeypatch, now):
    monkeypatch.setattr("companion.engine.table.journal.time", SimpleNamespace(time=lambda: now))
    assert summary_of(played(tmp_path, "cyborg", 1), EN).game == "cyborg"
