"""The working copy of a game, in which one command is worked out."""

from dataclasses import replace
from typing import Any

from companion.games.cyborg.rules.config import Config
from companion.games.cyborg.rules.content import Card, Section
from companion.games.cyborg.rules.events import CyborgEvent
from companion.games.cyborg.rules.state import Player, State
from companion.games.cyborg.rules.steps import Step


class Transaction:
    """Holds the configuration, the latest state and the events so far.

    States stay frozen: a rule swaps in a new one. A `Transaction` lives for one call of the rules.
    """

    def __init__(self, config: Config, state: State) -> None:
        self.config = config
        self.pack = config.pack
        self.options = config.options
        self.roads = config.roads
        self.state = state
        self.events: list[CyborgEvent] = []
        self._heard = 0

    @property
    def step(self) -> Step | None:
        return self.state.agenda[0] if self.state.agenda else None

    @property
    def round(self) -> int:
        return self.state.turns // len(self.state.players) + 1

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def tell(self, event: CyborgEvent) -> None:
        self.events.append(event)

    def take_news(self) -> list[CyborgEvent]:
        """Give the events that house rules have yet to hear of, and count them as heard."""
        news, self._heard = self.events[self._heard :], len(self.events)
        return news

    def next(self, *steps: Step) -> None:
        """Put these steps at the head of the agenda."""
        self.change(agenda=(*steps, *self.state.agenda))

    def finish_step(self) -> None:
        self.change(agenda=self.state.agenda[1:])

    def player(self, seat: int) -> Player:
        return self.state.players[seat - 1]

    def alter(self, seat: int, **fields: Any) -> None:
        players = list(self.state.players)
        players[seat - 1] = replace(players[seat - 1], **fields)
        self.change(players=tuple(players))

    def clockwise(self, first: int) -> list[int]:
        count = len(self.state.players)
        return [(first - 1 + step) % count + 1 for step in range(count)]

    def others(self, seat: int) -> list[int]:
        return self.clockwise(seat)[1:]

    def standing(self, but: int) -> dict[str, int]:
        """Map the place of each pawn but one to its seat."""
        return {place: seat for seat in self.others(but) if (place := self.player(seat).place)}

    def card(self, card: str) -> Card:
        return self.pack.cards[card]

    def slot_of(self, part: str) -> str:
        slot = self.card(part).slot
        assert slot, "only a part has a slot"
        return slot

    def section_of(self, card: str) -> Section | None:
        slot = self.card(card).slot
        return self.pack.slots[slot].section if slot else None

    def is_own(self, seat: int, card: str) -> bool:
        return self.card(card).owner == self.player(seat).character

    def is_in_game(self, card: str) -> bool:
        """Say whether a card is among `cards_in_game`, without listing them all."""
        if (it := self.pack.cards.get(card)) is None:
            return False
        seated = (player.character for player in self.state.players)
        return self.options.deck == "all" or it.owner is None or it.owner in seated

    def cards_in_game(self) -> tuple[str, ...]:
        """List the cards of this game's deck: as a rule, those of the seated characters (C2)."""
        seated = {None, *(player.character for player in self.state.players)}
        everyones = self.options.deck == "all"
        return tuple(key for key, it in self.pack.cards.items() if everyones or it.owner in seated)
