"""What each seller has on offer, and at what price (K12, K14, K17)."""

from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.effects import Prices
from companion.games.squad.rules.transaction import Transaction


def catalogue(tx: Transaction, seller: str) -> list[str]:
    """List all that a seller deals in, in this storyline. A pack may have no such seller."""
    listed = tx.pack.sellers[seller].goods if seller in tx.pack.sellers else ()
    return [item for item in listed if item not in tx.story.goods_left_out]


def goods(tx: Transaction, seller: str) -> list[str]:
    """List what a seller has now. The trader may have brought only a part of his catalogue."""
    stock = tx.state.trader.stock if seller == TRADER and tx.state.trader else None
    return [item for item in catalogue(tx, seller) if stock is None or item in stock]


def price(tx: Transaction, item: str) -> int:
    """Work out an item's price with the effects in force, rounded up (K12)."""
    effects = (timer.effect for timer in tx.state.timers)
    percent = 100 + sum(effect.percent for effect in effects if isinstance(effect, Prices))
    listed = tx.pack.items[item].price
    return max(min(listed, 1), (listed * percent + 99) // 100)
