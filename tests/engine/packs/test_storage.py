import zipfile

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs import storage
from tests.games.squad.fixtures import PACK_FILES
from tests.systems import SYMLINKS


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_pack_travels_as_one_zip(tmp_path):
    (tmp_path / "ours.zip").write_bytes(storage.zipped(PACK_FILES))
    assert games.find_pack(str(tmp_path / "ours.zip")) == PACK_FILES


def test_a_folder_as_a_mac_or_windows_zips_it_is_the_same_pack(tmp_path):
    members = {f"Наша игра\\{name.title()}": content for name, content in PACK_FILES.items()}
    litter = dict.fromkeys(["__MACOSX/Наша игра/._pack.toml", "Наша игра/~$events.csv"], b"x")
    assert storage.read_pack_files(write_zip(tmp_path / "a.zip", members | litter)) == PACK_FILES


@pytest.mark.parametrize(
    "name", ["../a.csv", "x/../../a.csv", "/tmp/a.csv", "C:\\a.csv", "..\\a.txt"]
)
def test_a_zip_with_a_path_that_leaves_it_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="leads out of the pack's folder"):
        storage.read_pack_files(write_zip(tmp_path / "a.zip", {**PACK_FILES, name: b"x"}))


@SYMLINKS.mark
def test_a_link_that_leaves_the_folder_is_refused(tmp_path):
    storage.write_new_folder(tmp_path / "pack", PACK_FILES)
    (tmp_path / "private.csv").write_text("id,name")
    (tmp_path / "pack" / "notes.csv").symlink_to(tmp_path / "private.csv")
    with pytest.raises(UserError, match=r"'notes\.csv' leads out"):
        storage.read_pack_files(tmp_path / "pack")


def test_a_zip_that_unpacks_past_200_mb_is_refused_with_nothing_unpacked(tmp_path, monkeypatch):
    path = write_zip(tmp_path / "a.zip", {**PACK_FILES, "film.bin": bytes(200 * 2**20)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(UserError, match="unpacks to over 200 MB"):
        storage.read_pack_files(path)


def test_a_damaged_zip_and_a_file_that_is_no_pack_are_told_apart(tmp_path):
    path = write_zip(tmp_path / "a.zip", PACK_FILES)
    whole = path.read_bytes()
    path.write_bytes(whole[:200] + bytes(50) + whole[250:])
    with pytest.raises(UserError, match="is damaged"):
        storage.read_pack_files(path)
    path.write_text("hello")
    with pytest.raises(UserError, match="is not a pack"):
        storage.read_pack_files(path)


def test_a_new_pack_never_overwrites(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="never overwrites"):
        storage.write_new_folder(tmp_path, PACK_FILES)


def test_a_game_in_progress_keeps_its_own_pack(tmp_path, sit_down):
    storage.write_new_folder(folder := tmp_path / "pack", PACK_FILES)
    sit_down(pack=storage.read_pack_files(folder)).close()
    (folder / "events.csv").write_text("number,title,target\n1,Fog,everyone\n")
    assert len(sit_down().rules.config.pack.events) == 36
