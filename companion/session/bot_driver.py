"""Playing the seats that belong to bots, at a pace that people can follow."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from companion.engine.bots.bot import Bot, next_command, seat_to_act
from companion.engine.bots.strengths import STRENGTHS, strength_at
from companion.engine.rules.protocol import Command, Form
from companion.engine.table.table import Table
from companion.session.save_retry import SaveRetry

WATCHABLE_PAUSE_SECONDS = 0.7
_MOST_STEPS = 5000
"""More than a whole game. Bots left alone in a storyline with no ending stop here."""


class BotDriver:
    """Has the bot choose, and hands each command to `play`.

    A bot of each strength is made when first needed, and again whenever the rules have changed.
    It rests `pause` seconds before each step but a die. With no pause, a tick plays a whole go.
    While it `is_held`, as when nobody could watch, ticks play nothing.
    """

    def __init__(
        self,
        table: Table[Any],
        make_bot: Callable[[], Bot],
        play: Callable[[Command], None],
        retry: SaveRetry,
        pause: float,
    ) -> None:
        self._table, self._play = table, play
        self._bot_for = lru_cache(len(STRENGTHS))(lambda _rules, _strength: make_bot())
        self._retry, self._pause = retry, pause
        self.is_held = False
        self._rested, self._rested_at_step = 0.0, table.step

    def has_the_go(self) -> bool:
        """Whether a bot is to act. Whatever is there to be read is left for people."""
        table, asked = self._table, self._table.question
        is_its_seat = seat_to_act(table.rules, table.state) in table.setup.bots
        return is_its_seat and not (asked and asked.form is Form.READ)

    def is_waiting(self) -> bool:
        """Whether it holds back after a rewind into its turn, since a step would end redo."""
        return self.has_the_go() and self._table.can_redo()

    def play_step(self) -> None:
        table, self._rested = self._table, 0.0
        if self.has_the_go() and (seat := seat_to_act(table.rules, table.state)):
            bot = self._bot_for(table.rules, strength_at(table.setup, seat))
            self._play(next_command(table.rules, table.state, seat, bot, table.setup.seed))

    def play_all(self) -> None:
        """Play until it is a person's go, or a step cannot be saved."""
        for _ in range(_MOST_STEPS):
            if not self.has_the_go():
                break
            self.play_step()
            if self._retry.pending:
                break

    def tick(self, seconds: float) -> None:
        if self.is_held:
            return
        if not self._pause:
            self.play_all()
            return
        is_same_step = self._rested_at_step == self._table.step
        self._rested = self._rested + seconds if is_same_step else 0.0
        self._rested_at_step = self._table.step
        is_quick = self._table.question and not self._retry.pending
        if (self._rested >= self._pause or is_quick) and not self.is_waiting():
            self.play_step()
