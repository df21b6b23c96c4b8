"""What a card is worth to one seat, to use or to keep from a rival. A slot filled is about 10."""

from functools import cached_property

from companion.games.cyborg.rules import locations
from companion.games.cyborg.rules.config import Config
from companion.games.cyborg.rules.content import LOCATIONS, Card, Kind, Location, Section
from companion.games.cyborg.rules.view import Sheet, View

SLOT = 10.0
_FOREIGN = 4.0
"""A foreign part fills a slot only after a visit or with a repair kit."""
_FOR_THE_CAR = 1.4
"""A car part shortens every later journey too."""
_ANY_CARD = 1.0
_PATIENCE, _FADING = 8, 0.7
"""The rounds for which a rival's loss counts in full, and what each later round leaves of it."""
_WEARY = 20
"""The round after which a bot only wants the game to end: it hoards nothing, and fears no loss."""
_KEEPING: dict[Kind, float] = {
    "teleport": 7.0,
    "repair": 5.0,
    "turret": 5.5,
    "laser": 5.0,
    "mine": 4.5,
    "teleport-arena": 5.5,
    "teleport-autodrome": 5.5,
}


class Appraisal:
    """Values cards by one seat's view, in which the others' stored cards may lie face down."""

    def __init__(self, config: Config, view: View) -> None:
        self.config, self.view, self.pack = config, view, config.pack
        self.me = view.sheet(view.seat or view.player)
        self.rivals = [sheet for sheet in view.sheets if sheet is not self.me]
        self.held = [self.pack.cards[card] for card in (*self.me.backpack, *self.me.trunk) if card]
        self.kits = sum(card.kind == "repair" for card in self.held)
        self.is_weary = view.round > _WEARY

    def section(self, card: Card) -> Section | None:
        return self.pack.slots[card.slot].section if card.slot else None

    def is_needed(self, card: Card) -> bool:
        """Say whether a card is the seat's own part for an empty slot, which goes on at once."""
        return self.me.is_own(card) and card.slot in self.me.missing

    def can_be_fitted_at(self, location: Location, part: Card) -> bool:
        sections = locations.installs(location, self.view.pets_unlocked)
        return part.slot in self.me.missing and self.section(part) in sections

    def use_of(self, part: Card) -> float:
        """Return what a part is worth towards the seat's own set."""
        if part.slot not in self.me.missing:
            return 0
        weight = self._weight(part)
        if self.me.is_own(part):
            return SLOT * weight
        # Of two parts for one slot, only the first is of use.
        first = next((other for other in self.held if other.slot == part.slot), part)
        can_be_fitted = self.kits or any(self.can_be_fitted_at(it, part) for it in LOCATIONS)
        return _FOREIGN * weight if can_be_fitted and first is part else 0

    def setback(self, rival: Sheet, part: Card) -> float:
        """Return what it is worth that a rival goes without a part.

        It grows as they near a full set, and is shared with everyone else whom it helps. It fades
        in a long game, or the table would drag every leader back for ever.
        """
        if self.is_weary:
            return 0
        share = (0.4 + 0.6 / len(self.rivals)) * _FADING ** max(self.view.round - _PATIENCE, 0)
        return SLOT * self._weight(part) * share / (0.3 + 0.35 * len(rival.missing))

    def hoarding(self, part: Card) -> float:
        """Return what it is worth to hold a part that its owner lacks."""
        owners = (it for it in self.rivals if it.is_own(part) and part.slot in it.missing)
        return sum(self.setback(owner, part) for owner in owners)

    def keeping(self, card: Card) -> float:
        """Return what a card is worth in the backpack or the trunk."""
        if card.slot:
            return self.use_of(card) + self.hoarding(card)
        if card.kind == "police":
            is_second = any(it.kind == "police" and self.me.is_own(it) for it in self.held)
            return 9 if self.me.is_own(card) else 3 if is_second else 7
        return _KEEPING.get(card.kind, 2.5)

    @cached_property
    def hidden_parts(self) -> float:
        """Estimate how many of the parts that the seat needs lie face down with its rivals."""
        seen = {*self.view.scrap, *(card for it in self.rivals for card in _open_cards(it))}
        cards = self.pack.cards.values()
        unseen = sum(self.is_needed(card) and card.id not in seen for card in cards)
        return unseen * self._face_down / max(self._face_down + self.view.deck, 1)

    @cached_property
    def blind_pick(self) -> float:
        """Return what a card picked from a rival's hidden store is worth, on average."""
        return _ANY_CARD + SLOT * self.hidden_parts / max(self._face_down, 1)

    def recallable(self) -> float:
        """Estimate how many of the parts that the seat needs the cyberpolice would bring back."""
        takes_worn = self.config.options.police == "installed"
        found = (
            self.pack.cards[card]
            for rival in self.rivals
            for card in _open_cards(rival)
            if takes_worn or not self.view.is_worn(card)
        )
        return self.hidden_parts + sum(map(self.is_needed, found))

    def _weight(self, part: Card) -> float:
        return _FOR_THE_CAR if self.section(part) == "car" else 1

    @cached_property
    def _face_down(self) -> int:
        return sum((*rival.backpack, *rival.trunk).count(None) for rival in self.rivals)


def _open_cards(sheet: Sheet) -> list[str]:
    worn = (part.card for part in sheet.parts.values())
    return [card for card in (*worn, *sheet.backpack, *sheet.trunk) if card]
