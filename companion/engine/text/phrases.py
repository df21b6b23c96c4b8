"""Fitting names into sentences.

A pack gives each name in one form only. English sets it after an article. Russian, which would have
to decline it, sets it in quotation marks after a noun of the sentence's own.
"""

import re
from collections.abc import Iterable

from companion.engine.text.language import Language

_ARTICLE = re.compile(r"(the|an?) ", re.IGNORECASE)
_POSSESSIVE = re.compile(r"\S+['’]s ")
_IN_QUOTES = re.compile(r"[«“\"]([^«“\"]*)[»”\"]")


def the(t: Language, name: str) -> str:
    """Mention a thing or a place: "the Shotgun", "the docks", «Дробовик»."""
    if t.code != "en":
        return quoted(t, name)
    if _ARTICLE.match(name):
        return name[0].lower() + name[1:]
    return name if _POSSESSIVE.match(name) else f"the {name}"


def quoted(t: Language, title: str) -> str:
    """Put a title in quotation marks, and turn any of its own into inner ones."""
    if whole := _IN_QUOTES.fullmatch(title):
        title = whole[1]
    inner = _IN_QUOTES.sub(lambda found: t("‘{words}’", words=found[1]), title)
    return t("“{words}”", words=inner)


def listed(t: Language, things: Iterable[str]) -> str:
    """Join things as one says them: "Katie, Boris and Mira"."""
    *most, last = things
    return t("{most} and {last}", most=", ".join(most), last=last) if most else last
