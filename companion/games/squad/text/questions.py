"""Questions as they are put to the table."""

from collections.abc import Callable
from typing import cast

from companion.engine.rules.protocol import NO, OK, YES, Question, Value
from companion.engine.text.language import signed
from companion.engine.text.words import Prompt
from companion.games.squad.rules import forces, steps
from companion.games.squad.rules.agenda import ALL_THE_REST
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.clock import SHIFT, TURNS
from companion.games.squad.rules.commands import Buy, Errand, HandIn, Open, Pass
from companion.games.squad.rules.content import HEADQUARTERS, TRADER, Band
from companion.games.squad.rules.effects import INDOORS, OUTDOORS
from companion.games.squad.rules.setup import CUSTOM, READY_MADE
from companion.games.squad.rules.turns import extra_action
from companion.games.squad.rules.view import View
from companion.games.squad.text import dice, effects, events, training, trophies
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.placing import figures_to_place


def question(names: SquadNames, asked: Question, view: View) -> Prompt:
    t, who, pack = names.t, names.figure, names.pack

    def ask(title: str, *lines: str, label: Callable[[str], str] = str) -> Prompt:
        return Prompt(title, lines, {option: label(str(option)) for option in asked.options})

    match cast(steps.Asking, asked.about):
        case steps.ChooseSquad():
            labels = {READY_MADE: t("Ready-made squad"), CUSTOM: t("Build our own")}
            how = t("Take the heroes as they are, or choose each one's weapon and attributes.")
            placing = _chores(names, view) if names.config.city else figures_to_place(names, view)
            return ask(t("Who goes on duty?"), how, *placing, label=labels.__getitem__)
        case steps.ChooseWeapon(hero):
            return ask(
                t("Choose a weapon for {who}", who=who(hero)),
                label=lambda w: f"{names.item(w)}\n{effects.describe_item(names, pack.items[w])}",
            )
        case steps.ChooseStrength() | steps.ChooseSpeed() as step:
            return training.building(names, view, step, asked.options)
        case steps.Recruit(side):
            return ask(*_recruiting(names, side))
        case steps.ExplainJump(hours):
            turns = t.plural("{n} turn has passed", "{n} turns have passed", hours)
            labels = {TURNS: turns, SHIFT: t("The clock was shifted")}
            return ask(t("The piece is {n} h ahead. Why?", n=hours), label=labels.__getitem__)
        case steps.DrawCard(opener):
            title = t("{player}, draw a daily event", player=names.player(opener))
            return ask(title, t("Which card is it?"))
        case steps.ReadCard(card):
            aloud = (t.of(pack.events[card].text),)
            return Prompt(names.card(card), _card_lines(names, view), {OK: t("Next")}, aloud)
        case steps.ChooseSide(card, opener):
            title = t("{player}, which side is the card for?", player=names.player(opener))
            return ask(title, names.card(card), *_card_lines(names, view), label=names.side)
        case steps.ReadChecklist():
            return Prompt(t("On the board"), _chores(names, view), {OK: t("Done")})
        case steps.ReadStory(card):
            told = names.config.story.cards[card]
            ways: dict[Value, str] = {choice: names.story_card(choice) for choice in told.choices}
            lines, aloud = _card_lines(names, view), (t.of(told.text),)
            return Prompt(t.of(told.title), lines, ways or {OK: t("Next")}, aloud)
        case steps.ReadReminders(texts):
            due = tuple(text or t("The hour has come.") for text in texts)
            return Prompt(t("Reminder"), (), {OK: t("Done")}, due)
        case steps.RollPoints(extra):
            figure, action = extra_action(pack, extra)
            cost = t("This one costs {n}.", n=pack.costs[action])
            if (done := view.doings.get(figure)) and done.spent:
                cost = " ".join([cost, t("Spent already: {n}.", n=done.spent)])
            return ask(t("Roll a d6 for {who}'s extra actions", who=who(figure)), cost)
        case steps.RollTrophyTen():
            return ask(*trophies.ask_for_group(t, len(pack.trophies)))
        case steps.RollTrophyRow(_, passed):
            return ask(*trophies.ask_for_row(t, len(pack.trophies), passed))
        case steps.RollScatter():
            faces = t("1 up, 2 right, 3 down, 4 left. On a d6, roll a 5 or 6 again.")
            return ask(t("A miss: roll for where it lands"), faces)
        case steps.PlaceTrader():
            return ask(t("Where is the black trader?"), label=names.address)
        case steps.StockTrader():
            return ask(t("What has the black trader brought?"), label=names.item)
        case steps.ChooseFigure(effect, cause):
            return ask(names.source(cause), effects.describe(names, effect, cause), label=who)
        case steps.ChooseWithin() as step:
            return _who_is_within(names, step, asked)
        case steps.ChooseWay(outcomes, cause):
            return ask(
                names.source(cause),
                t("Choose one."),
                label=lambda n: effects.describe_outcome(names, outcomes[int(n) - 1], cause),
            )
        case steps.ChooseDiscard(figure, cause):
            title = t("What does {who} give up?", who=who(figure))
            return ask(title, names.source(cause), label=names.item)
        case steps.RollBranch(roll, cause):
            title = t("{source}: roll a d6", source=names.source(cause))
            return ask(title, *effects.branches(names, roll, cause))
        case steps.PlaceLoot():
            return ask(t("Where does it lie?"))
        case steps.ConfirmPresence(errand):
            return Prompt(_presence(names, errand), (), {YES: t("Yes"), NO: t("No")})
        case steps.ChooseBand():
            aim = view.aim
            assert aim
            return ask(
                t("Which band?"),
                stakes(names, aim),
                label=lambda band: t(
                    "{band}: {n} or less", band=names.band(band), n=aim.needed(cast(Band, band))
                ),
            )
        case steps.ChooseCaught():
            assert view.aim
            return _who_is_caught(names, view.aim, asked)
        case steps.RollTens(_, band):
            assert view.aim
            lines = needs(names, view.aim, band), stakes(names, view.aim)
            return ask(t("Roll a d10 for tens"), *lines)
        case steps.RollUnits(_, band, tens):
            assert view.aim
            lines = needs(names, view.aim, band), stakes(names, view.aim)
            return ask(t("Tens: {n}. Roll a d10 for units", n=tens), *lines)


