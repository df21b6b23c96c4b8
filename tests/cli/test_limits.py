"""The real program at and past its limits, under a cap on memory and processor time."""

import io
import json
import os
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from binascii import crc_hqx
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from companion.engine.packs import files, storage
from tests.cli.terminal import COMPANION, QUIET
from tests.drawing import save_film
from tests.pictures import bare, write
from tests.vision.mjpeg import Phone

pytestmark = pytest.mark.slow

MB, GB = 2**20, 2**30
LAYOUT = files.built_in("squad") / files.BOARD_LAYOUT
HEADER = b"number,title,text,target\n"
CARD = b"1,Curfew,Shops close.,everyone\n"


def under_caps(*arguments):
    """The shell sets the caps, since `preexec_fn` is not safe in a process with threads."""
    memory = "ulimit -v 1572864; " if sys.platform == "linux" else ""
    caps = ["sh", "-c", f'{memory}ulimit -t 20; exec "$@"', "sh"] if os.name == "posix" else []
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each takes address space
    return {"args": [*caps, *COMPANION, *map(str, arguments)], "env": one_thread}


def output(*arguments, typed=b""):
    done = subprocess.run(**under_caps(*arguments), input=typed, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def refusal(*arguments):
    done = subprocess.run(**under_caps(*arguments), input=b"", capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr
    return (done.stdout + done.stderr).decode()


def sparse(path, size, start=b""):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)
    return path


def clear_png(path, width, height, *, drawn=True):
    """Written a row at a time, so that the test never holds it whole."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    packer, row = zlib.compressobj(1), bytes(1 + 4 * width)
    pixels = b"".join(packer.compress(row) for _ in range(height * drawn)) + packer.flush()
    chunks = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0), b"IDAT" + pixels
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (*chunks, b"IEND"))))
    return path


def workbook(more_cells=(), more_parts=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in (HEADER, CARD):
        book.active.append(line.decode().strip().split(","))
    for place, value in dict(more_cells).items():
        book.active[place] = value
    book.save(saved)
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, megabytes in dict(more_parts).items():
            with archive.open(name, "w") as part:
                part.writelines([b" " * MB] * megabytes)
    return saved.getvalue()


def cards(count):
    return HEADER + b"".join(b"%d,Curfew,,everyone\n" % (n + 1) for n in range(count))


def wide(columns):
    own = b"".join(b",x%d" % n for n in range(columns - 4))
    return HEADER.strip() + own + b"\n" + CARD.strip() + own


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def pack(tmp_path):
    return write(tmp_path / "pack", bare("squad"))


class TestTheCamera:
    @pytest.mark.parametrize("size", [(12_000, 10_000), (100_000, 200), (100_000, 1)])
    def test_the_largest_picture_and_a_panorama_are_read(self, tmp_path, size):
        picture = clear_png(tmp_path / "a.png", *size)
        assert "no board in view" in output("scan", picture, "--layout", LAYOUT)

    @pytest.mark.parametrize("size", [(12_000, 10_001), (2_000_000, 100_000)])
    def test_a_picture_of_more_pixels_is_refused(self, tmp_path, size):
        picture = clear_png(tmp_path / "a.png", *size, drawn=False)
        assert "120 megapixels" in refusal("scan", picture, "--layout", LAYOUT)

    @pytest.mark.parametrize(
        ("start", "size", "says"),
        [
            (b"\xff\xd8\xff\xe0", 400 * MB + 1, "over 400 MB"),
            (b"RIFF\xff\xff\xff\x7fWEBPVP8 ", 8 * GB, "over 400 MB"),
            (b"", 8 * GB, "not a picture or a film"),
        ],
        ids=["jpeg", "webp", "zeros"],
    )
    def test_a_vast_file_is_refused_unread(self, tmp_path, start, size, says):
        assert says in refusal("scan", sparse(tmp_path / "a", size, start), "--layout", LAYOUT)

    def test_a_film_has_frames_of_up_to_8192_pixels_a_side(self, tmp_path):
        at, past = (
            save_film(tmp_path / f"{width}.avi", [np.zeros((64, width, 3), np.uint8)])
            for width in (8192, 8194)
        )
        assert output("scan", at, "--layout", LAYOUT, "--json") == ""
        assert "8192 pixels a side" in refusal("scan", past, "--layout", LAYOUT)

    def test_a_stream_of_larger_frames_is_refused(self):
        with Phone(np.zeros((64, 8194, 3), np.uint8)) as phone:
            assert "8192 pixels a side" in refusal("scan", phone.url, "--layout", LAYOUT)

    def test_a_layout_has_up_to_1_mb(self, tmp_path):
        picture, layout = clear_png(tmp_path / "a.png", 64, 64), tmp_path / "layout.json"
        scan = "scan", picture, "--layout", layout
        layout.write_bytes(LAYOUT.read_bytes().ljust(MB))
        assert "no board in view" in output(*scan)
        for size in (MB + 1, 8 * GB):
            sparse(layout, size)
            assert "larger than 1 MB" in refusal(*scan)
        for vast in ("[" * 500_000, '{"format": ' + "9" * 5000 + "}"):
            layout.write_text(vast, "utf-8")
            assert "is not a layout" in refusal(*scan)


class TestAGame:
    def test_a_command_past_a_limit_changes_nothing_and_one_at_it_is_done(self, tmp_path):
        def line(do, **values):
            return json.dumps({"do": do, **values}).encode()

        past = {
            line("status").ljust(8193): "8192 bytes",
            b"x" * 50 * MB: "8192 bytes",
            b"[" * 8000: "not valid JSON",
            b'{"do": "award", "points": ' + b"9" * 5000 + b"}": "not valid JSON",
            line("award", points=1_000_001): "1000000",
            line("award", points=10**4000): "1000000",
            line("shift-clock", hours=2401): "2400",
            line("shift-clock", hours=-(10**30)): "2400",
            line("remind-daily", hour=5, text="x" * 121): "120",
        }
        at = [
            line("award", points=1_000_000),
            line("shift-clock", hours=2400),
            *[line("remind-daily", hour=5, text="x" * 120)] * 21,
        ]
        typed = b"\n".join([line("view"), *past, line("view").ljust(8192), *at])
        said = output("play", tmp_path / "a.save", *QUIET, "--auto", "--json", typed=typed)
        before, *replies = map(json.loads, said.splitlines())
        for says in past.values():
            assert says in replies.pop(0)["reason"]
        after, *done, one_too_many = replies
        assert after == before
        assert done[-1]["status"]["day"] == 101
        assert done[-1]["status"]["experience"]["carried"] == 1_000_000
        assert "20" in one_too_many["reason"]

    @pytest.mark.parametrize(
        ("flag", "at", "past", "says"),
        [
            ("--name", "я" * 24, "я" * 25, "24 letters"),
            ("--players", 6, 7, "2 to 6 players"),
            ("--option", "line_three=" + "x" * 300, "line_three=" + "x" * 301, "300 letters"),
        ],
        ids=["name", "players", "option"],
    )
    def test_a_set_up_past_a_limit_makes_no_save(self, tmp_path, flag, at, past, says):
        new = "play", (save := tmp_path / "a.save"), "--new", "squad", flag
        assert says in refusal(*new, past)
        assert not save.exists()
        output(*new, at)
        assert save.exists()

    def test_a_vast_save_or_wiring_file_is_refused(self, tmp_path):
        save = tmp_path / "a.save"
        output("play", save, *QUIET)
        os.truncate(save, 8 * GB)
        assert "500 MB" in refusal("play", save)
        assert save.stat().st_size == 8 * GB
        assert "256 KB" in refusal("listen", f"serial:{tmp_path}/port", "--wiring", save)

    def test_a_wiring_file_with_an_endless_key_is_refused(self, tmp_path):
        (wiring := tmp_path / "wiring.toml").write_text("x." * 100_000 + "x = 1", "utf-8")
        assert "10 parts" in refusal("listen", f"serial:{tmp_path}/port", "--wiring", wiring)

    def test_a_simulation_is_bounded(self):
        assert "100000" in refusal("simulate", "cyborg", "--games", 100_001)
        one = "simulate", "cyborg", "--games", 1, "--seed"
        assert "100 digits" in refusal(*one, 10**100)
        assert "1 of 1 games finished" in output(*one, 10**100 - 1)


@pytest.mark.skipif(os.name != "posix", reason="a pseudo-terminal stands in for the cable")
def test_a_board_is_heard_again_after_a_line_with_no_end():
    def line(body):
        return b"%s *%04X\n" % (body, crc_hqx(body, 0xFFFF))

    board, port = os.openpty()
    listen = under_caps("listen", f"serial:{os.ttyname(port)}", "--json")
    cable = os.fdopen(board, "wb")
    with cable, subprocess.Popen(**listen, stdout=subprocess.PIPE) as host:
        try:
            assert b"sync" in os.read(board, 99)
            cable.write(b"x" * MB + b"\n" + line(b"TS1 dial 7 0 all hour-3=clock"))
            cable.flush()
            assert json.loads(host.stdout.readline()) == {"board": "dial", "online": True}
            assert json.loads(host.stdout.readline())["at"] == "hour-3"
        finally:
            host.kill()
            os.close(port)


SHEETS_AT_A_LIMIT = {
    "rows": (lambda: cards(5000), "5000 rows"),
    "columns": (lambda: wide(100), "1 row"),
    "text": (lambda: HEADER + b"9999,Curfew," + b"x" * 2000 + b",everyone", "1 row"),
    "last row": (lambda: HEADER + b"\n" * 99_998 + CARD, "1 row"),
    "empty rows": (lambda: (HEADER + CARD + b",,,\n" * 2**20).ljust(20 * MB, b"\n"), "1 row"),
    "last cell": (lambda: workbook({"CV1": "mine", "CV2": "x"}), "1 row"),
}
SHEETS_PAST_A_LIMIT = {
    "rows": (lambda: cards(5001), "over 5000 rows"),
    "rows by the million": (lambda: HEADER + b"1,a,,everyone\n" * 10**6, "over 5000 rows"),
    "columns": (lambda: wide(101), "over 100 columns"),
    "columns by the million": (lambda: HEADER + b"," * 19 * MB + b"x", "over 100 columns"),
    "text": (lambda: HEADER + b"1,Curfew," + b"x" * 2001 + b",everyone", "2000 letters"),
    "a novel": (lambda: HEADER + b"1,Curfew," + b"x" * MB + b",everyone", "2000 letters"),
    "number": (lambda: HEADER + b"9" * 5000 + b",Curfew,,everyone", "1 to 9999"),
    "last row": (lambda: HEADER + b"\n" * 99_999 + CARD, "below row 100000"),
    "a gap": (lambda: HEADER + b"\n" * 19 * MB + CARD, "below row 100000"),
    "bytes": (lambda: (HEADER + CARD).ljust(20 * MB + 1, b"\n"), "over 20 MB"),
    "far column": (lambda: workbook({"CW1": "effect", "CW2": "trader"}), "over 100 columns"),
    "far row": (lambda: workbook({"A100001": 2}), "below row 100000"),
    "texts": (lambda: workbook(more_parts={"xl/sharedStrings2.xml": 6}), "5 MB of text"),
    "unpacked": (lambda: workbook(more_parts={"xl/media/a.bmp": 200}), "over 200 MB"),
}


class TestAPack:
    @pytest.mark.parametrize(("make", "says"), SHEETS_AT_A_LIMIT.values(), ids=SHEETS_AT_A_LIMIT)
    def test_a_sheet_at_a_limit_is_taken(self, tmp_path, pack, make, says):
        (sheet := tmp_path / "sheet").write_bytes(make())
        assert f"events: {says}." in output("pack", "import", pack, "events", sheet)

    @pytest.mark.parametrize(
        ("make", "says"), SHEETS_PAST_A_LIMIT.values(), ids=SHEETS_PAST_A_LIMIT
    )
    def test_a_sheet_past_a_limit_changes_nothing(self, tmp_path, pack, make, says):
        (sheet := tmp_path / "sheet").write_bytes(make())
        assert says in refusal("pack", "import", pack, "events", sheet)
        assert contents(pack) == bare("squad")

    @pytest.mark.parametrize(
        ("text", "says"),
        [
            ("x = " + "9" * 5000, "thousands of digits"),
            ("x = 0x" + "f" * 5000, "thousands of digits"),
            ("x = " + "[" * 50_000, "not valid TOML"),
            ("#" * (MB + 1), "over 1 MB"),
            ("x." * 500_000 + "x = 1", "over 10 parts"),
            ("[districts]\n[drawing]\nground = '''x" + "\n" * 500_000 + "x'''", "1 to 100 rows"),
            ("[districts]\n[drawing]\nground = '1 | " + "." * 101 + "'", "1 to 100 rows"),
        ],
        ids=["digits", "hexadecimal", "brackets", "bytes", "dots", "empty lines", "cells"],
    )
    def test_a_vast_map_is_a_fault(self, pack, text, says):
        (pack / "map.toml").write_text(text, "utf-8")
        assert says in refusal("pack", "check", pack)

    def test_a_road_map_of_a_size_that_no_number_holds_is_a_fault(self, tmp_path):
        pack = Path(shutil.copytree(files.built_in("cyborg"), tmp_path / "pack"))
        (pack / files.BOARD_LAYOUT).write_text(
            json.dumps({"size_mm": [1, 10**400], "spots": []}), "utf-8"
        )
        assert "must give the board's size" in refusal("pack", "check", pack)

    def test_a_vast_file_in_a_pack_is_refused_unread(self, pack):
        sparse(pack / "board.jpg", 8 * GB)
        assert "board.jpg is over 20 MB" in refusal("pack", "check", pack)

    def test_a_pack_has_up_to_1000_files(self, tmp_path, pack):
        for number in range(1000 - len(storage.read_pack_files(pack))):
            (pack / f"{number}.jpg").touch()
        output("pack", "zip", pack, tmp_path / "a.zip")
        (pack / "more.jpg").touch()
        assert "1000 files" in refusal("pack", "zip", pack, tmp_path / "b.zip")

    def test_the_largest_board_is_printed(self, tmp_path, pack):
        layout = json.loads(LAYOUT.read_bytes()) | {"size_mm": [1500, 1500]}
        (pack / files.BOARD_LAYOUT).write_text(json.dumps(layout), "utf-8")
        assert "board-tiles.pdf" in output("print", pack, "--out", tmp_path / "kit")

    def test_a_board_too_large_to_print_leaves_no_files(self, tmp_path, pack):
        layout = json.loads(LAYOUT.read_bytes()) | {"size_mm": [1501, 480]}
        (pack / files.BOARD_LAYOUT).write_text(json.dumps(layout), "utf-8")
        assert "1500 mm" in refusal("print", pack, "--out", tmp_path / "kit")
        assert not (tmp_path / "kit").exists()
