from random import Random

import cv2
import numpy as np
import pytest

from companion.session.demo.drawn_dice import DrawnDie, throw, with_dice
from companion.session.demo.hand import draw_hand
from tests.drawing import LAYOUT, photograph
from tests.vision.dice_films import MORE_ROLLS, ROLLS, SCENES, TRAPS, score
from tests.vision.dice_places import PLACES
from vision import Condition, Frame, Wanted, Watch, dice_in_view, survey
from vision.dice.kinds import Kind
from vision.dice.leans import Leans
from vision.dice.lookout import Lookout
from vision.dice.reading import Die
from vision.dice.rolls import Doubt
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


def read_die(at, lean):
    return Die(Kind.D10, 7, at, 40, lean, True)


def test_a_die_by_an_edge_is_in_doubt_until_the_cameras_slant_is_known():
    leans, square = Leans(), read_die((200, 100), (0, 0))
    assert not leans.lies_flat(square, is_clear=False)
    assert leans.lies_flat(square, is_clear=True)
    assert leans.lies_flat(square, is_clear=False)


@pytest.mark.parametrize(("lean", "is_flat"), [((0.3, 0), True), ((0, 0), False)])
def test_by_the_far_wall_a_flat_die_leans_outwards_and_a_square_one_is_propped(lean, is_flat):
    leans = Leans()
    for x in (-120, 0, 100):
        leans.lies_flat(read_die((x, 0), (x / 800, 0)), is_clear=True)
    assert leans.lies_flat(read_die((240, 0), lean), is_clear=False) == is_flat


def check(total, share):
    """No roll is false or late, and this share is entered of the throws that were read surely."""
    thrown, entered = (
        sum(total.counts[scene, kind] for scene in ROLLS + MORE_ROLLS)
        for kind in ("throws", "sure")
    )
    unread = sum(count for doubts, count in total.doubts.items() if Doubt.FACE in doubts)
    assert total.false == []
    assert unread <= 0.3 * thrown
    assert entered >= share * (thrown - unread)
    assert max(total.delays) <= 0.5


def test_plain_throws_are_entered_within_half_a_second_and_no_trap_is():
    check(score(range(1000, 1000 + len(ROLLS + TRAPS))), share=1)


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES[1:])
def test_so_they_are_on_a_tray_on_print_on_wood_and_under_a_lamp(place):
    scenes = "throw", "beside_another", "lingering", "close_pair", "jogged", "carried", "cocked"
    check(score(range(1000, 1000 + len(scenes)), place, scenes), share=0.75)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "place", "scene"),
    [
        pytest.param(3005, "pine", "carried", id="a hand that falls to pieces"),
        pytest.param(147, "tray", "cocked", id="a d10 between two faces"),
        pytest.param(7004, "board", "cocked", id="a d6 on its edge"),
        pytest.param(7035, "board", "close_pair", id="a square that looks like a 1"),
        pytest.param(8027, "tray", "close_pair", id="two flights that end in one die"),
        pytest.param(30044, "pine", "close_pair", id="two dice at rest that become one patch"),
        pytest.param(3, "lamp", "struck", id="a die that is struck in a shadow"),
    ],
)
def test_the_hardest_films_enter_no_false_roll(seed, place, scene):
    assert score([seed], place, [scene]).false == []


@pytest.mark.campaign
def test_nine_in_ten_of_500_plain_throws_are_entered_and_no_false_roll():
    check(score(range(20_000, 21_300)), share=0.9)


@pytest.mark.campaign
@pytest.mark.parametrize("place", PLACES)
def test_no_false_roll_is_entered_in_any_scene_in_any_place(place):
    check(score(range(30_000, 30_000 + 10 * len(SCENES)), place, SCENES), share=0.6)
