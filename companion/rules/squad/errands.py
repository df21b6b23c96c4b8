"""What a hero must go somewhere to do: hand in, buy, train and recharge (K14 to K17)."""

from companion.rules.game import Refusal
from companion.rules.squad import experience, heroes, trader
from companion.rules.squad.commands import Buy, Errand, HandIn, RaiseAttribute, Recharge
from companion.rules.squad.content import HEADQUARTERS, TRADER
from companion.rules.squad.effects import Attribute, Cause, Close, Prices
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import (
    AlreadyImplanted,
    NobodyAtHeadquarters,
    NotBesideTrader,
    NotSoldHere,
    NotThere,
    ShopsClosed,
    SoldOut,
    TraderAway,
)


def price(play: Play, item: str) -> int:
    """The listed price with the effects in force, rounded up (K12)."""
    effects = (timer.effect for timer in play.state.timers)
    percent = 100 + sum(effect.percent for effect in effects if isinstance(effect, Prices))
    listed = play.pack.items[item].price
    return max(min(listed, 1), (listed * percent + 99) // 100)


def price_of_raising(play: Play, hero: str, attribute: Attribute) -> int:
    return (heroes.level(play, hero, attribute) + 1) * play.pack.numbers.price_per_level


def why_not_trading(play: Play, seller: str) -> Refusal | None:
    if seller == TRADER:
        return None if play.state.trader else TraderAway()
    effects = (timer.effect for timer in play.state.timers)
    closed = any(isinstance(effect, Close) and effect.what == "shops" for effect in effects)
    return ShopsClosed() if closed and seller != HEADQUARTERS else None


def is_sold_out(play: Play, seller: str, item: str) -> bool:
    """Each of the trader's items sells once a visit (K15)."""
    return seller == TRADER and play.state.trader is not None and item in play.state.trader.sold


def why_not_buy(play: Play, buy: Buy) -> Refusal | None:
    if buy.item not in play.pack.sellers[buy.seller].goods:
        return NotSoldHere(buy.item)
    if refusal := why_not_trading(play, buy.seller):
        return refusal
    if is_sold_out(play, buy.seller, buy.item):
        return SoldOut(buy.item)
    if play.pack.items[buy.item].kind == "implant" and buy.item in play.figure(buy.hero).items:
        return AlreadyImplanted(buy.hero)
    return experience.shortfall(play, price(play, buy.item))


def absence(errand: Errand) -> Refusal:
    """Why the errand fails when its hero is somewhere else."""
    match errand:
        case HandIn():
            return NobodyAtHeadquarters()
        case Buy(seller, _, hero):
            return NotBesideTrader(hero) if seller == TRADER else NotThere(hero, seller)
        case RaiseAttribute(hero) | Recharge(hero):
            return NotThere(hero, HEADQUARTERS)


def run(play: Play, errand: Errand) -> None:
    match errand:
        case HandIn():
            experience.hand_in(play)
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
