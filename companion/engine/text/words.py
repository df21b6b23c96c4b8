"""What every game must be able to say, and the sentences that all games share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from companion.engine.rules import protocol
from companion.engine.rules.protocol import Command, Event, Question, Refusal, Value
from companion.engine.rules.record import Record
from companion.engine.text.diagrams import Diagram
from companion.engine.text.language import Language

_Event = TypeVar("_Event", bound=Event)


class OptionText(Record):
    """An option's title, a label for each of its values, and what it does.

    One that takes any text has no labels.
    """

    title: str
    labels: Mapping[str, str]
    about: str


OptionWords = Mapping[str, OptionText]


class Passage(Record):
    """One sentence, and the events that it tells of."""

    sentence: str
    events: tuple[Event, ...]


class Prompt(Record):
    """A question as it is put to the table, with a label for each of its options.

    `aloud` is a card's own text, to be read out.
    """

    title: str
    lines: tuple[str, ...]
    labels: Mapping[Value, str]
    aloud: tuple[str, ...] = ()


class Example(Record):
    """A rule at work, in a few sentences and perhaps a diagram."""

    text: str
    diagram: Diagram | None = None


class Entry(Record):
    """Something of the pack's that is listed under a rule, such as a class."""

    name: str
    about: str
    lines: tuple[str, ...]


class RuleText(Record):
    """A rule in our own words: what its author says, how we read the rest, and what the table
    chose instead. `choices` tells what any table may choose at set-up. The `example` and its
    `diagram` go by the usual options.
    """

    author: str = ""
    reading: str = ""
    house: str = ""
    choices: str = ""
    title: str = ""
    example: str = ""
    diagram: Diagram | None = None
    entries: tuple[Entry, ...] = ()

    @property
    def statement(self) -> str:
        """All that it lays down, as one text to search."""
        listed = (f"{it.name}: {it.about}. {' '.join(it.lines)}" for it in self.entries)
        return " ".join((self.author, self.reading, self.choices, self.house, *listed))


class Chapter(Record):
    """A chapter, with the title of each of its rules by number."""

    title: str
    icon: str
    rules: Mapping[str, str]


class Rulebook(Record):
    """A game's rules, to read and to search.

    `opening` tells how the game goes. `rules` are in the chapters' order. Each of the `synonyms`
    is a group of words, parted by spaces, that a search takes for one another.
    """

    opening: tuple[str, ...]
    chapters: tuple[Chapter, ...]
    rules: Mapping[str, RuleText]
    synonyms: tuple[str, ...] = ()


class Words(Protocol):
    """A game's sentences, bound to one table and one language."""

    def title(self) -> str: ...

    def storyline(self) -> str:
        """Name the storyline that is being played. It is empty in a game that has none."""

    def moment(self, view: Any) -> str:
        """Say how far the game has come."""

    def status(self, view: Any) -> str: ...

    def event(self, event: Event) -> str: ...

    def tell(self, events: Sequence[Event]) -> Sequence[Passage]:
        """Tell the events of one command as a person would, several to a sentence."""

    def refusal(self, refusal: Refusal) -> str: ...

    def command(self, command: Command) -> str:
        """Name a command in a few words, as on the undo button."""

    def question(self, question: Question, view: Any) -> Prompt: ...

    def rule(self, number: str) -> RuleText: ...

    @property
    def rulebook(self) -> Rulebook: ...

    def token(self, token: str) -> str: ...

    def place(self, place: str) -> str: ...


def gather(
    events: Sequence[_Event],
    belongs: Callable[[_Event, _Event], bool],
    is_new_subject: Callable[[_Event], bool],
) -> list[list[_Event]]:
    """Sort events into runs, one for each sentence.

    An event joins the latest run whose first event it `belongs` with, back to the last new subject.
    """
    runs: list[list[_Event]] = []
    since = 0
    for event in events:
        if is_new_subject(event):
            since = len(runs)
        if run := next((it for it in reversed(runs[since:]) if belongs(it[0], event)), None):
            run.append(event)
        else:
            runs.append([event])
    return runs


def player_name(t: Language, names: Sequence[str], bots: Sequence[int], seat: int) -> str:
    unnamed = t("Bot {seat}", seat=seat) if seat in bots else t("Player {seat}", seat=seat)
    return names[seat - 1] or unnamed


def bind_rulebook(
    opening: tuple[str, ...],
    chapters: tuple[Chapter, ...],
    texts: Mapping[str, RuleText],
    examples: Mapping[str, Example],
    options: Record,
    options_of: Mapping[str, Sequence[str]],
    words: OptionWords,
    synonyms: tuple[str, ...] = (),
) -> Rulebook:
    """Give each rule its title, example and options, and whatever this table chose among them."""
    ours, rules = type(options)(), {}
    for chapter in chapters:
        for number, title in chapter.rules.items():
            rule, own, choices = texts[number], [], []
            for key in options_of.get(number, ()):
                option, labels = words[key].title, words[key].labels
                choices.append(f"{option}: {' / '.join(labels.values())}.")
                if (value := getattr(options, key)) != getattr(ours, key):
                    own.append(f"{option}: {labels[value]}.")
            house = "\n".join((*own, rule.house)).strip()
            rules[number] = replace(
                rule,
                title=title,
                house=house,
                choices="\n".join(choices),
                example=examples[number].text,
                diagram=examples[number].diagram,
            )
    return Rulebook(opening, chapters, rules, synonyms)


def common_refusal(t: Language, refusal: Refusal) -> str | None:
    match refusal:
        case protocol.Unknown(name):
            return t("There is no '{name}' in this game.", name=name)
        case protocol.OutOfRange(least, most):
            return t("That number must be from {least} to {most}.", least=least, most=most)
        case protocol.AnswerFirst():
            return t("Answer the open question first.")
        case protocol.NothingAsked():
            return t("There is no question to answer.")
        case protocol.NotAnOption(options):
            return t("The answer must be one of: {known}.", known=", ".join(map(str, options)))
        case protocol.NothingToUndo():
            return t("There is nothing to undo.")
        case protocol.NotOffered():
            return t("That is not yours to do now.")
        case protocol.OutOfDate():
            return t("The game has moved on. Look again, and then choose.")
        case protocol.GameOver():
            return t("The game is over.")
        case protocol.NothingToRedo():
            return t("There is nothing to redo.")
    return None
