"""The pack's house rules: what sets them off, whether their conditions hold, and their effects.

In an effect, `self` is the figure that the event was about, and `own` its side. Where an event is
about nobody, `own` is the player whose turn it is.
"""

from collections.abc import Collection, Iterator
from functools import partial

from companion.engine.rules.house_rules import RuleOver, Term, admit, queued
from companion.engine.rules.record import Text
from companion.games.squad.rules import conditions, goals, midnight, steps
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.content import FACTIONS, SQUAD, split_figure_id
from companion.games.squad.rules.state import DAYLIGHT, day_and_hour
from companion.games.squad.rules.transaction import Transaction

RANKS = ("hero", "fighter", "leader")
"""Words for figures of any side. They give way to a pack's own figure or side of the same name."""


def wait_for_play(tx: Transaction) -> None:
    """Keep the set-up from setting rules off: its figures do not enter, they are there."""
    if tx.pack.house_rules:
        tx.change(agenda=(*tx.state.agenda, steps.BeginPlay()))


def begin_play(tx: Transaction) -> None:
    tx.next(*_due(tx, "start"), *_set_off_by(tx, ev.TurnPassed(tx.state.player, tx.state.time)))


def third_line(tx: Transaction) -> None:
    """Set off the rules for midnight, which are its third line (K10)."""
    tx.next(*_due(tx, "midnight"))


def listen(tx: Transaction) -> None:
    """Put the rules that the latest events set off on the agenda, before any checklist."""
    news, agenda = tx.take_news(), tx.state.agenda
    if tx.pack.house_rules and not tx.state.ended and steps.BeginPlay() not in agenda:
        due = [step for event in news for step in _set_off_by(tx, event)]
        if due:
            tx.change(agenda=queued(agenda, due, _waits_for_rules))


def _waits_for_rules(step: steps.Step) -> bool:
    return isinstance(step, steps.CloseTurn | steps.ReadChecklist)


def _set_off_by(tx: Transaction, event: ev.SquadEvent) -> Iterator[steps.RuleDue]:
    def about(word: str, figure: str) -> Iterator[steps.RuleDue]:
        side = tx.pack.side_of(figure)
        return _due(tx, word, _names_for(tx, figure), sides=(side,), figure=figure)

    match event:
        case ev.TurnPassed(player):
            sides = tx.sides_of(player)
            return _due(tx, "turn", _names_for_sides(sides), sides=sides)
        case ev.Died(figure):
            return about("killed", figure)
        case ev.Wounded(figure):
            return about("wounded", figure)
        case ev.Healed(figure):
            return about("healed", figure)
        case ev.ClinicalDeath(hero):
            return about("clinical death", hero)
        case ev.FigureEntered(figure):
            return about("enters", figure)
        case ev.Fired(shooter) | ev.Thrown(shooter):
            return about("fires", shooter)
        case ev.TrophyWon(hero):
            return about("trophy", hero)
        case ev.SkillUsed(hero):
            return about("skill", hero)
        case ev.TaskFinished(task):
            return _due(tx, "done", (task,), sides=(SQUAD,) * tx.story.has_squad)
        case ev.ExperienceChanged(cause=fx.Cause("hand-in")):
            return _due(tx, "hand in", sides=(SQUAD,))
        case ev.TraderCame():
            return _due(tx, "trader")
        case ev.SideOut(side):
            return _due(tx, "out", _names_for_sides((side,)), sides=(side,))
        case ev.ClockShifted():
            return _due(tx, "clock shifts")
    return iter(())


def _due(
    tx: Transaction,
    word: str,
    *facts: Collection[str],
    sides: tuple[str, ...] = (),
    figure: str | None = None,
) -> Iterator[steps.RuleDue]:
    """Yield the rules for an event. Of a player's sides, one that a rule names is its `own`."""
    sides = sides or tx.sides_of(tx.state.player)
    for rule in tx.pack.house_rules.values():
        if rule.is_set_off_by(word, *facts):
            own = tuple(side for side in sides if side in rule.when.values) or sides
            yield steps.RuleDue(fx.Cause("rule", rule.id, own, figure))


