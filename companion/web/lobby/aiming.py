"""What the host's own camera sees, for whoever aims it with a phone in the other hand."""

import base64
from collections.abc import Callable
from typing import NamedTuple

import cv2

import vision
from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.session.cameras.advice import advice, all_is_well
from companion.web.lobby.hosted_game import HostedGame

_PICTURE_WIDTH = 800


class Aim(NamedTuple):
    """What to do about the camera, and its picture as a `data:` address, if it gives one."""

    lines: list[str]
    picture: str = ""


def look(game: HostedGame | None, t: Language) -> Callable[[], Aim]:
    """Take what is needed from the game, and give the slow rest, which any thread may do."""
    if not (game and game.camera):
        return lambda: Aim([t("Begin a game and choose a camera, to see its picture.")])
    session, watch, trouble = game.session, game.camera.watch, game.camera.trouble
    health = session.devices.health.get(watch) if watch else None
    if health and (why := health.trouble):
        trouble = UserError(why.sentence, **why.values)
    is_silent = health and health.condition is vision.Condition.NO_PICTURE
    if is_silent or not (frame := watch.latest if watch else None):
        waiting = t("No picture: waiting for the camera.")
        return lambda: Aim([t.explain(trouble) if trouble else waiting])
    layout, words, builds = game.layout(), session.words(t), watch.builds if watch else {}
    places = session.table.rules.places(session.table.state)

    def survey() -> Aim:
        seen = vision.survey(frame.image, layout, places, builds)
        lines = advice(t, words, seen, len(layout.anchors), places) or [all_is_well(t, seen)]
        scale = _PICTURE_WIDTH / frame.image.shape[1]
        small = cv2.resize(frame.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        jpeg = base64.b64encode(cv2.imencode(".jpg", small)[1].tobytes()).decode()
        return Aim(lines, f"data:image/jpeg;base64,{jpeg}")

    return survey
