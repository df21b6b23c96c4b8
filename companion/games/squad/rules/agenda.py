"""Works through the agenda of unfinished business, one step and one question at a time.

Between commands the agenda is either empty or headed by a step that needs an answer. That is what
lets a game be saved, killed or undone in the middle of anything.
"""

from dataclasses import replace
from typing import cast

from companion.engine.rules.protocol import NO, OK, YES, Chance, Form, Question, Value
from companion.games.squad.rules import (
    aiming,
    apply_effects,
    areas,
    clock,
    extras,
    forces,
    gear,
    house_rules,
    loot,
    midnight,
    movement,
    place_actions,
    reminders,
    setup,
    shooting,
    steps,
    story,
    trader,
    turns,
)
from companion.games.squad.rules.transaction import Transaction

D6 = (1, 2, 3, 4, 5, 6)
ALL_THE_REST = "all"
"""The answer that everyone not yet named is in an effect's place. No figure can have this id."""


def work(tx: Transaction) -> None:
    """Work through the agenda until an answer is needed or nothing is left.

    The story has its say whenever nothing else is under way, and before a turn passes.
    """
    while not tx.state.ended and not tx.called_off:
        house_rules.listen(tx)
        step = next(iter(tx.state.agenda), None)
        if isinstance(step, steps.CloseTurn | None) and story.advance(tx):
            continue
        if isinstance(step, steps.ReadChecklist) and not tx.state.chores:
            tx.change(agenda=tx.state.agenda[1:], chores=None)
        elif isinstance(step, steps.Silent):
            tx.change(agenda=tx.state.agenda[1:])
            _do(tx, step)
        elif isinstance(step, steps.Recruit) and len(forces.recruits(tx.config, step.side)) < 2:
            tx.change(agenda=tx.state.agenda[1:])
            forces.recruit(tx, step.side, 1)
        elif isinstance(step, steps.RollTrophyTen) and len(loot.trophy_dice(tx)) < 2:
            tx.change(agenda=tx.state.agenda[1:])
            loot.skip_group(tx, step.hero)
        elif step or not clock.skip_player_with_nothing_left(tx):
            break
    if not tx.state.agenda:
        house_rules.forget_firings(tx)


def _do(tx: Transaction, step: steps.Silent) -> None:
    match step:
        case steps.CloseTurn():
            house_rules.forget_firings(tx)
            clock.end_turn(tx)
        case steps.PassHours():
            clock.pass_hours(tx, step)
        case steps.RingReminders():
            reminders.ring(tx)
        case steps.SecondLine():
            midnight.second_line(tx)
        case steps.ThirdLineDue():
            midnight.third_line(tx)
            house_rules.third_line(tx)
        case steps.BeginPlay():
            house_rules.begin_play(tx)
        case steps.RuleDue(cause):
            house_rules.apply(tx, cause)
        case steps.Apply(effect, cause):
            apply_effects.apply(tx, effect, cause)
        case steps.TellChosen(card):
            story.tell(tx, card)
        case steps.SitOut():
            clock.sit_out(tx)


def question(tx: Transaction) -> Question | None:
    if not tx.state.agenda:
        return None
    step = cast(steps.Asking, tx.state.agenda[0])

    def ask(form: Form, options: tuple[Value, ...], seat: int, purpose: str = "") -> Question:
        chance = Chance(purpose, tx.state.draws.get(purpose, 0)) if purpose else None
        return Question(step, form, options, seat, chance)

    def owner(figure: str) -> int:
        return tx.seat_of(tx.figure(figure).side)

    mover, squad = tx.state.player, 1
    match step:
        case steps.ChooseSquad():
            return ask(Form.CHOICE, (setup.READY_MADE, setup.CUSTOM), squad)
        case steps.ChooseWeapon():
            return ask(Form.CHOICE, tx.story.weapons, squad)
        case steps.ChooseStrength():
            return ask(Form.CHOICE, setup.strengths(tx), squad)
        case steps.ChooseSpeed(_, strength):
            return ask(Form.CHOICE, setup.speeds(tx, strength), squad)
        case steps.Recruit(side, on_the_table):
            one = forces.recruit_die(tx.config, side)
            rolls = one.faces if one else tuple(range(1, len(forces.recruits(tx.config, side)) + 1))
            form = Form.DIE if on_the_table and one else Form.LOT
            return ask(form, rolls, tx.seat_of(side), f"recruits:{side}")
        case steps.ExplainJump():
            return ask(Form.CHOICE, (clock.TURNS, clock.SHIFT), mover)
        case steps.DrawCard(opener):
            form = Form.CARD if tx.options.event_draw == "table" else Form.LOT
            asked = ask(form, midnight.deck(tx), opener, "daily-events")
            return replace(asked, ruled_out=tx.state.cards_out)
        case steps.ReadCard(_, opener):
            return ask(Form.READ, (OK,), opener)
        case steps.ChooseSide(_, opener):
            return ask(Form.CHOICE, tx.sides_of(opener), opener)
        case steps.ReadChecklist() | steps.ReadReminders():
            return ask(Form.READ, (OK,), mover)
        case steps.PlaceTrader():
            return ask(Form.LOT, trader.possible_places(tx), mover, "trader")
        case steps.StockTrader():
            return ask(Form.LOT, trader.possible_stock(tx), mover, "stock")
        case steps.ChooseFigure(effect, cause, among):
            chooser = squad if effect.who == "hero" else apply_effects.actor(tx, cause)
            return ask(Form.CHOICE, apply_effects.candidates(tx, effect, cause, among), chooser)
        case steps.ChooseWithin(_, cause):
            answers = (OK, ALL_THE_REST, *apply_effects.unnamed(tx, step))
            return ask(Form.CHOICE, answers, apply_effects.actor(tx, cause))
        case steps.ChooseWay(ways, cause):
            return ask(Form.CHOICE, tuple(range(1, len(ways) + 1)), apply_effects.actor(tx, cause))
        case steps.ChooseDiscard(figure):
            return ask(Form.CHOICE, gear.loose_items(tx.figure(figure)), owner(figure))
        case steps.RollBranch(_, cause):
            return ask(Form.DIE, D6, apply_effects.actor(tx, cause), "branches")
        case steps.PlaceLoot(scatter):
            return ask(Form.LOT, areas.bare_cells(tx, scatter.where), mover, "loot")
        case steps.ConfirmPresence():
            return ask(Form.WHEREABOUTS, (YES, NO), squad)
        case steps.ChooseBand(shot):
            return shooting.marked(tx, ask(Form.CHOICE, shooting.BANDS, owner(shot.shooter)))
        case steps.RollTens(shot) | steps.RollUnits(shot):
            die = ask(Form.DIE, shooting.D10, owner(shot.shooter), shooting.DRAWS)
            return shooting.marked(tx, replace(die, is_tens=isinstance(step, steps.RollTens)))
        case steps.ChooseCaught(shot, caught):
            others = aiming.could_be_caught(tx, shot, caught)
            return ask(Form.CHOICE, (OK, *others), owner(shot.shooter))
        case steps.RollScatter(shot):
            return ask(Form.DIE, shooting.SCATTER, owner(shot.shooter), "scatter")
        case steps.RollPoints(extra):
            return ask(Form.DIE, D6, owner(turns.extra_action(tx.pack, extra)[0]), "actions")
        case steps.RollTrophyTen():
            return ask(Form.DIE, loot.trophy_dice(tx)[0].faces, squad, "trophies")
        case steps.RollTrophyRow():
            if dice := loot.trophy_dice(tx):
                return ask(Form.DIE, dice[-1].faces, squad, "trophies")
            return ask(Form.LOT, tuple(range(1, len(tx.pack.trophies) + 1)), squad, "trophies")
        case steps.ReadStory(card, reader):
            choices = tx.story.cards[card].choices
            return ask(Form.CHOICE, choices, reader) if choices else ask(Form.READ, (OK,), reader)


