"""A game's words, with the engine's own for changes of names, bots and options."""

from collections.abc import Sequence
from typing import Any

from companion.engine.bots.strengths import strength_name
from companion.engine.rules.protocol import Command, Event, Refusal
from companion.engine.rules.setup_changes import (
    BotSet,
    CannotChange,
    NameSet,
    OptionSet,
    SetBot,
    SetName,
    SetOption,
    SetupChanged,
)
from companion.engine.text.language import Language
from companion.engine.text.words import OptionWords, Passage, Words


class TableWords:
    """Words what the engine does for every game, and leaves all else to the game's `own` words."""

    def __init__(self, own: Words, options: OptionWords, t: Language) -> None:
        self._own, self._options, self._t = own, options, t

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    def event(self, event: Event) -> str:
        t = self._t
        match event:
            case OptionSet(key, value):
                return t("Option: {rule}.", rule=self._option(key, value).removesuffix("."))
            case NameSet(seat, name, old_name):
                old, new = self._who(seat, old_name), self._who(seat, name)
                return t("{old} is now called {new}.", old=old, new=new)
            case BotSet(seat, True, name, str(strength)):
                who, level = self._who(seat, name), strength_name(t, strength)
                return t("A bot now plays for {who}. Its strength: {level}.", who=who, level=level)
            case BotSet(seat, True, name):
                return t("A bot now plays for {who}.", who=self._who(seat, name))
            case BotSet(seat, False, name):
                return t("{who} takes over from the bot.", who=self._who(seat, name))
        return self._own.event(event)

    def tell(self, events: Sequence[Event]) -> Sequence[Passage]:
        changes = [Passage(self.event(it), (it,)) for it in events if isinstance(it, SetupChanged)]
        return *changes, *self._own.tell([it for it in events if not isinstance(it, SetupChanged)])

    def command(self, command: Command) -> str:
        t = self._t
        match command:
            case SetOption(key, value):
                return t("option: {rule}", rule=self._option(key, value))
            case SetName(seat):
                return t("rename player {seat}", seat=seat)
            case SetBot(seat, True, str()):
                return t("set the bot at seat {seat}", seat=seat)
            case SetBot(seat, True):
                return t("hand seat {seat} to a bot", seat=seat)
            case SetBot(seat, False):
                return t("take seat {seat} from the bot", seat=seat)
        return self._own.command(command)

    def refusal(self, refusal: Refusal) -> str:
        if isinstance(refusal, CannotChange):
            return self._t.explain(refusal.why)
        return self._own.refusal(refusal)

    def _option(self, key: str, value: str) -> str:
        option = self._options.get(key)
        title, labels = (option.title, option.labels) if option else (key, {})
        label = labels.get(value, value) or self._t("Nothing")
        return f"{title} — {label}"

    def _who(self, seat: int, name: str) -> str:
        return name or self._t("Player {seat}", seat=seat)
