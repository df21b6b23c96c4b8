import math

import cv2
import numpy as np
import pytest

from tests.drawing import photograph, standing
from vision.dice.drawing import Look, draw_die, lay
from vision.dice.kinds import FACES, Kind
from vision.dice.reading import SMALLEST_PX, read_dice

RED = Look(body=(40, 30, 190), ink=(250, 250, 250))


def felt(width=160, height=140):
    return np.full((height, width, 3), (70, 110, 40), np.uint8)


def certain(picture, sizes=None):
    return [(die.kind, die.face) for die in read_dice(picture, sizes) if die.is_certain]


@pytest.mark.parametrize(("kind", "face"), FACES)
def test_each_face_is_read_where_it_lies(kind, face):
    picture, look = felt(), RED if face % 3 else Look()
    lay(picture, draw_die(kind, face, 56, 47 * face + 10, 6, 100 * face, look), (90, 60))
    (die,) = read_dice(picture)
    assert (die.kind, die.face, die.is_certain) == (kind, face, True)
    assert math.dist(die.centre, (90, 60)) < 5
    assert die.size == pytest.approx(56, rel=0.15)


@pytest.mark.parametrize("face", Kind.D6.faces)
def test_a_cube_that_stands_on_its_edge_is_never_certain(face):
    picture = felt()
    lay(picture, draw_die(Kind.D6, face, 56, 47 * face, 45, 47 * face + 90 * face), (80, 70))
    assert certain(picture) == []


def test_dice_that_touch_are_each_read_from_the_top_down():
    picture, thrown = felt(220, 180), [(Kind.TENS, 70), (Kind.D10, 7), (Kind.D6, 5)]
    for place, (kind, face) in enumerate(thrown):
        lay(picture, draw_die(kind, face, 50, 80 * place), (60 + 45 * place, 60 + 25 * place))
    assert certain(picture) == thrown
    assert certain(picture, (40, 60)) == thrown
    assert certain(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) == thrown


def test_the_pips_of_a_die_that_fills_the_picture_are_not_dice():
    picture = felt(500, 500)
    lay(picture, draw_die(Kind.D6, 4, 330, 20), (250, 250))
    assert certain(picture) == [(Kind.D6, 4)]


def test_a_die_that_is_too_small_is_never_certain():
    picture = felt()
    lay(picture, draw_die(Kind.D6, 2, SMALLEST_PX * 0.8), (80, 70))
    assert [(die.face, die.is_certain) for die in read_dice(picture, (18, 30))] == [(2, False)]


def test_a_die_says_which_way_it_leans():
    picture = felt()
    lay(picture, draw_die(Kind.D6, 5, 56, 30, tilt=20, towards=90), (80, 70))
    (die,) = read_dice(picture)
    assert die.lean == pytest.approx((0, math.sin(math.radians(20))), abs=0.1)


def test_a_board_and_its_tokens_are_not_dice():
    assert certain(photograph(standing(clock="hour-3", katie="C4")), (28, 80)) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (60, 60)])
def test_a_picture_of_any_shape_may_have_no_dice(shape):
    assert read_dice(felt(*shape)) == []


def test_a_face_that_a_die_has_not_cannot_be_drawn():
    with pytest.raises(ValueError, match="no face 7"):
        draw_die(Kind.TENS, 7, 50)
