"""What a hero must be somewhere to do: hand in, buy, train, open and pass (K14 to K19, K35).

A map knows who stands where. Without one, the table is asked (K39).
"""

from companion.engine.rules.protocol import Refusal
from companion.games.squad.rules import experience, heroes, loot, trader, turns
from companion.games.squad.rules.commands import (
    Buy,
    Errand,
    HandIn,
    Open,
    Pass,
    RaiseAttribute,
    Recharge,
)
from companion.games.squad.rules.content import HEADQUARTERS, TRADER
from companion.games.squad.rules.effects import Attribute, Cause
from companion.games.squad.rules.refusals import (
    AlreadyImplanted,
    Closed,
    NobodyAtHeadquarters,
    NotAdjacent,
    NotBesideTrader,
    NothingToOpen,
    NotSoldHere,
    NotThere,
    SoldOut,
    TraderAway,
)
from companion.games.squad.rules.shelves import goods, price
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.steps import ConfirmPresence
from companion.games.squad.rules.transaction import Transaction


def price_of_raising(tx: Transaction, hero: str, attribute: Attribute) -> int:
    return tx.pack.numbers.price_of_raising(heroes.level(tx, hero, attribute))


def why_not_trading(tx: Transaction, seller: str) -> Refusal | None:
    if seller == TRADER:
        return None if tx.state.trader else TraderAway()
    return Closed("shops") if tx.is_closed("shops") and seller != HEADQUARTERS else None


def is_sold_out(tx: Transaction, seller: str, item: str) -> bool:
    """Say whether the trader has sold an item already, since each sells once a visit (K15)."""
    return seller == TRADER and tx.state.trader is not None and item in tx.state.trader.sold


def why_not_buy(tx: Transaction, buy: Buy) -> Refusal | None:
    if buy.item not in goods(tx, buy.seller):
        return NotSoldHere(buy.item)
    if refusal := why_not_trading(tx, buy.seller):
        return refusal
    if is_sold_out(tx, buy.seller, buy.item):
        return SoldOut(buy.item)
    if tx.pack.items[buy.item].kind == "implant" and buy.item in tx.figure(buy.hero).items:
        return AlreadyImplanted(buy.hero)
    return why_absent(tx, buy) or experience.shortfall(tx, price(tx, buy.item))


def may_be_at(tx: Transaction, hero: Figure, seller: str) -> bool:
    """Say whether a hero can be at a seller, as far as the map tells.

    A buyer stands on or beside the trader's cell (K15), and inside any other seller's place.
    """
    if tx.city is None:
        return True
    if seller != TRADER:
        return hero.cell in tx.cells_of(seller)
    return (cell := trader.cell(tx)) is not None and hero.cell in tx.city.on_or_beside(cell)


def may_be_adjacent(tx: Transaction, hero: Figure, other: Figure) -> bool:
    return tx.city is None or other.cell in tx.city.neighbours[hero.cell or ""]


def why_absent(tx: Transaction, errand: Errand) -> Refusal | None:
    """Refuse an errand if the map shows that its hero is somewhere else."""
    match errand:
        case HandIn():
            is_there = any(may_be_at(tx, hero, HEADQUARTERS) for hero in tx.heroes())
        case Buy(seller, _, hero):
            is_there = may_be_at(tx, tx.figure(hero), seller)
        case RaiseAttribute(hero) | Recharge(hero):
            is_there = may_be_at(tx, tx.figure(hero), HEADQUARTERS)
        case Open(hero):
            is_there = tx.city is None or loot.chest_beside(tx, tx.figure(hero)) is not None
        case Pass(hero, _, other):
            is_there = may_be_adjacent(tx, tx.figure(hero), tx.figure(other))
    return None if is_there else absence(errand)


def absence(errand: Errand) -> Refusal:
    """Make the refusal for an errand whose hero is somewhere else."""
    match errand:
        case HandIn():
            return NobodyAtHeadquarters()
        case Buy(seller, _, hero):
            return NotBesideTrader(hero) if seller == TRADER else NotThere(hero, seller)
        case RaiseAttribute(hero) | Recharge(hero):
            return NotThere(hero, HEADQUARTERS)
        case Open(hero):
            return NothingToOpen(hero)
        case Pass(hero, _, other):
            return NotAdjacent(hero, other)


def set_out(tx: Transaction, errand: Errand) -> None:
    if tx.city:
        run(tx, errand)
    else:
        tx.next(ConfirmPresence(errand))


def run(tx: Transaction, errand: Errand) -> None:
    match errand:
        case HandIn():
            experience.hand_in(tx)
            _keep_a_hero_at_headquarters(tx)
        case Buy(seller, item, hero):
            experience.spend(tx, price(tx, item), Cause("item", item, figure=hero))
            if seller == TRADER:
                trader.sell(tx, item)
            heroes.give(tx, hero, item)
        case RaiseAttribute(hero, attribute):
            cost = price_of_raising(tx, hero, attribute)
            experience.spend(tx, cost, Cause("attribute", attribute, figure=hero))
            heroes.set_attribute(tx, hero, attribute, heroes.level(tx, hero, attribute) + 1)
        case Recharge(hero, skill):
            cost = tx.pack.numbers.recharge_price
            experience.spend(tx, cost, Cause("recharge", skill, figure=hero))
            heroes.charge(tx, hero, skill)
        case Open(hero):
            loot.open_chest(tx, hero)
        case Pass(hero, item, other):
            turns.settle(tx, other)
            heroes.pass_item(tx, hero, item, other)


def _keep_a_hero_at_headquarters(tx: Transaction) -> None:
    """Make final the move that brought a hero to headquarters, unless another already stands there.

    Handing in is something done, so the move that made it possible can no longer be amended.
    """
    there = [hero.id for hero in tx.heroes() if may_be_at(tx, hero, HEADQUARTERS)]
    if there and all(turns.doings(tx, hero).move for hero in there):
        turns.settle(tx, there[0])