def answer(tx: Transaction, value: Value) -> None:
    asked = question(tx)
    assert asked, "objection lets no answer through without a question"
    tx.change(agenda=tx.state.agenda[1:])
    if chance := asked.chance:
        tx.change(draws={**tx.state.draws, chance.purpose: chance.earlier_draws + 1})
        turns.settle_all(tx)
    match asked.about:
        case steps.ChooseSquad():
            setup.choose_squad(tx, str(value))
        case steps.ChooseWeapon(hero):
            setup.arm(tx, hero, str(value))
        case steps.ChooseStrength(hero):
            tx.next(steps.ChooseSpeed(hero, int(value)))
        case steps.ChooseSpeed(hero, strength):
            setup.train(tx, hero, strength, int(value))
        case steps.Recruit(side):
            forces.recruit(tx, side, int(value))
        case steps.ExplainJump(hours):
            clock.explain_jump(tx, hours, str(value))
        case steps.DrawCard(opener):
            midnight.draw(tx, int(value), opener)
        case steps.ReadCard(card, opener):
            midnight.resolve(tx, card, opener)
        case steps.ChooseSide(card, opener):
            midnight.resolve(tx, card, opener, str(value))
        case steps.ReadChecklist():
            tx.change(chores=None)
        case steps.PlaceTrader():
            trader.arrive(tx, str(value))
        case steps.StockTrader():
            trader.unpack(tx, str(value))
        case steps.ChooseFigure(effect, cause):
            if effect.who == "enemy" and cause.figure and tx.find(cause.figure):
                movement.rely_on_sight(tx, cause.figure, str(value))
            apply_effects.apply(tx, replace(effect, who=str(value)), cause)
        case steps.ChooseWithin(within, cause, named) if value == OK:
            apply_effects.apply_among(tx, within, cause, named)
        case steps.ChooseWithin() as step:
            more = apply_effects.unnamed(tx, step) if value == ALL_THE_REST else (str(value),)
            apply_effects.ask_who_is_within(tx, replace(step, named=step.named + more))
        case steps.ChooseWay(ways, cause):
            apply_effects.follow(tx, ways[int(value) - 1], cause)
        case steps.ChooseDiscard(figure):
            gear.take(tx, figure, str(value))
        case steps.RollBranch(roll, cause):
            apply_effects.take_roll(tx, roll, cause, int(value))
        case steps.PlaceLoot(scatter):
            areas.place(tx, scatter, str(value))
        case steps.ConfirmPresence(errand) if value == YES:
            place_actions.run(tx, errand)
        case steps.ConfirmPresence(errand):
            tx.called_off = place_actions.absence(errand)
        case steps.ChooseBand() | steps.RollTens() | steps.RollUnits() as step:
            shooting.take_answer(tx, step, value)
        case steps.ChooseCaught(shot, caught) if value == OK:
            shooting.land(tx, shot, caught)
        case steps.ChooseCaught(shot, caught):
            shooting.ask_who_is_caught(tx, shot, (*caught, str(value)))
        case steps.RollScatter(shot):
            shooting.scatter(tx, shot, int(value))
        case steps.RollPoints(extra):
            extras.roll(tx, extra, int(value))
        case steps.RollTrophyTen(hero):
            loot.pick_group(tx, hero, int(value))
        case steps.RollTrophyRow(hero, passed):
            loot.win(tx, hero, passed, int(value))
        case steps.ReadStory() as step:
            story.resolve(tx, step, str(value))
