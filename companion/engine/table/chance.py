"""The answers that the app gives: its dice, its decks and the defaults."""

import hashlib
from typing import Any

from companion.engine.rules.protocol import (
    UNASKED,
    Answer,
    Form,
    Outcome,
    Question,
    Rules,
    Setup,
    Value,
)


def app_answer(question: Question, seed: int) -> Value:
    """Give the app's answer: a fair draw where chance decides, and otherwise the default.

    A hash, unlike `random`, gives the same draw on every version of Python.
    """
    if (chance := question.chance) is None:
        return question.options[0]
    digest = hashlib.sha256(f"{seed}/{chance.purpose}/{chance.earlier_draws}".encode()).digest()
    return question.options[int.from_bytes(digest) % len(question.options)]


def answered_by_app(
    rules: Rules[Any, Any],
    outcome: Outcome[Any],
    setup: Setup,
    auto: bool,
    vouched: bool,
    asks_all: bool = False,
) -> list[tuple[Answer, Outcome[Any]]]:
    """Answer questions until one comes up that is the table's to answer, or a bot's."""
    answers = []
    while asked := rules.question(outcome.state):
        is_left_to_app = auto and not (asked.form is Form.CHOICE and asked.seat in setup.bots)
        is_vouched_for = vouched and asked.form is Form.WHEREABOUTS
        if asked.is_moot and not asks_all:
            answer = Answer(UNASKED)
        elif is_left_to_app or is_vouched_for or asked.form is Form.LOT:
            answer = Answer(app_answer(asked, setup.seed))
        else:
            break
        outcome = rules.perform(outcome.state, answer)
        answers.append((answer, outcome))
    return answers
