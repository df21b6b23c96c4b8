"""What the table may know of the story ahead: when things fall due, and how the game can be won.

Endings and open tasks are public. Of a story card that is still to be told, only the hour is, and
whose wave it brings. So nothing here names such a card (K2, K37, K38).
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from companion.engine.rules.record import Record
from companion.games.squad.rules import conditions, goals, stats
from companion.games.squad.rules.content import FACTIONS, StoryCard
from companion.games.squad.rules.effects import Add, Cause
from companion.games.squad.rules.state import DAY
from companion.games.squad.rules.transaction import Transaction


class Prospect(Record):
    """An ending that can still come, by its number in the storyline.

    It `needs` what has yet to happen, and cannot come before the time `due`, if that is still
    ahead. One that `is_last_day` comes when the days run out.
    """

    ending: int
    needs: tuple[goals.Condition, ...]
    due: int | None
    is_last_day: bool = False


class Deadline(Record):
    """The time of an open `task`, of the next wave of some `sides`, or of the next story card."""

    kind: Literal["task", "wave", "story"]
    due: int
    task: str = ""
    sides: tuple[str, ...] = ()


def prospects(tx: Transaction) -> Iterator[Prospect]:
    """Yield the endings that can still come at this table."""
    if tx.state.ended:
        return
    endings = tx.story.endings
    for number, ending in enumerate(endings):
        needs = _still_needed(tx, ending.when)
        due = _latest_hour(needs)
        if ending.when and _is_in_time(tx, due) and not any(_is_impossible(tx, it) for it in needs):
            others = tuple(each for each in needs if not isinstance(each, goals.Hour))
            yield Prospect(number, others, due)
    if last_day := tx.story.last_day:
        number = next(n for n, ending in enumerate(endings) if not ending.when)
        yield Prospect(number, (), last_day * DAY, is_last_day=True)


def deadlines(tx: Transaction) -> Iterator[Deadline]:
    """Yield the times of the open tasks, of the next wave, and of the next other story card."""
    if tx.state.ended:
        return
    for task in tx.state.tasks:
        if task.expires is not None:
            yield Deadline("task", task.expires, task.id)
        match tx.pack.tasks[task.id].goal:
            case goals.Hold():
                yield Deadline("task", task.due, task.id)
            case goals.Hour(time):
                yield Deadline("task", time, task.id)
    timed = [(due, _reinforced(tx, card)) for due, card in _timed_cards(tx)]
    if waves := [due for due, sides in timed if sides]:
        coming = {side for due, sides in timed if due == min(waves) for side in sides}
        yield Deadline("wave", min(waves), sides=tuple(it for it in tx.sides() if it in coming))
    if others := [due for due, sides in timed if not sides]:
        yield Deadline("story", min(others))


def _timed_cards(tx: Transaction) -> Iterator[tuple[int, StoryCard]]:
    """Yield the untold cards that wait for nothing but the clock, each after its time."""
    for card in tx.story.cards.values():
        due = _latest_hour(card.when)
        if due and due > tx.state.time and card.id not in tx.state.told and _is_in_time(tx, due):
            rest = (each for each in card.when if not isinstance(each, goals.Hour))
            if all(conditions.holds(tx, each) for each in rest):
                yield due, card


def _reinforced(tx: Transaction, card: StoryCard) -> set[str]:
    """Give the sides that a card brings figures to, whichever of its choices is made."""
    cause = Cause("story", sides=(card.reader,) if card.reader else ())
    adds = [clause.effect for clause in card.clauses if isinstance(clause.effect, Add)]
    sides = {it for it in tx.sides() for add in adds if stats.is_side_meant(add.who, cause, it)}
    chosen = [_reinforced(tx, tx.story.cards[choice]) for choice in card.choices]
    return sides | (set.intersection(*chosen) if chosen else set())


def _still_needed(
    tx: Transaction, when: tuple[goals.Condition, ...], seen: tuple[str, ...] = ()
) -> list[goals.Condition]:
    """List the conditions that have yet to come true, with a card's triggers in the card's place.

    A place stays among them even when it is reached, since a figure can leave it again.
    """
    needs: list[goals.Condition] = []
    for each in when:
        if not isinstance(each, goals.Reach) and conditions.holds(tx, each):
            continue
        card = tx.story.cards.get(each.card) if isinstance(each, goals.Told) else None
        if card and card.when and card.id not in seen:
            needs += _still_needed(tx, card.when, (*seen, card.id))
        else:
            needs.append(each)
    return list(dict.fromkeys(needs))


def _is_impossible(tx: Transaction, unmet: goals.Condition) -> bool:
    """Say whether a condition asks for players, a side or a figure that this table lacks."""
    match unmet:
        case goals.Players():
            return True
        case goals.Out(side):
            return side != FACTIONS and side not in tx.sides()
        case goals.Dead(figure) | goals.Reach(_, str(figure)):
            return tx.pack.side_of(figure) not in tx.sides()
    return False


def _is_in_time(tx: Transaction, due: int | None) -> bool:
    """Say whether a time comes before the last day is over."""
    return not (due and tx.story.last_day) or due < tx.story.last_day * DAY


def _latest_hour(when: Iterable[goals.Condition]) -> int | None:
    return max((each.time for each in when if isinstance(each, goals.Hour)), default=None)
