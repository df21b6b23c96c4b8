import json
import os
import re
from contextlib import closing

import pytest
from PIL import Image

from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Form
from companion.engine.text.language import Language
from companion.session.demo.director import Director
from tests.cli.terminal import companion

NO_SCREEN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
}


@pytest.mark.slow
def test_the_terminal_demo_plays_past_a_midnight_and_a_visit_and_saves_a_picture(opengl, tmp_path):
    done = companion("demo", "--terminal", cwd=tmp_path, env=NO_SCREEN)
    assert (done.returncode, done.stderr) == (0, b"")
    said = done.stdout.decode()
    story = ["goes to", "trader is here", "leaves in 3 h", "Midnight. Day 2", "has gone"]
    assert sorted(story, key=said.index) == story
    with Image.open(tmp_path / "tableside-demo.png") as picture:
        assert picture.size == (1280, 800)
        assert len(picture.getcolors(10**6)) > 5000


@pytest.mark.slow
def test_the_demo_still_plays_where_no_picture_can_be_saved(tmp_path):
    flags = "--terminal", "--screenshot", tmp_path / "nowhere" / "a.png"
    done = companion("demo", "cyborg", *flags, env=NO_SCREEN)
    assert done.returncode == 0
    assert "No picture of the app was saved" in done.stdout.decode().splitlines()[-1]


def test_with_no_screen_the_app_says_so_in_one_sentence():
    done = companion(env=NO_SCREEN | {"SDL_VIDEODRIVER": "none"}, timeout=60)
    assert done.returncode == 2
    assert done.stderr.decode().startswith("Cannot open a window")
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.slow
def test_the_demo_of_cyborg_war_tells_a_whole_game_and_no_hidden_card(opengl, tmp_path):
    done = companion("demo", "cyborg", "--json", cwd=tmp_path, env=NO_SCREEN)
    assert (done.returncode, done.stderr) == (0, b"")
    said = [json.loads(line)["text"] for line in done.stdout.splitlines()]
    with closing(Director(Language("en"), "cyborg")) as director:
        table, words = director.session.table, director.open_save.words(Language("en"))
        steps = list(play_out(table.rules, director.open_save.bot(), table.setup.seed))
        asked = [table.question, *(table.rules.question(it.state) for _, it in steps)]
        events = [event for _, outcome in steps for event in outcome.events]
    public = [words.event(event) for event in events if event.is_heard_by(None)]
    assert len(public) < len(events)
    assert said[1:-3] == public
    read, thrown = map(int, re.findall(r"\d+", said[-2]))
    assert 0 < read <= thrown == len([it for it in asked if it and it.form is Form.DIE])
    assert (tmp_path / "tableside-demo.png").exists()
