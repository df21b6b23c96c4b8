"""What a task asks for, and what sets off a story card or an ending (K2, K37, K38)."""

from companion.engine.rules.record import Record


class Reach(Record):
    """A figure has reached a place.

    `by` is one figure. With none it is any hero, or where there is no squad, anyone.
    """

    place: str
    by: str | None = None


class Dead(Record):
    """A hero or a leader is dead."""

    figure: str


class Out(Record):
    """A side is out of the game, or with `factions`, all of them are."""

    side: str


class Hour(Record):
    """The clock has reached a time, in hours since the game began."""

    time: int


class Done(Record):
    """A task has been finished."""

    task: str


class Told(Record):
    """A story card has been told."""

    card: str


class OneLeft(Record):
    """No more than one player is still in the game."""


class Players(Record):
    """The table has so many players or more.

    Each turn takes an hour, so a larger table has fewer rounds in a day.
    """

    count: int


class Kills(Record):
    """The squad has killed so many figures since the task was given."""

    count: int
    side: str | None = None


class Chests(Record):
    """The squad has opened so many chests since the task was given."""

    count: int


class Allowance(Record):
    """The hours that a task may take from when it is given, or `UNTIL_MIDNIGHT`."""

    hours: int


class Fetch(Record):
    """One figure goes to the first place, and then to the second."""

    source: str
    destination: str


class Hold(Record):
    """Be at the place when this hour of the day comes."""

    place: str
    hour: int


Condition = Reach | Dead | Out | Hour | Done | Told | OneLeft | Players
"""Holds or not at any one moment."""

Goal = Condition | Kills | Chests | Fetch | Hold

TimeLimit = Allowance | Hour
"""When a task that is not done is lost."""
