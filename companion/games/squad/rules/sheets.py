"""A figure as the table sees it, with every sum already done."""

from functools import lru_cache

from companion.engine.rules.record import Record
from companion.games.squad.rules import arms, gear, stats
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.arms import Arm
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import Attributes
from companion.games.squad.rules.effects import ATTRIBUTES, Attribute
from companion.games.squad.rules.state import Figure, Magazine, Timer

Use = do.UseItem | do.ChangeAmmo | do.Install | do.ChangeWeapon


class Training(Record):
    """One attribute of a hero, as it can be raised.

    `level` is as bought, without implants; `price` is that of the next one.
    """

    attribute: Attribute
    level: int
    price: int


class HeroSheet(Record):
    """The part of a sheet that only a hero has."""

    attributes: Attributes
    training: tuple[Training, ...]
    has_token: bool
    classes: tuple[str, ...]
    skills: tuple[str, ...]
    spent_skills: tuple[str, ...]
    installed: tuple[str, ...]
    tickets: int


class Sheet(Record):
    """What the table sees of one figure.

    `in_hand` is the gun in hand, as it is loaded. `arms` are all its weapons, with that one first.
    """

    id: str
    side: str
    is_leader: bool
    cell: Cell | None
    lives: int
    full_lives: int
    steps: int
    armour: int
    worth: int
    items: tuple[str, ...]
    in_hand: Magazine | None
    hero: HeroSheet | None
    arms: tuple[Arm, ...]

    def arm(self, weapon: str | None = None) -> Arm | None:
        """Give one of its weapons, or else the first."""
        return next((each for each in self.arms if weapon in (None, each.weapon)), None)

    def number(self, stat: do.Adjustable) -> int | None:
        """Give one of the numbers that the table can correct. The unarmed lack two of them."""
        holder = self if stat in ("steps", "armour") else self.arm()
        return getattr(holder, stat) if holder else None

    def use_of(self, config: Config, item: str) -> Use | None:
        """Return the command that puts a held item to work.

        A shot needs a target, so it is not here.
        """
        match config.pack.items[item].kind:
            case "supply" | "call":
                return do.UseItem(self.id, item)
            case "ammo":
                return do.ChangeAmmo(self.id, item)
            case "implant" if not (self.hero and item in self.hero.installed):
                return do.Install(self.id, item)
            case "weapon" if config.city and self.in_hand and self.in_hand.weapon != item:
                return do.ChangeWeapon(self.id, item)
        return None


@lru_cache(maxsize=256)
def sheet(config: Config, figure: Figure, timers: tuple[Timer, ...]) -> Sheet:
    pack, sums = config.pack, stats.work_out(config, figure, timers)
    weapon, hero = gear.in_hand(pack, figure), None
    if sums.attributes and (own := figure.attributes):
        price = pack.numbers.price_of_raising
        training = (Training(name, own.of(name), price(own.of(name))) for name in ATTRIBUTES)
        hero = HeroSheet(
            attributes=sums.attributes,
            training=tuple(training),
            has_token=figure.has_token,
            classes=sums.classes,
            skills=sums.skills,
            spent_skills=figure.spent_skills,
            installed=figure.installed,
            tickets=figure.tickets,
        )
    return Sheet(
        id=figure.id,
        side=figure.side,
        is_leader=figure.id == pack.sides[figure.side].leader,
        cell=figure.cell,
        lives=stats.lives_left(figure, sums),
        full_lives=sums.full_lives,
        steps=sums.steps,
        armour=sums.armour,
        worth=0 if hero else stats.kind_of(pack, figure).worth,
        items=figure.items,
        in_hand=gear.magazine(pack, figure, weapon) if weapon else None,
        hero=hero,
        arms=arms.held_by(pack, figure, sums),
    )