def _names_for(tx: Transaction, figure: str) -> set[str]:
    pack, side = tx.pack, tx.pack.side_of(figure)
    rank = "leader" if figure == pack.sides[side].leader else "fighter"
    rank = "hero" if figure in pack.heroes else rank
    is_taken = any(rank in ids for ids in (pack.kinds, pack.heroes, pack.sides))
    is_ally = rank == "fighter" and side == SQUAD
    return {side, split_figure_id(figure)[0], *([] if is_taken or is_ally else [rank])}


def _names_for_sides(sides: tuple[str, ...]) -> set[str]:
    return {*sides, *(FACTIONS for side in sides if side != SQUAD)}


def apply(tx: Transaction, cause: fx.Cause) -> None:
    """Apply a rule that is due, if its conditions hold and it is not going round in a loop.

    A rule's text, and the word that it has been stopped, wait on a checklist until they are read.
    """
    rule = tx.pack.house_rules[cause.id]
    is_too_late = rule.when.word == "turn" and not _is_to_play(tx, cause.sides)
    if is_too_late or not rule.applies(partial(_holds, tx)):
        return
    is_there = any(each.id == cause.figure for each in tx.living())
    effects = midnight.pruned(
        rule.effects, lambda it: not is_there and isinstance(it, fx.Targeted) and it.who == "self"
    )
    if rule.effects and not effects:
        return
    verdict, firings = admit(rule.id, tx.state.agenda, tx.state.firings)
    tx.change(firings=firings)
    is_to_be_read = verdict == "stop" or (verdict == "apply" and rule.text != Text())
    if is_to_be_read and tx.state.chores is None:
        midnight.open_checklist(tx)
        tx.next(steps.ReadChecklist(is_midnight=False))
    if verdict == "stop":
        tx.tell(ev.RuleStopped(rule.id))
    elif verdict == "apply":
        tx.tell(ev.RuleApplied(effects, cause))
        _set_off(tx, effects, cause)


def _is_to_play(tx: Transaction, sides: tuple[str, ...]) -> bool:
    """Say whether these sides still have the turn that they were passed. Midnight may take it."""
    state = tx.state
    sits_out = steps.SitOut() in state.agenda and state.player in state.missing
    return not sits_out and any(side in tx.sides_of(state.player) for side in sides)


def _set_off(tx: Transaction, effects: fx.Outcome, cause: fx.Cause) -> None:
    """Put a rule's effects on the agenda. A third line lasts until its midnight is over (K9)."""
    if midnight.is_its_line(tx, cause):
        agenda = tx.state.agenda
        end = agenda.index(steps.ReadChecklist()) + 1
        tx.change(agenda=(*agenda[:end], RuleOver(cause.id), *agenda[end:]))
        midnight.set_off(tx, effects, cause)
    else:
        tx.next(*(steps.Apply(effect, cause) for effect in effects), RuleOver(cause.id))


def forget_firings(tx: Transaction) -> None:
    """Start counting afresh, at a point that no rule can bring about."""
    if tx.state.firings:
        tx.change(firings={})


def _holds(tx: Transaction, condition: Term) -> bool:
    day, hour = day_and_hour(tx.state.time)
    match condition.word, *condition.values:
        case ["night"]:
            return hour not in DAYLIGHT
        case ["daytime"]:
            return hour in DAYLIGHT
        case "hour", int(wanted):
            return hour == wanted
        case "from day", int(first):
            return day >= first
        case "turn", str(side):
            return side in _names_for_sides(tx.sides_of(tx.state.player))
        case ["trader"]:
            return tx.state.trader is not None
        case "carried", int(points):
            return tx.state.carried >= points
        case "figures", str(side), int(count):
            return sum(side in _names_for_sides((it.side,)) for it in tx.living()) >= count
        case "dead", str(figure):
            return conditions.holds(tx, goals.Dead(figure))
        case "out", str(side):
            return conditions.holds(tx, goals.Out(side))
        case "done", str(task):
            return conditions.holds(tx, goals.Done(task))
        case "players", int(count):
            return conditions.holds(tx, goals.Players(count))
    raise AssertionError(f"the table of conditions has no {condition}")
