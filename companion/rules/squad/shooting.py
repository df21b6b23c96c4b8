"""A shot or a throw, from the dice to the wounds (K26, K31, K39)."""

from dataclasses import replace
from typing import get_args

from companion.rules.squad import aiming, gear, turns, wounds
from companion.rules.squad.city import DIRECTIONS
from companion.rules.squad.commands import Shoot, Shot, Throw
from companion.rules.squad.content import SQUAD, Band
from companion.rules.squad.events import Burst, Fired, Hit, Missed, Thrown
from companion.rules.squad.play import Play
from companion.rules.squad.steps import ChooseBand, RollScatter, RollTens

BANDS: tuple[Band, ...] = get_args(Band)
D10 = tuple(range(10))
SCATTER = tuple(range(1, len(DIRECTIONS) + 1))


def begin(play: Play, shot: Shot) -> None:
    turns.reach_phase(play, shot.shooter, "extra")
    if isinstance(shot, Throw):
        play.tell(Thrown(shot.shooter, shot.weapon, shot.at))
    else:
        play.tell(Fired(shot.shooter, shot.weapon, shot.target))
    if band := aiming.aim(play, shot).band:
        play.next(RollTens(shot, band))
    else:
        assert isinstance(shot, Shoot), "a throw needs a map, and a map gives the band"
        play.next(ChooseBand(shot))


def fire(play: Play, shot: Shot, band: Band, roll: int) -> None:
    """The shot hits if the roll is from 0 to the accuracy (K26)."""
    needed = aiming.aim(play, shot).needed(band)
    play.tell(Hit(roll, needed) if roll <= needed else Missed(roll, needed))
    if roll <= needed:
        _land(play, shot)
    elif isinstance(shot, Throw):
        play.next(RollScatter(shot))
    else:
        gear.spend_round(play, shot.shooter, shot.weapon)


def scatter(play: Play, throw: Throw, face: int) -> None:
    """A miss lands one cell off, or on the aimed cell if that way is barred (K31)."""
    assert play.city
    _land(play, replace(throw, at=play.city.step(throw.at, DIRECTIONS[face - 1]) or throw.at))


def _land(play: Play, shot: Shot) -> None:
    """All are hit at once, so a leader falls last and takes no victim away beforehand."""
    victims = aiming.aim(play, shot).victims
    by_squad = play.figure(shot.shooter).side == SQUAD
    gear.spend_round(play, shot.shooter, shot.weapon)
    if isinstance(shot, Throw):
        play.tell(Burst(shot.at))
    leaders = {side.leader for side in play.pack.sides.values()}
    for victim in sorted(victims, key=lambda victim: victim.figure in leaders):
        if (figure := play.find(victim.figure)) and not figure.dead:
            wounds.wound(play, figure, victim.damage, by_squad=by_squad)
