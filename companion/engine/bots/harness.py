"""A whole game between bots, through the real rules and with no disk."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.bots.bot import Bot, next_command, seat_to_act
from companion.engine.rules.protocol import Command, Outcome, Rules

MOST_COMMANDS = 50_000
"""The limit on a game's commands. One that reaches it is stuck, and counts as unfinished."""


def play_out(
    rules: Rules[Any, Any], bot: Bot, seed: int, others: Mapping[int, Bot] | None = None
) -> Iterator[tuple[Command, Outcome[Any]]]:
    """Play a whole game, and yield each command with its outcome.

    The bot takes every seat that `others` do not, and sees one at a time.
    """
    state = rules.start().state
    for _ in range(MOST_COMMANDS):
        if (seat := seat_to_act(rules, state)) is None:
            return
        command = next_command(rules, state, seat, (others or {}).get(seat, bot), seed)
        outcome = rules.perform(state, command)
        yield command, outcome
        state = outcome.state
