"""Throws handed to a session, as a camera's link would."""

from vision import RolledDie


def die(face, *, sure=True):
    return RolledDie(face, False, sure, (0, 0))


def tens(face, *, sure=True):
    return RolledDie(face // 10, True, sure, (0, 0))


def throw(session, *dice):
    session.dice.hear(session.dice.asking, dice)
