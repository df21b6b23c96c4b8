import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.drawing import Piece, layout_data, photograph, save_film, save_picture, standing
from tests.systems import CAMERAS, SIGNALS
from tests.vision.mjpeg import Phone

BEFORE = photograph(standing(clock="hour-3", katie="C4"))
AFTER = photograph(standing(clock="hour-3", katie="C5"))
SCAN = [sys.executable, "-m", "companion", "scan"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "доска.json").write_text(json.dumps(layout_data()), encoding="utf-16")
    save_picture(tmp_path / "стол.jpg", BEFORE)
    save_picture(tmp_path / "wall.png", np.full((90, 120, 3), 180, np.uint8))
    save_film(tmp_path / "play.avi", [BEFORE] * 6 + [AFTER] * 6)
    return tmp_path


def scan(folder, *arguments, layout="доска.json"):
    command = [*SCAN, *arguments, "--layout", layout]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_a_picture_gives_one_line_and_a_film_a_line_for_each_sighting(folder):
    done = scan(folder, "стол.jpg", "wall.png", "play.avi", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"file": "стол.jpg", "board": True, "tokens": {"clock": "hour-3", "katie": "C4"}},
        {"file": "wall.png", "board": False, "tokens": {}},
        {"frame": 2, "token": "clock", "at": "hour-3"},
        {"frame": 2, "token": "katie", "at": "C4"},
        {"frame": 9, "token": "katie", "at": "C5"},
    ]


def test_without_json_it_prints_for_people_and_says_why_it_sees_nothing(folder):
    save_film(folder / "far.avi", [photograph(without_anchors=(0, 1, 2, 3))] * 3)
    done = scan(folder, "стол.jpg", "wall.png", "play.avi", "far.avi")
    for line in ("  katie at C4", "wall.png: no board in view", "    0.6 s  katie at C5"):
        assert line in done.stdout.splitlines()
    assert done.stderr == "No board: 2 of 6 anchors seen.\n"


def test_a_picture_and_a_film_say_why_a_token_is_left_out(folder):
    astray = photograph((Piece("clock", "hour-3"), Piece("katie", (117, 102))))
    save_picture(folder / "astray.png", astray)
    save_film(folder / "astray.avi", [astray] * 8)
    why = "On a line: katie. Move it to the middle of its place."
    assert f"  {why}" in scan(folder, "astray.png").stdout.splitlines()
    done = scan(folder, "astray.png", "astray.avi", "--json")
    picture, *film = map(json.loads, done.stdout.splitlines())
    assert picture["unused"] == [{"id": 11, "token": "katie", "why": "on-a-line"}]
    assert film == [{"frame": 2, "token": "clock", "at": "hour-3"}]
    assert done.stderr == f"    0.3 s  {why}\n"


@pytest.mark.parametrize(
    ("anchors_hidden", "note"),
    [
        (6, "No board: 0 of 6 anchors seen."),
        (0, "The board was found, but no token was placed on it."),
    ],
)
def test_a_film_with_nothing_to_report_says_so(folder, anchors_hidden, note):
    save_film(folder / "bare.avi", [photograph(without_anchors=range(anchors_hidden))] * 3)
    done = scan(folder, "bare.avi", "--json")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", note + "\n")


@pytest.mark.parametrize(
    ("source", "layout", "sentence"),
    [
        ("gone.jpg", "доска.json", "There is no file gone.jpg."),
        ("доска.json", "доска.json", "The file доска.json is not a picture or a film."),
        pytest.param(
            "camera:97",
            "доска.json",
            "There is no camera:97, or another program is using it.",
            marks=CAMERAS.mark,
        ),
        ("стол.jpg", "wall.png", "The layout wall.png is not text in UTF-8 or UTF-16."),
    ],
)
def test_bad_input_is_one_sentence_and_status_2(folder, source, layout, sentence):
    done = scan(folder, source, "--json", layout=layout)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", sentence + "\n")


@SIGNALS.mark
def test_a_stream_is_followed_line_by_line_until_interrupted(folder):
    with Phone(BEFORE) as phone:
        command = [*SCAN, phone.url, "--layout", "доска.json", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=folder, preexec_fn=_heed_ctrl_c, **pipes) as process:
            try:
                lines = [process.stdout.readline(), process.stdout.readline()]
                phone.image = AFTER
                lines.append(process.stdout.readline())
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=30) == (b"", b"")
            finally:
                process.kill()
    assert [json.loads(line)["at"] for line in lines] == ["hour-3", "C4", "C5"]


@pytest.mark.slow
def test_a_stream_that_cannot_come_back_says_why(folder):
    with Phone(BEFORE) as phone:
        command = [*SCAN, phone.url, "--layout", "доска.json", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=folder, **pipes) as process:
            try:
                process.stdout.readline()
                phone.login, phone.unplugged = ("katie", "zebra"), True
                assert any(b"wants a user name and password" in line for line in process.stderr)
            finally:
                process.kill()


def _heed_ctrl_c():
    """A test run in the background inherits a deaf ear to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
