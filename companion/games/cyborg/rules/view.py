"""What one seat may see, worked out so that no widget or bot needs a rule (C27)."""

from collections.abc import Mapping
from typing import cast

from companion.engine.rules.record import Record
from companion.games.cyborg.rules import (
    card_objections,
    contests,
    hands,
    owing,
    parts,
    roads,
    steps,
)
from companion.games.cyborg.rules.content import Card, Kind, Store
from companion.games.cyborg.rules.events import Ended, Total
from companion.games.cyborg.rules.roads import Reach
from companion.games.cyborg.rules.transaction import Transaction

Cards = tuple[str | None, ...]
"""None is a card that lies face down."""


class Part(Record):
    """An installed part, with the points that it gives its wearer."""

    card: str
    is_own: bool
    worth: int


class Sheet(Record):
    """What the viewer may see of one player.

    `parts` are by slot. A seat has no `character` until it has rolled for one.
    """

    seat: int
    character: str | None
    place: str | None
    parts: Mapping[str, Part]
    missing: tuple[str, ...]
    multiplier: int
    score: int
    backpack: Cards
    trunk: Cards
    in_hand: Cards

    def is_own(self, card: Card) -> bool:
        """Say whether a card is printed as this seat's character's, whoever holds it (C2)."""
        return card.owner == self.character

    @property
    def holds_cards(self) -> bool:
        return bool(self.backpack or self.trunk or self.in_hand)

    def store(self, store: Store) -> Cards:
        return self.backpack if store == "backpack" else self.trunk

    def card_at(self, position: str) -> str | None:
        """Return the card that an answer to `PutAway` would let go (C8)."""
        if position == hands.NEW:
            return self.in_hand[0]
        store, _, number = position.partition("-")
        return self.store(cast(Store, store))[int(number) - 1]


class Standing(Record):
    """A contest so far: `totals` of those who have rolled, and who would win as things are."""

    contested: steps.Contested
    seats: tuple[int, int]
    totals: tuple[Total, ...]
    laid: tuple[tuple[int, Kind], ...]
    leader: int | None


class View(Record):
    """What one seat may see of the game.

    `seat` is whose view it is. `asking` is what the open question is about. `ways_to_put_away` are
    for the card that this seat owes, and the `roller` need not wait for the others' discards.
    """

    seat: int | None
    player: int
    round: int
    is_first_turn: bool
    sheets: tuple[Sheet, ...]
    is_before_the_roll: bool
    roll: int | None
    distance: int
    reach: Reach
    asking: steps.Step | None
    ways_to_put_away: tuple[str, ...]
    roller: int | None
    is_respawn_next: bool
    contest: Standing | None
    cards_in_game: tuple[str, ...]
    deck: int
    scrap: tuple[str, ...]
    gone: tuple[str, ...]
    pets_unlocked: bool
    ended: Ended | None

    def sheet(self, seat: int) -> Sheet:
        return self.sheets[seat - 1]

    def is_worn(self, card: str) -> bool:
        return any(part.card == card for sheet in self.sheets for part in sheet.parts.values())

    @property
    def is_sitting_down(self) -> bool:
        """Whether the rolls before the first turn are still going on (C3 to C5)."""
        if isinstance(self.asking, steps.RollStart | steps.ChooseStart):
            return not self.asking.again
        return isinstance(self.asking, steps.RollForFirst | steps.RollCharacter)

    def status(self) -> dict[str, object]:
        """Sum the game up, for the `status` of `companion play` and the state that is published."""
        return {
            "round": self.round,
            "player": self.player,
            "roll": self.roll,
            "cells": self.distance,
            "deck": self.deck,
            "players": [
                {
                    "character": sheet.character,
                    "at": sheet.place,
                    "parts": {slot: part.card for slot, part in sheet.parts.items()},
                    "missing": list(sheet.missing),
                    "multiplier": sheet.multiplier,
                }
                for sheet in self.sheets
            ],
            "winners": list(self.ended.winners) if self.ended else None,
        }


def view(tx: Transaction, seat: int | None) -> View:
    state = tx.state
    is_moving = isinstance(tx.step, steps.ChooseEnd | None)
    return View(
        seat=seat,
        player=state.turn,
        round=tx.round,
        is_first_turn=state.turns == 0,
        sheets=tuple(_sheet(tx, each, seat) for each in tx.config.seats),
        is_before_the_roll=not state.ended and card_objections.is_before_the_roll(tx),
        roll=state.roll,
        distance=roads.distance(tx),
        reach=roads.reach(tx) if is_moving else Reach(),
        asking=tx.step,
        ways_to_put_away=owing.ways(tx, seat) if seat else (),
        roller=owing.roller(tx),
        is_respawn_next=any(isinstance(it, steps.Respawn) for it in owing.behind(tx)[:1]),
        contest=_standing(tx),
        cards_in_game=tx.cards_in_game(),
        deck=len(state.deck),
        scrap=state.scrap,
        gone=state.gone,
        pets_unlocked=state.pets_unlocked,
        ended=state.ended,
    )


def _sheet(tx: Transaction, seat: int, viewer: int | None) -> Sheet:
    def shown(cards: tuple[str, ...]) -> Cards:
        is_open = seat == viewer or tx.options.stored_cards == "open"
        return cards if is_open else (None,) * len(cards)

    player = tx.player(seat)
    return Sheet(
        seat=seat,
        character=player.character,
        place=player.place,
        parts={
            slot: Part(card, tx.is_own(seat, card), parts.worth(tx, seat, card))
            for slot, card in player.parts.items()
        },
        missing=parts.missing(tx, seat),
        multiplier=parts.multiplier(tx, seat),
        score=parts.score(tx, seat),
        backpack=shown(player.backpack),
        trunk=shown(player.trunk),
        in_hand=shown(player.in_hand),
    )


def _standing(tx: Transaction) -> Standing | None:
    if (contest := tx.state.contest) is None:
        return None
    totals, laid = contests.totals(tx, contest), tuple((it.seat, it.kind) for it in contest.laid)
    return Standing(contest.contested, contest.seats, totals, laid, contests.leader(totals))
