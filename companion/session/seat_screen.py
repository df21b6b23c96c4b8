"""What one seat sees and can do, in words, for any kind of screen to draw.

A seat is a number from 1. `None` is the table as a whole: the tablet that everyone looks at, or the
terminal. A game's `Screens` are given a view and never the state, so they cannot leak.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Protocol

from companion.engine.plugins import Part
from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import Answer, Command, Event, Form, Question
from companion.engine.rules.record import Record
from companion.engine.text.language import Language
from companion.engine.text.words import Passage, Prompt, Words
from companion.media.sound.cues import Cue
from companion.session.dice.wants import D6, sides_for

BY_CHANCE = "by chance"
"""The kind of the answer that has the app roll or draw."""

Focus = Record | None
"""What a person has chosen on their screen, such as a figure. Each game has its own kinds."""


class Action(Record):
    """A button. It sends its `commands` in order, or else it changes the screen's `focus`.

    With neither, it is greyed out. `place` is what a map should light for it, and `kind` is the
    game's own name for the group that it belongs to. One that `is_detail` only changes what
    the screen's other buttons carry, as a tick does, and leads to no new ones.
    """

    label: str
    commands: tuple[Command, ...] = ()
    icon: Emblem = ""
    note: str = ""
    place: str | None = None
    focus: Focus = None
    kind: str = ""
    is_detail: bool = False


class Hint(Record):
    """What happens next.

    In a guided first turn the `lesson` stands in for the `line`, and the control that it
    `points_at` is ringed. That is "main" for the main button, or a name of the game's own.
    """

    line: str
    lesson: str = ""
    step: int = 0
    steps: int = 0
    points_at: str = ""


class Item(Record):
    """One line of a section, such as a card or a figure. `key` is the game's own name for it."""

    label: str
    detail: str = ""
    icon: Emblem = ""
    key: str = ""
    actions: tuple[Action, ...] = ()


class Section(Record):
    """A titled list, such as a hand, a side's sheets or the countdowns."""

    kind: str
    title: str
    items: tuple[Item, ...]


class Highlight(Record):
    """Something that has just happened and deserves a moment, such as a kill or a find.

    A screen shows it large and briefly, once for its step, and plays its `cue`. It asks for no tap.
    """

    title: str
    line: str
    icon: str
    cue: Cue


class Misread(Record):
    """A person's word that the die which was asked for at a step shows another `face`."""

    asked_at: int
    face: int


class ReadDie(Record):
    """A die that a camera has read and entered for a `seat`. `faces` are all that would count."""

    face: int
    faces: tuple[int, ...]
    is_tens: bool
    seat: int
    asked_at: int

    @property
    def is_d6(self) -> bool:
        return sides_for(self.faces) == D6

    def label(self, face: int) -> str:
        """Write one of its faces. Tens are written as a tens die has them."""
        return f"{face}0" if self.is_tens else str(face)

    def instead(self, face: int) -> Misread:
        return Misread(self.asked_at, face)


class SeatScreen(Record):
    """A seat's whole screen at one `step` of the game.

    `main` is the plainest way on. `answers` are those to the `prompt`. `dice` are those that a
    camera has just read, and `marked` is a face that it was unsure of, for the pad to point out.
    """

    step: int
    status: str
    hint: Hint
    prompt: Prompt | None
    answers: tuple[Action, ...]
    main: Action
    actions: tuple[Action, ...]
    sections: tuple[Section, ...]
    news: tuple[str, ...]
    highlight: Highlight | None = None
    dice: tuple[ReadDie, ...] = ()
    marked: int | None = None

    def every_action(self) -> list[Action]:
        """List the buttons of every part of the screen."""
        items = (item for section in self.sections for item in section.items)
        return [self.main, *self.answers, *self.actions, *(a for it in items for a in it.actions)]


