"""The camera's screen on an Android tablet, whose cameras are allowed, refused or unreadable."""

import pytest

from companion.engine.packs.files import built_in
from companion.engine.rules.protocol import Setup
from companion.session.demo.drawn_table import DrawnTable
from tests.games.squad.fixtures import PACK_FILES
from tests.vision.android import be_an_android, plain
from vision import load_layout


def dial_at(hour):
    layout = load_layout(built_in("squad") / "dial.layout.json")
    return DrawnTable(layout, {"clock": f"hour-{hour}"}).read().image


def android_camera_tour(tablet):
    t = tablet.shell.t
    tablet.shell.change_settings(layout="dial")
    tablet.shell.start_game(PACK_FILES, Setup(2, story="free-play", with_map=False))
    tablet.settle()
    tablet.tap(t("Ready-made squad"))
    with pytest.MonkeyPatch.context() as monkeypatch:
        android = be_an_android(monkeypatch, [None, None], ready_answer=False)
        tablet.shell.go_to_camera()
        tablet.wait_to_see("Android")
        yield "refused"
        android.is_allowed = True
        tablet.tap(t("Look again"))
        tablet.wait_to_see(t("Look again"))
        yield "no-picture"
        android.cameras = [dial_at(0), plain(120)]
        tablet.tap(t("Look again"))
        tablet.wait_to_see(t("Camera {number}", number=1))
        tablet.tap(t("Camera {number}", number=0))
        tablet.wait_for(lambda: android.open_captures and not tablet.shows(t("Connecting")))
        yield "chosen"
        tablet.tap(t("No camera: play by touch"))
