import time

import cv2
import numpy as np
import pytest

from tests.drawing import LAYOUT, photograph, standing
from tests.vision.mjpeg import wait_until
from vision import Condition, PostedFrames, VisionError, Watch


def jpeg(level, shape=(48, 64, 3)):
    return cv2.imencode(".jpg", np.full(shape, level, np.uint8))[1].tobytes()


def test_only_the_newest_frame_is_given_and_only_once():
    source = PostedFrames()
    for level in range(40):
        source.post(jpeg(level))
    frame = source.read()
    assert (frame.index, frame.image.mean(), source.read()) == (39, 39, None)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"", "not a JPEG"),
        (cv2.imencode(".png", np.zeros((8, 8), np.uint8))[1].tobytes(), "not a JPEG"),
        (jpeg(9)[:200], "not a JPEG"),
        (b"\xff\xd8" + b"\xff" * 100_000, "not a JPEG"),
        (jpeg(9) + bytes(PostedFrames.MOST_BYTES), "over 4 MB"),
        (jpeg(9, (8, 8200)), "over 8192 pixels"),
    ],
    ids=["empty", "PNG", "cut short", "padding", "long", "vast"],
)
def test_a_bad_frame_is_refused_and_the_last_good_one_stays(body, says):
    source = PostedFrames()
    source.post(jpeg(50))
    with pytest.raises(VisionError, match=says):
        source.post(body)
    assert source.read().image.mean() == 50


def test_a_frame_that_is_spoilt_past_its_headers_is_passed_over():
    source = PostedFrames()
    source.post(jpeg(50)[:-20])
    assert source.read() is None


@pytest.mark.slow
def test_a_phone_that_seldom_sends_the_same_picture_is_watched_until_it_stops():
    picture = cv2.imencode(".jpg", photograph(standing(katie="C4")))[1].tobytes()
    source, reports = PostedFrames(), []
    watch = Watch(source, LAYOUT, reports.append)
    watch.start()
    for pause in (0, 1.7, 0.2):
        time.sleep(pause)
        source.post(picture)
    wait_until(lambda: any(report.sightings for report in reports))
    assert Condition.NO_PICTURE not in [report.health.condition for report in reports]
    wait_until(lambda: reports[-1].health.condition is Condition.NO_PICTURE)
    watch.stop()
