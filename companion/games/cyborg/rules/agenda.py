"""Works through the agenda of unfinished business, one step and one question at a time.

Between commands the agenda is either empty or headed by a step that needs an answer. That is what
lets a game be saved, killed or undone in the middle of anything.
"""

from typing import cast

from companion.engine.rules.protocol import OK, Chance, Form, Question, Value
from companion.games.cyborg.rules import (
    contests,
    endings,
    hands,
    house_rules,
    locations,
    loot,
    owing,
    spawning,
    steps,
    turns,
)
from companion.games.cyborg.rules.content import D6, LOCATIONS, Location
from companion.games.cyborg.rules.transaction import Transaction

_NO_NEED_TO_ASK = steps.PutAway | steps.ChooseStart | steps.TakeLoot
"""If they have only one answer."""


def work(tx: Transaction) -> None:
    """Work through the agenda until an answer is needed or nothing is left."""
    while step := _next_step(tx):
        if isinstance(step, steps.Silent):
            tx.finish_step()
            _do(tx, step)
        elif not (options := _ask(tx, step).options):
            tx.finish_step()
        elif len(options) == 1 and isinstance(step, _NO_NEED_TO_ASK):
            answer(tx, options[0])
        else:
            return


def _next_step(tx: Transaction) -> steps.Step | None:
    house_rules.listen(tx)
    if not tx.step:
        house_rules.forget_firings(tx)
    owing.call_in(tx)
    return tx.step


def _do(tx: Transaction, step: steps.Silent) -> None:
    match step:
        case steps.Deal():
            spawning.deal(tx)
        case steps.Respawn(seat):
            spawning.respawn(tx, seat)
        case steps.OpenTurn():
            turns.open_turn(tx)
        case steps.LookAhead():
            turns.look_ahead(tx)
        case steps.CloseTurn():
            house_rules.forget_firings(tx)
            turns.close_turn(tx)
        case steps.RuleDue():
            house_rules.apply(tx, step)
        case steps.Enact():
            house_rules.enact(tx, step)


def question(tx: Transaction) -> Question | None:
    return _ask(tx, cast(steps.Asking, tx.step)) if tx.step else None


def _ask(tx: Transaction, step: steps.Asking) -> Question:
    def choice(seat: int, options: tuple[Value, ...]) -> Question:
        return Question(step, Form.CHOICE, options, seat)

    def chance(form: Form, seat: int, options: tuple[Value, ...], purpose: str) -> Question:
        return Question(step, form, options, seat, Chance(purpose, drawn.get(purpose, 0)))

    mover, drawn = tx.state.turn, tx.state.draws
    person = next((seat for seat in tx.clockwise(mover) if seat not in tx.config.bots), mover)
    match step:
        case steps.RollForFirst(seats, faces):
            return chance(Form.DIE, seats[len(faces)], D6, "first")
        case steps.RollCharacter(seat):
            return chance(Form.DIE, seat, D6, "characters")
        case steps.RollStart(seat):
            return chance(Form.DIE, seat, D6, "starts")
        case steps.ChooseStart(seat, face):
            return choice(seat, spawning.nearest_free(tx, seat, face))
        case steps.Draw(seat):
            return chance(Form.LOT, seat, tuple(range(len(tx.state.deck))), "deck")
        case steps.PutAway(seat):
            return choice(seat, hands.ways_to_put_away(tx, seat))
        case steps.Anyone() | steps.ReadRule() | steps.ReadStop():
            return Question(step, Form.READ, (OK,), person)
        case steps.RollMove():
            return chance(Form.DIE, mover, D6, "moves")
        case steps.ChooseEnd():
            return choice(mover, tuple(turns.ends(tx)))
        case steps.ChooseLocation(seat):
            return choice(seat, LOCATIONS)
        case steps.Visit(seat):
            return choice(seat, locations.ways_to_leave(tx, step))
        case steps.RollContest(seat):
            return chance(Form.DIE, seat, D6, "contests")
        case steps.CardMoment(waiting):
            return choice(waiting[0], contests.ways_to_pass(tx))
        case steps.TakeLoot(winner, loser, contested):
            return choice(winner, loot.prizes(tx, loser, contested))
        case steps.ChooseTarget(seat, weapon):
            return choice(seat, loot.targets(tx, seat, weapon))
        case steps.PickBlind(seat, victim, store):
            positions = range(len(tx.player(victim).store(store)))
            return chance(Form.LOT, seat, tuple(positions), "blind")
        case steps.DeadEnd():
            return choice(person, (endings.PLAY_ON, endings.ON_POINTS))


def answer(tx: Transaction, value: Value) -> None:
    asked = question(tx)
    assert asked, "objection lets no answer through without a question"
    tx.finish_step()
    if chance := asked.chance:
        tx.change(draws={**tx.state.draws, chance.purpose: chance.earlier_draws + 1})
    match asked.about:
        case steps.RollForFirst() as step:
            spawning.roll_for_first(tx, step, int(value))
        case steps.RollCharacter(seat):
            spawning.take_character(tx, seat, int(value))
        case steps.RollStart(seat, again):
            tx.next(steps.ChooseStart(seat, int(value), again))
        case steps.ChooseStart() as step:
            spawning.stand(tx, step, str(value))
        case steps.Draw(seat):
            owing.draw(tx, seat, int(value))
        case steps.PutAway(seat):
            hands.put_away(tx, seat, str(value))
        case steps.RollMove():
            turns.roll(tx, int(value))
        case steps.ChooseEnd():
            turns.travel(tx, asked.seat, turns.ends(tx)[str(value)])
        case steps.ChooseLocation(seat):
            locations.arrive(tx, seat, cast(Location, value))
        case steps.Visit() as step:
            locations.leave(tx, step, value)
        case steps.RollContest():
            contests.roll(tx, int(value))
        case steps.CardMoment() as step:
            contests.pass_(tx, step, value)
        case steps.TakeLoot(winner):
            loot.choose(tx, winner, str(value), weapon=None)
        case steps.ChooseTarget(seat, weapon):
            loot.choose(tx, seat, str(value), weapon)
        case steps.PickBlind() as step:
            loot.pick(tx, step, int(value))
        case steps.DeadEnd():
            endings.go_on(tx, str(value))
