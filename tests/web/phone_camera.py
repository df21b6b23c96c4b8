"""Pictures of the dial sheet, and a phone with no browser that posts them."""

import json
from functools import cache
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import cv2

from companion.engine.rules.protocol import Setup
from tests.drawing import Camera, packed_layout, photograph, standing

DIAL = packed_layout("dial")
NO_MAP = Setup(2, story="free-play", with_map=False)
UPRIGHT = Camera(size=(600, 800))
direct = build_opener(ProxyHandler({}))


@cache
def dial(hour, camera=Camera(size=(800, 600)), without_anchors=()):  # noqa: B008 - it is frozen
    picture = photograph(standing(clock=f"hour-{hour}"), camera, DIAL, without_anchors)
    return cv2.imencode(".jpg", picture)[1].tobytes()


def post(link, jpeg, query="sender=one"):
    """Give the status, and the answer if it is one of the camera's own."""
    request = Request(f"{link}/frame?{query}", jpeg, {"Content-Type": "image/jpeg"})
    try:
        reply = direct.open(request, timeout=30)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        is_json = reply.headers.get_content_type() == "application/json"
        return reply.status, json.load(reply) if is_json else None
