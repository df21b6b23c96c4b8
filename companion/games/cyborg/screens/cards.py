"""What a player can do with cards: from the hand, on the mat, at a location and in a contest."""

from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, replace
from functools import cached_property

from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import Answer, Command
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import KINDS, STORES
from companion.games.cyborg.rules.hands import NEW
from companion.games.cyborg.rules.view import Sheet, View
from companion.games.cyborg.text.cards import card_text, held_card_text
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Action, Item, SeatKnowledge, Section


class CardAction(Action):
    """A button for a card, which is greyed out unless the rules allow its `command`.

    The table may send the command all the same, to hear the refusal or to overrule it.
    """

    _: KW_ONLY
    command: Command
    card: str
    new_card: str | None = None
    """The card that it puts away, so that a late tap cannot answer for the next one."""


class Position(Item):
    """A place in a hand. Its `key` is the answer that lets its card go.

    One that `is_filled` and has no `card` holds it face down. `where` names the place.
    """

    is_filled: bool = False
    card: str | None = None
    where: str = ""


def own_first(names: CyborgNames, sheet: Sheet, parts: Collection[str]) -> list[str]:
    """Put parts in the deck's order, with the player's own first."""
    found = (card for card in names.pack.cards.values() if card.id in parts)
    return [card.id for card in sorted(found, key=lambda card: not sheet.is_own(card))]


def parts_for(names: CyborgNames, view: View, seat: int, slot: str) -> list[str]:
    """List this game's parts for a slot, with the player's own first."""
    parts = {card for card in view.cards_in_game if names.pack.cards[card].slot == slot}
    return own_first(names, view.sheet(seat), parts)


