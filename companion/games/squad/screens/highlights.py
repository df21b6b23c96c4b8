"""What is shown large for a moment in Katie's Squad: a death, a clinical death and a find."""

from companion.engine.text.phrases import listed
from companion.engine.text.words import Passage
from companion.games.squad.rules import events as ev
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.passages import those
from companion.media.sound.cues import Cue
from companion.session.seat_screen import Highlight

_MOST_NAMED = 2


def highlight(names: SquadNames, passage: Passage) -> Highlight | None:
    t, line, run = names.t, passage.sentence, passage.events
    if those(ev.ClinicalDeath, run):
        return Highlight(t("A clinical death"), line, "heart_pulse", Cue.REPRIEVE)
    if dead := [names.figure(it.figure) for it in those(ev.Died, run)]:
        who = listed(t, dead)
        title = t.plural("{who} falls", "{who} fall", len(dead), who=who)
        if dead[_MOST_NAMED:]:
            title = t.plural("{n} figure falls", "{n} figures fall", len(dead))
        return Highlight(title, line, "skull", Cue.KILL)
    match run[0]:
        case ev.TrophyWon(_, number):
            found = [names.item(it.item) for it in those(ev.ItemGained, run)]
            title = found[0] if len(found) == 1 else names.trophy(number)
        case ev.PickedUp(_, item):
            title = names.item(item)
        case ev.ExperienceChanged(cause=cause) if cause.kind == "valuable":
            title = names.reason(cause)
        case _:
            return None
    return Highlight(title, line, "treasure_chest", Cue.FIND)
