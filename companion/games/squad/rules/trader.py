"""The black trader's comings and goings (K13, K15)."""

from dataclasses import replace

from companion.games.squad.rules import shelves
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.events import TraderCame, TraderLeft, TraderPacking
from companion.games.squad.rules.state import DAY, Visit
from companion.games.squad.rules.steps import StockTrader
from companion.games.squad.rules.transaction import Transaction

STAY = DAY
WARNING = 3
_TEMPTATIONS = 3
"""Among how many goods the one that the squad can just afford is drawn."""


def possible_places(tx: Transaction) -> tuple[str, ...]:
    """List the places where the trader can appear.

    Summoned while present, he moves (K15).
    """
    here = tx.state.trader and tx.state.trader.place
    places = tx.story.trader_places
    return tuple(place for place in places if place != here) or places


def cell(tx: Transaction) -> Cell | None:
    """Return the trader's cell, if he is on the map.

    He takes the first cell of his place, and is in nobody's way.
    """
    return next(iter(tx.cells_of(tx.state.trader.place)), None) if tx.state.trader else None


def arrive(tx: Transaction, place: str) -> None:
    """Bring the trader to a place.

    A move restarts his hours, but it is the same visit: he has the same stock, and what was sold
    stays sold (K15).
    """
    leaves, count = tx.state.time + STAY, tx.pack.numbers.trader_stock
    if visit := tx.state.trader:
        tx.change(trader=replace(visit, place=place, leaves=leaves))
    elif 0 < count < len(shelves.catalogue(tx, TRADER)):
        tx.change(trader=Visit(place, leaves, stock=()))
        tx.next(*[StockTrader()] * count)
    else:
        tx.change(trader=Visit(place, leaves))
    tx.tell(TraderCame(place))


def possible_stock(tx: Transaction) -> tuple[str, ...]:
    """List the goods from which the next of the trader's stock is drawn.

    He knows his customers. The first is one of the dearest that the squad's points would buy,
    carried and banked together, or one of the cheapest if they would buy none.
    """
    catalogue = shelves.catalogue(tx, TRADER)
    if brought := tx.state.trader and tx.state.trader.stock:
        return tuple(item for item in catalogue if item not in brought)
    prices = {item: shelves.price(tx, item) for item in catalogue}
    means = max(tx.state.carried + tx.state.banked, min(prices.values()))
    affordable = (item for item, price in prices.items() if price <= means)
    return tuple(sorted(affordable, key=lambda item: -prices[item])[:_TEMPTATIONS])


def unpack(tx: Transaction, item: str) -> None:
    if visit := tx.state.trader:
        tx.change(trader=replace(visit, stock=(*(visit.stock or ()), item)))


def keep_time(tx: Transaction, before: int) -> None:
    """Warn three hours before the trader leaves, and take him away on the hour (K15)."""
    if (visit := tx.state.trader) is None:
        return
    hours_left = visit.leaves - tx.state.time
    if hours_left <= 0:
        tx.change(trader=None)
        tx.tell(TraderLeft())
    elif hours_left <= WARNING < visit.leaves - before:
        tx.tell(TraderPacking(hours_left))


def keep_to_one_day(tx: Transaction) -> None:
    """Cut the trader's stay to 24 hours, since a shift back never gives him more (K15)."""
    if visit := tx.state.trader:
        tx.change(trader=replace(visit, leaves=min(visit.leaves, tx.state.time + STAY)))


def set_hours(tx: Transaction, hours: int) -> None:
    if visit := tx.state.trader:
        tx.change(trader=replace(visit, leaves=tx.state.time + hours))
        keep_time(tx, tx.state.time)


def sell(tx: Transaction, item: str) -> None:
    if visit := tx.state.trader:
        tx.change(trader=replace(visit, sold=(*visit.sold, item)))
