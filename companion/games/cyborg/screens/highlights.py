"""What is shown large for a moment in Cyborg War: a win, a weapon's hit, an escape and a prize."""

from companion.engine.text.words import Passage
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules.content import STORES
from companion.games.cyborg.text.names import CyborgNames
from companion.media.sound.cues import Cue
from companion.session.seat_screen import Highlight

_WORTH_RETELLING = (
    ev.Moved | ev.Arrived | ev.ContestEnded | ev.Took | ev.Fitted | ev.Fetched | ev.Played
    | ev.Recalled | ev.Spawned
)  # fmt: skip


def is_worth_retelling(passage: Passage) -> bool:
    """Say whether someone who was looking elsewhere should be told of it."""
    return any(isinstance(event, _WORTH_RETELLING) for event in passage.events)


def highlight(names: CyborgNames, passage: Passage) -> Highlight | None:
    t, line = names.t, passage.sentence
    match passage.events[-1]:
        case ev.ContestEnded(winner=int(winner)):
            title = t("{who} wins", who=names.player(winner))
            return Highlight(title, line, "sword_cross", Cue.KILL)
        case ev.ContestEnded(cancelled=True):
            return Highlight(t("Called off"), line, "shield_half_full", Cue.REPRIEVE)
        case ev.Took(weapon=weapon) if weapon:
            return Highlight(t("A direct hit"), line, "flash", Cue.KILL)
        case ev.Took(seat, victim) if seat in names.config.bots and victim in names.config.people:
            return Highlight(t("A loss"), line, "sword_cross", Cue.KILL)
        case ev.Took(what=card) | ev.Fetched(card=card):
            title = t("A prize") if card in STORES else names.card(card)
            return Highlight(title, line, "treasure_chest", Cue.FIND)
        case ev.RuleApplied() if names.config.deals:
            return Highlight(t("House rule"), line, "home_edit", Cue.FIND)
        case ev.Recalled():
            return Highlight(names.kind("police"), line, "police_badge", Cue.FIND)
    return None
