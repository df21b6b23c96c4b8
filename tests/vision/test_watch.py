from itertools import groupby

import numpy as np
import pytest

from tests.drawing import LAYOUT, covered, photograph, standing
from tests.vision.mjpeg import Phone, wait_until
from vision import Condition, Frame, Health, Watch, open_source

BEFORE, AFTER = photograph(standing(katie="C4")), photograph(standing(katie="F6"))


class Reel:
    """A film of pictures. One that is an exception is raised instead."""

    live = False

    def __init__(self, images):
        self.images, self.closings = enumerate(images), 0

    def read(self):
        index, image = next(self.images, (0, None))
        if isinstance(image, Exception):
            raise image
        return None if image is None else Frame(image, index, index / 15)

    def close(self):
        self.closings += 1


def places(reports):
    return [sighting.at for report in reports for sighting in report.sightings]


def conditions(reports):
    return [condition for condition, _ in groupby(report.health.condition for report in reports)]


def test_a_film_is_reported_from_starting_to_ended_and_a_passing_hand_is_no_news():
    hand = covered(BEFORE, LAYOUT.anchors[3].centre_mm, 70)
    reel, reports = Reel([BEFORE] * 10 + [hand] * 25 + [AFTER] * 40), []
    watch = Watch(reel, LAYOUT, reports.append)
    watch.run()
    watching = Health(Condition.WATCHING, 6, 6)
    assert [(report.health, places([report])) for report in reports] == [
        (Health(Condition.STARTING, 0, 6), []),
        (watching, []),
        (watching, ["C4"]),
        (watching, ["F6"]),
        (Health(Condition.ENDED, 6, 6), []),
    ]
    assert (watch.latest.index, reports[-1].seconds, reel.closings) == (74, 74 / 15, 1)


def test_with_no_board_it_says_how_many_anchors_it_sees():
    reports = []
    Watch(Reel([photograph(without_anchors=(0, 1, 2, 3))]), LAYOUT, reports.append).run()
    assert reports[1].health == Health(Condition.NO_BOARD, 2, 6)


def test_a_fault_on_the_thread_is_logged_and_reported(caplog):
    reel, reports = Reel([np.zeros((9, 9, 3), np.uint8), OSError("the lens fell off")]), []
    watch = Watch(reel, LAYOUT, reports.append)
    watch.start()
    wait_until(lambda: "the lens fell off" in caplog.text)
    watch.stop()
    assert (conditions(reports)[-1], reel.closings) == (Condition.FAILED, 1)


def test_a_fault_on_the_callers_thread_is_reported_and_raised():
    reports = []
    with pytest.raises(OSError, match="the lens fell off"):
        Watch(Reel([OSError("the lens fell off")]), LAYOUT, reports.append).run()
    assert conditions(reports) == [Condition.STARTING, Condition.FAILED]


def test_a_watch_that_never_began_still_closes_its_source_once():
    reel = Reel([])
    watch = Watch(reel, LAYOUT, print)
    watch.stop()
    watch.stop()
    assert reel.closings == 1


@pytest.mark.parametrize(
    "fault",
    ["unplugged", "frozen", pytest.param("stalled", marks=pytest.mark.slow)],
)
def test_a_camera_that_fails_is_noticed_and_picked_up_again(fault, capfd):
    reports = []
    with Phone(BEFORE) as phone:
        watch = Watch(open_source(phone.url), LAYOUT, reports.append)
        watch.start()
        wait_until(lambda: places(reports))
        setattr(phone, fault, True)
        wait_until(lambda: conditions(reports)[-1] is Condition.NO_PICTURE)
        phone.image = AFTER
        setattr(phone, fault, False)
        wait_until(lambda: len(places(reports)) > 1)
        watch.stop()
    assert places(reports) == ["C4", "F6"]
    assert conditions(reports)[-1] is Condition.WATCHING
    assert capfd.readouterr() == ("", "")
