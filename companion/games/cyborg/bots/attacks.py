"""What one seat stands to gain from a fight, a race or a shot."""

from collections.abc import Collection, Iterator
from itertools import product

from companion.games.cyborg.bots.cards import Appraisal
from companion.games.cyborg.rules import loot
from companion.games.cyborg.rules.content import D6, STORES, Pack, Weapon
from companion.games.cyborg.rules.steps import Contested
from companion.games.cyborg.rules.view import Sheet

_A_LOSS = 2.0
"""What it costs to lose a contest. The part is not gone for good, and the winner may want none."""
_IN_THE_SCRAP = 0.3
"""The share of its use that a part has once it is knocked off, and must still be fetched."""


def odds(pack: Pack, one: Sheet, other: Sheet, contested: Contested) -> tuple[float, float]:
    """Return the chances that `one` wins and that they lose, before any card is played (C16)."""
    rolls = list(product(_totals(pack, one, contested), _totals(pack, other, contested)))
    return sum(a > b for a, b in rolls) / len(rolls), sum(a < b for a, b in rolls) / len(rolls)


def _totals(pack: Pack, sheet: Sheet, contested: Contested) -> list[int]:
    worn = [(pack.slots[slot], part.worth) for slot, part in sheet.parts.items()]
    if contested == "race":
        return [die + sum(worth for slot, worth in worn if slot.section == "car") for die in D6]
    return [
        die + sum(worth for slot, worth in worn if slot.face == die or slot.section == "pet")
        for die in D6
    ]


def contest(cards: Appraisal, rival: Sheet, contested: Contested) -> float:
    """Return what a contest is worth: the best prize if it is won, less the cost of losing."""
    wins, loses = odds(cards.pack, cards.me, rival, contested)
    at_stake = loot.at_stake(contested, cards.view.pets_unlocked)
    best = max((prize(cards, it) for it in _exposed(cards, rival, at_stake)), default=0)
    return wins * best - (0 if cards.is_weary else loses * _A_LOSS)


def shot(cards: Appraisal, weapon: Weapon) -> float:
    """Return what the best shot with a weapon is worth."""
    targets = (it for rival in cards.rivals for it in _exposed(cards, rival, loot.REACH[weapon]))
    return max((hit(cards, target) for target in targets), default=0)


def prize(cards: Appraisal, choice: str) -> float:
    """Return what it is worth to take a card, or a pick from a hidden store."""
    if loot.blind(choice):
        return cards.blind_pick
    card = cards.pack.cards[choice]
    return _harm(cards, choice) + (cards.use_of(card) if card.slot else cards.keeping(card))


def hit(cards: Appraisal, choice: str) -> float:
    """Return what it is worth to knock off a card, or a pick from a hidden store."""
    if loot.blind(choice):
        return _IN_THE_SCRAP * cards.blind_pick
    return _harm(cards, choice) + _IN_THE_SCRAP * cards.use_of(cards.pack.cards[choice])


def _harm(cards: Appraisal, card: str) -> float:
    wearers = (it for it in cards.rivals if any(part.card == card for part in it.parts.values()))
    return sum(cards.setback(wearer, cards.pack.cards[card]) for wearer in wearers)


def _exposed(cards: Appraisal, rival: Sheet, within: Collection[str]) -> Iterator[str]:
    """Yield the choices that there would be among a rival's cards in these sections and stores."""
    for slot, part in rival.parts.items():
        if cards.pack.slots[slot].section in within:
            yield part.card
    for store in STORES:
        if store in within:
            yield from {card or f"{rival.seat}:{store}" for card in rival.store(store)}
