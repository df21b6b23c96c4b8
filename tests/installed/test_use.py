"""What a newcomer does first. Each needs files that are not Python, and so might be left out."""

import re
import subprocess
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from companion import web
from tests.drawing import save_picture
from tests.web.fit import hurry
from tests.web.host import PHONE, chromium
from vision.dice.drawing import draw_die, lay
from vision.dice.kinds import Kind

STATIC = Path(web.__file__).with_name("static")


@pytest.fixture
def phone():
    """A phone's browser. A script's fault, or a file that the host lacks, fails the test."""
    faults = []
    with chromium() as browser:
        viewport = dict(zip(("width", "height"), PHONE, strict=True))
        page = browser.new_page(viewport=viewport, locale="en", has_touch=True)
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("response", lambda it: it.status < 400 or faults.append((it.status, it.url)))
        yield page
    assert faults == []


def test_the_demo_speaks_russian_reads_dice_and_draws_the_app(companion):
    said = companion.run("demo", "--terminal", "--lang", "ru")
    assert "День 2" in said
    *_, dice, picture = said.splitlines()
    read, thrown = map(int, re.findall(r"\d+", dice))
    assert thrown / 2 < read <= thrown
    assert "tableside-demo.png" in picture
    with Image.open(companion.folder / "tableside-demo.png") as app:
        assert app.entropy() > 4, "The picture is nearly blank."


@pytest.mark.parametrize(("game", "title"), [("squad", "Отряд Кэти"), ("cyborg", "Война Киборгов")])
def test_a_kit_is_printed(companion, game, title):
    companion.run("print", game, "--out", "kit", "--lang", "ru")
    kit = companion.folder / "kit"
    assert all((kit / name).stat().st_size for name in ("layout.json", "board.pdf", "tokens.pdf"))
    assert title in subprocess.check_output(["pdftotext", kit / "rules.pdf", "-"], encoding="utf-8")


def test_a_phone_ends_a_turn_which_outlives_a_kill(companion, phone):
    new = ["--new", "squad", "--players", "3", "--seed", "5", "--auto"]
    with companion.serving("game.save", *new) as links:
        phone.goto(links["seats"][0])
        end_turn = hurry(phone).get_by_role("button", name="End turn", exact=True).first
        end_turn.tap()
        expect(end_turn).to_be_disabled(timeout=30_000)
    (reply,) = companion.ask("play", "game.save", typed='{"do": "status"}\n')
    assert (reply["status"]["hour"], reply["status"]["player"]) == (1, 2)


@pytest.mark.parametrize("game", ["squad", "cyborg"])
def test_every_page_and_static_file_loads(companion, phone, game):
    with companion.serving("game.save", "--new", game, "--players", "2", "--auto") as links:
        for link in (links["seats"][0], links["table"], links["watch"], links["camera"]):
            phone.goto(link)
        for file in STATIC.iterdir():
            with urlopen(urljoin(links["table"], f"/static/{file.name}")) as reply:
                assert reply.read().splitlines() == file.read_bytes().splitlines()
        phone.goto(links["table"])
        fonts = "Promise.all([...document.fonts].map(it => it.load().then(() => it.family)))"
        assert set(phone.evaluate(fonts)) == {"Icons", "Lettering"}


@pytest.mark.parametrize(("kind", "face"), [(Kind.D6, 4), (Kind.D10, 8)])
def test_a_die_is_read(companion, kind, face):
    picture = np.full((140, 240, 3), 90, np.uint8)
    lay(picture, draw_die(kind, face, 60, 200), (170, 60))
    save_picture(companion.folder / "моя кость.jpg", picture)
    (seen,) = companion.ask("dice", "моя кость.jpg", "--kind", kind.value)
    assert seen["dice"] == [{"face": face, "centre": pytest.approx([170, 60], abs=4)}]
