"""How well a bot plays. The strengths have the same names in every game."""

from collections.abc import Sequence

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language

EASY, NORMAL, HARD = STRENGTHS = "easy", "normal", "hard"


def strength_at(setup: Setup, seat: int | None) -> str:
    """Give the strength of a bot at this seat."""
    return setup.strengths.get(seat or 0, NORMAL)


def check_strength(strength: str, known: Sequence[str]) -> None:
    if strength not in known:
        raise UserError(
            "This game has no bot of the strength '{name}'; it has: {known}.",
            name=strength[:40],
            known=", ".join(known),
        )


def strength_name(t: Language, strength: str) -> str:
    return {EASY: t("Easy"), NORMAL: t("Normal"), HARD: t("Hard")}[strength]
