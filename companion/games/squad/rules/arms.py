"""A weapon in one figure's hands, with every bonus counted (K18, K30 to K32)."""

from collections import Counter

from companion.engine.rules.record import Record
from companion.games.squad.rules import gear, stats
from companion.games.squad.rules.content import Band, Pack
from companion.games.squad.rules.effects import Stat
from companion.games.squad.rules.state import Figure, Magazine


class Arm(Record):
    """A gun or a grenade, as its holder would use it now.

    Its accuracy is that `on_card`, plus what `intellect` and `effects` add. Those are the effects
    of gear, ammunition, skills and cards, which `damage` includes too.
    """

    loaded: Magazine
    on_card: int
    intellect: int
    effects: int
    damage: int
    is_thrown: bool

    @property
    def weapon(self) -> str:
        return self.loaded.weapon

    @property
    def accuracy(self) -> int:
        return max(0, self.on_card + self.intellect + self.effects)

    def damage_to(self, armour: int, *, is_target: bool) -> int:
        """Work out the damage to one figure.

        The aimed target and all in a blast take full damage, and others half, rounded up (K30,
        K31). What gets through armour is never below 1 (K32).
        """
        damage = self.damage if is_target or self.is_thrown else (self.damage + 1) // 2
        return through_armour(damage, armour)


def through_armour(damage: int, armour: int) -> int:
    """Return the damage that gets through armour, which is never below 1 (K32)."""
    return max(1, damage - armour)


def needed(accuracy: int, band: Band) -> int:
    """Return the highest d100 that hits (K26). Modifiers come before halving (K27, K29)."""
    return max(0, accuracy) // (1 if band == "grey" else 2)


def arm(pack: Pack, figure: Figure, own: stats.Stats, item: str) -> Arm:
    weapon, loaded = pack.items[item].weapon, gear.magazine(pack, figure, item)
    assert weapon, "only a weapon is aimed"
    ammo = stats.changes(pack.items[loaded.ammo]) if loaded.ammo else Counter[Stat]()
    return Arm(
        loaded=loaded,
        on_card=weapon.accuracy,
        intellect=own.aim,
        effects=own.accuracy + ammo["accuracy"],
        damage=max(0, weapon.damage + own.damage + ammo["damage"]),
        is_thrown=bool(weapon.fragments),
    )


def held_by(pack: Pack, figure: Figure, own: stats.Stats) -> tuple[Arm, ...]:
    """List each kind of weapon that a figure holds: the gun in hand first, and grenades last."""
    weapons = (item for item in dict.fromkeys(figure.items) if pack.items[item].weapon)
    found = (arm(pack, figure, own, item) for item in weapons)
    return tuple(sorted(found, key=lambda each: each.is_thrown))
