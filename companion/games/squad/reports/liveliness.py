"""The signs of a lively game of Katie's Squad: every seat fights, and the heroes shop and grow."""

from collections.abc import Iterator, Mapping

from companion.engine.rules.protocol import Command, Outcome
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.commands import Buy, RaiseAttribute
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.state import DAY, State
from companion.games.squad.text.names import SquadNames
from companion.workshop.reports.study import Measure

_EARLY = DAY
"""The turn by which every seat should have shot. A turn takes an hour."""


class Liveliness:
    """Counts the signs of life in a game, and names them. `seats` has each side's seat."""

    def __init__(self, config: Config, seats: Mapping[str, int]) -> None:
        self._config, self._seats = config, seats

    def signs(self, command: Command | None, outcome: Outcome[State], turn: int) -> Iterator[str]:
        """Yield a measure's id for each time that it counts in one command of this turn."""
        match command:
            case Buy(seller) if seller == TRADER:
                yield "bought_from_trader"
            case RaiseAttribute():
                yield "attributes_raised"
        for event in outcome.events:
            match event:
                case ev.Fired(figure) | ev.Thrown(figure) if turn <= _EARLY:
                    yield _shot_early(self._seats[self._config.pack.side_of(figure)])
                case ev.ClassGained():
                    yield "class_gained"

    def measures(self, names: SquadNames) -> Iterator[Measure]:
        t, story = names.t, self._config.story
        for seat in sorted(set(self._seats.values())):
            yield Measure(
                _shot_early(seat),
                t("Seat {n} shoots by turn {turn}", n=seat, turn=_EARLY),
                "share",
                least=0.9,
                if_low=t("Seat {n} ({who}) is often idle at first.", n=seat, who=names.sides(seat)),
            )
        if not story.has_squad:
            return
        if TRADER in self._config.pack.sellers:
            yield Measure(
                "bought_from_trader",
                t("The squad buys from the trader"),
                "share",
                least=0.5,
                if_low=t("The trader may come too seldom, stand too far off or ask too much."),
            )
        yield Measure(
            "attributes_raised",
            t("Attributes raised"),
            "mean",
            least=3,
            if_low=t("Heroes hardly grow."),
        )
        if self._config.pack.classes:
            yield Measure(
                "class_gained",
                t("A hero gains a class"),
                "share",
                least=0.8,
                if_low=t("Classes are seldom earned in play."),
            )


def _shot_early(seat: int) -> str:
    return f"seat_{seat}_shot_early"
