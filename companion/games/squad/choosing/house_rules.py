"""The phrasebooks of a house rule's event, its conditions and its effects."""

from contextlib import suppress

from companion.engine.errors import UserError
from companion.engine.packs.term_book import SlotWords, TermBook
from companion.games.squad.choosing.effects import EffectBook
from companion.games.squad.choosing.scope import Scope
from companion.games.squad.packs.house_rules import check_effects, grammars, home_of
from companion.games.squad.rules.effects import Clause
from companion.games.squad.text import house_rules as words


def term_book(scope: Scope, column: str) -> TermBook:
    t, describe = scope.t, words.describe_event if column == "when" else words.describe_condition
    slots = {
        "figure": SlotWords(t("Who"), t("Anyone")),
        "named": SlotWords(t("Who")),
        "side": SlotWords(t("Which side"), t("No matter")),
        "task": SlotWords(t("Which task"), t("No matter")),
        "hour": SlotWords(t("At what time")),
        "number": SlotWords(t("How many")),
    }
    return TermBook(
        t,
        column,
        lambda: grammars(scope.lists),
        lambda term: describe(scope.names, term),
        lambda value: words.describe_value(scope.names, value),
        slots,
    )


def effect_book(scope: Scope) -> EffectBook:
    """Give the book of a rule's effects, which depend on whether its event is about a figure."""
    when = None
    with suppress(UserError):
        when = next(iter(grammars(scope.lists)["when"].parse(scope.cells["when"])), None)
    return EffectBook(
        scope, home_of(when), lambda _, effects: check_effects(when, tuple(map(Clause, effects)))
    )
