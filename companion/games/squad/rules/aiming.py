"""Whether a shot can be taken, and the sums behind it (K26 to K32)."""

from typing import Protocol

from companion.engine.rules.protocol import Refusal
from companion.engine.rules.record import Record
from companion.games.squad.rules import arms, existence, fired_guns, gear, ranges, stats
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.commands import Shoot, Shot, Throw
from companion.games.squad.rules.config import Options
from companion.games.squad.rules.content import Band, Weapon
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.transaction import Transaction


class Fighter(Protocol):
    """A figure, in the state or on its sheet."""

    @property
    def id(self) -> str: ...

    @property
    def side(self) -> str: ...


class Victim(Record):
    """A figure that a hit would wound, with the damage that gets through its armour."""

    figure: str
    damage: int


class Aim(Record):
    """A shot before it is rolled. Without a map, the table is asked for the `band`."""

    shot: Shot
    band: Band | None
    weapon: int
    intellect: int
    effects: int
    cover: int
    victims: tuple[Victim, ...]

    def needed(self, band: Band) -> int:
        """Return the highest d100 that hits (K26)."""
        return arms.needed(self.weapon + self.intellect + self.effects - self.cover, band)


def aim(tx: Transaction, shot: Shot, caught: tuple[str, ...] | None = None) -> Aim:
    """Work a shot out. Without a map, `caught` are all those who the table says it reached."""
    shooter, weapon = tx.figure(shot.shooter), _weapon(tx, shot)
    band, cover = shot.band if isinstance(shot, Shoot) else None, 0
    if tx.city and shooter.cell and (at := _aimed_cell(tx, shot)):
        # A shot out of range that was allowed anyway counts as the furthest band.
        band = ranges.band_of(tx.city, weapon, shooter.cell, at) or "blue"
        levels = max(0, tx.city.heights[at] - tx.city.heights[shooter.cell])
        cover = levels * tx.pack.numbers.cover_per_level
    arm = arms.arm(tx.pack, shooter, stats.of(tx, shooter), shot.weapon)
    reached = _reached(tx, shot, band) if caught is None else caught
    victims = tuple(_victim(tx, shot, arm, figure) for figure in reached)
    return Aim(shot, band, arm.on_card, arm.intellect, arm.effects, cover, victims)


def covered(tx: Transaction, shot: Shot, band: Band | None) -> tuple[Cell, ...]:
    """List the cells in a grenade's pattern, or those of a spread with a clear line (K30, K31)."""
    city, weapon = tx.city, _weapon(tx, shot)
    start, at = tx.figure(shot.shooter).cell, _aimed_cell(tx, shot)
    if not (city and start and at and band):
        return ()
    if isinstance(shot, Throw):
        return ranges.blast(city, weapon, at)
    figures = tx.standing()
    cone = (c for c in city.neighbours if ranges.in_spread(city, weapon, start, at, band, c))
    return tuple(cell for cell in cone if ranges.sees(city, start, cell, figures))


def could_be_caught(tx: Transaction, shot: Shoot, caught: tuple[str, ...]) -> tuple[str, ...]:
    """List who else a spread or a blast might reach, where there is no map to tell (K39).

    A blast hurts wherever it lands, and a spread only beside a target that is hit.
    """
    others = (figure.id for figure in _exposed(tx, shot) if figure.id not in caught)
    return tuple(others) if caught or _weapon(tx, shot).fragments else ()


def can_catch(options: Options, weapon: Weapon, shooter: Fighter, other: Fighter) -> bool:
    """Say whether a weapon could wound a figure that it is not aimed at (K30, K31)."""
    if other.side == shooter.side and options.friendly_fire == "no":
        return False
    return bool(weapon.fragments or (weapon.spread and other.id != shooter.id))


def _exposed(tx: Transaction, shot: Shot) -> list[Figure]:
    weapon, shooter = _weapon(tx, shot), tx.figure(shot.shooter)
    return [each for each in tx.living() if can_catch(tx.options, weapon, shooter, each)]


