"""Inviting phones by real touches. The tests' tablet serves on loopback only."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, Setup
from companion.web import networks
from companion.web.certificate import self_signed
from tests.sessions import send
from tests.ui.phones_tour import film, join, scan
from tests.web.phone_camera import NO_MAP, dial, direct, post

pytestmark = pytest.mark.slow


@pytest.fixture
def tablet(switch_on):
    tablet = switch_on(size=(800, 480))
    tablet.shell.start_game(games.find_pack("squad"), replace(NO_MAP, names=("Ann", "[b]Max")))
    send(tablet.session, Answer("ready-made"))
    tablet.settle()
    return tablet


@pytest.fixture
def adapters(tablet, monkeypatch):
    """The networks that the tablet finds for itself. Give them only loopback addresses."""
    found = []
    monkeypatch.setattr(networks, "networks", lambda: found)
    monkeypatch.setattr("companion.web.server.USUAL_PORT", 0)
    tablet.shell.network = ""
    return found


def invite(tablet, whom):
    tablet.tap("icon:dots_vertical", "Invite phones", whom)
    (link,) = scan(tablet)
    return link


def page_at(tablet, link):
    """Give a link's page, or the status with which it is refused."""

    def fetch():
        try:
            with direct.open(link, timeout=30) as reply:
                return reply.read().decode()
        except HTTPError as refusal:
            with refusal:
                return refusal.status

    with ThreadPoolExecutor() as pool:
        tablet.wait_for((page := pool.submit(fetch)).done)
    return page.result()


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def test_each_code_is_shown_alone_and_opens_its_own_page(tablet):
    assert tablet.shell.phones.server is None
    tablet.tap("icon:dots_vertical", "Invite phones")
    assert scan(tablet) == []
    pages = {}
    for whom in ("Ann", "[b]Max", "The table's screen", "Watchers", "Camera"):
        tablet.tap(whom)
        (link,) = scan(tablet)
        pages[whom] = page_at(tablet, link)
    assert "Ann · Tableside" in pages["Ann"]
    assert "[b]Max · Tableside" in pages["[b]Max"]
    assert '<body class="table"' in pages["The table's screen"]
    assert '<body class="watch"' in pages["Watchers"]
    assert "<video" in pages["Camera"]


def test_a_phone_comes_is_thrown_out_and_the_codes_are_made_anew(tablet):
    link = invite(tablet, "Ann")
    with join(tablet, link):
        tablet.wait_to_see("iPhone, Safari")
        assert scan(tablet) == []
        assert tablet.session.devices.seats_with_phones == {1}
        tablet.tap("Throw out")
    assert tablet.session.devices.seats_with_phones == set()
    assert page_at(tablet, link) == 404
    tablet.tap("Show the code")
    (second,) = scan(tablet)
    assert "Ann" in page_at(tablet, second)
    tablet.tap("New codes", "Make new codes")
    assert page_at(tablet, second) == 404


def test_a_game_that_had_phones_serves_them_again_until_that_is_stopped(tablet):
    link = invite(tablet, "Ann")
    tablet.restart()
    assert not is_listening(link)
    tablet.tap("Continue")
    tablet.wait_for(lambda: tablet.shell.phones.server)
    assert "Ann" in page_at(tablet, link)
    tablet.tap("icon:dots_vertical", "Invite phones", "Stop sharing")
    assert not is_listening(link)
    tablet.restart()
    tablet.tap("Continue")
    tablet.shell.game.tick(0)
    assert not is_listening(link)


def test_with_no_network_it_says_so_and_serves_once_there_is_one(tablet, adapters, monkeypatch):
    tablet.tap("icon:dots_vertical", "Invite phones")
    assert tablet.shows("on no network")
    tablet.tap("icon:close")
    assert tablet.shows("on no network")
    adapters.append(networks.Network("wlan0", "127.0.0.1"))
    monkeypatch.setattr("companion.ui.phones.hosting.LOOK_AT_NETWORK_SECONDS", 0)
    tablet.wait_for(lambda: not tablet.shows("on no network"))
    assert tablet.shell.phones.server


def test_of_several_networks_the_host_chooses_one_and_it_is_remembered(tablet, adapters):
    adapters += [networks.Network("wlan0", "127.0.0.2"), networks.Network("eth0", "127.0.0.1")]
    tablet.tap("icon:dots_vertical", "Invite phones", "Network")
    assert tablet.shell.phones.address == "127.0.0.2"
    assert tablet.misfits() == []
    tablet.tap("127.0.0.1", "Ann")
    (link,) = scan(tablet)
    assert urlsplit(link).hostname == "127.0.0.1"
    assert "Ann" in page_at(tablet, link)
    assert tablet.shell.settings.adapter == "eth0"


def test_the_users_own_certificate_makes_every_link_https(tablet, tmp_path):
    pem, _ = self_signed(tmp_path / "elsewhere", "127.0.0.1")
    certificate, begins, key = pem.read_text("utf-8").partition("-----BEGIN PRIVATE")
    for name, text in {"own.crt": certificate, "own.key": begins + key, "bad.key": "?"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert invite(tablet, "Ann").startswith("http:")
    tablet.tap("Your own certificate", "Choose a certificate", "own.crt", "bad.key")
    assert tablet.shows("must be a certificate and its key")
    tablet.tap("icon:close", "Your own certificate", "Choose a certificate", "own.crt", "own.key")
    link = urlsplit(*scan(tablet))
    assert link.scheme == "https"
    assert ssl.get_server_certificate(("127.0.0.1", link.port)) == certificate


def test_bots_play_on_for_a_phone_while_the_tablet_shows_the_codes(tablet):
    tablet.shell.start_game(games.find_pack("cyborg"), Setup(2, 1, bots=(1, 2)))
    tablet.settle()
    link, step = invite(tablet, "Watchers"), tablet.session.table.step
    with join(tablet, link):
        tablet.wait_for(lambda: tablet.session.table.step > step)
        assert scan(tablet) == [link]


def test_aiming_asks_for_no_phone_over_the_tray_once_there_is_one(tablet):
    tablet.tap("icon:camera_off_outline", "A phone")
    (link,) = scan(tablet)
    tablet.tap("icon:close")
    film(tablet, link, dial(0), lambda: tablet.shell.game.sensors.status().gravity == 1)
    tablet.tap("icon:cellphone_check")
    film(tablet, link, dial(0), lambda: tablet.shows(" to read"))
    over_the_tray = partial(post, link, dial(0), "sender=two&tray")
    film(tablet, link, dial(0), lambda: over_the_tray() and tablet.shows("Dice camera OK"))
    assert not tablet.shows(" to read")


def test_the_phones_camera_waits_while_the_camera_screen_shows_its_picture(tablet):
    def is_watching():
        return tablet.shell.game.sensors.status().label == "Phone camera OK"

    tablet.tap("icon:camera_off_outline", "A phone")
    (link,) = scan(tablet)
    tablet.tap("icon:close")
    film(tablet, link, dial(0), is_watching)
    tablet.tap("icon:cellphone_check")
    film(tablet, link, dial(0, without_anchors=(90,)), lambda: tablet.shows("sees 5 of 6"))
    film(tablet, link, dial(1), lambda: tablet.shows("All is well"))
    tablet.tap("icon:close")
    film(tablet, link, dial(1), lambda: tablet.shows("on 01:00, but the game has it on 00:00"))
    assert tablet.view.hour == 0
    tablet.wait_to_see("The phone sends no picture")
    tablet.tap("icon:cellphone_off", "No camera: play by touch", "icon:close")
    assert not tablet.shows("The phone sends no picture")
