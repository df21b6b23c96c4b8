"""What to do about a camera's picture, the most pressing first."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from companion.engine.text.language import Language
from companion.engine.text.words import Words
from companion.session.dice.wants import D6

if TYPE_CHECKING:
    from vision import Survey, Unused

_MOST_NAMED = 5


def advice(
    t: Language, words: Words, survey: "Survey", anchors: int, expected: Iterable[str]
) -> list[str]:
    """List what is wrong. `expected` are the tokens that should be on the board."""
    from vision import Reason

    lines = [t("The picture is dark. Add light.")] if survey.is_dark else []
    counts = {"seen": survey.anchors_seen, "all": anchors}
    misplaced = sum(each.reason is Reason.MISPLACED_ANCHOR for each in survey.unused)
    if survey.is_cut_off or not (survey.board or misplaced):
        lines.append(t("The camera sees {seen} of {all} corner marks. Move it back.", **counts))
    elif survey.board and survey.anchors_seen + misplaced < anchors:
        lines.append(t("The camera sees {seen} of {all} corner marks. Uncover the rest.", **counts))
    if survey.is_too_small:
        lines.append(t("The tokens look too small. Move the camera closer, or more overhead."))
    if survey.glare:
        places = _a_few(list(map(words.place, survey.glare)))
        lines.append(t("Glare at {places}. Move the lamp or the camera.", places=places))
    lines += why_unused(t, survey.unused, lambda names: _a_few(list(map(words.token, names))))
    seen = {each.name for each in survey.tokens}
    if survey.board and (missing := [words.token(name) for name in expected if name not in seen]):
        lines.append(t("Missing: {tokens}.", tokens=_a_few(missing)))
    return lines


def all_is_well(t: Language, survey: "Survey") -> str:
    """Say what is seen, for when there is no advice."""
    return t.plural(
        "All is well: {n} token in view.", "All is well: {n} tokens in view.", len(survey.tokens)
    )


def dice_advice(t: Language, survey: "Survey") -> list[str]:
    """Say whether dice on this board would be large enough to read, if there is a board."""
    if not survey.dice_fit:
        return []
    if all(survey.dice_fit.values()):
        return [t("Dice are large enough to read.")]
    if survey.dice_fit[D6]:
        return [t("A d6 is large enough to read here. For a d10, put a phone over the dice tray.")]
    return [t("Dice are too small to read here. Put a phone over the dice tray.")]


def tray_advice(t: Language, are_large_enough: bool | None) -> str:
    """Say whether the dice in a tray can be read. None stands for a tray with no die in view."""
    if are_large_enough is None:
        return t("Put a die in the tray, and bring the phone close, straight above it.")
    if are_large_enough:
        return t("Dice are large enough to read.")
    return t("The dice look too small. Move the phone closer.")


def why_unused(
    t: Language, unused: Sequence["Unused"], listed: Callable[[Sequence[str]], str] = ", ".join
) -> list[str]:
    """Say why markers are left out, with a sentence for each reason.

    `listed` joins the names of tokens. Other markers go by their numbers.
    """
    from vision import Reason

    def sentence(reason: Reason, tokens: str, numbers: str) -> str | None:
        match reason:
            case Reason.TOO_FEW_ANCHORS:
                return None  # they are counted instead
            case Reason.MISPLACED_ANCHOR:
                return t(
                    "Corner marks out of place: {numbers}. Is this the right board, lying flat?",
                    numbers=numbers,
                )
            case Reason.SPARE_ANCHOR:
                return t("Corner marks seen twice: {numbers}. Cover the spare.", numbers=numbers)
            case Reason.TWICE:
                return t("On the table twice: {tokens}. Take the spare away.", tokens=tokens)
            case Reason.TOO_SMALL:
                return t("Printed too small: {tokens}. Print again at 100%.", tokens=tokens)
            case Reason.IN_THE_AIR:
                return t(
                    "In the air, or larger than expected: {tokens}. Stand it on its place.",
                    tokens=tokens,
                )
            case Reason.UNKNOWN_HEIGHT:
                return t(
                    "Height not known yet: {tokens}. In a game, stand it in the middle of its "
                    "place to have it measured.",
                    tokens=tokens,
                )
            case Reason.ON_A_LINE:
                return t("On a line: {tokens}. Move it to the middle of its place.", tokens=tokens)
            case Reason.ON_NO_PLACE:
                return t("Not on any place of the board: {tokens}.", tokens=tokens)
            case Reason.NOT_IN_LAYOUT:
                return t("Markers that are not in this layout: {numbers}.", numbers=numbers)

    lines = []
    for reason in Reason:
        if these := [each for each in unused if each.reason is reason]:
            tokens = listed([each.token for each in these if each.token])
            lines.append(sentence(reason, tokens, _numbers(these)))
    return [line for line in lines if line]


def _a_few(names: Sequence[str]) -> str:
    return "; ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def _numbers(markers: Sequence["Unused"]) -> str:
    most = 2 * _MOST_NAMED
    return ", ".join(str(each.id) for each in markers[:most]) + ("…" if markers[most:] else "")
