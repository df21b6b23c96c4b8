"""What a hero must be somewhere to do: hand in, buy, train, open and pass (K14 to K19, K35).

A map knows who stands where. Without one, the table is asked (K39).
"""

from companion.rules.game import Refusal
from companion.rules.squad import experience, heroes, loot, trader, turns
from companion.rules.squad.commands import Buy, Errand, HandIn, Open, Pass, RaiseAttribute, Recharge
from companion.rules.squad.content import HEADQUARTERS, TRADER
from companion.rules.squad.effects import Attribute, Cause, Prices
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import (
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
from companion.rules.squad.state import Figure
from companion.rules.squad.steps import ConfirmPresence


def goods(play: Play, seller: str) -> list[str]:
    left_out = play.story.goods_left_out
    return [item for item in play.pack.sellers[seller].goods if item not in left_out]


def price(play: Play, item: str) -> int:
    """The listed price with the effects in force, rounded up (K12)."""
    effects = (timer.effect for timer in play.state.timers)
    percent = 100 + sum(effect.percent for effect in effects if isinstance(effect, Prices))
    listed = play.pack.items[item].price
    return max(min(listed, 1), (listed * percent + 99) // 100)


def price_of_raising(play: Play, hero: str, attribute: Attribute) -> int:
    return play.pack.numbers.price_of_raising(heroes.level(play, hero, attribute))


def why_not_trading(play: Play, seller: str) -> Refusal | None:
    if seller == TRADER:
        return None if play.state.trader else TraderAway()
    return Closed("shops") if play.is_closed("shops") and seller != HEADQUARTERS else None


def is_sold_out(play: Play, seller: str, item: str) -> bool:
    """Each of the trader's items sells once a visit (K15)."""
    return seller == TRADER and play.state.trader is not None and item in play.state.trader.sold


def why_not_buy(play: Play, buy: Buy) -> Refusal | None:
    if buy.item not in goods(play, buy.seller):
        return NotSoldHere(buy.item)
    if refusal := why_not_trading(play, buy.seller):
        return refusal
    if is_sold_out(play, buy.seller, buy.item):
        return SoldOut(buy.item)
    if play.pack.items[buy.item].kind == "implant" and buy.item in play.figure(buy.hero).items:
        return AlreadyImplanted(buy.hero)
    return why_absent(play, buy) or experience.shortfall(play, price(play, buy.item))


def may_be_at(play: Play, hero: Figure, seller: str) -> bool:
    """A buyer stands on or beside the trader's cell (K15), and inside any other seller's place."""
    if play.city is None:
        return True
    if seller != TRADER:
        return hero.cell in play.cells_of(seller)
    return (cell := trader.cell(play)) is not None and hero.cell in play.city.on_or_beside(cell)


def may_be_adjacent(play: Play, hero: Figure, other: Figure) -> bool:
    return play.city is None or other.cell in play.city.neighbours[hero.cell or ""]


def why_absent(play: Play, errand: Errand) -> Refusal | None:
    """As far as the map can tell."""
    match errand:
        case HandIn():
            is_there = any(may_be_at(play, hero, HEADQUARTERS) for hero in play.heroes())
        case Buy(seller, _, hero):
            is_there = may_be_at(play, play.figure(hero), seller)
        case RaiseAttribute(hero) | Recharge(hero):
            is_there = may_be_at(play, play.figure(hero), HEADQUARTERS)
        case Open(hero):
            is_there = play.city is None or loot.chest_beside(play, play.figure(hero)) is not None
        case Pass(hero, _, other):
            is_there = may_be_adjacent(play, play.figure(hero), play.figure(other))
    return None if is_there else absence(errand)


def absence(errand: Errand) -> Refusal:
    """Why the errand fails when its hero is somewhere else."""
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


def set_out(play: Play, errand: Errand) -> None:
    if play.city:
        run(play, errand)
    else:
        play.next(ConfirmPresence(errand))


def run(play: Play, errand: Errand) -> None:
    match errand:
        case HandIn():
            experience.hand_in(play)
            _keep_a_hero_at_headquarters(play)
        case Buy(seller, item, hero):
            experience.spend(play, price(play, item), Cause("item", item, figure=hero))
            if seller == TRADER:
                trader.sell(play, item)
            heroes.give(play, hero, item)
        case RaiseAttribute(hero, attribute):
            cost = price_of_raising(play, hero, attribute)
            experience.spend(play, cost, Cause("attribute", attribute, figure=hero))
            heroes.set_attribute(play, hero, attribute, heroes.level(play, hero, attribute) + 1)
        case Recharge(hero, skill):
            cost = play.pack.numbers.recharge_price
            experience.spend(play, cost, Cause("recharge", skill, figure=hero))
            heroes.charge(play, hero, skill)
        case Open(hero):
            loot.open_chest(play, hero)
        case Pass(hero, item, other):
            turns.settle(play, other)
            heroes.pass_item(play, hero, item, other)


def _keep_a_hero_at_headquarters(play: Play) -> None:
    """Handing in is something done, so the move that made it possible can no longer be amended."""
    there = [hero.id for hero in play.heroes() if may_be_at(play, hero, HEADQUARTERS)]
    if there and all(turns.doings(play, hero).move for hero in there):
        turns.settle(play, there[0])