def _reached(tx: Transaction, shot: Shot, band: Band | None) -> tuple[str, ...]:
    """List those in a grenade's pattern, or else the target and those in the spread (K30, K31)."""
    exposed = {figure.cell: figure.id for figure in _exposed(tx, shot)}
    if isinstance(shot, Throw):
        return tuple(exposed[cell] for cell in covered(tx, shot, band) if cell in exposed)
    city, weapon = tx.city, _weapon(tx, shot)
    start, at = tx.figure(shot.shooter).cell, tx.figure(shot.target).cell
    if not (weapon.spread and city and band and start and at):
        return tuple(dict.fromkeys([shot.target, *(shot.caught or ())]))
    standing = tx.standing()
    return shot.target, *(
        figure
        for cell, figure in exposed.items()
        if cell and cell != at and ranges.in_spread(city, weapon, start, at, band, cell)
        if ranges.sees(city, start, cell, standing)
    )


def _victim(tx: Transaction, shot: Shot, arm: arms.Arm, figure: str) -> Victim:
    armour = stats.of(tx, tx.figure(figure)).armour
    is_target = isinstance(shot, Throw) or figure == shot.target
    return Victim(figure, arm.damage_to(armour, is_target=is_target))


def why_not(tx: Transaction, shot: Shot) -> Refusal | None:
    shooter = tx.figure(shot.shooter)
    if refusal := gear.why_not_held(tx, shooter, shot.weapon):
        return refusal
    item = tx.pack.items[shot.weapon]
    is_thrown = isinstance(shot, Throw)
    # Without a map there is no cell to throw at, so a grenade is aimed like a gun.
    if item.weapon is None or (tx.city and is_thrown != (item.kind == "grenade")):
        return no.NotUsable(item.id)
    if isinstance(shot, Shoot) and (refusal := _why_not_as_told(tx, shot)):
        return refusal
    if isinstance(shot, Shoot) and shooter.side == tx.figure(shot.target).side:
        return no.OwnSide()
    if (hero := stats.of(tx, shooter).attributes) and item.weapon.is_too_heavy_for(hero):
        return no.TooHeavy(item.weapon.strength)
    if refusal := fired_guns.why_not_fire(tx, shooter.id, item.id):
        return refusal
    if tx.city and not is_thrown and gear.in_hand(tx.pack, shooter) != item.id:
        return no.NotInHand(item.id)
    is_counted = gear.counts_rounds(tx.config, item.id)
    if is_counted and not gear.magazine(tx.pack, shooter, item.id).rounds:
        return no.MagazineEmpty(item.id)
    if not (tx.city and shooter.cell and (at := _aimed_cell(tx, shot))):
        return None
    figures = {} if is_thrown else tx.standing()
    return _why_out_of_reach(tx.city, item.weapon, shooter.cell, at, figures)


def _why_not_as_told(tx: Transaction, shot: Shoot) -> Refusal | None:
    """Find the objection to the band and the victims that a command gives."""
    if tx.city and (shot.band or shot.caught is not None):
        return no.MapKnows()
    for figure in shot.caught or ():
        if absent := existence.living(tx, figure):
            return absent
        if figure not in could_be_caught(tx, shot, () if shot.hit is False else (shot.target,)):
            return no.CannotBeCaught(figure, _why_uncaught(tx, shot, figure))
    return None


def _why_uncaught(tx: Transaction, shot: Shoot, figure: str) -> no.Uncaught:
    weapon = _weapon(tx, shot)
    if not (weapon.spread or weapon.fragments):
        return "no spread"
    if not weapon.fragments and shot.hit is False:
        return "missed"
    if not weapon.fragments and figure == shot.shooter:
        return "shooter"
    return "target" if figure == shot.target else "own side"


def _why_out_of_reach(
    city: City, weapon: Weapon, start: Cell, at: Cell, figures: dict[Cell, Figure]
) -> Refusal | None:
    if city.tier(start) != city.tier(at):
        return no.TierLine()
    if (line := city.line(start, at)) is None:
        return no.NoLineOfFire(None)
    if ranges.band_of(city, weapon, start, at) is None:
        return no.BeyondRange(from_above=city.distance(start, at) <= weapon.blue)
    if not line.is_clear_of(figures):
        passed = (*line.crossed, *(cell for gap in line.gaps for cell in gap))
        return no.NoLineOfFire(next(figures[cell].id for cell in passed if cell in figures))
    return None


def _weapon(tx: Transaction, shot: Shot) -> Weapon:
    weapon = tx.pack.items[shot.weapon].weapon
    assert weapon, "objection lets only weapons through"
    return weapon


def _aimed_cell(tx: Transaction, shot: Shot) -> Cell | None:
    return shot.at if isinstance(shot, Throw) else tx.figure(shot.target).cell
