import json
from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.history import Cause
from companion.engine.packs.layouts import layout_in_use
from companion.storage import settings
from companion.storage.user_packs import BUILT_IN, UserPacks
from companion.workshop.packs.open_pack import OpenPack


@pytest.fixture
def shelf(tmp_path):
    shelf = UserPacks(tmp_path, "squad")
    shelf.copy(BUILT_IN, "Ours")
    return shelf


@pytest.mark.parametrize("name", ["", "../out", "a/b", ".hidden", "what?", "OURS"])
def test_a_copy_needs_a_plain_name_of_its_own(shelf, tmp_path, name):
    with pytest.raises(UserError):
        shelf.copy(BUILT_IN, name)
    assert [path.name for path in tmp_path.glob("*/*")] == ["Ours"]


def test_a_pack_is_on_its_own_games_shelf_and_an_unreadable_one_on_both(shelf, tmp_path):
    other = UserPacks(tmp_path, "cyborg")
    assert (shelf.names(), other.names()) == (["Ours"], [])
    (shelf.folder("Ours") / "pack.toml").write_text("[")
    assert (shelf.names(), other.names()) == (["Ours"], ["Ours"])


def test_a_chosen_pack_with_a_fault_is_refused_and_not_swapped(shelf):
    (shelf.folder("Ours") / "events.csv").unlink()
    with pytest.raises(UserError, match="'Ours' has faults"):
        shelf.in_use(settings.Settings(packs={"squad": "Ours"}))


def test_bringing_a_pack_back_overwrites_no_namesake(shelf):
    shelf.remove("Ours")
    shelf.copy(BUILT_IN, "Ours")
    shelf.bring_back("Ours")
    assert (shelf.names(), shelf.removed()) == (["Ours", "Ours 2"], [])


def test_neither_a_change_nor_its_undoing_overwrites_work_done_elsewhere(shelf):
    pack = OpenPack(shelf, "Ours")
    pack.change(seen := pack.files(), {"events.csv": b"by the app"}, Cause.ROW_SAVED, "")
    (pack.folder / "events.csv").write_bytes(b"in a spreadsheet")
    for job in (
        pack.undo,
        lambda: pack.change(seen, {"events.csv": b"again"}, Cause.ROW_SAVED, ""),
    ):
        with pytest.raises(UserError, match="changed elsewhere"):
            job()
    assert pack.files()["events.csv"] == b"in a spreadsheet"


@pytest.mark.parametrize("stored", [{}, {"packs": "Ours"}, {"packs": {"squad": 3}}])
def test_settings_with_no_sound_choice_of_pack_load_and_take_one(tmp_path, stored):
    (tmp_path / "settings.json").write_text(json.dumps(stored), "utf-8")
    old = settings.load(tmp_path)
    assert old.packs == {}
    settings.save(tmp_path, replace(old, packs={"cyborg": "Ours"}))
    assert settings.load(tmp_path).packs == {"cyborg": "Ours"}


def test_the_dial_sheet_is_looked_for_only_in_a_pack_that_has_one():
    in_use = [layout_in_use(games.find_pack(game), "dial") for game in ("squad", "cyborg")]
    assert in_use == ["dial", "board"]
