"""Dice that a camera reads answer the game's questions, and one tap puts a misread face right."""

from random import Random

import numpy as np
import pytest

from companion.engine.rules.protocol import Answer, NotOffered, OutOfDate
from companion.engine.rules.setup_changes import SetBot
from companion.engine.table.steps import Source
from companion.games.cyborg.rules import commands as cyborg
from companion.games.cyborg.rules import steps as cyborg_steps
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events, steps
from companion.session.cameras.watching import play_through
from companion.session.demo import drawn_dice
from companion.session.demo.hand import draw_hand
from companion.session.dice.keeper import SHOWN_SECONDS
from companion.session.session import TABLE
from tests.file_faults import full_disk
from tests.games.cyborg.fixtures import PACK_FILES
from tests.session.referee.board import Board
from tests.sessions import send
from tests.throws import die, tens, throw
from tests.web.phone_camera import DIAL
from vision import Frame
from vision.dice.drawing import draw_die, lay
from vision.dice.kinds import Kind

SHOT = do.Shoot("katie", "service-pistol", "razor", band="grey")


@pytest.fixture
def race(sit_down, request):
    """Anvil is to roll and move from start-3."""
    options = getattr(request, "param", {})
    table = sit_down(pack=PACK_FILES, story=None, with_map=True, auto=False, **options)
    for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
        table.do(Answer(face))
    while isinstance(table.view().asking, cyborg_steps.PutAway):
        table.do(Answer(table.question.options[0]))
    board = Board(table)
    board.see(anvil="start-3", spark="start-2", viper="start-5")
    return board


@pytest.fixture
def fight(sit_down):
    """Katie's shot waits for its tens. With `close` for tens, the units decide it."""
    table = sit_down(auto=False)
    while table.question:
        table.do(Answer())
    board = Board(table)
    assert send(board.session, SHOT).refusal is None
    board.close = table.view().aim.needed("grey") // 10
    assert 0 < board.close < 9
    return board


def rolls(board):
    return [event.roll for _, event in board.table.events(events.Hit, events.Missed)]


def correct(board, face, nth=0, seat=TABLE):
    dice = board.session.dice
    return dice.correct(seat, dice.read[nth].instead(face))


def shown(board):
    return [it.label(it.face) for it in board.session.dice.read]


@pytest.mark.parametrize("is_pawn_first", [False, True])
def test_a_plain_turn_needs_no_tap(race, is_pawn_first):
    acts = [lambda: throw(race.session, die(2)), lambda: race.see(anvil="road-19")]
    for act in acts[:: -1 if is_pawn_first else 1]:
        act()
    view = race.table.view()
    assert (view.sheet(1).place, view.player, race.notice) == ("road-19", 2, None)
    assert shown(race) == ["2"]


class FilmOfATray:
    """A d6 tumbles into an empty tray, and comes to rest on a face."""

    live = False

    def __init__(self, face):
        self._frames = (Frame(self._picture(face, n), n, n / 30) for n in range(50))

    def read(self):
        return next(self._frames, None)

    def close(self):
        pass

    @staticmethod
    def _picture(face, n):
        picture, to_go = np.full((480, 640, 3), (138, 154, 125), np.uint8), max(30 - n, 0)
        if n >= 15:
            sprite = draw_die(Kind.D6, face, 64, turn=20 + 23 * to_go, tilt=47 * to_go)
            lay(picture, sprite, (420 - 26 * to_go, 160))
        return picture


def test_a_camera_that_sees_only_the_tray_rolls_the_die(race):
    play_through(race.session, FilmOfATray(3), DIAL)
    assert race.table.view().roll == 3


def test_a_throw_that_began_before_the_asking_counts_for_nothing(race):
    dice = race.session.dice
    earlier = dice.asking
    throw(race.session, die(2))
    assert dice.want is None
    throw(race.session, die(5))
    assert race.table.view().roll == 2
    race.session.undo()
    assert (dice.want.sides, dice.read) == (6, ())
    dice.hear(earlier, [die(4)])
    assert race.table.view().roll is None


@pytest.mark.parametrize("race", [{"tracking": "full"}], indirect=True)
def test_no_die_is_wanted_of_a_bot_or_once_reading_is_off(race):
    dice = race.session.dice
    dice.turn(on=False)
    throw(race.session, die(2))
    assert (dice.want, race.table.view().roll) == (None, None)
    dice.turn(on=True)
    assert dice.want
    assert send(race.session, SetBot(1, True)).refusal is None
    assert dice.want is None


def test_an_unsure_face_is_only_marked(race):
    step = race.table.step
    throw(race.session, die(3, sure=False))
    assert (race.session.dice.marked, race.table.step) == (3, step)
    send(race.session, cyborg.Roll(3))
    assert race.session.dice.marked is None


def test_a_face_that_cannot_be_saved_is_marked(race):
    with full_disk():
        throw(race.session, die(3))
    assert (race.session.dice.marked, race.table.view().roll) == (3, None)


