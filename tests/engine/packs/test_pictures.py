import io
import random
import struct
import unicodedata
import zipfile
import zlib

import pytest
from PIL import Image, ImageOps

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs import storage
from companion.engine.packs.history import Cause
from companion.engine.packs.picture_files import decode
from companion.engine.rules.pictures import BACKS, Picture, Pictured
from companion.games.cyborg.art.style import icon_of_card
from companion.media.pictures import fitted, picture_in
from companion.workshop.packs.operations import check
from tests.pictures import bare, file_of, plain, write
from tests.systems import SYMLINKS

RED, BLUE = plain("red"), plain("blue")


def content_of(files):
    return games.game_of(files).read_pack(files)


def findings(files):
    return [(it.is_fault, str(it.as_error())) for it in check(games.game_of(files).packs, files)]


def with_katies_cell(cell, **pictures):
    files = bare("squad")
    files["heroes.csv"] = files["heroes.csv"].replace(b",face_woman,", f",{cell},".encode(), 1)
    return files | {f"pictures/{name}.png": content for name, content in pictures.items()}


def claiming(width, height):
    """A small PNG whose header claims this size, so that decoding it would find it damaged."""
    header = b"IHDR" + struct.pack(">II", width, height) + RED[24:29]
    return RED[:12] + header + zlib.crc32(header).to_bytes(4) + RED[33:]


@pytest.mark.parametrize("cell", ["her.png", "Her.PNG", "her", "pictures/her.png", r"C:\a\her.png"])
def test_a_cell_names_a_file_before_any_default(cell):
    files = with_katies_cell(cell, her=RED, katie=BLUE)
    assert content_of(files).pictures.of("heroes", "katie") == Picture(RED)


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("katie", ("heroes", "katie")),
        ("кэти", ("heroes", "katie")),
        ("service pistol", ("items", "service-pistol")),
        ("events_07", ("events", 7)),
        ("7", ("events", 7)),
        ("curfew", ("events", 1)),
        ("back-tasks", (BACKS, "tasks")),
    ],
)
def test_a_file_that_is_called_like_a_row_is_its_picture_and_no_others(name, row):
    pictures = content_of(bare("squad") | {f"pictures/{name}.png": RED}).pictures
    assert pictures.files == {(row[0], str(row[1])): Picture(RED)}


def test_the_icon_that_a_cell_names_stays_as_the_fallback():
    assert content_of(bare("squad")).pictures.emblem("heroes", "katie", "x") == "face_woman"
    pictures = content_of(with_katies_cell("face-woman", katie=RED)).pictures
    assert pictures.emblem("heroes", "katie", "x") == Pictured(Picture(RED), "face_woman")


def test_a_part_takes_its_slots_picture_and_copies_share_theirs():
    pack = content_of(bare("cyborg"))
    copy = next(card for card in pack.cards if card.endswith("-2"))
    own = {"pictures/head.png": RED, "pictures/anvil-head.png": BLUE}
    pack = content_of(bare("cyborg") | own | {f"pictures/deck-{copy[:-2]}.png": BLUE})
    found = [picture_in(icon_of_card(pack, it)) for it in ("spark-head", "anvil-head", copy)]
    assert found == [Picture(RED), Picture(BLUE), Picture(BLUE)]


def test_check_notes_what_is_missing_or_unused_and_the_pack_plays():
    files = with_katies_cell("gone.png", spare=RED)
    assert content_of(files).pictures.emblem("heroes", "katie", "account") == "account"
    (missing, unused) = findings(files)
    assert missing[1].startswith("heroes.csv, row 2: 'gone.png' is no icon")
    assert (missing[0], unused) == (False, (False, "Nothing shows these pictures: spare.png."))


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (claiming(5001, 5000), "is over 25 megapixels."),
        (claiming(10_000, 10_000), "is over 25 megapixels."),
        (claiming(10**6, 10**6), "is over 25 megapixels."),
        (RED[:60], "is damaged, or is not a PNG, JPEG or WebP picture."),
        (plain("red", kind="GIF"), "is damaged, or is not a PNG, JPEG or WebP picture."),
    ],
    ids=["large", "vast", "bomb", "cut short", "gif"],
)
def test_a_refused_picture_is_a_fault_and_its_icon_is_drawn(content, why):
    files = with_katies_cell("", katie=content)
    assert findings(files) == [(True, f"pictures/katie.png {why}")]
    assert picture_in(content_of(files).pictures.emblem("heroes", "katie", "account")) is None


@pytest.mark.parametrize("as_zip", [False, True])
def test_pictures_past_the_limits_are_left_unread_and_noted(tmp_path, as_zip):
    many = {f"pictures/{n:03}.png": b"" for n in range(601)}
    files = bare("cyborg") | many | {"pictures/0-vast.png": bytes(20 * 2**20 + 1)}
    if as_zip:
        (path := tmp_path / "ours.zip").write_bytes(storage.zipped(files))
    else:
        path = write(tmp_path, files)
    read = storage.read_pack_files(path)
    assert files.keys() - read.keys() == {"pictures/0-vast.png", "pictures/600.png"}
    assert any("not read: 0-vast.png, 600.png." in said for _, said in findings(read))
    assert not any(is_fault for is_fault, _ in findings(read))


