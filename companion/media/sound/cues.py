"""The things that happen with a sound."""

from collections.abc import Iterable
from enum import StrEnum


class Cue(StrEnum):
    """A sound that the app can make. The weightiest come first."""

    MIDNIGHT = "midnight"
    REMINDER = "reminder"
    REPRIEVE = "reprieve"
    KILL = "kill"
    FIND = "find"
    TRADER = "trader"
    HIT = "hit"
    MISS = "miss"
    TURN = "turn"


def weightiest(cues: Iterable[Cue | None]) -> Cue | None:
    """Choose one cue of those that a step has earned, since they would drown each other."""
    earned = set(cues)
    return next((cue for cue in Cue if cue in earned), None)
