"""A shot or a throw, from the dice to the wounds (K26, K30, K31, K39)."""

from dataclasses import replace
from typing import cast, get_args

from companion.engine.rules.protocol import UNASKED, Question, Value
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
    """Begin a shot, and ask for its band and its two dice unless the table has told the result."""
    turns.reach_phase(tx, shot.shooter, "extra")
    if isinstance(shot, Throw):
        tx.tell(Thrown(shot.shooter, shot.weapon, shot.at))
    else:
        gear.follow_shot(tx, shot.shooter, shot.weapon)
        tx.tell(Fired(shot.shooter, shot.weapon, shot.target))
    aim = aiming.aim(tx, shot)
    if shot.hit is not None:
        _count_as_rolled(tx)
        _settle(tx, shot, (Hit if shot.hit else Missed)(None, aim.band and aim.needed(aim.band)))
    elif aim.band:
        tx.next(RollTens(shot, aim.band))
    else:
        assert isinstance(shot, Shoot), "a throw needs a map, and a map gives the band"
        tx.next(ChooseBand(shot))


def marked(tx: Transaction, asked: Question) -> Question:
    """Mark the question of a shot's band or die as moot, if no answer could change the result."""
    match asked.about:
        case ChooseBand(shot):
            aim = aiming.aim(tx, shot)
            is_moot = len({min(aim.needed(band), HIGHEST_ROLL) for band in BANDS}) == 1
        case RollTens(shot, band):
            is_moot = aiming.aim(tx, shot).needed(band) >= HIGHEST_ROLL
        case RollUnits(shot, band, tens):
            needed = aiming.aim(tx, shot).needed(band)
            is_moot = not tens * 10 <= needed < tens * 10 + max(D10)
    return replace(asked, is_moot=is_moot)


def take_answer(tx: Transaction, step: ChooseBand | RollTens | RollUnits, value: Value) -> None:
    """Go on with a shot. Its d100 hits if it is from 0 to the accuracy (K26)."""
    match step:
        case ChooseBand(shot):
            tx.next(RollTens(shot, "grey" if value == UNASKED else cast(Band, value)))
        case RollTens(shot, band) if value == UNASKED:
            _count_as_rolled(tx, dice=1)
            _settle(tx, shot, Hit(None, aiming.aim(tx, shot).needed(band)))
        case RollTens(shot, band):
            tx.next(RollUnits(shot, band, int(value)))
        case RollUnits(shot, band, tens):
            needed, is_tens_only = aiming.aim(tx, shot).needed(band), value == UNASKED
            roll = tens * 10 + (0 if is_tens_only else int(value))
            _settle(tx, shot, (Hit if roll <= needed else Missed)(roll, needed, is_tens_only))


def _count_as_rolled(tx: Transaction, *, dice: int = 2) -> None:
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
