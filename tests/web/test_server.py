import asyncio
import json
import socket
import ssl
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.storage.passwords import without_passwords
from companion.web import limits
from companion.web.certificate import self_signed
from companion.web.guests import Guest, Stream, describe
from companion.web.links import CAMERA_ROLE, TABLE_ROLE, WATCH_ROLE
from companion.web.offers import Offers
from companion.web.rendering import gone_page
from companion.web.server import Server
from tests.web.host import seat
from tests.web.wire import JSON, Phone, ask

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36"
    " (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36"
)


@pytest.fixture
def host(serve):
    return serve("cyborg", Setup(2, seed=3, names=("Zelda", "Yorick")))


@pytest.fixture
def connect():
    with ExitStack() as phones:
        yield lambda *link, **more: phones.enter_context(closing(Phone(*link, **more)))


def step_of(host):
    return host.ask(lambda session: session.table.step)


def a_live_key(host, phone):
    """Give the key of a button of the first seat's that would change the game."""
    actions = host.ask(lambda session: session.screen(1, Language("en")).every_action())
    keys = (Offers().add(action) for action in actions if action.commands)
    return next(key for key in keys if key in phone.html)


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_only_a_links_own_secret_is_told_anything(host):
    link = host.link(seat(1))
    origin, _, secret = link.rpartition("/")
    cameras = host.link(CAMERA_ROLE).rpartition("/")[2]
    for wrong in ("", secret[:-1], secret + "a", secret.swapcase(), "%D1%8F", "static/..", cameras):
        for path in ("", "/", "/events?page=a", "/map.jpg", "/page.css"):
            response = ask(f"{origin}/{wrong}{path}")
            assert response.status == 404
            assert response.text in ("Not Found", gone_page("squad", Language("en")))
        assert ask(f"{origin}/{wrong}/tap?page=a", b"{}", JSON).status in (404, 405)
    assert "Zelda" in ask(link).text
    assert secret not in without_passwords(f"KeyError: {secret}")


@pytest.mark.slow
def test_pages_are_kept_private_and_only_fonts_and_maps_are_cached(host):
    link = host.link(seat(1))
    headers = ask(link).headers
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")
    policy = set(headers["Content-Security-Policy"].split("; "))
    assert policy > {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"}
    font = ask(f"{link.rpartition('/')[0]}/static/roboto.ttf")
    assert font.headers["Cache-Control"].startswith("max-age=")
    picture = ask(f"{link}/map.jpg")
    assert picture.headers["Content-Type"] == "image/jpeg"
    assert ask(f"{link}/map.jpg", headers={"If-None-Match": picture.headers["ETag"]}).status == 304


def test_a_tap_counts_only_from_the_players_own_page(host, connect):
    phone, watcher = connect(host.link(seat(1))), connect(host.link(WATCH_ROLE))
    key, before = a_live_key(host, phone), step_of(host)
    for headers, status in [
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ]:
        assert phone.send(key, headers) == status
    assert watcher.send(key) == 404
    assert connect(host.link(seat(2)), phone.page).send(key) == 204
    tap = f"{phone.link}/tap?page={phone.page}"
    for body in (b"", b"\xff", b"[" * 1000, b'{"step": "1", "key": "a"}', b'{"do": "roll"}'):
        assert ask(tap, body, JSON).status == 400
    padded = json.dumps({"step": before, "key": key}).ljust(limits.TAP_BYTES + 1).encode()
    assert ask(tap, padded, JSON).status == 413
    assert step_of(host) == before
    assert ask(tap, padded[:-1], JSON | {"Origin": phone.link.rpartition("/")[0]}).status == 204
    assert step_of(host) > before


def test_a_device_that_is_thrown_out_stays_out_and_its_neighbour_is_led_on(host, connect):
    old, others = host.link(seat(1)), host.link(seat(2))
    owner = connect(old, agent=IPHONE)
    stranger = connect(old, agent=ANDROID, device="one")
    watching = connect(host.link(WATCH_ROLE), agent=ANDROID, device="one")
    guests = host.server.guests()
    assert [it.description for it in guests] == ["iPhone, Safari", *["Android, Chrome"] * 2]
    host.ask(lambda _: host.server.throw_out(guests[1]))
    assert [stranger.hear(), stranger.hear(), watching.hear()] == [("gone", {}), None, ("gone", {})]
    assert owner.hear() == ("link", {"link": urlsplit(host.link(seat(1))).path})
    assert [ask(it).status for it in (old, watching.link, others)] == [404, 404, 200]
    assert stranger.send("key") == 404
    owner = connect(host.link(seat(1)))
    host.ask(lambda _: host.server.renew())
    assert (owner.hear(), ask(others).status, host.server.guests()) == (("gone", {}), 404, [])


def test_a_page_that_connects_again_replaces_itself_and_one_that_leaves_is_dropped(host, connect):
    link = host.link(seat(1))
    phones = [connect(link) for _ in range(limits.PAGES_OF_A_LINK)]
    assert connect(link).status == 503
    again = connect(link, phones[0].page)
    assert [phones[0].hear(), phones[0].hear()] == [("replaced", {}), None]
    assert again.send(a_live_key(host, again)) == 204
    assert again.hear()[1]["step"] > phones[0].step
    for phone in (*phones, again):
        phone.close()
    eventually(lambda: host.server.guests() == [])


def test_idle_connections_make_room_and_are_closed(host, connect, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 5)
    phone, at = connect(host.link(seat(1))), urlsplit(host.link(seat(1)))
    with ExitStack() as held:
        idle = [
            held.enter_context(socket.create_connection((at.hostname, at.port), 20))
            for _ in range(12)
        ]
        assert idle[0].recv(1) == b""
        assert phone.send(a_live_key(host, phone)) == 204
        assert phone.hear()[0] == "message"
        monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.05)
        slow = held.enter_context(socket.create_connection((at.hostname, at.port), 20))
        slow.sendall(b"GET / HT")
        assert slow.recv(1) == b""


