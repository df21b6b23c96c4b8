"""What a hero's attributes come to, and what one more point in each would buy (K4, K17, K18)."""

from dataclasses import replace
from functools import lru_cache

from companion.engine.rules.record import Record
from companion.games.squad.rules import gear, stats
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import SQUAD, Attributes, HeroClass
from companion.games.squad.rules.effects import ATTRIBUTES, Attribute
from companion.games.squad.rules.state import Figure, Timer


class Form(Record):
    """The numbers of a hero that attributes decide, with gear and effects counted in.

    `accuracy` is that of the weapon in hand, in the grey band. `too_heavy` are the weapons that
    the hero holds and lacks the strength for.
    """

    lives: int
    steps: int
    accuracy: int
    classes: tuple[str, ...]
    too_heavy: tuple[str, ...]


class Gain(Record):
    """What raising one attribute would do. At the highest level there is no `after`."""

    attribute: Attribute
    before: Form
    after: Form | None


def form_of(config: Config, hero: Figure, timers: tuple[Timer, ...] = ()) -> Form:
    pack, sums = config.pack, stats.work_out(config, hero, timers)
    assert sums.attributes, "only a hero has a form"
    weapons = {item: it for item in hero.items if (it := pack.items[item].weapon)}
    accuracy = sums.aim + sums.accuracy
    if in_hand := gear.in_hand(pack, hero):
        accuracy += weapons[in_hand].accuracy
        if ammo := gear.magazine(pack, hero, in_hand).ammo:
            accuracy += stats.changes(pack.items[ammo])["accuracy"]
    too_heavy = tuple(item for item, it in weapons.items() if it.is_too_heavy_for(sums.attributes))
    return Form(sums.full_lives, sums.steps, max(0, accuracy), sums.classes, too_heavy)


def form_at_start(config: Config, hero: str, weapon: str, attributes: Attributes) -> Form:
    """Work out the form of a hero who is being built (K4)."""
    return form_of(config, Figure(hero, SQUAD, (weapon,), attributes=attributes))


@lru_cache(maxsize=64)
def gains(config: Config, hero: Figure, timers: tuple[Timer, ...]) -> tuple[Gain, ...]:
    """Work out what a point in each attribute would buy, by trying it on a copy of the hero."""
    own = hero.attributes
    assert own, "only a hero trains"

    def raised(attribute: Attribute) -> Form | None:
        if own.of(attribute) >= config.pack.numbers.highest_attribute:
            return None
        higher = replace(own, **{attribute: own.of(attribute) + 1})
        return form_of(config, replace(hero, attributes=higher), timers)

    before = form_of(config, hero, timers)
    return tuple(Gain(each, before, raised(each)) for each in ATTRIBUTES)


def lacking(hero_class: HeroClass, attributes: Attributes) -> dict[Attribute, int]:
    """Give the levels by which these attributes fall short of a class."""
    gaps = {each: hero_class.needs.of(each) - attributes.of(each) for each in ATTRIBUTES}
    return {each: gap for each, gap in gaps.items() if gap > 0}
