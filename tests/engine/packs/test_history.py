import json
import os
import shutil
from pathlib import Path

import pytest

from companion.engine.errors import UserError
from companion.engine.packs import storage
from companion.engine.packs.history import HISTORY, Cause
from tests.systems import WINDOWS

FIRST = {"pack.toml": b"format = 1", "events.csv": b"events", "items.csv": b"items"}


@pytest.fixture
def pack(tmp_path):
    storage.write_new_folder(tmp_path / "pack", FIRST)
    return tmp_path / "pack"


def change(pack, **lists):
    changed = {f"{name}.csv": content for name, content in lists.items()}
    storage.change_folder(pack, storage.read_pack_files(pack), changed, Cause.IMPORTED, "a.xlsx")


def causes(pack):
    return [(version.number, version.cause) for version in storage.versions_of(pack)]


def test_every_version_can_be_had_back_even_an_edit_made_elsewhere(pack):
    (pack / "events.csv").write_bytes(b"by hand")
    change(pack, events=b"one")
    change(pack, events=b"two", places=b"new")
    assert causes(pack) == [
        (1, Cause.MADE),
        (2, Cause.CHANGED_OUTSIDE),
        (3, Cause.IMPORTED),
        (4, Cause.IMPORTED),
    ]
    assert storage.restore(pack, 2).number == 5
    assert storage.read_pack_files(pack) == FIRST | {"events.csv": b"by hand"}
    storage.restore(pack, 4)
    assert storage.read_pack_files(pack) == FIRST | {"events.csv": b"two", "places.csv": b"new"}


def test_restoring_keeps_the_edits_that_it_replaces(pack):
    (pack / "items.csv").write_bytes(b"by hand")
    storage.restore(pack, 1)
    storage.restore(pack, 2)
    assert (pack / "items.csv").read_bytes() == b"by hand"


def test_restoring_leaves_the_owners_own_files_but_not_a_later_board(pack):
    for name in ("ideas.csv", "cover.jpg", "map.toml"):
        (pack / name).write_bytes(b"mine")
    storage.restore(pack, 1)
    assert storage.read_pack_files(pack) == FIRST | {"ideas.csv": b"mine", "cover.jpg": b"mine"}


def test_a_pack_that_has_lost_its_manifest_can_be_restored(pack):
    (pack / "pack.toml").unlink()
    storage.restore(pack, 1)
    assert storage.read_pack_files(pack) == FIRST


def test_a_pack_with_no_history_starts_one_and_keeps_its_spelling_and_other_files(pack):
    shutil.rmtree(pack / HISTORY)
    (pack / "events.csv").unlink()
    (pack / "Events.CSV").write_bytes(b"events")
    (pack / "events.csv.bak").write_bytes(b"older")
    change(pack, events=b"new")
    assert causes(pack) == [(1, Cause.FOUND), (2, Cause.IMPORTED)]
    storage.restore(pack, 1)
    assert (pack / "Events.CSV").read_bytes() == b"events"
    assert (pack / "events.csv.bak").read_bytes() == b"older"
    assert "events.csv" not in [path.name for path in pack.iterdir()]


def test_a_change_that_changes_nothing_is_no_version(pack):
    change(pack, events=b"events")
    assert causes(pack) == [(1, Cause.MADE)]


def test_a_list_that_a_spreadsheet_holds_open_stops_the_whole_change(pack, monkeypatch):
    def as_on_windows(draft, path, replace=os.replace):
        if Path(path).name == "items.csv":
            raise PermissionError(13, "Access is denied", str(draft), None, str(path))
        replace(draft, path)

    monkeypatch.setattr(os, "replace", as_on_windows)
    why = "it is open in another program" if WINDOWS else "Access is denied"
    with pytest.raises(UserError, match=rf"pack.items\.csv: {why}"):
        change(pack, events=b"new", items=b"new")
    assert {name: (pack / name).read_bytes() for name in FIRST} == FIRST
    assert causes(pack) == [(1, Cause.MADE)]


def test_an_edit_made_after_a_change_was_cut_short_is_not_overwritten(pack, monkeypatch):
    def interrupted(draft, path, replace=os.replace):
        if Path(path).name == "items.csv":
            raise KeyboardInterrupt
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            change(pack, events=b"new", items=b"new", places=b"new")
    (pack / "items.csv").write_bytes(b"by hand")
    new = {"events.csv": b"new", "items.csv": b"by hand", "places.csv": b"new"}
    assert storage.read_pack_files(pack) == FIRST | new


@pytest.mark.parametrize("record", ["1.json", "next.json"])
@pytest.mark.parametrize("damage", [b"", b"[]", b'{"files": {"events.csv": 3}}', b"\xff{"])
def test_a_damaged_record_stops_nothing_and_loses_nothing(pack, record, damage):
    (pack / HISTORY / record).write_bytes(damage)
    change(pack, events=b"new")
    storage.restore(pack, storage.versions_of(pack)[-2].number)
    assert storage.read_pack_files(pack) == FIRST


def test_a_damaged_record_is_listed_as_such_and_cannot_be_restored(pack):
    change(pack, events=b"new")
    (pack / HISTORY / "1.json").write_bytes(b"{")
    assert causes(pack) == [(1, Cause.DAMAGED), (2, Cause.IMPORTED)]
    with pytest.raises(UserError, match="Part of that version is missing"):
        storage.restore(pack, 1)
    assert (pack / "events.csv").read_bytes() == b"new"


def test_a_version_with_a_part_missing_is_refused_whole(pack):
    digest = storage.versions_of(pack)[0].files["items.csv"]
    change(pack, events=b"new", items=b"new")
    (pack / HISTORY / digest).write_bytes(b"spoilt")
    with pytest.raises(UserError, match="Part of that version is missing"):
        storage.restore(pack, 1)
    assert (pack / "events.csv").read_bytes() == b"new"


def test_a_history_from_someone_else_writes_nothing_outside_the_pack(pack):
    record = json.loads((pack / HISTORY / "1.json").read_text("utf-8"))
    record["files"]["../outside.csv"] = record["files"]["items.csv"]
    (pack / HISTORY / "next.json").write_text(json.dumps(record), "utf-8")
    assert storage.read_pack_files(pack) == FIRST
    assert [path.name for path in pack.parent.iterdir()] == ["pack"]


def test_a_folder_that_is_no_pack_is_left_alone(tmp_path):
    with pytest.raises(UserError, match="is not a pack"):
        storage.versions_of(tmp_path)
    assert not any(tmp_path.iterdir())
