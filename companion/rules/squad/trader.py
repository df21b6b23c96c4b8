"""The black trader's comings and goings (K13, K15)."""

from dataclasses import replace

from companion.rules.squad.citymap import Cell
from companion.rules.squad.events import TraderCame, TraderLeft, TraderPacking
from companion.rules.squad.play import Play
from companion.rules.squad.state import DAY, Visit

STAY = DAY
WARNING = 3


def possible_places(play: Play) -> tuple[str, ...]:
    """Summoned while present, he moves (K15)."""
    here = play.state.trader and play.state.trader.place
    places = play.story.trader_places
    return tuple(place for place in places if place != here) or places


def cell(play: Play) -> Cell | None:
    """He takes the first cell of his place, and is in nobody's way."""
    return next(iter(play.cells_of(play.state.trader.place)), None) if play.state.trader else None


def arrive(play: Play, place: str) -> None:
    """A move restarts his hours, but it is the same visit: what was sold stays sold (K15)."""
    sold = play.state.trader.sold if play.state.trader else ()
    play.change(trader=Visit(place, play.state.time + STAY, sold))
    play.tell(TraderCame(place))


def keep_time(play: Play, before: int) -> None:
    """Warn three hours ahead, and leave on the hour (K15)."""
    if (visit := play.state.trader) is None:
        return
    hours_left = visit.leaves - play.state.time
    if hours_left <= 0:
        play.change(trader=None)
        play.tell(TraderLeft())
    elif hours_left <= WARNING < visit.leaves - before:
        play.tell(TraderPacking(hours_left))


def keep_to_one_day(play: Play) -> None:
    """A shift back never gives him more than 24 hours (K15)."""
    if visit := play.state.trader:
        play.change(trader=replace(visit, leaves=min(visit.leaves, play.state.time + STAY)))


def set_hours(play: Play, hours: int) -> None:
    if visit := play.state.trader:
        play.change(trader=replace(visit, leaves=play.state.time + hours))
        keep_time(play, play.state.time)


def sell(play: Play, item: str) -> None:
    if visit := play.state.trader:
        play.change(trader=replace(visit, sold=(*visit.sold, item)))
