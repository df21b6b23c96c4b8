"""What a seat knows and may send, and whether a tap on an older screen still holds."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from companion.engine.bots.bot import seat_to_act
from companion.engine.rules.protocol import OK, Answer, Command, Correction, Form, Lasts, Question
from companion.engine.rules.setup_changes import SetupChange
from companion.engine.table.table import Table
from companion.session.seat_screen import SeatKnowledge

_OLDEST_SCREEN_STEPS = 50


def knowledge_of(table: Table[Any], state: Any, seat: int | None) -> SeatKnowledge:
    """Gather what a person at a seat knows of a state of this table's game."""
    asked, to_act = table.rules.question(state), seat_to_act(table.rules, state)
    is_a_persons = to_act is not None and to_act not in table.setup.bots
    has_the_go = is_a_persons and seat in (None, to_act)
    is_reader = not has_the_go and _may_put_away(table, asked, seat)

    def list_choices() -> tuple[Command, ...]:
        own = table.choices(seat, state)
        return (Answer(OK), *own) if is_reader and seat else own

    return SeatKnowledge(
        seat=seat,
        view=table.view(seat, state),
        question=asked if has_the_go or is_reader else None,
        is_free=has_the_go and asked is None,
        list_choices=list_choices,
    )


def is_offered(table: Table[Any], seat: int | None, command: Command) -> bool:
    """Whether a person at this seat may send the command. They may leave a die to the app.

    The table may try anything but to name a bot as the `player`: a refusal would tell of its cards.
    """
    if seat is None:
        is_a_bots = getattr(command, "player", None) in table.setup.bots
        return isinstance(command, Correction | SetupChange) or not is_a_bots
    if command in (Answer(), Answer(OK)) and _may_put_away(table, table.question, seat):
        return True
    if command == Answer() and (asked := table.question):
        return asked.seat == seat and seat not in table.setup.bots
    return command.as_offered() in table.choices(seat)


def state_still_shown(table: Table[Any], step: int, commands: Sequence[Command]) -> Any | None:
    """Give the state after an earlier step, if commands chosen then can still be meant now.

    They cannot once that step is undone, the turn has passed, another question is open, the set-up
    has changed, or one of them has been done since, as by a double tap. A command may say that
    it `lasts` beyond the question or the turn.
    """
    for entry in islice(table.history(), _OLDEST_SCREEN_STEPS):
        if entry.id == step:
            rules, then, now = table.rules, table.state_after(step), table.state
            facts = {
                Lasts.THE_QUESTION: (rules.mover, rules.turns, rules.question),
                Lasts.THE_TURN: (rules.mover, rules.turns),
                Lasts.THE_GAME: (),
            }[commands[0].lasts if commands else Lasts.THE_QUESTION]
            return then if all(fact(then) == fact(now) for fact in facts) else None
        if entry.command in commands or isinstance(entry.command, SetupChange):
            break
    return None


def _may_put_away(table: Table[Any], asked: Question | None, seat: int | None) -> bool:
    """Whether a card is there only to be read, and this seat may go on from it, whoever drew it.

    The table always may. A bot's card waits for people, so any of them may: there may be no tablet.
    """
    if asked is None or asked.form is not Form.READ:
        return False
    bots = table.setup.bots
    return seat is None or (asked.seat in bots and seat not in bots)
