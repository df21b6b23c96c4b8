"""Whether what a command names is in the game at all. Nobody can overrule these."""

from collections.abc import Container

from companion.rules.game import Refusal, Unknown
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import IsDead


def among(name: str, known: Container[str]) -> Refusal | None:
    return None if name in known else Unknown(name)


def living(play: Play, name: str) -> Refusal | None:
    if (figure := play.find(name)) is None:
        return Unknown(name)
    return IsDead(name) if figure.dead else None


def hero(play: Play, name: str) -> Refusal | None:
    return among(name, play.pack.heroes) or living(play, name)
