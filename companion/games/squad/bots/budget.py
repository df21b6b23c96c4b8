"""Shares the squad's points out among its heroes and the sellers."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from companion.games.squad.bots import plans, shopping
from companion.games.squad.bots.plans import Wish
from companion.games.squad.bots.shopping import Purchase
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.bots.targets import Targets
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import goals, training
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS, TRADER, Item
from companion.games.squad.rules.effects import Attribute, BringTrader
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.stats import changes

_TICKET = 40.0
_STEPS_TO_HALVE = 25
"""A thing that is sold so many steps away is worth half as much."""
_LEAST_FOR_A_POINT = 0.3
_NOTICE = 8
"""So many hours before the story brings the trader, the squad begins to save for him."""


class Want(NamedTuple):
    """Something for a hero to buy. Of the wants that share a hero and a `slot`, one is enough."""

    purchase: Purchase
    hero: str
    seller: str
    slot: str
    price: int
    worth: float

    @property
    def rarity(self) -> str | None:
        """The item, if it is the trader's, who has only one of each."""
        is_rare = self.seller == TRADER
        return self.purchase.item if is_rare and isinstance(self.purchase, do.Buy) else None


class Budget:
    """Plans what all the points will buy, those still to be handed in too.

    A ticket that is needed comes first, then one of the trader's goods, since he will not wait,
    and then whatever gives most for a point.
    """

    a_class = 16.0
    """What a hero's first class is worth."""
    a_level = 4.5
    a_recharge = 1.2
    armour = 6.0
    firepower = 7.0

    def __init__(self, situation: Situation, targets: Targets) -> None:
        self._situation, self._targets = situation, targets

    @cached_property
    def wants(self) -> list[Want]:
        view = self._situation.view
        points = view.spendable + (view.carried if self._courier else 0)
        offered = [want for want in self._offered() if want.price <= points] if points else []
        offered = [it for it in offered if it.worth > _LEAST_FOR_A_POINT * it.price]
        offered.sort(key=lambda want: want.worth / max(1, want.price), reverse=True)
        rare = max((it for it in offered if it.seller == TRADER), key=_surplus, default=None)
        tickets = [want for want in offered if want.slot == "ticket"]
        points -= 0 if tickets else self._savings(points)
        chosen, taken = [], set[tuple[str, str | None]]()
        for want in (*tickets, *filter(None, [rare]), *offered):
            needs = {(want.hero, want.slot), (TRADER, want.rarity)} - {(TRADER, None)}
            if want.price <= points and taken.isdisjoint(needs):
                chosen.append(want)
                taken |= needs
                points -= want.price
        return chosen

    def purchases(self, hero: Sheet) -> Iterator[Purchase]:
        situation = self._situation
        if any(hero.id in shelf.customers for shelf in situation.view.shelves):
            yield from (want.purchase for want in self.wants if want.hero == hero.id)

    def is_shopping(self, hero: Sheet) -> bool:
        return any(it.hero == hero.id and it.seller == HEADQUARTERS for it in self.wants)

    def trips(self, hero: Sheet) -> Iterator[Wish]:
        """Yield the sellers that a hero has business with, and headquarters for handing in."""
        view, worths = self._situation.view, dict[str, float]()
        for want in self.wants:
            is_paid_for = want.price <= view.spendable or want.seller == HEADQUARTERS
            worth = want.worth * (3 if want.seller == TRADER else 2)
            if want.hero == hero.id and is_paid_for:
                worths[want.seller] = worths.get(want.seller, 6) + worth
            elif hero is self._courier and not is_paid_for:
                worths[HEADQUARTERS] = worths.get(HEADQUARTERS, 6) + worth
        return ((min(40, worth), self._counter(seller)) for seller, worth in worths.items())

    @cached_property
    def _courier(self) -> Sheet | None:
        """The hero who is nearest to headquarters."""
        situation, home = self._situation, self._situation.place(HEADQUARTERS)
        return min(situation.heroes, key=lambda it: situation.distance(it, home), default=None)

    def _counter(self, seller: str) -> tuple[Cell, ...]:
        """List the cells from which a seller can be bought from."""
        situation, trader = self._situation, self._situation.view.trader
        if seller == TRADER and trader and trader.cell:
            return situation.city.on_or_beside(trader.cell)
        return situation.place(seller)

    def _savings(self, points: int) -> int:
        """Give the points to keep for a trader who is about to come."""
        situation, view = self._situation, self._situation.view
        hours = (
            hour.time - view.time
            for card in situation.config.story.cards.values()
            if any(isinstance(clause.effect, BringTrader) for clause in card.clauses)
            for hour in card.when
            if isinstance(hour, goals.Hour) and card.id not in view.told
        )
        is_coming = not view.trader and any(0 <= each <= _NOTICE for each in hours)
        goods = situation.pack.sellers[TRADER].goods if is_coming else ()
        prices = (situation.pack.items[item].price for item in goods)
        return min((price for price in prices if price <= points), default=0)

    def _offered(self) -> Iterator[Want]:
        situation = self._situation
        for hero in situation.heroes:
            assert hero.hero
            needs_ticket = not hero.hero.tickets and plans.next_tier(situation, hero) is not None
            for shelf in situation.view.shelves:
                steps = situation.distance(hero, self._counter(shelf.seller))
                if not (shelf.is_open and self._is_in_reach(hero, shelf.seller, steps)):
                    continue
                nearness = 1 / (1 + steps / _STEPS_TO_HALVE)
                for offer in (each for each in shelf.offers if not each.sold_out):
                    item = situation.pack.items[offer.item]
                    slot, worth = _slot(item), self._worth_of(hero, item) * nearness
                    if needs_ticket and shopping.is_ticket(item):
                        slot, worth = "ticket", _TICKET
                    buy = do.Buy(shelf.seller, item.id, hero.id)
                    yield Want(buy, hero.id, shelf.seller, slot, offer.price, worth)
                if shelf.seller == HEADQUARTERS:
                    yield from self._training(hero, nearness)

    def _is_in_reach(self, hero: Sheet, seller: str, steps: int) -> bool:
        """Say whether a hero can get to a seller, and to the trader before he leaves."""
        situation, trader = self._situation, self._situation.view.trader
        if seller == TRADER and trader:
            return steps < FAR and steps <= hero.steps * situation.turns_in(trader.hours_left)
        return steps < (FAR if seller == HEADQUARTERS else plans.CONTACT)

    def _worth_of(self, hero: Sheet, item: Item) -> float:
        pack, firepower = self._situation.pack, self._targets.firepower
        match item.kind:
            case "weapon":
                best = max((firepower(hero, each) for each in hero.items), default=0)
                return self.firepower * (firepower(hero, item.id) - best)
            case "armour":
                suits = (pack.items[it] for it in hero.items if pack.items[it].kind == "armour")
                worn = max((changes(suit)["armour"] for suit in suits), default=0)
                gain = changes(item)["armour"] - worn
                return self.armour * gain + 2 * changes(item)["steps"] if gain > 0 else 0
            case "implant" if item.id not in hero.items:
                return 0.7 * item.price
            case "supply" | "grenade" | "ammo" | "call":
                has_one = any(pack.items[each].kind == item.kind for each in hero.items)
                return 0 if has_one else 0.55 * item.price
        return 0

    def _training(self, hero: Sheet, nearness: float) -> Iterator[Want]:
        assert hero.hero
        numbers = self._situation.pack.numbers
        for skill in hero.hero.spent_skills:
            recharge, worth = do.Recharge(hero.id, skill), self.a_recharge * nearness
            yield Want(recharge, hero.id, HEADQUARTERS, skill, numbers.recharge_price, worth)
        for it in hero.hero.training:
            if it.level < numbers.highest_attribute:
                level = do.RaiseAttribute(hero.id, it.attribute)
                worth = self._level_worth(hero, it.attribute) * nearness
                yield Want(level, hero.id, HEADQUARTERS, "level", it.price, worth)

    def _level_worth(self, hero: Sheet, attribute: Attribute) -> float:
        """Rate a level, which is worth most where it is one of the last few before a class."""
        assert hero.hero
        classes = self._situation.pack.classes.values()
        gaps = (training.lacking(each, hero.hero.attributes) for each in classes)
        to_go = min((sum(gap.values()) for gap in gaps if attribute in gap), default=FAR)
        return self.a_level + self.a_class / to_go / (1 + 2 * len(hero.hero.classes))


def _slot(item: Item) -> str:
    return item.id if item.kind == "implant" else item.kind


def _surplus(want: Want) -> float:
    return want.worth - _LEAST_FOR_A_POINT * want.price
