"""What each game gives the balance report: notes on a game played, and a legend to them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar

from companion.engine.packs.files import PackFiles
from companion.engine.plugins import Part
from companion.engine.rules.protocol import Command, Outcome, Result
from companion.engine.rules.record import Record
from companion.engine.text.language import Language

if TYPE_CHECKING:
    from PIL.Image import Image


State = TypeVar("State")
Playthrough = Iterable[tuple[Command | None, Outcome[State]]]
"""Each command with what came of it, after the game's start, which has none."""


class Use(NamedTuple):
    """A thing, such as a weapon or a card, and the camp that had the use of it."""

    topic: str
    thing: str
    camp: str


@dataclass
class Notes:
    """What was noted of one game.

    `places` counts by heat and spot, and `course` has a row of numbers for each turn. `reached` has
    the moments that a game may end too soon for, such as a midnight. `counts` has a number for
    each `Measure`, by its id.
    """

    result: Result | None = None
    uses: Counter[Use] = field(default_factory=Counter)
    places: Counter[tuple[str, str]] = field(default_factory=Counter)
    course: list[tuple[int, ...]] = field(default_factory=list)
    reached: set[str] = field(default_factory=set)
    counts: Counter[str] = field(default_factory=Counter)


class Measure(Record):
    """A sign of life that is counted in each game, such as fights, and the range to aim for.

    A `share` is that of the games in which the count is above 0. `if_low` and `if_high` are
    sentences that say what a miss means at the table.
    """

    id: str
    title: str
    kind: Literal["share", "mean", "median"]
    least: float | None = None
    most: float | None = None
    if_low: str = ""
    if_high: str = ""


class Camp(Record):
    """How a report names a side, a seat or a role."""

    name: str
    detail: str = ""


class Roles(Record):
    """What one camp at most is dealt in a game, such as a character. Each is noted as a `Use`."""

    topic: str
    title: str
    names: Mapping[str, str]


class Users(Record):
    """Camps whose wins are counted together."""

    caption: str
    camps: tuple[str, ...]


class Topic(Record):
    """Things of one kind. Those `left_out` of the storyline are not missed if nobody uses them."""

    id: str
    title: str
    names: Mapping[str, str]
    users: tuple[Users, ...]
    left_out: frozenset[str] = frozenset()


class Course(Record):
    """The labels for the plot of how games go, turn by turn.

    `lines` names each number of a row of `Notes.course`.
    """

    title: str
    unit: str
    lines: tuple[str, ...]


class Heat(Record):
    """A kind of event that has a heat map."""

    id: str
    title: str


class Spot(Record):
    """A place on a heat map, in the pixels of its board's picture."""

    name: str
    x: float
    y: float
    radius: float


class HeatBoard(Record):
    """The picture that heat maps are drawn on, with its places and the kinds of heat."""

    picture: "Image"
    spots: Mapping[str, Spot]
    heats: tuple[Heat, ...]


class Legend(Record):
    """The names, in one language, of everything that a game's `Notes` count."""

    title: str
    storyline: str
    camps_title: str
    camps: Mapping[str, Camp]
    roles: tuple[Roles, ...]
    course: Course
    board: HeatBoard
    topics: tuple[Topic, ...]
    measures: tuple[Measure, ...] = ()


class Study(Protocol):
    """A game's part in the balance report, bound to one table of bots."""

    def watch(self, game: Playthrough[Any]) -> Notes:
        """Take notes on one whole game."""

    def legend(self, t: Language, files: PackFiles) -> Legend:
        """Name what the notes count. The pack's files may hold a photograph of the real board."""

    def measures(self, t: Language) -> Iterable[Measure]:
        """Name what the notes' `counts` hold, in the order to show them."""

    def cautions(self, t: Language, reached: Collection[str]) -> Iterable[str]:
        """Say what of the pack the games did not put to the test, given all that any `reached`."""

    def storylines(self, t: Language) -> Mapping[str, str]:
        """Name the pack's storylines that bots can play to an end, by id."""


MakeStudy = Callable[[Any], Study]

STUDY = Part[MakeStudy]("reports.study", "make_study")
