"""The pack's classes in words: what earns each, and what it gives (K18)."""

from companion.engine.text.words import Entry
from companion.games.squad.rules.content import HeroClass
from companion.games.squad.rules.effects import ATTRIBUTES
from companion.games.squad.text.effects import describe_all
from companion.games.squad.text.names import SquadNames


def class_entries(names: SquadNames) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            names.hero_class(each.id),
            _needs(names, each),
            tuple(_skill(names, skill) for skill in each.skills),
        )
        for each in names.pack.classes.values()
    )


def _needs(names: SquadNames, hero_class: HeroClass) -> str:
    levels = [f"{names.stat(it)} {n}+" for it in ATTRIBUTES if (n := hero_class.needs.of(it))]
    if not levels:
        return names.t("Every hero has this class")
    return names.t("Earned with {levels}", levels=", ".join(levels))


def _skill(names: SquadNames, skill: str) -> str:
    it = names.pack.skills[skill]
    title = names.t(
        "{skill} (phase: {phase})", skill=names.skill(skill), phase=names.phase(it.phase)
    )
    return f"{title}. {describe_all(names, it.clauses)}." if it.clauses else title
