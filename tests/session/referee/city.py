"""A game of Katie's Squad on a sensor board, and what the referee has made of it."""

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from tests.session.referee.felt import Scripted


def laid_out(table, wiring=None):
    if table.question:
        table.do(Answer())
    for figure, cell in {"katie": "C9", "mira": "C11", "tengu": "H12"}.items():
        table.do(do.PlaceFigure(figure, cell))
    return Scripted(table, wiring)


def commands(felt):
    return [entry.command for entry in felt.table.history() if entry.id > felt.start][::-1]


def questions(felt):
    return [
        {(claim.token, claim.place) for claim in doubt.claims}
        for doubt in felt.session.referee.doubts()
    ]


def notices(felt):
    return [(each.token, each.seen, each.expected) for each in felt.session.referee.differences()]


def answer(felt, token, place):
    claims = (claim for doubt in felt.session.referee.doubts() for claim in doubt.claims)
    felt.session.referee.believe(next(c for c in claims if (c.token, c.place) == (token, place)))


def check_played(felt, *moves):
    played = [do.Move(*move) if isinstance(move, tuple) else move for move in moves]
    assert (commands(felt), questions(felt), notices(felt)) == (played, [], [])
