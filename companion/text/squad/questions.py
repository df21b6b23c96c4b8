"""Questions as they are put to the table."""

from collections.abc import Callable
from typing import cast

from companion.rules.game import NO, OK, YES, Question
from companion.rules.squad import steps
from companion.rules.squad.clock import SHIFT, TURNS
from companion.rules.squad.commands import Buy, Errand, HandIn, Shoot
from companion.rules.squad.content import HEADQUARTERS, TRADER
from companion.rules.squad.muster import CUSTOM, READY_MADE
from companion.rules.squad.shooting import Odds
from companion.rules.squad.view import View
from companion.text.language import signed
from companion.text.squad import effects, events
from companion.text.squad.names import Names
from companion.text.words import Prompt


def question(names: Names, asked: Question, view: View) -> Prompt:
    t, who, pack = names.t, names.figure, names.pack

    def ask(title: str, *lines: str, label: Callable[[str], str] = str) -> Prompt:
        return Prompt(title, lines, {option: label(str(option)) for option in asked.options})

    budget = t("Strength, speed and intellect add up to {n}.", n=pack.numbers.attribute_budget)
    match cast(steps.Asking, asked.about):
        case steps.ChooseSquad():
            labels = {READY_MADE: t("Ready-made squad"), CUSTOM: t("Build our own")}
            how = t("Take the heroes as they are, or choose each one's weapon and attributes.")
            return ask(t("Who goes on duty?"), how, label=labels.__getitem__)
        case steps.ChooseWeapon(hero):
            return ask(
                t("{who}: choose a weapon", who=who(hero)),
                label=lambda w: f"{names.item(w)}\n{effects.describe_item(names, pack.items[w])}",
            )
        case steps.ChooseStrength(hero):
            return ask(t("{who}: strength", who=who(hero)), budget)
        case steps.ChooseSpeed(hero):
            return ask(t("{who}: speed", who=who(hero)), budget, t("Intellect gets the rest."))
        case steps.Recruit(side):
            return ask(t("{side}: roll a d6 for a figure", side=names.side(side)))
        case steps.ExplainJump(hours):
            turns = t.plural("{n} turn has passed", "{n} turns have passed", hours)
            labels = {TURNS: turns, SHIFT: t("The clock was shifted")}
            return ask(t("The piece is {n} h ahead. Why?", n=hours), label=labels.__getitem__)
        case steps.DrawCard(opener):
            title = t("{player}: draw a daily event", player=names.player(opener))
            return ask(title, t("Which card is it?"))
        case steps.ReadCard(card):
            aloud = (t.of(pack.events[card].text),)
            return Prompt(names.card(card), _card_lines(names, view), {OK: t("Next")}, aloud)
        case steps.ReadChecklist():
            chores = tuple(events.event(names, chore) for chore in view.chores)
            return Prompt(t("On the board"), chores, {OK: t("Done")})
        case steps.PlaceTrader():
            return ask(t("Where is the black trader?"), label=names.trader_place)
        case steps.ChooseFigure(effect, cause):
            return ask(names.source(cause), effects.describe(names, effect, cause), label=who)
        case steps.ConfirmPresence(errand):
            return Prompt(_presence(names, errand), (), {YES: t("Yes"), NO: t("No")})
        case steps.ChooseBand(shot):
            odds = view.odds
            assert odds
            return ask(
                t("Which band?"),
                _aiming(names, shot),
                label=lambda band: t(
                    "{band}: {n} or less",
                    band=names.band(band),
                    n=odds.needed(cast(steps.Band, band)),
                ),
            )
        case steps.RollTens(shot, band):
            return ask(t("Roll a d10 for tens"), _needs(names, shot, band, view.odds))
        case steps.RollUnits(shot, band, tens):
            title = t("Tens: {n}. Roll a d10 for units", n=tens)
            return ask(title, _needs(names, shot, band, view.odds))


def _card_lines(names: Names, view: View) -> tuple[str, ...]:
    """What the open card does."""
    assert view.card
    return tuple(effects.describe(names, effect, view.card.cause) for effect in view.card.effects)


def _presence(names: Names, errand: Errand) -> str:
    t = names.t
    if isinstance(errand, HandIn):
        return t("Is a hero at headquarters?")
    hero, seller = names.figure(errand.hero), HEADQUARTERS
    if isinstance(errand, Buy):
        seller = errand.seller
    if seller == TRADER:
        return t("Is {who} beside the black trader?", who=hero)
    return t("{place}: is {who} there?", who=hero, place=names.seller(seller))


def _aiming(names: Names, shot: Shoot) -> str:
    return names.t(
        "{who} shoots. Weapon: {weapon}. Target: {target}.",
        who=names.figure(shot.shooter),
        weapon=names.item(shot.weapon),
        target=names.figure(shot.target),
    )


def _needs(names: Names, shot: Shoot, band: steps.Band, odds: Odds | None) -> str:
    """The number to roll, and the sum behind it."""
    assert odds
    t = names.t
    parts = [f"{names.item(shot.weapon)} {odds.weapon}"]
    if odds.aim:
        parts.append(f"{names.stat('intellect')} {signed(odds.aim)}")
    if odds.effects:
        parts.append(t("gear and effects {amount}", amount=signed(odds.effects)))
    if band != "grey":
        parts.append(t("halved beyond the grey band"))
    return t("Needs {n} or less: {sum}.", n=odds.needed(band), sum=", ".join(parts))
