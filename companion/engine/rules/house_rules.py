"""A pack's house rules: which of them an event sets off, and when a loop of them must stop.

A rule that is set off waits on the agenda until the business in hand is done. Its conditions are
looked at then, and its effects go to the head of the agenda with a `RuleOver` behind them. So the
`RuleOver` steps on an agenda are the rules that have led to whatever is happening now.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from companion.engine.rules.record import Record, Text

Effect = TypeVar("Effect")
Step = TypeVar("Step")

MOST_ROUNDS = 10
"""How often a rule may come round by its own doing."""
MOST_FIRINGS = 100
"""How often a rule may apply in one go, whatever sets it off."""


class Term(Record):
    """An event, a condition or an effect: its word, and a value or None for each of its slots."""

    word: str
    values: tuple[str | int | None, ...] = ()
    is_negated: bool = False


class HouseRule(Record, Generic[Effect]):
    """When an event comes, if all the conditions hold, the effects follow and the text is read."""

    id: str
    name: Text
    text: Text
    when: Term
    conditions: tuple[Term, ...]
    effects: tuple[Effect, ...]
    is_active: bool

    def is_set_off_by(self, word: str, *facts: Collection[object]) -> bool:
        """Match an event, whose `facts` hold all the values that are true of it, slot by slot."""
        slots = zip(self.when.values, facts, strict=True)
        return word == self.when.word and all(it is None or it in true for it, true in slots)

    def applies(self, holds: Callable[[Term], bool]) -> bool:
        return all(holds(each) != each.is_negated for each in self.conditions)


class RuleOver(Record, tag="rule-over"):
    """All that a house rule has led to is done."""

    rule: str


def queued(
    agenda: Sequence[Step], due: Iterable[Step], waits: Callable[[Step], bool]
) -> tuple[Step, ...]:
    """Put rules that are due on an agenda, ahead of the first step that `waits` for them."""
    pauses = (at for at, step in enumerate(agenda) if isinstance(step, RuleOver) or waits(step))
    at = next(pauses, len(agenda))
    return *agenda[:at], *due, *agenda[at:]


def admit(
    rule: str, agenda: Sequence[object], firings: Mapping[str, int]
) -> tuple[Literal["apply", "stop", "stopped"], Mapping[str, int]]:
    """Decide whether a rule may apply once more, and count it among the `firings` of this go.

    A rule is told to stop once, and stays stopped until the game forgets the count.
    """
    so_far = firings.get(rule, 0)
    if so_far > MOST_FIRINGS:
        return "stopped", firings
    if so_far == MOST_FIRINGS or agenda.count(RuleOver(rule)) >= MOST_ROUNDS:
        return "stop", {**firings, rule: MOST_FIRINGS + 1}
    return "apply", {**firings, rule: so_far + 1}