def _recruiting(names: SquadNames, side: str) -> tuple[str, ...]:
    t, name = names.t, names.side(side)
    if (die := forces.recruit_die(names.config, side)) is None:
        return (t("Which new figure is it ({side})?", side=name),)
    title = t("Roll a d{sides} for a new figure ({side})", sides=die.sides, side=name)
    return (title, odd) if (odd := dice.odd_faces(t, die)) else (title,)


def _chores(names: SquadNames, view: View) -> tuple[str, ...]:
    return tuple(events.event(names, chore) for chore in view.chores)


def _card_lines(names: SquadNames, view: View) -> tuple[str, ...]:
    """Say what the open card does, with a line for each effect."""
    assert view.card
    return tuple(effects.describe(names, effect, view.card.cause) for effect in view.card.effects)


def _who_is_caught(names: SquadNames, aim: Aim, asked: Question) -> Prompt:
    t, weapon = names.t, names.pack.items[aim.shot.weapon].weapon
    labels = {each: names.figure(str(each)) for each in asked.options if each != OK}
    if not aim.victims:
        where = t(
            "A miss lands two cells off in a rolled direction, or as far as that way is open."
        )
        return Prompt(t("Who is in the blast?"), (where,), {OK: t("Nobody"), **labels})
    if weapon and weapon.fragments:
        title, how = t("Who else is in the blast?"), t("Walls stop fragments.")
    else:
        title, how = t("Who else is in the spread?"), t("A figure behind another is shielded.")
    so_far = t("Hit so far: {wounds}.", wounds=_wounds(names, aim))
    return Prompt(title, (so_far, how), {OK: t("Nobody else"), **labels})


def _who_is_within(names: SquadNames, step: steps.ChooseWithin, asked: Question) -> Prompt:
    t, place = names.t, effects.area(names, step.effect.where)
    lines = [effects.describe(names, step.effect, step.cause)]
    labels: dict[Value, str] = {OK: t("Nobody"), ALL_THE_REST: t("Everyone")}
    if step.named:
        lines.append(t("So far: {figures}.", figures=", ".join(map(names.figure, step.named))))
        labels = {OK: t("Nobody else"), ALL_THE_REST: t("All the rest")}
    labels |= {each: names.figure(str(each)) for each in asked.options if each not in labels}
    shelters = {INDOORS: t("Who is indoors?"), OUTDOORS: t("Who is outdoors?")}
    title = shelters.get(step.effect.where) or t("Who is here: {place}?", place=place)
    return Prompt(title, tuple(lines), labels)


def _presence(names: SquadNames, errand: Errand) -> str:
    t = names.t
    if isinstance(errand, HandIn):
        return t("Is a hero at headquarters?")
    hero, seller = names.figure(errand.hero), HEADQUARTERS
    if isinstance(errand, Open):
        return t("Is {who} at a chest, or at a lock that is within their intellect?", who=hero)
    if isinstance(errand, Pass):
        return t("Are {who} and {other} side by side?", who=hero, other=names.figure(errand.to))
    if isinstance(errand, Buy):
        seller = errand.seller
    if seller == TRADER:
        return t("Is {who} beside the black trader?", who=hero)
    return t("Is {who} at {place}?", who=hero, place=names.mention(seller))


def stakes(names: SquadNames, aim: Aim) -> str:
    """Say what a hit would do."""
    if not aim.victims:
        return names.t("Nobody is in the blast.")
    return names.t("If it hits: {wounds}.", wounds=_wounds(names, aim))


def _wounds(names: SquadNames, aim: Aim) -> str:
    return ", ".join(f"{names.figure(it.figure)} ({signed(-it.damage)})" for it in aim.victims)


def needs(names: SquadNames, aim: Aim, band: Band) -> str:
    """Give the number to roll, and the sum behind it."""
    t = names.t
    halved = {"green": t("halved in the green band"), "blue": t("halved in the blue band")}
    parts = [
        f"{names.item(aim.shot.weapon)} {aim.weapon}",
        f"{names.stat('intellect')} {signed(aim.intellect)}" if aim.intellect else "",
        t("gear and effects {amount}", amount=signed(aim.effects)) if aim.effects else "",
        t("the target's height {amount}", amount=signed(-aim.cover)) if aim.cover else "",
        halved.get(band, ""),
    ]
    return t("Needs {n} or less: {sum}.", n=aim.needed(band), sum=", ".join(filter(None, parts)))
