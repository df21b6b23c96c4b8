"""The list of house rules, which any pack may have and each game fills with its own words."""

from collections.abc import Callable, Mapping

from companion.engine.errors import UserError
from companion.engine.packs.lists import Form
from companion.engine.packs.reading import Reading
from companion.engine.packs.rows import ListRow, read_each
from companion.engine.packs.terms import Grammar
from companion.engine.rules.house_rules import Effect, HouseRule, Term
from companion.engine.rules.record import Text

LIST = "house_rules"
FORM = Form(("id", "name", "text", "when", "if", "do", "active"), is_optional=True, noun="rule")
RUSSIAN = {
    LIST: "rules, домашние правила, правила",
    "when": "когда",
    "if": "если",
    "do": "then, effect, то, тогда, эффект",
    "active": "on, in play, включено, действует",
}
MOST_RULES = 50


def read_house_rules(
    reading: Reading,
    grammars: Mapping[str, Grammar],
    read_effects: Callable[[ListRow, Term | None], tuple[Effect, ...]],
) -> dict[str, HouseRule[Effect]]:
    """Read the house rules, whether they are switched on or off.

    `read_effects` reads a row's `do`. It is given the rule's event, unless that is at fault.
    """

    def read(row: ListRow) -> HouseRule[Effect] | None:
        name, text = row.text("name"), row.text("text", needed=False)
        when = next(iter(terms_in(row, "when", grammars["when"])), None)
        if not row.cell("when").strip(".,; \n"):
            row.fault(UserError("'{column}' is empty.", column=row.heading("when")))
        conditions, effects = terms_in(row, "if", grammars["if"]), read_effects(row, when)
        if not row.cell("do") and text == Text():
            row.fault(UserError("a rule needs something to 'do', or a text to read out."))
        is_active = row.flag("active", empty=True)
        if when is None:
            return None
        return HouseRule(row.id(), name, text, when, conditions, effects, is_active)

    rules = {key: it for key, it in read_each(reading.by_id(LIST), read).items() if it}
    if sum(rule.is_active for rule in rules.values()) > MOST_RULES:
        problem = UserError("{most} house rules can be switched on at most.", most=MOST_RULES)
        reading.of_list(LIST, problem)
    return rules


def terms_in(row: ListRow, column: str, grammar: Grammar) -> tuple[Term, ...]:
    """Read a cell's terms. One that cannot be read is the row's fault, and has none."""
    with row.noting():
        return grammar.parse(row.cell(column))
    return ()
