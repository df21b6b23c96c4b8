"""House rules in words, whichever game's they are."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from companion.engine.rules.house_rules import HouseRule
from companion.engine.text.language import Language
from companion.engine.text.phrases import listed, quoted
from companion.engine.text.words import Chapter, Rulebook, RuleText


def statement(t: Language, event: str, conditions: Sequence[str], effects: str) -> str:
    """Put a rule together from its parts, which its game has worded."""
    when = t("When {event}", event=event)
    if conditions:
        when = t("{when}, if {conditions}", when=when, conditions=listed(t, conditions))
    return f"{when} — {effects}." if effects else f"{when}:"


def applied(t: Language, rule: HouseRule[Any], effects: str, heading: str = "") -> str:
    """Tell the table that a rule applies, and read out its text."""
    heading = " ".join([heading or t("House rule"), quoted(t, t.of(rule.name))])
    gist = f"{heading} — {effects}." if effects else f"{heading}."
    return f"{gist} {t.of(rule.text)}".strip()


def stopped(t: Language, rule: HouseRule[Any]) -> str:
    return t(
        "The house rule {name} is set off over and over, so it stops here. Play on.",
        name=quoted(t, t.of(rule.name)),
    )


def with_house_rules(
    t: Language, book: Rulebook, stated: Iterable[tuple[HouseRule[Any], str]]
) -> Rulebook:
    """End a rulebook with a chapter of the pack's house rules, if it has any."""
    rules = {
        f"H{number}": RuleText(title=t.of(rule.name), house=f"{words} {t.of(rule.text)}".strip())
        for number, (rule, words) in enumerate(stated, 1)
    }
    if not rules:
        return book
    chapter = Chapter(t("House rules"), "home_edit", {n: rule.title for n, rule in rules.items()})
    return replace(book, chapters=(*book.chapters, chapter), rules={**book.rules, **rules})