class PlayersCards:
    """One player's cards, as a seat or the table sees them. Other seats get no buttons."""

    def __init__(self, names: CyborgNames, now: SeatKnowledge, seat: int) -> None:
        self._names, self._t, self._config = names, names.t, names.config
        self._now, self._seat, self._is_ours = now, seat, now.seat in (None, seat)
        self._view: View = now.view
        self._sheet = self._view.sheet(seat)

    @cached_property
    def _choices(self) -> frozenset[Command]:
        return frozenset(self._now.choices)

    def of_the_moment(self) -> list[CardAction]:
        """List the card buttons that the open question calls for.

        An own part can go on at any location, but only at the scrap is it the point of the visit.
        """
        deals, sheet = self._config.deals, self._sheet
        match self._view.asking:
            case steps.CardMoment() if not deals:
                found = self.kinds()
            case steps.Visit(self._seat, location) if not deals:
                cards = map(self._names.pack.cards.__getitem__, self._view.cards_in_game)
                parts = (it for it in cards if it.slot)
                wanted = (it for it in parts if location == "scrapyard" or not sheet.is_own(it))
                found = [*self.kinds(), *(self._fit(it.id) for it in wanted)]
            case steps.Visit(self._seat, "scrapyard"):
                found = self.scrap()
            case steps.PutAway(self._seat):  # those that wait behind the new card
                found = [self._fit(it) for it in sheet.in_hand[1:] if it and self._is_a_part(it)]
            case _:
                found = []
        return [it for it in found if it.commands]

    def kinds(self) -> list[CardAction]:
        """List a button for each kind of card that is played by itself, from a real hand."""
        return [
            self._action(
                "play",
                self._names.kind(kind),
                do.PlayCard(kind, self._seat),
                kind,
                style.icon_of_kind(kind),
                self._names.effect(kind),
            )
            for kind in KINDS
            if kind not in ("part", "repair")
        ]

    def scrap(self) -> list[CardAction]:
        """List a button to take each part in the scrap, with the player's own first."""
        parts = own_first(self._names, self._sheet, self._view.scrap)
        return [self._part("fetch", do.Fetch(card, self._seat)) for card in parts]

    def mat(self) -> Section:
        """Give the player's slots, each with what is in it and what could be."""
        slots = map(self._slot, self._names.pack.slots)
        return Section("mat", self._names.player(self._seat), tuple(slots))

    def hand(self, *, in_turn: bool = True) -> Section:
        """Give every place in the stores, and then the new card if there is one (C27).

        A discard is an answer if it is made `in_turn`, as on the shared tablet, and is being asked
        for. Otherwise it is a command of the player's own.
        """
        asked = self._now.question
        is_answer = bool(in_turn and asked and asked.about == steps.PutAway(self._seat))
        names, sheet, found = self._names, self._sheet, []
        for store in STORES:
            held, icon = sheet.store(store), style.SECTION_ICONS[store]
            for n in range(1, max(names.pack.room[store], len(held)) + 1):
                place = Position(f"{names.section(store)} {n}", "", icon, f"{store}-{n}")
                is_empty = n > len(held)
                empty = replace(place, detail=self._t("Nothing"))
                found.append(empty if is_empty else self._filled(place, is_answer))
        if sheet.in_hand:
            new = Position(self._t("The new card"), "", "star", NEW)
            found.append(self._filled(new, is_answer))
        return Section("hand", self._t("Cards: {who}", who=names.player(self._seat)), tuple(found))

    def _slot(self, slot: str) -> Item:
        """Give one slot. With a real deck, any part that nobody wears may be in the hand."""
        names, t, part = self._names, self._t, self._sheet.parts.get(slot)
        detail, actions = t("Nothing"), []
        if self._is_ours and not self._config.deals:
            parts = parts_for(names, self._view, self._seat, slot)
            actions = [self._fit(card) for card in parts if not self._view.is_worn(card)]
        if part:
            card, worth = part.card, t("worth {n}", n=part.worth)
            detail = f"{names.card(card)} · {card_text(names, card)} · {worth}"
            actions = [it for it in actions if it.commands]
            if self._is_ours and self._seat in self._config.people:
                scrap = do.Scrap(card, self._seat)
                actions.append(self._action("scrap", t("Scrap it"), scrap, card, "recycle"))
        pack = names.pack
        icon = style.icon_of_card(pack, part.card) if part else style.icon_of_slot(pack, slot)
        return Item(names.slot(slot), detail, icon, slot, tuple(actions))

    def _filled(self, place: Position, is_answer: bool) -> Position:
        if (card := self._sheet.card_at(place.key)) is None:
            return replace(place, is_filled=True)
        may_use = self._is_ours and self._seat in self._config.people
        text = held_card_text(self._names, card, self._sheet, self._view.pets_unlocked)
        if self._waits_for_discards(card):
            text += " " + self._t("It can be played once the others have put their cards away.")
        return replace(
            place,
            label=self._names.card(card),
            detail=text,
            actions=self._ways(place.key, card, is_answer) if may_use else (),
            is_filled=True,
            card=card,
            where=place.label,
        )

    def _ways(self, position: str, card: str, is_answer: bool) -> tuple[CardAction, ...]:
        """List a held card's buttons: those that work now, or else its use, greyed out."""
        t, seat = self._t, self._seat
        if self._is_a_part(card):
            use = self._action("use", t("Install it"), do.Fit(card, seat), card)
        else:
            use = self._action("use", t("Play it"), do.PlayCard(card, seat), card)
        ways = [use, self._action("scrap", t("Scrap it"), do.Scrap(card, seat), card)]
        if is_answer:
            ways.append(self._action("let go", t("Let it go"), Answer(position), card))
        elif self._sheet.in_hand:
            ways += self._ways_to_put_away(position, card)
        return tuple(it for it in ways if it.commands) or (use,)

    def _ways_to_put_away(self, position: str, card: str) -> Iterator[CardAction]:
        stores: dict[str, str] = {it: self._names.section(it) for it in STORES if position == NEW}
        for way, label in {position: self._t("Let it go"), **stores}.items():
            action = self._action("let go", label, do.PutAway(way, self._seat), card)
            yield replace(action, new_card=self._sheet.in_hand[0])

    def _waits_for_discards(self, card: str) -> bool:
        """Whether it is the mover's own cyberpolice, which would search the debtors' stores."""
        it, view = self._names.pack.cards[card], self._view
        is_to_move = view.roller == self._seat and not view.is_respawn_next
        return is_to_move and it.kind == "police" and self._sheet.is_own(it)

    def _is_a_part(self, card: str) -> bool:
        return self._names.pack.cards[card].kind == "part"

    def _fit(self, card: str) -> CardAction:
        return self._part("fit", do.Fit(card, self._seat))

    def _part(self, kind: str, command: do.Fit | do.Fetch) -> CardAction:
        names, card = self._names, command.card
        icon = style.icon_of_character(names.pack, str(names.pack.cards[card].owner))
        return self._action(kind, names.card(card), command, card, icon, card_text(names, card))

    def _action(
        self, kind: str, label: str, command: Command, card: str, icon: Emblem = "", note: str = ""
    ) -> CardAction:
        allowed = (command,) if command in self._choices else ()
        return CardAction(label, allowed, icon, note, kind=kind, command=command, card=card)