class SeatKnowledge(Record):
    """All that a seat knows of the game.

    `question` is one that this seat may answer. It `is_free` if it is to move and nothing is asked.
    The table as a whole may act for whichever person has the go.
    """

    seat: int | None
    view: Any
    question: Question | None
    is_free: bool
    list_choices: Callable[[], Sequence[Command]]

    @cached_property
    def choices(self) -> Sequence[Command]:
        """What the seat can do now. They can be slow to list, so that waits until it is asked."""
        return self.list_choices()


class Screens(Protocol):
    """A game's part in making its screens, bound to one table and one language."""

    def main(self, now: SeatKnowledge, focus: Focus) -> Action:
        """The large button that moves the game on. Its `note` says for whom."""

    def hint(self, now: SeatKnowledge, focus: Focus) -> Hint | None:
        """What comes next. None leaves it to the usual hints for a question, a wait or the end."""

    def actions(self, now: SeatKnowledge, focus: Focus) -> tuple[Action, ...]: ...

    def sections(self, now: SeatKnowledge, focus: Focus) -> tuple[Section, ...]: ...

    def is_news(self, event: Event) -> bool:
        """Whether the table should be told, and not only the log."""

    def highlight(self, passage: Passage) -> Highlight | None: ...

    def cue(self, event: Event) -> Cue | None: ...

    def aloud(self, event: Event) -> str:
        """The text of a card that the event turned face up, unless a question will show it."""


MakeScreens = Callable[[Any], Screens]
"""Makes them from the game's own `Words`."""

SCREENS = Part[MakeScreens]("screens.screens", "make_screens")


class ScreenMaker:
    """Puts seats' screens together, for one table in one language."""

    def __init__(self, game: str, words: Words, t: Language) -> None:
        self.words, self.screens, self._t = words, SCREENS.of(game)(words), t

    def make(
        self,
        step: int,
        now: SeatKnowledge,
        focus: Focus,
        *,
        waiting: Callable[[], str] = str,
        news: Sequence[str] = (),
        highlight: Highlight | None = None,
    ) -> SeatScreen:
        """Make a screen. `waiting` words the hint for a seat that has nothing to do."""
        screens, asked = self.screens, now.question
        prompt = self.words.question(asked, now.view) if asked else None
        return SeatScreen(
            step=step,
            status=self.words.status(now.view),
            hint=screens.hint(now, focus)
            or Hint(self._how_to_answer(asked) if asked else waiting()),
            prompt=prompt,
            answers=self._answers(asked, prompt) if asked and prompt else (),
            main=screens.main(now, focus),
            actions=screens.actions(now, focus),
            sections=screens.sections(now, focus),
            news=tuple(news),
            highlight=highlight,
        )

    def every_action(self, now: SeatKnowledge) -> list[Action]:
        """List the actions on a seat's screen, and on every other that they lead to."""
        actions: list[Action] = []
        for focus in (foci := list[Focus]([None])):
            actions += (found := self.make(0, now, focus).every_action())
            foci += dict.fromkeys(
                it.focus for it in found if not it.is_detail and it.focus not in foci
            )
        return actions

    def _how_to_answer(self, asked: Question) -> str:
        t = self._t
        match asked.form:
            case Form.DIE:
                return t("Roll, and tap what the die shows.")
            case Form.CARD:
                return t("Draw a card, and tap which it is.")
            case Form.READ:
                return t("Read this out, and then go on.")
        return t("Answer the question, and play goes on.")

    def _answers(self, asked: Question, prompt: Prompt) -> tuple[Action, ...]:
        """An action for each option, and for a die or a card a last one that leaves it to us."""
        t, answers = self._t, []
        for value in asked.options:
            label, _, note = prompt.labels.get(value, str(value)).partition("\n")
            answers.append(Action(label, (Answer(value),), note=note))
        if for_me := {Form.DIE: t("Roll for me"), Form.CARD: t("Draw for me")}.get(asked.form):
            answers.append(Action(for_me, (Answer(),), kind=BY_CHANCE))
        return tuple(answers)
