import os

import pytest
from PIL import Image

from tests.cli.terminal import companion

NO_SCREEN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
}


def test_the_terminal_demo_plays_past_a_midnight_and_a_visit_and_saves_a_picture(opengl, tmp_path):
    done = companion("demo", "--terminal", cwd=tmp_path, env=NO_SCREEN)
    assert (done.returncode, done.stderr) == (0, b"")
    said = done.stdout.decode()
    story = ["goes to", "trader is here", "Midnight. Day 2", "leaves in 3 h", "has gone"]
    assert sorted(story, key=said.index) == story
    with Image.open(tmp_path / "tableside-demo.png") as picture:
        assert picture.size == (1280, 800)
        assert len(picture.getcolors(10**6)) > 5000


@pytest.mark.slow
def test_the_demo_still_plays_where_no_picture_can_be_saved(tmp_path):
    flags = "--terminal", "--screenshot", tmp_path / "nowhere" / "a.png"
    done = companion("demo", *flags, env=NO_SCREEN)
    assert done.returncode == 0
    assert "No picture of the app was saved" in done.stdout.decode().splitlines()[-1]


def test_with_no_screen_the_app_says_so_in_one_sentence():
    done = companion(env=NO_SCREEN | {"SDL_VIDEODRIVER": "none"}, timeout=60)
    assert done.returncode == 2
    assert done.stderr.decode().startswith("Cannot open a window")
    assert len(done.stderr.splitlines()) == 1
