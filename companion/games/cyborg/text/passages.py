"""The events of one command, told as a person would: a fight and its prize are one sentence."""

from collections.abc import Sequence

from companion.engine.text.phrases import listed
from companion.engine.text.words import Passage, gather
from companion.games.cyborg.rules import events as on
from companion.games.cyborg.rules.content import BASE, ZONE
from companion.games.cyborg.text import events
from companion.games.cyborg.text.names import CyborgNames

_Run = Sequence[on.CyborgEvent]
_NewSubject = on.TurnBegan | on.Played | on.Challenged | on.Rolled | on.RuleApplied


def tell(names: CyborgNames, happened: _Run) -> list[Passage]:
    runs = gather(happened, _belongs, lambda event: isinstance(event, _NewSubject))
    return [Passage(_sentence(names, run), tuple(run)) for run in runs]


def _belongs(first: on.CyborgEvent, event: on.CyborgEvent) -> bool:
    """Whether an event is told in the sentence that another began."""
    match first, event:
        case (on.Rolled(seat), on.Moved(mover) | on.Arrived(mover)) | (
            on.Played(seat) | on.Moved(seat),
            on.Arrived(mover),
        ):
            return seat == mover
        case on.ContestEnded(), on.Took(weapon=None):
            return True
        case on.Played(_, kind), on.Took(weapon=weapon):
            return weapon == kind
        case on.Played(_, "police"), on.Recalled():
            return True
    return False


def _sentence(names: CyborgNames, run: _Run) -> str:
    t = names.t
    match run[0], run[-1]:
        case on.ContestEnded(totals, int(winner)), last:
            won, lost = sorted(totals, key=lambda total: total.seat != winner)
            beats = t(
                "{who} beats {rival} by {won} to {lost}",
                who=names.player(winner),
                rival=names.player(lost.seat),
                won=won.sum,
                lost=lost.sum,
            )
            if isinstance(last, on.Took):
                return t("{win} and takes {card}.", win=beats, card=events.taken(names, last))
            return t("{news}.", news=beats)
        case on.ContestEnded(totals, _, cancelled), _:
            both = listed(t, (names.player(total.seat) for total in totals))
            if cancelled:
                return t("The contest is called off, and {both} respawn.", both=both)
            return t("{both} tie at {n}, and both respawn.", both=both, n=totals[0].sum)
        case on.Rolled(seat, face), on.Moved(_, str(to)) | on.Arrived(_, to) if to not in (
            BASE,
            ZONE,
        ):
            who, where = names.player(seat), names.towards(to)
            return t("{who} rolls {n} and drives {where}.", who=who, n=face, where=where)
        case on.Played(seat), on.Arrived(_, to):
            return t("{who} teleports {where}.", who=names.player(seat), where=names.towards(to))
        case on.Played(seat), on.Recalled():
            return t.plural(
                "{who} calls the cyberpolice and gets {n} part back.",
                "{who} calls the cyberpolice and gets {n} parts back.",
                sum(it.count for it in run if isinstance(it, on.Recalled)),
                who=names.player(seat),
            )
    return events.event(names, run[-1])
