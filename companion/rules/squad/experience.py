"""The squad's two balances. Every change to either goes through `book` (K16, K17)."""

from companion.rules.squad.effects import Cause
from companion.rules.squad.events import ExperienceChanged
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import TooFewPoints

MOST_POINTS = 1_000_000


def book(play: Play, cause: Cause, *, carried: int = 0, banked: int = 0) -> None:
    if carried or banked:
        play.change(carried=play.state.carried + carried, banked=play.state.banked + banked)
        play.tell(ExperienceChanged(carried, banked, cause, play.state.time))


def earn(play: Play, points: int, cause: Cause) -> None:
    """Factions earn none, so a storyline with no squad has no experience (K16)."""
    if play.story.has_squad:
        book(play, cause, carried=points)


def lose(play: Play, points: int, cause: Cause) -> None:
    """Carried points go first, and no balance goes below zero (K17)."""
    carried = min(points, play.state.carried)
    book(play, cause, carried=-carried, banked=-min(points - carried, play.state.banked))


def hand_in(play: Play) -> None:
    points = play.state.carried
    book(play, Cause("hand-in"), carried=-points, banked=points)


def spendable(play: Play) -> int:
    """Only banked points, unless the table chose otherwise (K16)."""
    return play.state.banked + (play.state.carried if play.options.spend_carried == "yes" else 0)


def shortfall(play: Play, price: int) -> TooFewPoints | None:
    return TooFewPoints(price, spendable(play)) if price > spendable(play) else None


def spend(play: Play, price: int, cause: Cause) -> None:
    """Banked points go first. A purchase that was allowed anyway takes what there is (K17)."""
    banked = min(price, play.state.banked)
    book(play, cause, banked=-banked, carried=-min(price - banked, play.state.carried))
