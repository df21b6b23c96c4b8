"""Inviting phones, on loopback, and a phone as the camera."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from urllib.request import Request

import cv2
import numpy as np

from companion.engine import games
from companion.engine.rules.protocol import Answer
from tests.sessions import send
from tests.web.phone_camera import NO_MAP, dial, direct, post

IPHONE = "Mozilla/5.0 (iPhone) Safari/604.1"


def scan(tablet):
    """Read every QR code on the screen, as a phone's camera would."""
    picture = np.asarray(tablet.picture().convert("L"))
    _, codes, *_ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)
    assert all(urlsplit(code).hostname == "127.0.0.1" for code in codes), codes
    return list(codes)


def join(tablet, link, device="one"):
    """Open a page's stream of events, as its script would. Close it to leave."""
    headers = {"User-Agent": IPHONE, "Cookie": f"tableside-device={device}"}
    with ThreadPoolExecutor() as pool:
        opened = pool.submit(direct.open, Request(f"{link}/events?page={device}", None, headers))
        tablet.wait_for(opened.done)
    tablet.wait_for(lambda: any(it.device == device for it in tablet.shell.phones.guests))
    return opened.result()


def film(tablet, link, jpeg, until):
    tablet.wait_for(lambda: post(link, jpeg) and until())


def phones_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shell.start_game(games.find_pack("squad"), NO_MAP)
    send(tablet.session, Answer("ready-made"))
    tablet.settle()
    tablet.typed |= {"iPhone", "Safari"}
    tap("icon:dots_vertical", t("Invite phones"))
    yield "nobody is invited yet"
    tap(tablet.session.save.players(t)[0])
    (link,) = scan(tablet)
    tablet.typed.add(link.rpartition("/")[2])
    yield "a seat's code"
    with join(tablet, link):
        tablet.wait_to_see("iPhone")
        yield "a phone has come"
    tap(t("New codes"))
    yield "new codes"
    tap("icon:close", t("Your own certificate"))
    yield "a certificate"
    tap("icon:close", t("Camera"))
    (link,) = scan(tablet)
    tap("icon:close")
    film(tablet, link, dial(0), lambda: tablet.shell.game.sensors.status().gravity == 1)
    yield "a phone is the camera"
    tap("icon:cellphone_check")
    film(tablet, link, dial(0), lambda: tablet.shell.phones.camera.latest)
    yield "the phone's picture"
    tablet.shell.change_settings(certificate="/gone.pem", certificate_key="/gone.key")
    tap(t("A phone"))
    yield "phones cannot be served"
