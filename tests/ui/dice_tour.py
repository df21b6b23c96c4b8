"""Dice that a camera has read, or was unsure of, in both games."""

from companion.engine.rules.protocol import Answer, Setup
from companion.games.squad.rules import commands as do
from tests.games.cyborg.fixtures import PACK_FILES as CYBORG
from tests.games.squad.fixtures import PACK_FILES as SQUAD
from tests.sessions import send
from tests.throws import die, tens, throw


def throw_at(tablet, *dice):
    throw(tablet.session, *dice)
    tablet.settle()


def begin_a_race(tablet):
    tablet.shell.start_game(CYBORG, Setup(3))
    tablet.settle()
    for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
        throw_at(tablet, die(face))


def begin_a_fight(tablet):
    """Boris has just moved, and has a biker in range."""
    tablet.shell.start_game(SQUAD, Setup(2, story="free-play"))
    tablet.settle()
    places = do.PlaceFigure("boris", "F15"), do.PlaceFigure("biker-3", "K15")
    for command in (Answer("ready-made"), *places):
        assert not send(tablet.session, command).refusal
    tablet.settle()
    tablet.touch("boris", "G15")


def close_tens(tablet):
    """The tens after which the units decide the shot."""
    return tablet.view.aim.needed(tablet.view.aim.band) // 10


def dice_tour(tablet):
    begin_a_race(tablet)
    throw_at(tablet, die(4, sure=False))
    yield "an unsure d6"
    throw_at(tablet, die(3))
    yield "a d6"
    begin_a_fight(tablet)
    tablet.touch("biker-3")
    throw_at(tablet, tens(close_tens(tablet) * 10), die(9, sure=False))
    yield "tens, and unsure units"
    throw_at(tablet, die(9))
    yield "both dice"
