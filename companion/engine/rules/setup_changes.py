"""Changing the names, the bots and the options in mid-game.

The engine does this for every game. A game's rules never meet these commands: they are bound
afresh to the changed set-up, and go on from the same state.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Command, Event, Impossible, Setup
from companion.engine.rules.seating import seated_names


class SetOption(Command, tag="set-option"):
    key: str
    value: str


class SetName(Command, tag="set-name"):
    """An empty name brings back the seat's number."""

    player: int
    name: str = ""


class SetBot(Command, tag="set-bot"):
    """With no `strength`, the seat's bot is as strong as it last was."""

    optional_keys = ("strength",)

    player: int
    bot: bool = True
    strength: str | None = None


class OptionSet(Event, tag="option-set"):
    key: str
    value: str


class NameSet(Event, tag="name-set"):
    player: int
    name: str
    old_name: str


class BotSet(Event, tag="bot-set"):
    player: int
    bot: bool
    name: str
    strength: str | None = None


class CannotChange(Impossible, tag="cannot-change"):
    """The game cannot go on with the set-up that the change would give."""

    why: UserError


SetupChange = SetOption | SetName | SetBot
SetupChanged = OptionSet | NameSet | BotSet


def changed(
    setup: Setup, change: SetupChange, fixed: Mapping[str, UserError]
) -> tuple[Setup, SetupChanged]:
    """Give the set-up after a change, and the event that tells of it.

    `setup` must leave nothing to a default. `fixed` has the reason for each option that cannot
    change. Raises UserError for what no game could take; the game itself judges the rest.
    """
    assert setup.players
    names = list(seated_names(setup, setup.players))
    match change:
        case SetOption(key, value):
            if key not in setup.options:
                raise _no_such_option(key, setup)
            value = _one_line(value)
            if key in fixed and value != setup.options[key]:
                raise UserError("That cannot change once a game has begun. {why}", why=fixed[key])
            return replace(setup, options={**setup.options, key: value}), OptionSet(key, value)
        case SetName(seat, name):
            old_name, names[seat - 1] = names[seat - 1], _one_line(name)
            setup = replace(setup, names=tuple(names))
            return setup, NameSet(seat, seated_names(setup, len(names))[seat - 1], old_name)
        case SetBot(seat, is_bot, strength):
            bots = {*setup.bots, seat} if is_bot else {*setup.bots} - {seat}
            away = (bots & {*setup.away}) | (bots - {*setup.bots})
            setup = replace(setup, bots=tuple(sorted(bots)), away=tuple(sorted(away)))
            if strength is not None:
                setup = replace(setup, strengths={**setup.strengths, seat: strength})
            return setup, BotSet(seat, is_bot, names[seat - 1], strength)


def _no_such_option(key: str, setup: Setup) -> UserError:
    if not setup.options:
        return UserError("This game has no options.")
    known = ", ".join(setup.options)
    return UserError("There is no option '{key}'; there are: {known}.", key=key[:40], known=known)


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise UserError("That text has a character which cannot be shown.")
    return line