def test_one_link_that_asks_too_often_is_refused_and_no_other(host):
    def tap(role):
        return ask(f"{host.link(role)}/tap?page=a", b"", JSON).status

    statuses = [tap(seat(1)) for _ in range(limits.TAPS.burst)]
    assert set(statuses) == {400}
    eventually(lambda: [tap(seat(1)) for _ in range(20)][-1] == 429)
    assert (tap(seat(2)), ask(host.link(seat(1))).status) == (400, 200)


def test_an_allowance_fills_again_up_to_its_burst():
    now = [0.0]
    allowance = limits.Allowance(limits.Rate(2, 5), lambda: now[0])
    taken = []
    for now[0] in (0, 1, 1000):
        taken.append(sum(allowance.take() for _ in range(20)))
    assert taken == [5, 2, 5]


def test_a_slow_reader_gets_only_the_newest_drawing_and_a_quiet_one_a_beat(monkeypatch):
    monkeypatch.setattr(limits, "BEAT_SECONDS", 0.01)

    async def read():
        stream = Stream(Guest(TABLE_ROLE, "", "", ""), "page")
        for step in range(100):
            stream.send(step=step)
        events = stream.events()
        return [await anext(events) for _ in range(3)][1:]

    assert asyncio.run(read()) == [
        'event: message\ndata: {"step": 99}\n\n',
        "event: beat\ndata: {}\n\n",
    ]


def test_a_browsers_own_words_are_never_repeated():
    assert describe("<b>Trust me</b>") == ""


def test_a_second_port_or_the_users_certificate_gives_https(host, tmp_path):
    files = self_signed(tmp_path, "127.0.0.1")
    tls = ssl.create_default_context(cafile=files[0])
    for kind, tables_scheme in (("camera_certificate", "http"), ("certificate", "https")):
        server = host.ask(lambda session, kind=kind: Server(session, **{kind: files}))
        try:
            table, camera = (urlsplit(server.address_of(it)) for it in (TABLE_ROLE, CAMERA_ROLE))
            assert (table.scheme, camera.scheme) == (tables_scheme, "https")
            assert "Zelda" in ask(f"https://{camera.netloc}{table.path}", tls=tls).text
        finally:
            host.ask(lambda _, server=server: server.stop())
        with pytest.raises(ConnectionRefusedError):
            ask(table.geturl(), tls=tls)
