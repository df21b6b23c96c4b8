"""What any game's bot is, and how one is asked for its seat's next command."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from companion.engine.bots.strengths import EASY, HARD, NORMAL
from companion.engine.plugins import Part
from companion.engine.rules.protocol import Answer, Command, Form, Rules
from companion.engine.table.chance import app_answer


class Bot(Protocol):
    """A program that plays a seat."""

    def choose(self, view: Any, choices: Sequence[Command]) -> Command:
        """Pick one of the choices.

        Beside them, a bot has only its seat's view and the printed game.
        """


MakeBot = Callable[[Any, int], Bot]
"""Makes a bot for any seat, from the rules and a seed."""

BOTS = {
    EASY: Part[MakeBot]("bots.bot", "make_easy_bot"),
    NORMAL: Part[MakeBot]("bots.bot", "make_bot"),
    HARD: Part[MakeBot]("bots.bot", "make_hard_bot"),
}
"""The maker for each strength. A game has those that its `strengths` name."""


def seat_to_act(rules: Rules[Any, Any], state: Any) -> int | None:
    """Give the seat that must answer or move next, or None once the game is over."""
    if rules.result(state):
        return None
    asked = rules.question(state)
    return asked.seat if asked else rules.mover(state)


def next_command(rules: Rules[Any, Any], state: Any, seat: int, bot: Bot, seed: int) -> Command:
    """Give the seat's next command. The bot makes its choices, but never picks its own dice."""
    if (asked := rules.question(state)) and (asked.chance or asked.form is Form.READ):
        return Answer(app_answer(asked, seed))
    return bot.choose(rules.view(state, seat), rules.choices(state, seat))
