"""A phone as the camera: its frames, and its page in a real browser."""

import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Answer
from companion.engine.table.steps import Source
from companion.session.cameras.phone import MOST_FRAME_BYTES, PhoneCamera
from companion.web import camera as camera_pages
from companion.web.camera import CameraServer
from companion.web.links import CAMERA_ROLE, TABLE_ROLE
from tests.sessions import send
from tests.web.host import chromium
from tests.web.phone_camera import DIAL, NO_MAP, UPRIGHT, dial, post


@pytest.fixture
def table(serve, tmp_path):
    """A game with no map, whose `start` serves it with a camera, or restarts that."""
    host = serve("squad", NO_MAP)

    def start(session, layout, clock):
        host.server.stop()
        host.camera = PhoneCamera(session, layout, clock=clock)
        host.server = CameraServer(session, host.camera, folder=tmp_path)

    host.ask(lambda session: send(session, Answer("ready-made")))
    host.start = lambda layout=lambda: DIAL, clock=time.monotonic: host.ask(
        lambda session: start(session, layout, clock)
    )
    return host


def hour(table):
    return table.ask(lambda session: session.table.view().hour)


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.06)


def advice_on(table, jpeg, query="sender=one"):
    """Post a picture until it has been surveyed."""
    link = table.link(CAMERA_ROLE)
    until(lambda: post(link, jpeg, query)[1]["lines"])
    return post(link, jpeg, query)[1]


def test_moves_are_seen_though_the_phone_is_turned_and_another_takes_over(table):
    table.start()
    link = table.link(CAMERA_ROLE)
    assert advice_on(table, dial(0)) == {
        "state": "fine",
        "lines": ["All is well: 1 token in view."],
    }
    for _ in range(8):
        post(link, dial(0))
        time.sleep(0.06)
    until(lambda: hour(table) == 1, lambda: post(link, dial(1)))
    until(lambda: hour(table) == 2, lambda: post(link, dial(2, UPRIGHT)))
    assert post(link, dial(9), "sender=two") == (409, {"state": "other", "lines": []})
    assert post(link, dial(2), "sender=two&insists")[0] == 200
    assert post(link, dial(9))[0] == 409
    until(lambda: hour(table) == 3, lambda: post(link, dial(3), "sender=two"))


def test_a_phone_over_the_tray_is_a_second_camera_and_needs_no_board(table):
    table.start()
    assert advice_on(table, dial(0))["state"] == "fine"
    bare = cv2.imencode(".jpg", np.full((480, 640, 3), 140, np.uint8))[1].tobytes()
    assert advice_on(table, bare, "sender=two&tray")["lines"][0].startswith("Put a die in the tray")
    assert table.ask(lambda session: table.camera.tray.watch in session.devices)
    assert post(table.link(CAMERA_ROLE), dial(0))[1]["state"] != "other"
    post(table.link(CAMERA_ROLE), bare, "sender=one&tray&insists")
    until(lambda: table.camera.watch is None)
    assert not table.camera.has_sent


def test_a_silent_phone_gives_way_and_the_next_is_advised_in_its_own_language(table):
    now = [0.0]
    table.start(clock=lambda: now[0])
    assert advice_on(table, dial(0))["state"] == "fine"
    now[0] += 4
    hidden = dial(0, without_anchors=(90,))
    (line,) = advice_on(table, hidden, "sender=two&lang=ru")["lines"]
    assert line.startswith("Камера видит угловых меток: 5 из 6")


def test_a_layout_that_cannot_be_had_is_told_to_the_phone(table):
    def missing():
        raise UserError("There is no such layout.")

    table.start(missing)
    assert advice_on(table, dial(0)) == {"state": "amiss", "lines": ["There is no such layout."]}


def test_bad_frames_are_refused_and_good_ones_still_taken(table):
    table.start()
    link, vast = table.link(CAMERA_ROLE), cv2.imencode(".jpg", np.zeros((8, 2561), np.uint8))[1]
    assert post(link, b"GIF89a") == (400, {"state": "amiss", "lines": ["A frame is not a JPEG."]})
    assert "pixels a side" in post(link, vast.tobytes())[1]["lines"][0]
    announced = HTTPConnection(urlsplit(link).netloc, timeout=30)
    too_long = {"Content-Type": "image/jpeg", "Content-Length": str(MOST_FRAME_BYTES + 1)}
    with closing(announced):
        announced.request("POST", f"{urlsplit(link).path}/frame?sender=one", headers=too_long)
        assert announced.getresponse().status == 413
    assert post(link, b"", "sender=")[0] == 400
    tables = urlsplit(table.link(TABLE_ROLE))
    assert post(f"http://{tables.netloc}/camera{tables.path}", b"")[0] == 404
    assert post(link, dial(0)[:2000])[0] == 200  # cut short, after its headers
    until(lambda: post(link, dial(0))[1]["state"] == "fine")
    table.ask(lambda session: setattr(session, "clock", lambda: 0.0))
    table.start()
    statuses = [post(link, b"")[0] for _ in range(camera_pages.FRAMES.burst + 1)]
    assert statuses[-2:] == [400, 429]


@pytest.mark.slow
def test_a_film_in_the_browser_runs_the_turns_over_https(table, tmp_path, monkeypatch):
    monkeypatch.setattr(camera_pages, "is_loopback", lambda _: False)  # as on the network
    table.start()
    seconds_at = [(0, 3), (1, 2), (2, 3), (1, 2)]  # it loops, so the piece walks back
    film = tmp_path / "table.mjpeg"
    film.write_bytes(b"".join(dial(at) * 30 * seconds for at, seconds in seconds_at))
    flags = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    with chromium(*flags, f"--use-file-for-fake-video-capture={film}") as browser:
        phone = browser.new_context(viewport={"width": 360, "height": 640}).new_page()
        faults = []
        phone.on("pageerror", lambda fault: faults.append(fault))

        def says(words):
            phone.get_by_text(words).wait_for()

        phone.goto(table.server.code_of(CAMERA_ROLE))
        says("about to warn you")
        phone.get_by_role("link", name="Continue").click()
        phone.get_by_role("button", name="Advanced").click()
        phone.get_by_role("link", name="Proceed").click()
        says("All is well: 1 token in view.")
        assert phone.url.startswith("https://127.0.0.1:")
        until(lambda: hour(table) == 2)
        assert table.ask(lambda it: next(it.table.history()).source) is Source.PIECE

        over_the_tray = phone.get_by_role("button", name="This phone is over the dice tray")
        over_the_tray.click()
        until(lambda: table.camera.tray.has_sent and not table.camera.has_sent)
        over_the_tray.click()
        until(lambda: table.camera.has_sent and not table.camera.tray.has_sent)

        table.ask(lambda _: (table.server.stop(), table.camera.close()))
        says("The table does not answer")
        table.start()
        says("All is well")
        phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")  # sleep
        until(lambda: phone.evaluate("document.querySelector('video').srcObject.active"))

        table.camera.admits("another", insists=True)
        phone.get_by_role("button", name="Use this phone instead").click()
        says("All is well")
        table.ask(lambda _: table.server.renew())
        says("the camera is off")
        assert not phone.evaluate("document.querySelector('video').srcObject.active")
        assert faults == []
