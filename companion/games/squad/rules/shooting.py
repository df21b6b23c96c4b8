"""A shot or a throw, from the dice to the wounds (K26, K30, K31, K39)."""

from dataclasses import replace
from typing import get_args

from companion.games.squad.rules import aiming, gear, turns, wounds
from companion.games.squad.rules.city import DIRECTIONS
from companion.games.squad.rules.commands import Shoot, Shot, Throw
from companion.games.squad.rules.content import SQUAD, Band
from companion.games.squad.rules.events import Burst, Fired, Hit, Missed, Thrown
from companion.games.squad.rules.steps import (
    ChooseBand,
    ChooseCaught,
    RollScatter,
    RollTens,
    RollUnits,
)
from companion.games.squad.rules.transaction import Transaction

BANDS: tuple[Band, ...] = get_args(Band)
D10 = tuple(range(10))
HIGHEST_ROLL = 99
DRAWS = "shots"
SCATTER = tuple(range(1, len(DIRECTIONS) + 1))
SCATTER_CELLS = 2


def begin(tx: Transaction, shot: Shot) -> None:
    """Begin a shot. Of its band and its two dice, only what could change the result is asked."""
    turns.reach_phase(tx, shot.shooter, "extra")
    if isinstance(shot, Throw):
        tx.tell(Thrown(shot.shooter, shot.weapon, shot.at))
    else:
        gear.follow_shot(tx, shot.shooter, shot.weapon)
        tx.tell(Fired(shot.shooter, shot.weapon, shot.target))
    aim = aiming.aim(tx, shot)
    if shot.hit is not None:
        _pass_over(tx, dice=2)
        _settle(tx, shot, (Hit if shot.hit else Missed)(None, aim.band and aim.needed(aim.band)))
    elif aim.band:
        take_band(tx, shot, aim.band)
    elif len({min(aim.needed(band), HIGHEST_ROLL) for band in BANDS}) == 1:
        take_band(tx, shot, "grey")
    else:
        assert isinstance(shot, Shoot), "a throw needs a map, and a map gives the band"
        tx.next(ChooseBand(shot))


def take_band(tx: Transaction, shot: Shot, band: Band) -> None:
    if (needed := aiming.aim(tx, shot).needed(band)) < HIGHEST_ROLL:
        tx.next(RollTens(shot, band))
    else:
        _pass_over(tx, dice=2)
        _settle(tx, shot, Hit(None, needed))


def take_tens(tx: Transaction, shot: Shot, band: Band, tens: int) -> None:
    needed, lowest = aiming.aim(tx, shot).needed(band), tens * 10
    if lowest <= needed < lowest + max(D10):
        tx.next(RollUnits(shot, band, tens))
    else:
        _pass_over(tx, dice=1)
        _settle(tx, shot, (Hit if lowest <= needed else Missed)(lowest, needed, is_tens_only=True))


def take_roll(tx: Transaction, shot: Shot, band: Band, roll: int) -> None:
    """Settle a shot by its d100, which hits if it is from 0 to the accuracy (K26)."""
    needed = aiming.aim(tx, shot).needed(band)
    _settle(tx, shot, (Hit if roll <= needed else Missed)(roll, needed))


def _pass_over(tx: Transaction, *, dice: int) -> None:
    """Count dice that are not asked for as rolled.

    They make every move final (K21), and the app's later rolls are the same either way.
    """
    tx.change(draws={**tx.state.draws, DRAWS: tx.state.draws.get(DRAWS, 0) + dice})
    turns.settle_all(tx)


def _settle(tx: Transaction, shot: Shot, result: Hit | Missed) -> None:
    tx.tell(result)
    is_hit = isinstance(result, Hit)
    if isinstance(shot, Shoot) and tx.city is None:
        struck = (shot.target,) if is_hit else ()
        # Those who were named before a roll that missed stand where the grenade did not land.
        if shot.caught is None or (shot.hit is None and not is_hit):
            ask_who_is_caught(tx, shot, struck)
        else:
            land(tx, shot, tuple(dict.fromkeys(struck + shot.caught)))
    elif is_hit:
        land(tx, shot)
    elif isinstance(shot, Throw):
        tx.next(RollScatter(shot))
    else:
        gear.spend_round(tx, shot.shooter, shot.weapon)


def scatter(tx: Transaction, throw: Throw, face: int) -> None:
    """Land a throw that missed two cells off, or as far as that way is open (K31)."""
    assert tx.city
    at = throw.at
    for _ in range(SCATTER_CELLS):
        at = tx.city.step(at, DIRECTIONS[face - 1]) or at
    land(tx, replace(throw, at=at))


def ask_who_is_caught(tx: Transaction, shot: Shoot, caught: tuple[str, ...]) -> None:
    """Ask the table who else is in a spread or a blast, one at a time, without a map (K39)."""
    if aiming.could_be_caught(tx, shot, caught):
        tx.next(ChooseCaught(shot, caught))
    else:
        land(tx, shot, caught)


def land(tx: Transaction, shot: Shot, caught: tuple[str, ...] | None = None) -> None:
    """Wound everyone whom a shot reaches.

    All are hit at once, so a leader falls last and takes no victim away beforehand.
    """
    victims = aiming.aim(tx, shot, caught).victims
    by_squad = tx.figure(shot.shooter).side == SQUAD
    gear.spend_round(tx, shot.shooter, shot.weapon)
    if isinstance(shot, Throw):
        tx.tell(Burst(shot.at))
    leaders = {side.leader for side in tx.pack.sides.values()}
    for victim in sorted(victims, key=lambda victim: victim.figure in leaders):
        if (figure := tx.find(victim.figure)) and not figure.dead:
            wounds.wound(tx, figure, victim.damage, by_squad=by_squad)
