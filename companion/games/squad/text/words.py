"""Implements the engine's protocol of words for Katie's Squad."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from companion.engine.rules.protocol import Command, Event, Question, Refusal
from companion.engine.text.language import Language, o_clock
from companion.engine.text.words import Passage, Prompt, Rulebook, RuleText, common_refusal
from companion.games.squad.rules.clock import PIECE, SPOTS
from companion.games.squad.rules.commands import SquadCommand
from companion.games.squad.rules.events import SquadEvent
from companion.games.squad.rules.refusals import SquadRefusal
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.rules.view import View
from companion.games.squad.text import commands, events, passages, questions, refusals
from companion.games.squad.text.contents import table_rulebook
from companion.games.squad.text.names import SquadNames


class SquadWords:
    """Puts the events, refusals, commands and questions of Katie's Squad into one language."""

    def __init__(self, rules: SquadRules, t: Language) -> None:
        self.names = SquadNames(rules.config, t)
        self.t = t

    def title(self) -> str:
        return self.t.of(self.names.pack.name)

    def storyline(self) -> str:
        return self.t.of(self.names.config.story.name)

    def moment(self, view: View) -> str:
        return self.t("Day {day}, {time}", day=view.day, time=o_clock(view.hour))

    def status(self, view: View) -> str:
        t, names = self.t, self.names
        parts = [
            self.moment(view),
            self.event(view.ended).removesuffix(".") if view.ended else names.player(view.player),
        ]
        if names.config.story.has_squad:
            carried, banked = view.carried, view.banked
            parts.append(t("carried {carried}, banked {banked}", carried=carried, banked=banked))
        if visit := view.trader:
            place = names.address(visit.place)
            parts.append(t("trader: {place}, {n} h", place=place, n=visit.hours_left))
        return " · ".join(parts)

    def event(self, event: Event) -> str:
        return events.event(self.names, cast(SquadEvent, event))

    def tell(self, events: Sequence[Event]) -> list[Passage]:
        return passages.tell(self.names, cast(Sequence[SquadEvent], events))

    def refusal(self, refusal: Refusal) -> str:
        common = common_refusal(self.t, refusal)
        return common or refusals.refusal(self.names, cast(SquadRefusal, refusal))

    def command(self, command: Command) -> str:
        return commands.command(self.names, cast(SquadCommand, command))

    def question(self, question: Question, view: View) -> Prompt:
        return questions.question(self.names, question, view)

    def rule(self, number: str) -> RuleText:
        return self.rulebook.rules[number]

    @cached_property
    def rulebook(self) -> Rulebook:
        return table_rulebook(self.t, self.names.pack, self.names.config.options)

    def token(self, token: str) -> str:
        return self.t("Clock piece") if token == PIECE else self.names.token(token)

    def place(self, place: str) -> str:
        return o_clock(SPOTS.index(place)) if place in SPOTS else place
