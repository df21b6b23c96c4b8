"""A Pi with no screen, started by its service's own command, and phones that have its card."""

import json
import re
import shlex
import stat
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.storage import settings
from companion.storage.saves import Saves, opened
from companion.web.lobby import card as cards
from companion.web.lobby import hosted_game
from companion.web.lobby.host import Host
from companion.web.networks import Network
from tests.brokers import free_port
from tests.cli.terminal import COMPANION, companion
from tests.drawing import Camera, noisy, packed_layout, photograph
from tests.file_faults import backed_up, tear
from tests.packaging.device import PI
from tests.saved_games import played
from tests.vision.pi import Pi
from tests.web.fit import misfits
from tests.web.wire import ask

slow = pytest.mark.slow
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture
def flags():
    """The service's arguments, but on loopback."""
    (line,) = re.findall("^ExecStart=(.*)", (PI / "tableside-host@.service").read_text(), re.M)
    return [*shlex.split(line)[1:], "--host", "127.0.0.1", "--port", str(free_port()), "--json"]


@pytest.fixture
def powered(flags):
    """Runs the service, gives the card's link, and then cuts the power."""

    @contextmanager
    def powered(*more):
        command = [*COMPANION, *flags, *more]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as host:
            try:
                yield json.loads(host.stdout.readline())["card"][0]
            finally:
                host.kill()

    yield powered
    assert not (settings.data_folder() / "faults.log").exists()


def tap(page, *names):
    for name in names:
        page.locator("a, button, summary").filter(has_text=name, visible=True).first.click()


def post(link, headers=None, **fields):
    return ask(link, urlencode(fields), FORM | (headers or {}))


def remember(save):
    settings.save(settings.data_folder(), settings.Settings(last_save=str(save)))


@slow
def test_an_evening_with_only_the_card_and_a_power_cut(flags, powered, visit):
    (card,) = json.loads(companion(*flags, "--card").stdout)["card"]
    with powered() as link:
        assert link == card
        owner = visit(card)
        tap(owner, "New game", "Cyborg War")
        owner.get_by_placeholder("Player 1").fill("<b>Катя")
        tap(owner, "3")
        owner.get_by_placeholder("Player 2").fill("Boris")
        owner.get_by_label("Player 3").select_option("normal")
        tap(owner, "Start")
        assert misfits(owner) == []
        phone = visit(card)
        tap(phone, "<b>Катя")
        before = phone.locator("#screen").get_attribute("data-step")
        phone.locator("button.main:enabled").first.click()
        expect(phone.locator("#screen")).not_to_have_attribute("data-step", before)
        step = phone.locator("#screen").get_attribute("data-step")
    expect(phone.locator("#offline")).to_be_visible()
    with powered():
        expect(phone.locator("#offline")).to_be_hidden(timeout=30_000)
        expect(phone.locator("#screen")).to_have_attribute("data-step", step)
        owner.reload()
        expect(owner.get_by_role("link", name="Катя")).to_contain_text("Connected")

        tap(owner, "New game", "Katie's Squad", "Start")
        expect(owner.locator("h1")).to_have_text("Katie's Squad")
        gone = phone.get_by_role("heading", name="This link no longer works")
        expect(gone).to_be_visible(timeout=30_000)

        tap(owner, "Saved games")
        expect(owner.get_by_role("button")).to_contain_text(["Katie's Squad", "Cyborg War"])
        tap(owner, "Boris", "Катя")
        expect(owner.locator("#screen")).to_have_attribute("data-step", step)
    with opened(Path(settings.load(settings.data_folder()).last_save)) as save:
        assert (save.table.setup.names, save.table.setup.bots) == (("<b>Катя", "Boris", ""), (3,))


