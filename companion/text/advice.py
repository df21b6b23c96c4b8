"""What to do about a camera's picture, the most pressing first."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from companion.text.language import Language
from companion.text.words import Words

if TYPE_CHECKING:
    from vision import Survey

_MOST_NAMED = 5


def advice(
    t: Language, words: Words, survey: "Survey", anchors: int, expected: Iterable[str]
) -> list[str]:
    """`expected` are the tokens that should be on the board."""

    def listed(names: Iterable[str]) -> str:
        every = list(dict.fromkeys(names))
        return "; ".join(every[:_MOST_NAMED]) + ("…" if every[_MOST_NAMED:] else "")

    lines = [t("The picture is dark. Add light.")] if survey.is_dark else []
    counts = {"seen": survey.anchors_seen, "all": anchors}
    if not survey.board or survey.is_cut_off:
        lines.append(t("The camera sees {seen} of {all} corner marks. Move it back.", **counts))
    elif survey.anchors_seen < anchors:
        lines.append(t("The camera sees {seen} of {all} corner marks. Uncover the rest.", **counts))
    if survey.is_too_small:
        lines.append(t("The tokens look too small. Move the camera closer, or more overhead."))
    if survey.glare:
        places = listed(map(words.place, survey.glare))
        lines.append(t("Glare at {places}. Move the lamp or the camera.", places=places))
    if doubled := listed(words.token(each.name) for each in survey.tokens if each.is_doubled):
        lines.append(t("On the table twice: {tokens}. Take the spare away.", tokens=doubled))
    astray = (each for each in survey.tokens if not (each.place or each.is_doubled))
    if unsure := listed(words.token(each.name) for each in astray):
        lines.append(
            t("Not clearly on a cell: {tokens}. Centre it, or give its height.", tokens=unsure)
        )
    seen = {each.name for each in survey.tokens}
    if survey.board and (missing := listed(words.token(n) for n in expected if n not in seen)):
        lines.append(t("Missing: {tokens}.", tokens=missing))
    return lines
