"""What heroes hold and learn: items, attributes and skills (K17 to K19)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.games.squad.rules import fired_guns, gear, stats
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.effects import Attribute, Cause, Clause
from companion.games.squad.rules.events import (
    AttributeSet,
    ClassGained,
    Installed,
    ItemGained,
    SkillCharged,
    SkillsDrained,
    SkillUsed,
)
from companion.games.squad.rules.steps import Apply
from companion.games.squad.rules.transaction import Transaction


def set_off(tx: Transaction, clauses: tuple[Clause, ...], cause: Cause) -> None:
    tx.next(*(Apply(clause.effect, cause) for clause in clauses))


@contextmanager
def _announcing_classes(tx: Transaction, hero: str) -> Iterator[None]:
    before = stats.of(tx, tx.figure(hero)).classes
    yield
    for gained in stats.of(tx, tx.figure(hero)).classes:
        if gained not in before:
            tx.tell(ClassGained(hero, gained))


def give(tx: Transaction, figure: str, item_id: str) -> None:
    item = tx.pack.items[item_id]
    if item.kind == "service":
        set_off(tx, item.clauses, Cause("item", item_id, (tx.figure(figure).side,), figure))
        return
    tx.alter(figure, items=(*tx.figure(figure).items, item_id))
    tx.tell(ItemGained(figure, item_id))
    # Without a map no extra action is entered, so an implant goes in at once (K39).
    if item.kind == "implant" and not tx.city and item_id not in tx.figure(figure).installed:
        install(tx, figure, item_id)


def install(tx: Transaction, hero: str, implant: str) -> None:
    with _announcing_classes(tx, hero):
        tx.alter(hero, installed=(*tx.figure(hero).installed, implant))
        tx.tell(Installed(hero, implant))


def pass_item(tx: Transaction, hero: str, item: str, to: str) -> None:
    """Pass an item from one hero to another.

    A weapon changes hands as it is: fired or not, and loaded as it was (K19, K32).
    """
    fired_guns.part_with(tx, hero, item, to)
    loaded = gear.remove(tx, hero, item)
    give(tx, to, item)
    gear.stow(tx, to, loaded)


def use_item(tx: Transaction, figure: str, item: str) -> None:
    gear.take(tx, figure, item)
    cause = Cause("item", item, (tx.figure(figure).side,), figure)
    set_off(tx, tx.pack.items[item].clauses, cause)


def level(tx: Transaction, hero: str, attribute: Attribute) -> int:
    """Return an attribute's level as bought, without implants."""
    attributes = tx.figure(hero).attributes
    return attributes.of(attribute) if attributes else 0


def set_attribute(tx: Transaction, hero: str, attribute: Attribute, value: int) -> None:
    if attributes := tx.figure(hero).attributes:
        with _announcing_classes(tx, hero):
            tx.alter(hero, attributes=replace(attributes, **{attribute: value}))
            tx.tell(AttributeSet(hero, attribute, value))


def use_skill(tx: Transaction, hero: str, skill: str) -> None:
    """Use a skill, which is then spent until it is recharged (K18)."""
    tx.alter(hero, spent_skills=tuple(sorted({*tx.figure(hero).spent_skills, skill})))
    tx.tell(SkillUsed(hero, skill))
    set_off(tx, tx.pack.skills[skill].clauses, Cause("skill", skill, (SQUAD,), hero))


def charge(tx: Transaction, hero: str, skill: str) -> None:
    spent = tx.figure(hero).spent_skills
    tx.alter(hero, spent_skills=tuple(each for each in spent if each != skill))
    tx.tell(SkillCharged(hero, skill))


def drain(tx: Transaction, hero: str) -> None:
    """Spend all of a hero's skills, even those that a timed effect has put out of reach."""
    figure = tx.figure(hero)
    skills = {*stats.of(tx, figure).skills, *stats.work_out(tx.config, figure, ()).skills}
    if skills - set(figure.spent_skills):
        tx.alter(hero, spent_skills=tuple(sorted({*figure.spent_skills, *skills})))
        tx.tell(SkillsDrained(hero))
