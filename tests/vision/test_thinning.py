from itertools import cycle, islice

import cv2
import numpy as np
import pytest

from tests.drawing import LAYOUT, Piece, covered, noisy, photograph, standing
from tests.vision.filming import nudged
from vision import Tracker
from vision.feed import STEP_S, Arrival
from vision.shots import Jpeg, Pixels
from vision.thinning import Thinning

BEFORE, AFTER = (photograph(standing(katie=at, clock="hour-3")) for at in ("C4", "F6"))


def as_jpeg(image):
    return Jpeg.parse(cv2.imencode(".jpg", image)[1].tobytes(), "phone")


class Table:
    """A thinned camera by a pretend clock, which has seen its first pictures for a while."""

    def __init__(self, *images, fps=15, shot=as_jpeg):
        self.tracker, self.fps, self.shot, self.arrivals = Tracker(LAYOUT), fps, shot, []
        self.thinning = Thinning(self.tracker)
        assert len(self.show(*images, seconds=0.7)) == 2

    def show(self, *images, seconds=0.2):
        """Loop these images for so long after the first, and give what was sighted."""
        seen, self.decoded = [], 0
        for shot in islice(cycle(map(self.shot, images)), round(seconds * self.fps) + 1):
            now = len(self.arrivals) / self.fps
            self.arrivals.append(Arrival(shot, len(self.arrivals), now))
            for frame in self.thinning.pick(self.arrivals[-1 - int(np.ceil(STEP_S * self.fps)) :]):
                self.decoded += 1
                seen += [(it.token, it.at) for it in self.tracker.see(frame)]
        return seen

    def pass_through(self, images):
        return [seen for image in images for seen in self.show(image, seconds=0)]


def waving(image):
    """An arm that never stops, along the far side of the grid from the tokens."""
    return [covered(image, (260, y), 50) for y in range(70, 220, 30)]


@pytest.mark.parametrize("shot", [as_jpeg, Pixels])
def test_a_table_at_rest_is_seldom_decoded_whatever_moves_beside_it(shot):
    grainy = [noisy(BEFORE, 4, seed) for seed in range(3)]
    for level, image in enumerate(grainy):
        image[:24, :24] = 100 * level
    table = Table(*grainy, shot=shot)
    assert table.show(*grainy, seconds=3) == []
    assert table.show(*grainy, seconds=6) == []
    assert table.decoded <= 4


@pytest.mark.parametrize(
    ("fps", "shot"), [(10, as_jpeg), (15, as_jpeg), (30, as_jpeg), (25, Pixels)]
)
@pytest.mark.slow
def test_a_move_between_two_frames_is_seen_in_a_fifth_of_a_second_whenever_it_comes(fps, shot):
    table = Table(BEFORE, fps=fps, shot=shot)
    for wait, (image, at) in zip(range(8), cycle([(BEFORE, "F6"), (AFTER, "C4")])):
        assert table.show(image, seconds=0.5 + wait / fps) == []
        assert table.show(AFTER if at == "F6" else BEFORE) == [("katie", at)]


@pytest.mark.parametrize(("wait", "light"), [(0, 1), (1, 0.25), (2, 1), (3, 0.25)])
def test_a_fingertips_nudge_is_seen_as_soon(wait, light):
    moved = photograph(standing(katie="C4", clock="hour-4"))
    pictures = BEFORE, *nudged("clock", "hour-3", "hour-4", katie="C4"), moved
    first, *nudge, last = (cv2.convertScaleAbs(image, alpha=light) for image in pictures)
    table = Table(first)
    table.show(first, seconds=wait / 15)
    assert table.pass_through(nudge) + table.show(last) == [("clock", "hour-4")]


def test_a_hand_on_its_way_is_not_decoded_and_holds_up_no_move_elsewhere():
    table = Table(BEFORE)
    assert table.show(*waving(BEFORE), seconds=0.6) == []
    assert table.decoded <= 2
    assert table.show(*waving(AFTER)) == [("katie", "F6")]


def test_a_move_waits_for_the_hand_beside_it_and_no_longer():
    table, (x, y) = Table(BEFORE), LAYOUT.centre_of("F6")
    assert table.show(covered(AFTER, (x + 42, y), 60), seconds=0.6) == []
    assert table.show(AFTER) == [("katie", "F6")]


@pytest.mark.parametrize("turns", [0, 1], ids=["landscape", "portrait"])
def test_a_flickering_lamp_is_no_movement_and_hides_none(turns):
    def flickering(image):
        rows = np.linspace(0, 6, len(image))[:, None, None]
        lit = [np.uint8(image * (0.9 + 0.1 * np.sin(rows + phase))) for phase in (0, 2, 4)]
        return [np.rot90(each, turns).copy() for each in lit]

    table = Table(*(before := flickering(BEFORE)))
    table.show(*before, seconds=0.9)
    assert table.decoded <= 1
    assert table.show(*flickering(AFTER)) == [("katie", "F6")]


def test_every_frame_of_a_long_stir_is_decoded_until_it_ends():
    table = Table(BEFORE)
    table.show(*waving(BEFORE), seconds=1.8)
    assert (table.show(*waving(AFTER)), table.decoded) == ([("katie", "F6")], 4)
    table.show(AFTER, seconds=1.2)
    table.show(AFTER, seconds=0.9)
    assert table.decoded <= 1


def test_a_move_is_seen_while_the_camera_changes_its_exposure():
    fading = [cv2.convertScaleAbs(AFTER, alpha=light) for light in (1, 0.94, 0.88, 0.82)]
    assert Table(BEFORE).pass_through(fading) == [("katie", "F6")]


def test_a_piece_that_is_held_over_a_place_on_its_way_is_not_seen_there():
    table, held = Table(BEFORE), Piece("katie", "D5", lift_mm=8, held=True)
    assert table.show(photograph((held, *standing(clock="hour-3"))), seconds=1) == []
    assert table.show(AFTER) == [("katie", "F6")]


def test_a_sender_of_one_frame_a_second_has_its_move_seen_in_two():
    table = Table(BEFORE, fps=1)
    assert table.show(AFTER, seconds=1) == [("katie", "F6")]
