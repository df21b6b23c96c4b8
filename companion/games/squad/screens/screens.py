"""Makes the parts of a seat's screen in Katie's Squad, and sorts events into news and cues."""

from companion.engine.rules.protocol import Event
from companion.engine.text.words import Passage
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.commands import EndTurn
from companion.games.squad.screens.actions import actions
from companion.games.squad.screens.countdowns import goal_sections
from companion.games.squad.screens.focus import squad_focus
from companion.games.squad.screens.highlights import highlight
from companion.games.squad.screens.hints import Hints
from companion.games.squad.screens.map_turn import map_sections
from companion.games.squad.screens.sections import sections
from companion.games.squad.screens.training import training_sections
from companion.games.squad.text.events import card_text
from companion.games.squad.text.words import SquadWords
from companion.media.sound.cues import Cue
from companion.session.seat_screen import (
    Action,
    Focus,
    Highlight,
    Hint,
    MakeScreens,
    SeatKnowledge,
    Section,
)

_NEWS = (
    ev.TraderCame | ev.TraderPacking | ev.TraderLeft | ev.Hit | ev.Missed | ev.Wounded | ev.Died
    | ev.ClinicalDeath | ev.SideOut | ev.ClassGained | ev.ItemGained | ev.FigureEntered
    | ev.FigureWaits | ev.CruiserReady | ev.Fired | ev.Thrown | ev.PickedUp | ev.ActionFailed
    | ev.TrophyWon | ev.Fetched | ev.TaskFinished | ev.TaskOffered | ev.ReminderSet
    | ev.RuleApplied | ev.RuleStopped
)  # fmt: skip
_CUES: dict[type[Event], Cue] = {
    ev.TurnPassed: Cue.TURN,
    ev.Midnight: Cue.MIDNIGHT,
    ev.TraderCame: Cue.TRADER,
    ev.Hit: Cue.HIT,
    ev.Missed: Cue.MISS,
    ev.ReminderRang: Cue.REMINDER,
}


class SquadScreens:
    """The `Screens` of Katie's Squad, for one table in one language."""

    def __init__(self, words: SquadWords) -> None:
        self._names, self._t = words.names, words.t
        self._hints = Hints(words.names)

    def main(self, now: SeatKnowledge, focus: Focus) -> Action:
        names, player = self._names, now.view.player
        name, sides = names.player(player), names.config.seats[player - 1]
        is_crowded = squad_focus(focus).is_narrow or sides[1:]
        who = name if is_crowded else f"{name} · {names.sides(player)}"
        return Action(self._t("END TURN"), (EndTurn(),) if now.is_free else (), note=who)

    def hint(self, now: SeatKnowledge, focus: Focus) -> Hint | None:
        return self._hints.hint(now, squad_focus(focus))

    def actions(self, now: SeatKnowledge, focus: Focus) -> tuple[Action, ...]:
        return actions(self._names, now, squad_focus(focus))

    def sections(self, now: SeatKnowledge, focus: Focus) -> tuple[Section, ...]:
        names, chosen = self._names, squad_focus(focus)
        return (
            *map_sections(names, now, chosen),
            *training_sections(names, now.view, chosen),
            *sections(names, now, chosen),
            *goal_sections(names, now.view, now.seat),
        )

    def is_news(self, event: Event) -> bool:
        if isinstance(event, ev.ExperienceChanged):
            return event.cause.kind in ("kill", "task", "trophy")
        if isinstance(event, ev.EffectEnded):
            return event.effect.hours != 1  # what lasted for one turn needs no farewell
        return isinstance(event, _NEWS)

    def highlight(self, passage: Passage) -> Highlight | None:
        return highlight(self._names, passage)

    def cue(self, event: Event) -> Cue | None:
        return _CUES.get(type(event))

    def aloud(self, event: Event) -> str:
        return card_text(self._names, event)


make_screens: MakeScreens = SquadScreens
