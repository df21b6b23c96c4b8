"""Putting another face in place of one that was entered, and keeping what was done since."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from companion.engine.rules.protocol import Answer, Question
from companion.engine.table.steps import Source
from companion.engine.table.table import Reply, Table


def answer_anew(table: Table[Any], asked_at: int, face: int) -> Reply:
    """Give another answer to the question that was open at a step.

    What followed the old answer is done again, up to the first thing that no longer fits.
    """
    entries = table.steps_since(asked_at)
    later = [
        (entry, _question_after(table, before.id))
        for before, entry in pairwise(entries)
        if entry.source is not Source.APP
    ]
    reply = table.do(Answer(face), at_step=asked_at)
    if reply.refusal:
        return reply
    for entry, answered in later:
        assert entry.command, "only a game's first step has none"
        if isinstance(entry.command, Answer) and not _is_same(answered, table.question):
            break
        if (again := table.do(entry.command, entry.source, anyway=entry.overruled)).refusal:
            break
        reply = replace(reply, events=reply.events + again.events)
    return reply


def _question_after(table: Table[Any], step: int) -> Question | None:
    then = table.position_after(step)
    return then.rules.question(then.state)


def _is_same(then: Question | None, now: Question | None) -> bool:
    """Whether an answer to one question is an answer to the other, as the same draw's is."""
    if then and now and then.chance:
        return then.chance == now.chance
    return then == now
