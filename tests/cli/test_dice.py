import json
import subprocess
import sys

import numpy as np
import pytest

from tests.drawing import save_picture
from vision.dice.drawing import draw_die, lay
from vision.dice.kinds import Kind


@pytest.fixture
def folder(tmp_path):
    picture = np.full((140, 240, 3), 90, np.uint8)
    save_picture(tmp_path / "bare.png", picture)
    lay(picture, draw_die(Kind.D6, 4, 60, 20), (60, 70))
    lay(picture, draw_die(Kind.D10, 8, 60, 200), (170, 60))
    save_picture(tmp_path / "кости.jpg", picture)
    (tmp_path / "notes.txt").write_text("four")
    return tmp_path


def dice(folder, *arguments):
    command = [sys.executable, "-m", "companion", "dice", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_each_picture_has_a_line_with_the_dice_of_the_kind(folder):
    done = dice(folder, "кости.jpg", "bare.png", "--kind", "d10", "--json")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"file": "кости.jpg", "dice": [{"face": 8, "centre": pytest.approx([170, 60], abs=4)}]},
        {"file": "bare.png", "dice": []},
    ]


def test_dice_are_told_in_words_until_a_file_is_no_picture(folder):
    done = dice(folder, "кости.jpg", "bare.png", "notes.txt", "--kind", "d6")
    _, die, bare = done.stdout.splitlines()
    assert die.startswith("  4 at ")
    assert bare == "bare.png: no such dice were read"
    assert done.returncode == 2
    assert done.stderr == "notes.txt is not a JPEG, PNG, WebP, TIFF or BMP picture.\n"
