"""The set-ups that one game goes through, and the rules for each."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, field, replace
from functools import lru_cache
from typing import Any

from companion.engine.errors import UserError
from companion.engine.rules.protocol import GameOver, Refusal, Rules, Setup, outside
from companion.engine.rules.record import Record
from companion.engine.rules.setup_changes import (
    CannotChange,
    SetName,
    SetOption,
    SetupChange,
    SetupChanged,
    changed,
)
from companion.engine.table import codec
from companion.engine.text.language import Language
from companion.engine.text.words import OptionWords

_KEPT_BOUND = 8


class NoOptions(Record):
    """The options of a game that has none."""


class GameOptions(Record):
    """A game's options.

    `chosen` reads them from its rules, as a record. `fixed` has the reason for each that cannot
    change in mid-game. Any other must be safe to change in any state.
    """

    chosen: Callable[[Any], Record] = lambda _: NoOptions()
    words: Callable[[Language], OptionWords] = lambda _: {}
    fixed: Mapping[str, UserError] = field(default_factory=dict)


class Position(Record):
    """Where a game stands after a step, with the set-up and the rules that are then in force."""

    state: Any
    setup: Setup
    rules: Rules[Any, Any]


class Setups:
    """Binds a game's rules to each set-up, and works out the changes from one to the next."""

    def __init__(self, bind: Callable[[Setup], Rules[Any, Any]], game_options: GameOptions) -> None:
        self._game_options = game_options
        self._bound = lru_cache(_KEPT_BOUND)(lambda text: bind(codec.from_json(text, Setup)))

    def rules(self, setup: Setup) -> Rules[Any, Any]:
        """Give the rules for a set-up. While it stays the same, they are the same object."""
        return self._bound(codec.to_json(setup))

    def in_full(self, setup: Setup) -> Setup:
        """Write down all that a set-up left to the game.

        A default may depend on whether a bot plays, and must not shift when that changes.
        """
        rules = self.rules(setup)
        options = asdict(self._game_options.chosen(rules))
        return replace(setup, players=rules.players, story=rules.story, options=options)

    def change(self, at: Position, change: SetupChange) -> tuple[Position, SetupChanged] | Refusal:
        """Give the position after a change, with its event, or why it cannot be made."""
        if at.rules.result(at.state) and not isinstance(change, SetName):
            return GameOver()
        seat = 1 if isinstance(change, SetOption) else change.player
        if refusal := outside(seat, 1, at.rules.players):
            return refusal
        try:
            setup, event = changed(self.in_full(at.setup), change, self._game_options.fixed)
            return Position(at.state, setup, self.rules(setup)), event
        except UserError as error:
            return CannotChange(error)
