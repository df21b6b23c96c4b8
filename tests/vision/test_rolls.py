from random import Random

import cv2
import numpy as np
import pytest

from companion.session.demo.drawn_dice import DrawnDie, throw, with_dice
from companion.session.demo.hand import draw_hand
from tests.drawing import LAYOUT, photograph
from tests.vision.dice_films import ROLLS, TRAPS, score
from vision import Condition, Frame, Wanted, Watch, dice_in_view, survey
from vision.dice.kinds import Kind
from vision.dice.lookout import Lookout
from vision.feed import Arrival
from vision.shots import Jpeg

FPS = 15
TRAY = np.full((360, 480, 3), (60, 110, 50), np.uint8)
FOUR = DrawnDie(Kind.D6, 4, (200, 90), 40, turn=20)
THROW = [
    *[TRAY] * FPS,
    *throw(TRAY, draw_hand(1.8, 360), (240, 300), [FOUR], FPS, Random(1), 0.6),
    *[with_dice(TRAY, [FOUR])] * 2 * FPS,
]


def rolls_in(wishes):
    """Watch the throw while the wish changes at some of its frames."""

    class Film:
        live, frames = False, enumerate(THROW)

        def read(self):
            index, image = next(self.frames, (0, None))
            watch.wanted = wishes.get(index, watch.wanted)
            return None if image is None else Frame(image, index, index / FPS)

        def close(self):
            pass

    reports = []
    (watch := Watch(Film(), LAYOUT, reports.append)).run()
    return [(report.health.condition, roll) for report in reports for roll in report.rolls]


def test_a_watch_with_no_board_in_view_reports_a_roll_once():
    [(condition, roll)] = rolls_in({0: Wanted(6, "first")})
    [die] = roll.dice
    assert (condition, roll.wanted.asking) == (Condition.NO_BOARD, "first")
    assert (die.face, die.is_sure, die.centre) == (4, True, pytest.approx(FOUR.at, abs=6))


def test_a_roll_answers_the_asking_that_it_began_in():
    [(_, roll)] = rolls_in({0: Wanted(6, "first"), FPS + 10: Wanted(6, "second")})
    assert roll.wanted.asking == "first"


@pytest.mark.parametrize("wishes", [{}, {0: Wanted(10)}, {0: Wanted(10), FPS + 5: Wanted(6)}])
def test_a_die_that_was_not_wanted_when_it_was_thrown_is_no_roll(wishes):
    assert rolls_in(wishes) == []


@pytest.mark.parametrize("wanted", [None, Wanted(6)])
def test_a_stream_is_decoded_only_while_a_die_is_wanted_and_something_stirs(wanted):
    jpegs = [Jpeg.parse(cv2.imencode(".jpg", image)[1].tobytes(), "tray") for image in THROW]
    arrivals = [Arrival(jpeg, index, index / FPS) for index, jpeg in enumerate(jpegs)]
    lookout, rolls = Lookout(), []
    lookout.want(wanted)
    for end in range(1, len(arrivals) + 1):
        rolls += lookout.look(arrivals[max(end - 3, 0) : end])
    decoded = [index for index, jpeg in enumerate(jpegs) if "image" in vars(jpeg)]
    if wanted:
        assert [die.face for roll in rolls for die in roll.dice if die.is_sure] == [4]
        assert not {*range(1, FPS - 1), *range(len(THROW) - FPS // 2, len(THROW))} & {*decoded}
    else:
        assert rolls == decoded == []
        assert not any("thumbnail" in vars(jpeg) for jpeg in jpegs)
    assert lookout.resting


def test_a_phone_that_is_turned_in_mid_throw_gives_no_roll():
    lookout = Lookout()
    lookout.want(Wanted(6))
    images = THROW[: FPS + 7] + [np.rot90(image).copy() for image in THROW[FPS + 7 :]]
    assert not any(lookout.see(Frame(it, n, n / FPS)) for n, it in enumerate(images))


def test_a_survey_says_whether_dice_would_be_large_enough():
    picture = photograph()
    near, far = (cv2.resize(picture, None, fx=zoom, fy=zoom) for zoom in (1.5, 0.5))
    assert survey(near, LAYOUT).dice_fit == {6: True, 10: True}
    assert survey(far, LAYOUT).dice_fit == {6: False, 10: False}
    assert (dice_in_view(TRAY), dice_in_view(THROW[-1])) == (None, True)


@pytest.mark.parametrize(
    "films",
    [
        pytest.param(range(1000, 1000 + len(ROLLS + TRAPS)), id="one of each"),
        pytest.param(range(20_000, 21_300), id="500 plain throws", marks=pytest.mark.campaign),
    ],
)
def test_no_false_roll_is_entered_and_a_face_is_known_within_half_a_second(films):
    total = score(films)
    thrown, sure, unsure = (
        sum(total.counts[scene, kind] for scene in ROLLS) for kind in ("throws", "sure", "unsure")
    )
    assert total.false == []
    assert sure + unsure >= 0.9 * thrown
    assert max(total.delays) <= 0.5
