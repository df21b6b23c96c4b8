"""The shot calculator (K26, K27, K32, K39)."""

from companion.rules.game import Refusal
from companion.rules.record import Record
from companion.rules.squad import stats, wounds
from companion.rules.squad.commands import Shoot
from companion.rules.squad.content import SQUAD
from companion.rules.squad.events import Hit, Missed
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import NotHeld, NotUsable, OwnSide, TooHeavy
from companion.rules.squad.steps import Band

BANDS: tuple[Band, ...] = ("grey", "green", "blue")
D10 = tuple(range(10))


class Odds(Record):
    """The sum behind a shot."""

    weapon: int
    aim: int
    effects: int
    damage: int

    def needed(self, band: Band) -> int:
        """The highest d100 that hits (K26). Modifiers come before halving (K27, K29)."""
        accuracy = max(0, self.weapon + self.aim + self.effects)
        return accuracy if band == "grey" else accuracy // 2


def odds(play: Play, shot: Shoot) -> Odds:
    """Armour lowers damage, never below 1 (K32)."""
    shooter, weapon = play.figure(shot.shooter), play.pack.items[shot.weapon].weapon
    assert weapon, "objection lets only weapons through"
    damage = weapon.damage + stats.bonus(play, shooter, "damage")
    return Odds(
        weapon=weapon.accuracy,
        aim=stats.aim(play, shooter),
        effects=stats.bonus(play, shooter, "accuracy"),
        damage=max(1, damage - stats.armour(play, play.figure(shot.target))),
    )


def why_not(play: Play, shot: Shoot) -> Refusal | None:
    shooter = play.figure(shot.shooter)
    if shot.weapon not in shooter.items:
        return NotHeld(shot.shooter, shot.weapon)
    if (weapon := play.pack.items[shot.weapon].weapon) is None:
        return NotUsable(shot.weapon)
    if shooter.side == play.figure(shot.target).side:
        return OwnSide()
    if (hero := stats.attributes(play, shooter)) and hero.strength < weapon.strength:
        return TooHeavy(weapon.strength)
    return None


def fire(play: Play, shot: Shoot, band: Band, roll: int) -> None:
    sums = odds(play, shot)
    if roll > sums.needed(band):
        play.tell(Missed(roll, sums.needed(band)))
        return
    play.tell(Hit(roll, sums.needed(band)))
    by_squad = play.figure(shot.shooter).side == SQUAD
    wounds.wound(play, play.figure(shot.target), sums.damage, by_squad=by_squad)
