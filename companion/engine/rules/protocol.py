"""The protocol that every game meets."""

from collections.abc import Hashable, Mapping
from dataclasses import field
from enum import Enum, StrEnum, auto
from typing import ClassVar, Generic, Protocol, TypeVar

from companion.engine.rules.record import Record

State = TypeVar("State")
View_co = TypeVar("View_co", covariant=True)

Value = int | str
YES, NO, OK = "yes", "no", "ok"
UNASKED = "unasked"
"""The answer that the app gives to a moot question, which it has not put to anyone."""
END_TURN = "end-turn"
ROLL = "roll"
"""The button whose command asks for a die. A die that is thrown presses it."""


class Setup(Record):
    """What the table has chosen. With no `players`, the storyline's usual number.

    `away` are those of the `bots` that stand in for a person, who may come back. `strengths`
    say how well each seat's bot plays; one that is left out is of the normal strength.
    """

    players: int | None
    seed: int = 0
    story: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    with_map: bool = True
    bots: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    strengths: Mapping[int, str] = field(default_factory=dict)


class Lasts(Enum):
    """How long a command that was chosen on a screen is still meant, while its button is the same.

    What players do side by side must outlast the questions that the others answer meanwhile.
    """

    THE_QUESTION = auto()
    THE_TURN = auto()
    THE_GAME = auto()


class Command(Record):
    """Something that a person, a piece or a bot does."""

    tag_key: ClassVar[str] = "do"
    optional_keys: ClassVar[tuple[str, ...]] = ()  # left out of its JSON while they are unset
    lasts: ClassVar[Lasts] = Lasts.THE_QUESTION

    def as_offered(self) -> "Command":
        """Give it as `choices` lists it, without any answers that it carries, such as a die's."""
        return self


class Correction(Command):
    """A command that sets the app right, where the table knows better."""


class Answer(Command, tag="answer"):
    """An answer to the pending question. With no value, the table has the app roll or choose."""

    value: Value | None = None


class Event(Record):
    """Something that happened. An occasion is marked so loudly that undo cannot unsay it."""

    is_occasion: ClassVar[bool] = False

    def is_heard_by(self, seat: int | None) -> bool:
        """Whether this seat may know of it. No seat stands for the table as a whole."""
        return True


class Refusal(Record):
    """Why a command may not be done. The table can overrule it."""

    rule: ClassVar[str | None] = None


class Impossible(Refusal):
    """Why a command cannot be done at all. Nobody can overrule it."""


class TooEarly(Refusal):
    """The command is ahead of one that has yet to be entered, such as its die."""


class Unknown(Impossible, tag="unknown"):
    """The command names something that the game does not have."""

    name: str


class OutOfRange(Impossible, tag="out-of-range"):
    """A number in the command is too small or too large."""

    least: int
    most: int


class AnswerFirst(Impossible, tag="answer-first"):
    """A question must be answered before anything else is done."""


class NothingAsked(Impossible, tag="nothing-asked"):
    """An answer was given while no question was pending."""


class NotAnOption(Impossible, tag="not-an-option"):
    """The answer is none of the question's options."""

    options: tuple[Value, ...]


class NothingToUndo(Impossible, tag="nothing-to-undo"):
    """There is no command or answer to take back."""


class NothingToRedo(Impossible, tag="nothing-to-redo"):
    """There is no undone command to do again."""


class NotOffered(Impossible, tag="not-offered"):
    """The seat that sent the command was not offered it."""


class OutOfDate(Impossible, tag="out-of-date"):
    """The command was chosen on a screen that the game has since left behind."""


class GameOver(Impossible, tag="game-over"):
    """The game has ended."""


class Form(StrEnum):
    """How a question is put."""

    DIE = "die"
    CARD = "card"  # the table draws from its own deck
    LOT = "lot"  # nothing on the table can decide it, so the app always does
    CHOICE = "choice"
    WHEREABOUTS = "whereabouts"  # what a map would know
    READ = "read"  # stays on show until the table has read it


class Chance(Record):
    """What identifies one random draw.

    A generated draw depends on this and the seed alone, so undo cannot fish for another.
    """

    purpose: str
    earlier_draws: int


class Question(Record):
    """Something that the app cannot know, and asks a seat.

    Unless chance decides, the first option is the default. `ruled_out` are answers that a rule
    forbids and the table may insist on, such as drawn cards. No answer to one that `is_moot` can
    change what happens, so a screen does not put it. A die that `is_tens` is the first of two d10,
    and the question of its units comes next.
    """

    about: Record
    form: Form
    options: tuple[Value, ...]
    seat: int
    chance: Chance | None = None
    ruled_out: tuple[Value, ...] = ()
    is_moot: bool = False
    is_tens: bool = False


class Outcome(Record, Generic[State]):
    """The state that a command led to, and the events on the way.

    `called_off` is set where an answer shows that the command behind it cannot stand.
    """

    state: State
    events: tuple[Event, ...]
    called_off: Refusal | None = None


class Result(Record):
    """How a game ended.

    `winner` is one of the rules' `camps`, or nobody. `out_of_time` says that no goal was reached.
    """

    winner: str | None
    turns: int
    out_of_time: bool


class Rules(Hashable, Protocol[State, View_co]):
    """A game's rules, bound to a pack and a set-up. Seats count from 1."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def story(self) -> str | None:
        """The storyline that is being played, in a game that has them."""

    @property
    def camps(self) -> tuple[str, ...]:
        """Who could win: sides, or seats where all play alike. None, if the game has no ending."""

    @property
    def tokens(self) -> tuple[str, ...]:
        """Every token that could come into play."""

    @property
    def spots(self) -> tuple[str, ...]:
        """Every place that a token could stand on."""

    @property
    def counters(self) -> Mapping[str, tuple[str, ...]]:
        """The tokens that count something off, each with the spots that are its alone."""

    @property
    def buttons(self) -> Mapping[str, Command]:
        """What a button on the table can do, by its name."""

    def start(self) -> Outcome[State]:
        """The first state, which may already hold a question."""

    def question(self, state: State) -> Question | None:
        """What must be answered before play goes on."""

    def mover(self, state: State) -> int:
        """The seat whose turn it is."""

    def turns(self, state: State) -> int:
        """How many turns have been played to their end."""

    def result(self, state: State) -> Result | None:
        """How the game ended, once it has."""

    def objection(self, state: State, command: Command) -> Refusal | None:
        """The rule that forbids the command and why, or nothing."""

    def perform(self, state: State, command: Command) -> Outcome[State]:
        """Carry out a command that is not `Impossible`, as far as the next question."""

    def choices(self, state: State, seat: int) -> tuple[Command, ...]:
        """What the seat can do now, corrections aside."""

    def view(self, state: State, seat: int | None) -> View_co:
        """What the seat may see; with no seat, what the whole table may."""

    def places(self, state: State) -> Mapping[str, str]:
        """Where each token that the game knows should stand."""

    def command_for(self, state: State, token: str, place: str) -> Command | None:
        """What putting that token there would mean."""

    def may_send(self, state: State, token: str, place: str) -> bool:
        """Whether the answers to the open questions may give a reason to put that token there."""


def outside(number: int, least: int, most: int) -> OutOfRange | None:
    """Give the refusal for a number that is out of range, or None if it is within it."""
    return None if least <= number <= most else OutOfRange(least, most)
