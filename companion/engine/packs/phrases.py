"""A cell's effects or goals as phrases with blanks, which can be chosen instead of typed."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

Value = str | int
Script = tuple["Phrase", ...]
"""All that a cell says, or one branch of it."""


class Branch(NamedTuple):
    """One outcome of a phrase that holds others. A die's branch has its `faces`."""

    script: Script = ()
    faces: range = range(0)


class Phrase(NamedTuple):
    """A verb, with a value for each blank that is filled, or with the branches that it holds."""

    verb: str
    values: Mapping[str, Value] = {}
    branches: tuple[Branch, ...] = ()


class Blank(NamedTuple):
    """A part of a phrase, such as whom it is for. `options` are labelled, the likeliest first.

    The option None leaves it out. A blank that `is_asked` is put to the user as its phrase is
    added. Any of its `numbers` may be keyed in, besides the options.
    """

    title: str
    options: Mapping[Value | None, str]
    is_asked: bool = True
    numbers: range = range(0)
    label: Callable[[Any], str] = str
    """Labels a value that is not among the options."""


class Wording(NamedTuple):
    """A verb as it is offered. One that `holds` other phrases has no blanks.

    A `condition` has one branch, and stands only at the top of a cell.
    """

    title: str
    blanks: Mapping[str, Blank] = {}
    holds: Literal["die", "choice", "condition"] | None = None


class Phrasebook(Protocol):
    """What can be said in one cell of one row, in one language.

    It may list more than is valid there: only what `check` passes is offered.
    """

    @property
    def verbs(self) -> Mapping[str, Wording]: ...

    def read(self, cell: str) -> Script:
        """Take a cell apart. Raises UserError if it cannot be read."""

    def write(self, script: Script) -> str:
        """Write the cell that `read` takes apart into this script."""

    def check(self, cell: str) -> None:
        """Raise UserError if the pack's reader would refuse this cell here."""

    def say(self, phrase: Phrase) -> str:
        """Give the sentence that players read for a phrase that holds no others."""