@slow
def test_only_the_card_admits_and_a_refused_form_loses_nothing(powered):
    home = settings.data_folder()
    remember(save := played(home, "cyborg"))
    with powered() as card:
        site = card.rpartition("/")[0]
        for stranger in ("/", "/new", f"/{'a' * 22}", f"/{'a' * 22}/card", "/%D1%8F/aim"):
            answer = ask(site + stranger)
            assert (answer.status, "Cyborg" in answer.text) == (404, False)
        assert post(f"{site}/{'a' * 22}/new", game="cyborg").status == 404
        assert post(f"{card}/new", {"Origin": "null"}, game="cyborg").status == 403
        assert post(f"{card}/new", game="x" * 20_000).status == 413
        refused = post(f"{card}/new", game="cyborg", map="", **{"bot-2": "normal", "name-1": "Ann"})
        assert "A bot needs" in refused.text
        assert 'value="Ann"' in refused.text
        for page, fields in {
            "new": {"game": str(home)},
            "saves": {"save": str(save)},
            "cameras": {"camera": str(save)},
        }.items():
            assert 'role="alert"' in post(f"{card}/{page}", **fields).text
        seat = re.findall('href="(http[^"]*)"', ask(card).text)[0]
    assert [it.path for it in Saves(home).kept()] == [save]
    assert stat.S_IMODE((home / "card-secret").stat().st_mode) == 0o600 or sys.platform == "win32"
    with powered("--new-links") as new:
        assert (ask(card).status, seat in ask(new).text, ask(new).status) == (404, False, 200)


@slow
def test_a_damaged_game_goes_on_from_its_backup(powered):
    remember(save := backed_up(settings.data_folder(), "cyborg"))
    tear(save)
    with powered() as card:
        assert "Go on from the backup" in ask(card).text
        assert post(card).status == 303
        assert "Watchers" in ask(card).text


@slow
@pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux")
def test_a_camera_module_is_chosen_and_aimed_from_a_phone(powered, visit, monkeypatch, tmp_path):
    pi = Pi(monkeypatch, tmp_path, "imx708_wide")
    board = photograph((), Camera(10, 2, 800, 1300, size=(1500, 1000)), packed_layout("board"))
    pi.show(board, noisy(board, 2))
    with powered() as card:
        post(f"{card}/new", game="squad")
        phone = visit(f"{card}/cameras")
        tap(phone, "Camera Module 3")
        expect(phone.locator("img.view")).to_be_visible(timeout=30_000)
        expect(phone.locator("main")).not_to_contain_text("corner marks")
        phone.goto(f"{card}/cameras")
        tap(phone, "No camera")
        expect(phone.locator("main")).to_contain_text("choose a camera")
        assert not pi.is_filming


def test_a_game_is_served_once_the_network_comes_and_outlasts_a_gap(tmp_path, monkeypatch):
    def no_network(_):
        raise UserError("This device is on no network.")

    def tick_with(address_for_links):
        monkeypatch.setattr(hosted_game, "address_for_links", address_for_links)
        game.tick(wait=0)
        return game.server

    monkeypatch.setattr(hosted_game, "LOOK_AT_NETWORK_SECONDS", 0)
    monkeypatch.setattr(hosted_game, "address_for_links", no_network)
    host = Host(tmp_path, "127.0.0.1")
    host.begin(games.find_pack("cyborg"), Setup(2, with_map=False))
    with closing(game := host.game):
        assert (game.server, "no network" in str(game.trouble)) == (None, True)
        server = tick_with(lambda host: host)
        assert (tick_with(no_network), game.trouble) == (server, None)
        assert tick_with(lambda _: "another address") not in (server, None)
        assert game.server.address_of(server.roles[0]) == server.address_of(server.roles[0])


def test_the_card_names_the_device_first_since_its_address_may_change(monkeypatch):
    card = cards.Card("0.0.0.0", 8020, "secret")
    monkeypatch.setattr(cards.socket, "gethostname", lambda: "table.lan")
    monkeypatch.setattr(cards, "networks", list)
    assert card.links() == ["http://table.local:8020/secret"]
    monkeypatch.setattr(cards, "networks", lambda: [Network("wlan0", "192.168.1.7")])
    assert card.links()[1:] == ["http://192.168.1.7:8020/secret"]
