"""The events of one command, told as a person would: a shot and all that it did is one sentence."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from companion.engine.text.phrases import listed, quoted, the
from companion.engine.text.words import Passage, gather
from companion.games.squad.rules import events as ev
from companion.games.squad.text import events
from companion.games.squad.text.names import SquadNames

_Event = TypeVar("_Event")
_Run = Sequence[ev.SquadEvent]

_Attack = ev.Fired | ev.Thrown | ev.SkillUsed
_Harm = ev.Wounded | ev.Died | ev.ClinicalDeath
_NewSubject = (
    _Attack | ev.TurnPassed | ev.Midnight | ev.CardDrawn | ev.StoryTold | ev.TaskFinished
    | ev.TrophyWon | ev.RuleApplied
)  # fmt: skip
"""What follows one of these is not the doing of anything before it."""


def tell(names: SquadNames, happened: _Run) -> list[Passage]:
    runs = gather(happened, _belongs, lambda event: isinstance(event, _NewSubject))
    return [Passage(_sentence(names, run), tuple(run)) for run in runs]


def those(kind: type[_Event], run: Sequence[object]) -> list[_Event]:
    return [event for event in run if isinstance(event, kind)]


def _points_in(run: Sequence[object]) -> int:
    """Sum up the experience that some events earned, less what they cost."""
    return sum(it.carried + it.banked for it in those(ev.ExperienceChanged, run))


def _belongs(first: ev.SquadEvent, event: ev.SquadEvent) -> bool:
    """Whether an event is told in the sentence that another began."""
    cause = event.cause.kind if isinstance(event, ev.ExperienceChanged) else None
    match first, event:
        case ev.Fired() | ev.Thrown(), ev.Hit() | ev.Missed() | ev.Burst():
            return True
        case ev.TrophyWon(hero), ev.ItemGained(figure):
            return figure == hero
        case ev.TrophyWon(), _:
            return cause == "trophy"
        case ev.TaskFinished(), _:
            return cause == "task"
        case ev.ExperienceChanged(cause=paid_for), ev.ItemGained(_, item):
            return (paid_for.kind, paid_for.id) == ("item", item)
        case ev.ExperienceChanged(cause=paid_for), ev.AttributeSet() | ev.SkillCharged():
            return paid_for.kind in ("attribute", "recharge")
    return isinstance(first, _Attack | _Harm) and (isinstance(event, _Harm) or cause == "kill")


def _sentence(names: SquadNames, run: _Run) -> str:
    if len(run) == 1:
        return events.event(names, run[0])
    t, gist = names.t, _gist(names, run)
    if points := _points_in(run):
        return t("{news}: {points}.", news=gist, points=names.points(points))
    return t("{news}.", news=gist)


def _gist(names: SquadNames, run: _Run) -> str:
    """Say what a run of events comes to, without its experience or a full stop."""
    t, who = names.t, names.figure
    harms = _worst_of_each(run)
    match run[0], run[-1]:
        case ev.Fired(shooter) | ev.Thrown(shooter), _ if harms:
            return t("{who} {deeds}", who=who(shooter), deeds=_in_one_breath(names, harms))
        case ev.SkillUsed(hero, skill), _ if harms:
            deeds, used = _in_one_breath(names, harms), quoted(t, names.skill(skill))
            return t("{who} uses {skill} and {deeds}", who=who(hero), skill=used, deeds=deeds)
        case _ if harms:
            return listed(t, (events.event(names, harm).removesuffix(".") for harm in harms))
        case ev.Fired(shooter, _, target), ev.Missed(int(), int(needed)) as miss:
            return t(
                "{who} misses {target}, rolling {roll} where it took {needed} or less",
                who=who(shooter),
                target=who(target),
                roll=events.rolled(miss),
                needed=needed,
            )
        case ev.Fired(shooter, _, target), ev.Missed():
            return t("{who} misses {target}", who=who(shooter), target=who(target))
        case ev.Fired(shooter, _, target), _:
            return t("{who} hits {target}", who=who(shooter), target=who(target))
        case ev.Thrown(shooter), ev.Burst(cell):
            return t("{who}'s throw bursts on {cell} and hurts nobody", who=who(shooter), cell=cell)
        case ev.Thrown(shooter), ev.Missed():
            return t("{who} throws wide", who=who(shooter))
        case ev.TrophyWon(hero, number), _ if found := those(ev.ItemGained, run):
            return t(
                "{who} finds {item} in trophy {number}, {title}",
                who=who(hero),
                item=listed(t, (the(t, names.item(it.item)) for it in found)),
                number=number,
                title=quoted(t, names.trophy(number)),
            )
        case ev.ExperienceChanged(), ev.ItemGained(figure, item):
            return t("{who} buys {item}", who=who(figure), item=the(t, names.item(item)))
        case ev.ExperienceChanged(), ev.AttributeSet(hero, attribute, n):
            return t("{who} raises {stat} to {n}", who=who(hero), stat=names.stat(attribute), n=n)
    main = next((it for it in run if not isinstance(it, ev.ExperienceChanged)), run[0])
    return events.event(names, main).removesuffix(".")


def _worst_of_each(run: _Run) -> list[_Harm]:
    """List what became of each victim. A death says it all, so the wound behind it is left out."""
    fates: dict[str, _Harm] = {}
    for event in run:
        if isinstance(event, _Harm):
            victim = event.hero if isinstance(event, ev.ClinicalDeath) else event.figure
            before = fates.get(victim)
            if isinstance(before, ev.Wounded) and isinstance(event, ev.Wounded):
                fates[victim] = ev.Wounded(victim, before.lives + event.lives)
            else:
                fates[victim] = event
    return list(fates.values())


def _in_one_breath(names: SquadNames, harms: Sequence[_Harm]) -> str:
    """Join an attacker's deeds. Not every language joins clauses as it does nouns."""
    *most, last = _deeds(names, harms)
    return names.t("{deeds} and {last}", deeds=", ".join(most), last=last) if most else last


def _deeds(names: SquadNames, harms: Sequence[_Harm]) -> Iterator[str]:
    """Say what an attacker did, the gravest first."""
    t, who = names.t, names.figure
    if dead := [who(it.figure) for it in those(ev.Died, harms)]:
        whom = listed(t, dead)
        yield t.plural("kills {whom}", "kills {whom}", len(dead), whom=whom)
    for saved in those(ev.ClinicalDeath, harms):
        yield t.plural(
            "brings down {whom}, who gives up the clinical-death token and rises with {n} life",
            "brings down {whom}, who gives up the clinical-death token and rises with {n} lives",
            saved.lives,
            whom=who(saved.hero),
        )
    for hurt in those(ev.Wounded, harms):
        yield t.plural(
            "hits {whom} for {n} wound",
            "hits {whom} for {n} wounds",
            hurt.lives,
            whom=who(hurt.figure),
        )
