from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import cv2
import pytest

from tests.vision.android import be_an_android, plain
from vision import VisionError, open_source
from vision.android_cameras import attached, open_camera

RED, GREY = (0, 0, 200), (90, 90, 90)


def test_cameras_are_listed_without_a_question(monkeypatch):
    android = be_an_android(monkeypatch, [plain(RED), plain(GREY)])
    assert [camera.name for camera in attached()] == ["camera:0", "camera:1"]
    assert open_camera("camera:2") is None
    assert android.requests == 0


@pytest.mark.parametrize("cameras", [[], None], ids=["none", "switched off"])
def test_a_device_with_no_camera_asks_for_none(monkeypatch, cameras):
    android = be_an_android(monkeypatch, cameras)
    assert (attached(), open_camera("camera:0"), android.requests) == ([], None, 0)


def test_a_camera_gives_1080p_in_colour_and_is_let_go(monkeypatch):
    android = be_an_android(monkeypatch, [plain(GREY), plain(RED)], ready_answer=True)
    with closing(open_camera("camera:1")) as camera:
        image = camera.read().image
    assert (image.shape, tuple(image[0, 0])) == ((1080, 1920, 3), RED)
    assert not android.open_captures


def test_all_who_open_a_camera_wait_for_the_answer_to_one_question(monkeypatch):
    android = be_an_android(monkeypatch, [plain(RED), plain(GREY)])
    with ThreadPoolExecutor() as threads:
        openings = [threads.submit(open_camera, camera.name) for camera in attached()]
        assert android.dialog.wait(30)
        early = wait(openings, timeout=0.1).done
        android.answer(is_allowed=True)
    assert not early
    assert [tuple(each.result().read().image[0, 0]) for each in openings] == [RED, GREY]
    assert android.requests == 1


def test_a_refusal_is_not_asked_again_and_can_be_undone_in_the_settings(monkeypatch):
    android = be_an_android(monkeypatch, [plain(RED)], ready_answer=False)
    for _ in range(2):
        with pytest.raises(VisionError, match=r"Android has not allowed.*use a phone"):
            open_camera("camera:0")
    android.is_allowed = True
    assert open_camera("camera:0").read()
    assert android.requests == 1


def test_a_camera_that_opens_but_gives_no_picture_is_let_go_and_a_phone_is_offered(monkeypatch):
    android = be_an_android(monkeypatch, [None], ready_answer=True)
    with pytest.raises(VisionError, match=r"no picture.*use a phone"):
        open_camera("camera:0")
    assert not android.open_captures


def test_a_film_that_needs_ffmpeg_is_not_called_damaged(monkeypatch, tmp_path):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda it: it != cv2.CAP_FFMPEG)
    (film := tmp_path / "game.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(64))
    with pytest.raises(VisionError, match="this device plays only MJPEG films"):
        open_source(str(film))
