"""The pack's house rules: what sets them off, whether their conditions hold, and their effects.

A rule is about the player whom its event was about. It goes only by what the whole table can see,
so neither its coming nor its silence gives a hidden card away (C27).
"""

from collections.abc import Iterator
from functools import partial

from companion.engine.rules.house_rules import RuleOver, Term, admit, queued
from companion.engine.rules.record import Text
from companion.games.cyborg.rules import events as on
from companion.games.cyborg.rules import hands, parts, steps
from companion.games.cyborg.rules.content import STORES
from companion.games.cyborg.rules.transaction import Transaction

_PAUSES = (
    steps.LookAhead | steps.Anyone | steps.RollMove | steps.ChooseEnd | steps.Visit
    | steps.CloseTurn
)  # fmt: skip
"""A rule comes before these, and after any contest, prize or respawn that is under way."""


def listen(tx: Transaction) -> None:
    """Put the rules that the latest events set off on the agenda. The deal sets off none."""
    news, agenda = tx.take_news(), tx.state.agenda
    is_sitting_down = tx.state.turns == 0 and steps.OpenTurn() in agenda
    if not tx.pack.house_rules or tx.state.ended or is_sitting_down:
        return
    due = [step for it in news if it.is_heard_by(None) for step in _set_off_by(tx, it)]
    if all(isinstance(step, steps.PutAway) for step in agenda):
        tx.next(*due)  # discards that are merely owed hold nobody up
    else:
        tx.change(agenda=queued(agenda, due, lambda step: isinstance(step, _PAUSES)))


def _set_off_by(tx: Transaction, event: on.CyborgEvent) -> Iterator[steps.RuleDue]:
    def due(word: str, seat: int, *facts: object, rival: int = 0) -> Iterator[steps.RuleDue]:
        for rule in tx.pack.house_rules.values():
            if rule.is_set_off_by(word, *([fact] for fact in facts)):
                yield steps.RuleDue(rule.id, seat, rival)

    match event:
        case on.TurnBegan(seat):
            yield from due("turn", seat)
        case on.Rolled(seat, face):
            yield from due("rolls", seat, face)
        case on.ContestEnded(totals, int(winner)):
            loser = next(total.seat for total in totals if total.seat != winner)
            contested = "fight" if totals[0].rolled else "race"
            yield from due("wins", winner, contested, rival=loser)
            yield from due("loses", loser, contested, rival=winner)
        case on.Arrived(seat, location):
            yield from due("visits", seat, location)
        case on.Fitted(seat, part):
            yield from due("installs", seat, tx.section_of(part))
        case on.Played(seat, kind):
            yield from due("plays", seat, kind)
        case on.Discarded(seat):
            yield from due("discards", seat)
        case on.Spawned(seat, again=True):
            yield from due("respawns", seat)


def apply(tx: Transaction, due: steps.RuleDue) -> None:
    """Apply a rule that is due, if its conditions hold and it is not going round in a loop."""
    rule = tx.pack.house_rules[due.rule]
    deeds = tuple(
        steps.Deed(effect, seats) for effect in rule.effects if (seats := _meant(tx, effect, due))
    )
    if not rule.applies(partial(_holds, tx, due.seat)) or (rule.effects and not deeds):
        return
    verdict, firings = admit(rule.id, tx.state.agenda, tx.state.firings)
    tx.change(firings=firings)
    if verdict == "stop":
        tx.tell(on.RuleStopped(rule.id))
        tx.next(steps.ReadStop(rule.id))
    elif verdict == "apply":
        tx.tell(on.RuleApplied(due.seat, rule.id, deeds))
        enacted = (
            steps.Enact(deed.effect, seat, due.seat)
            for deed in deeds
            for seat in deed.seats
            for _ in range(count_of(deed.effect))
        )
        tx.next(*enacted, RuleOver(rule.id))
        if rule.text != Text() or not tx.config.deals:
            tx.next(steps.ReadRule(due.seat, rule.id, deeds))


def forget_firings(tx: Transaction) -> None:
    """Start counting afresh, at a point that no rule can bring about."""
    if tx.state.firings:
        tx.change(firings={})


def count_of(effect: Term) -> int:
    return next((value for value in effect.values if isinstance(value, int)), 1)


def whom_of(effect: Term) -> str:
    return str(effect.values[effect.word == "lose"] or "self")


def _meant(tx: Transaction, effect: Term, due: steps.RuleDue) -> tuple[int, ...]:
    """List the seats that an effect is for. Nobody steals from themselves."""
    seats = {
        "self": [due.seat],
        "rival": [due.rival],
        "leader": _alone_at_an_end(tx, +1),
        "last": _alone_at_an_end(tx, -1),
        "others": tx.others(due.seat),
        "all": tx.clockwise(due.seat),
    }[whom_of(effect)]
    return tuple(seat for seat in seats if effect.word != "steal from" or seat != due.seat)


def _alone_at_an_end(tx: Transaction, sign: int) -> list[int]:
    """List the player with the most points, or with -1 the fewest. In a tie there is none."""
    scores = {seat: sign * parts.score(tx, seat) for seat in tx.config.seats}
    found = [seat for seat, score in scores.items() if score == max(scores.values())]
    return found if len(found) == 1 else []


def _holds(tx: Transaction, seat: int, condition: Term) -> bool:
    player = tx.player(seat)
    match condition.word, *condition.values:
        case "from round", int(first):
            return tx.round >= first
        case "parts", int(count):
            return len(player.parts) >= count
        case ["leading"]:
            return seat in _alone_at_an_end(tx, +1)
        case ["last"]:
            return seat in _alone_at_an_end(tx, -1)
        case "plays as", character:
            return player.character == character
        case "players", int(count):
            return len(tx.state.players) >= count
    raise AssertionError(f"the table of conditions has no {condition}")


def enact(tx: Transaction, step: steps.Enact) -> None:
    """Do an effect once, to one player. Cards that the app does not hold are left to the table."""
    seat, player = step.seat, tx.player(step.seat)
    fuller = max(STORES, key=lambda store: len(player.store(store)))
    match step.effect.word:
        case "draw":
            tx.next(steps.Draw(seat))
        case "discard":
            tx.next(steps.PickBlind(seat, seat, fuller, None))
        case "steal from":
            tx.next(steps.PickBlind(step.actor, seat, fuller, None))
        case "lose" if part := player.parts.get(str(step.effect.values[0])):
            hands.discard(tx, seat, part)
        case "respawn" if not _is_about_to_respawn(tx, seat):
            tx.next(steps.Respawn(seat))
        case "miss a turn":
            tx.change(missing=(*tx.state.missing, seat))


def _is_about_to_respawn(tx: Transaction, seat: int) -> bool:
    return any(isinstance(it, steps.Visit) and it.seat == seat for it in tx.state.agenda)
