"""Implements the engine's protocol of words for Cyborg War."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from companion.engine.rules.protocol import Command, Event, Question, Refusal
from companion.engine.text.language import Language
from companion.engine.text.words import Passage, Prompt, Rulebook, RuleText, common_refusal
from companion.games.cyborg.rules.commands import CyborgCommand
from companion.games.cyborg.rules.events import CyborgEvent
from companion.games.cyborg.rules.refusals import CyborgRefusal
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.text import commands, events, passages, questions, refusals
from companion.games.cyborg.text.contents import table_rulebook
from companion.games.cyborg.text.names import CyborgNames


class CyborgWords:
    """Puts the events, refusals, commands and questions of Cyborg War into one language."""

    def __init__(self, rules: CyborgRules, t: Language) -> None:
        self.names = CyborgNames(rules.config, t)
        self.t = t

    def title(self) -> str:
        return self.t.of(self.names.pack.name)

    def storyline(self) -> str:
        return ""

    def moment(self, view: View) -> str:
        return self.t("Round {n}", n=view.round)

    def status(self, view: View) -> str:
        names, sheet = self.names, view.sheet(view.player)
        if view.ended:
            return f"{self.moment(view)} · {self.event(view.ended)}"
        slots = len(names.pack.slots)
        parts = [
            self.moment(view),
            names.player(view.player),
            sheet.character and names.character(sheet.character),
            sheet.place and names.place(sheet.place),
            self.t("{n} of {most} parts", n=len(sheet.parts), most=slots),
            view.roll and events.distance(names, view.roll, sheet.multiplier),
        ]
        return " · ".join(str(part) for part in parts if part)

    def event(self, event: Event) -> str:
        return events.event(self.names, cast(CyborgEvent, event))

    def tell(self, events: Sequence[Event]) -> list[Passage]:
        return passages.tell(self.names, cast(Sequence[CyborgEvent], events))

    def refusal(self, refusal: Refusal) -> str:
        common = common_refusal(self.t, refusal)
        return common or refusals.refusal(self.names, cast(CyborgRefusal, refusal))

    def command(self, command: Command) -> str:
        return commands.command(self.names, cast(CyborgCommand, command))

    def question(self, question: Question, view: View) -> Prompt:
        return questions.question(self.names, question, view)

    def rule(self, number: str) -> RuleText:
        return self.rulebook.rules[number]

    @cached_property
    def rulebook(self) -> Rulebook:
        return table_rulebook(self.t, self.names.pack, self.names.config.options)

    def token(self, token: str) -> str:
        return self.names.character(token) if token in self.names.pack.characters else token

    def place(self, place: str) -> str:
        return self.names.place(place)