def test_a_correction_lets_in_the_move_that_the_misread_face_refused(race):
    throw(race.session, die(1))
    race.see(anvil="road-19", rest=12)
    assert race.notice
    correct(race, 2)
    assert (race.table.view().sheet(1).place, race.notice, shown(race)) == ("road-19", None, ["2"])


def test_a_correction_takes_back_a_move_that_no_longer_fits(race):
    throw(race.session, die(2))
    race.see(anvil="road-19")
    correct(race, 1)
    view = race.table.view()
    assert (view.sheet(1).place, view.player, view.roll) == ("start-3", 1, 1)
    assert race.notice.token == "anvil"


def test_only_the_roller_or_the_table_corrects_and_not_for_ever(race):
    throw(race.session, die(2))
    misread = race.session.dice.read[0].instead(5)
    assert correct(race, 3, seat=2).refusal == NotOffered()
    assert correct(race, 3, seat=1).refusal is None
    race.wait(SHOWN_SECONDS)
    assert race.session.dice.correct(TABLE, misread).refusal == OutOfDate()
    assert race.table.view().roll == 3


def test_a_shots_dice_are_thrown_in_turn(fight):
    throw(fight.session, die(fight.close))
    throw(fight.session, tens(30))
    assert isinstance(fight.table.question.about, steps.RollUnits)
    throw(fight.session, die(7))
    assert rolls(fight) == [fight.close * 10 + 7]
    assert shown(fight) == [f"{fight.close}0", "7"]


class FilmOfThrows:
    """A hand throws plain d10 into a tray, one after another. Each stays where it lands."""

    live, FPS = False, 15

    def __init__(self, faces, luck):
        images = self._images(faces, luck)
        self._frames = (Frame(image, n, n / self.FPS) for n, image in enumerate(images))

    def read(self):
        return next(self._frames, None)

    def close(self):
        pass

    def _images(self, faces, luck):
        tray, hand = np.full((360, 480, 3), (138, 154, 125), np.uint8), draw_hand(2.4, 360)
        yield from [tray] * self.FPS
        for face, x in zip(faces, (110, 370), strict=True):
            thrown = [drawn_dice.DrawnDie(Kind.D10, face, (x, 80), 56, luck.uniform(0, 360))]
            yield from drawn_dice.throw(tray, hand, (240, 300), thrown, self.FPS, luck)
            tray = drawn_dice.with_dice(tray, thrown)
            yield from [tray] * (2 * self.FPS)


@pytest.mark.slow
def test_a_shots_two_d10_go_from_the_cameras_pictures_into_the_game(fight):
    """The reader may doubt a die, but it finishes most shots, each with its true roll."""
    asked_at, luck, finished = fight.table.step, Random(1), 0
    for units in range(10):
        fight.session.rewind(asked_at)
        fight.wait(SHOWN_SECONDS)
        play_through(fight.session, FilmOfThrows((fight.close, units), luck), DIAL)
        fight.session.stop_watching()
        steps = fight.table.steps_since(asked_at)
        if len([it for it in steps if it.source is Source.PIECE]) == 2:
            assert rolls(fight) == [fight.close * 10 + units]
            assert shown(fight) == [f"{fight.close}0", str(units)]
            finished += 1
    assert finished > 5


def test_a_shots_dice_are_thrown_together_if_they_can_be_told_apart(fight):
    step = fight.table.step
    throw(fight.session, die(1), die(2))
    assert fight.table.step == step
    throw(fight.session, die(7), tens(fight.close * 10))
    assert rolls(fight) == [fight.close * 10 + 7]


def test_unsure_units_are_marked_after_their_tens(fight):
    throw(fight.session, die(7, sure=False), tens(fight.close * 10))
    assert (fight.table.question.about.tens, fight.session.dice.marked) == (fight.close, 7)


def test_either_die_of_a_shot_is_corrected_and_the_other_kept(fight):
    throw(fight.session, die(7), tens(90))
    assert shown(fight) == ["90"]
    correct(fight, fight.close)
    assert rolls(fight) == [fight.close * 10 + 7]
    correct(fight, 0, nth=1)
    assert (rolls(fight), shown(fight)) == ([fight.close * 10], [f"{fight.close}0", "0"])
    correct(fight, 9)
    assert (rolls(fight), shown(fight)) == ([90], ["90"])


@pytest.mark.parametrize(("pause", "shots"), [(1, 1), (6, 2)])
def test_units_that_follow_deciding_tens_do_not_answer_the_next_shot(fight, pause, shots):
    throw(fight.session, die(9))
    assert send(fight.session, SHOT, anyway=True).refusal is None
    assert shown(fight) == []
    fight.wait(pause)
    throw(fight.session, die(9))
    assert len(rolls(fight)) == shots
    assert fight.session.dice.marked == (9 if shots == 1 else None)
