"""The working copy of a game, in which one command is worked out."""

from dataclasses import replace
from typing import Any

from companion.engine.rules.protocol import Refusal
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.effects import Closable, Close
from companion.games.squad.rules.events import Chore, SquadEvent
from companion.games.squad.rules.state import Figure, State
from companion.games.squad.rules.steps import Step


class Transaction:
    """Holds the configuration, the latest state and the events so far.

    States stay frozen: a rule swaps in a new one. A `Transaction` lives for one call of the rules.
    """

    def __init__(self, config: Config, state: State) -> None:
        self.config = config
        self.city = config.city
        self.pack = config.pack
        self.story = config.story
        self.options = config.options
        self.seats = config.seats
        self.state = state
        self.events: list[SquadEvent] = []
        self._heard = 0
        self.called_off: Refusal | None = None

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def tell(self, event: SquadEvent) -> None:
        self.events.append(event)
        if self.state.chores is not None and isinstance(event, Chore):
            self.change(chores=(*self.state.chores, event))

    def take_news(self) -> list[SquadEvent]:
        """Give the events that house rules have yet to hear of, and count them as heard."""
        news, self._heard = self.events[self._heard :], len(self.events)
        return news

    def next(self, *steps: Step) -> None:
        """Put these steps at the head of the agenda."""
        self.change(agenda=(*steps, *self.state.agenda))

    def find(self, figure: str) -> Figure | None:
        return next((each for each in self.state.figures if each.id == figure), None)

    def figure(self, figure: str) -> Figure:
        return next(each for each in self.state.figures if each.id == figure)

    def alter(self, figure: str, **fields: Any) -> None:
        self.change(
            figures=tuple(
                replace(each, **fields) if each.id == figure else each
                for each in self.state.figures
            )
        )

    def living(self, side: str | None = None) -> list[Figure]:
        return [each for each in self.state.figures if not each.dead and side in (None, each.side)]

    def heroes(self) -> list[Figure]:
        return [figure for figure in self.living() if figure.attributes]

    def sides_of(self, player: int) -> tuple[str, ...]:
        """List the sides that a player still has in the game (K7)."""
        return tuple(side for side in self.seats[player - 1] if side not in self.state.sides_out)

    def sides(self) -> list[str]:
        return [side for seat in self.seats for side in seat if side not in self.state.sides_out]

    def standing(self) -> dict[Cell, Figure]:
        return {figure.cell: figure for figure in self.state.figures if figure.cell}

    def cells_of(self, place: str) -> tuple[Cell, ...]:
        """List the cells of a place, which are none if there is no map.

        A storyline may name another place as headquarters (K16).
        """
        return self.city.map.places[self.story.stand_in(place)] if self.city else ()

    def is_closed(self, what: Closable) -> bool:
        effects = (timer.effect for timer in self.state.timers)
        return any(isinstance(effect, Close) and effect.what == what for effect in effects)

    def seat_of(self, side: str) -> int:
        return next(number for number, seat in enumerate(self.seats, 1) if side in seat)

    def player_after(self, player: int) -> int:
        """Return the next player in seat order, passing over whoever has nothing left (K7)."""
        count = len(self.seats)
        following = [(player + step) % count + 1 for step in range(count)]
        return next((seat for seat in following if self.sides_of(seat)), following[0])