def test_an_unread_picture_outlasts_edits_and_stays_out_of_copies(tmp_path):
    vast = bytes(20 * 2**20 + 1)
    folder = write(tmp_path / "ours", bare("cyborg") | {"pictures/vast.png": vast})
    read = storage.read_pack_files(folder)
    storage.change_folder(folder, read, {**read, "ideas.csv": b"a"}, Cause.IMPORTED)
    storage.restore(folder, 1)
    assert (folder / "pictures/vast.png").read_bytes() == vast
    assert storage.read_pack_files(folder) == read
    storage.write_new_folder(copy := tmp_path / "copy", read)
    assert {it.name for it in copy.iterdir()} == {*bare("cyborg"), ".history"}
    assert zipfile.ZipFile(io.BytesIO(storage.zipped(read))).namelist() == list(bare("cyborg"))
    with pytest.raises(UserError, match="over 20 MB"):
        storage.change_folder(folder, read, {"pictures/new.png": vast}, Cause.ROW_SAVED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright(kind):
    (lying := Image.new("RGB", (80, 40), "blue")).paste("red", (0, 0, 40, 40))
    (exif := Image.Exif())[0x0112] = 6
    upright = decode(file_of(lying, kind, exif=exif), "", 256)
    assert upright.size == (40, 80)
    assert upright.getpixel((20, 10)) == pytest.approx((255, 0, 0, 255), abs=6)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_read_as_pillow_reads_it(orientation):
    (exif := Image.Exif())[0x0112] = orientation
    file = file_of(Image.frombytes("RGBA", (3, 2), bytes(range(24))), exif=exif)
    assert (
        decode(file, "", 9).tobytes()
        == ImageOps.exif_transpose(Image.open(io.BytesIO(file))).tobytes()
    )


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "how", "seen"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0, 255)),
        ("L", 90, "JPEG", {}, (90, 90, 90, 255)),
        ("I;16", 128 * 257, "PNG", {}, (128, 128, 128, 255)),
        ("RGBA", (0, 0, 255, 128), "WEBP", {"lossless": True}, (0, 0, 255, 128)),
        ("LA", (200, 128), "PNG", {}, (200, 200, 200, 128)),
        ("P", 0, "PNG", {"transparency": 0}, (0, 0, 0, 0)),
        ("RGB", (0, 0, 0), "PNG", {"transparency": (0, 0, 0)}, (0, 0, 0, 0)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(mode, colour, kind, how, seen):
    image = decode(file_of(Image.new(mode, (400, 200), colour), kind, **how), "", 50)
    assert (image.size, image.getpixel((9, 9))) == ((50, 25), pytest.approx(seen, abs=3))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_garbled_picture_is_decoded_or_refused(kind):
    (exif := Image.Exif()).update({0x0112: 6, 0x010F: "maker", 0x011A: 72.0})
    sound, luck, refused = file_of(Image.new("RGB", (9, 9)), kind, exif=exif), random.Random(1), 0
    for _ in range(400):
        garbled = bytearray(sound)
        garbled[luck.randrange(min(len(sound), 160))] = luck.choice([0, 1, 2, 5, 7, 12, 255])
        try:
            assert decode(bytes(garbled), "", 8).mode == "RGBA"
        except UserError:
            refused += 1
    assert 0 < refused < 400


def test_a_picture_fills_a_place_of_nearly_its_shape_and_is_whole_in_any_other():
    def covered(size):
        return fitted(Picture(plain("red", size)), (100, 100)).getchannel("A").getbbox()

    assert covered((30, 40)) == (0, 0, 100, 100)
    assert covered((40, 20)) == (0, 25, 100, 75)
    assert covered((2000, 1)) == (0, 49, 100, 50)


def test_a_folder_is_read_however_its_names_are_spelt(tmp_path):
    name = unicodedata.normalize("NFD", "Майя.PNG")
    litter = dict.fromkeys(["Pictures/._a.png", "Pictures/a.psd", "Pictures/old/a.png"], BLUE)
    write(tmp_path, bare("cyborg") | {f"Pictures/{name}": RED, "other/a.png": BLUE} | litter)
    assert storage.read_pack_files(tmp_path) == bare("cyborg") | {"pictures/майя.png": RED}


@pytest.mark.parametrize("encoding", ["utf-8", "cp866"])
def test_a_zip_carries_pictures_with_russian_names_in_no_stated_encoding(tmp_path, encoding):
    name = "Искра".encode(encoding)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file, content in (bare("cyborg") | {f"pictures/{'Q' * len(name)}.png": RED}).items():
            archive.writestr(f"ours/{file}", content)
    (path := tmp_path / "ours.zip").write_bytes(packed.getvalue().replace(b"Q" * len(name), name))
    assert storage.read_pack_files(path) == bare("cyborg") | {"pictures/искра.png": RED}


def test_the_history_keeps_every_version_of_a_picture(tmp_path):
    folder, name = tmp_path / "ours", "pictures/anvil.png"
    storage.write_new_folder(folder, bare("cyborg"))
    storage.change_folder(folder, {}, {name: RED}, Cause.ROW_SAVED)
    (folder / name).write_bytes(BLUE)
    storage.restore(folder, 2)
    assert (folder / name).read_bytes() == RED
    storage.restore(folder, 1)
    assert storage.read_pack_files(folder) == bare("cyborg")
    storage.restore(folder, 3)
    assert (folder / name).read_bytes() == BLUE


@SYMLINKS.mark
def test_nothing_is_read_or_written_through_a_link_out_of_the_pack(tmp_path):
    storage.write_new_folder(folder := tmp_path / "ours", bare("cyborg"))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (folder / "pictures").symlink_to(elsewhere)
    with pytest.raises(UserError, match="leads out"):
        storage.change_folder(folder, {}, {"pictures/anvil.png": RED}, Cause.ROW_SAVED)
    assert list(elsewhere.iterdir()) == []
    assert storage.read_pack_files(folder) == bare("cyborg")
    (elsewhere / "private.png").write_bytes(RED)
    assert RED not in (read := storage.read_pack_files(folder)).values()
    assert any("not read: private.png" in said for _, said in findings(read))
