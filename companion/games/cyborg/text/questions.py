"""Questions as they are put to the table. A hidden card is named only if the view shows it."""

from collections.abc import Callable
from typing import cast

from companion.engine.rules.protocol import OK, Question
from companion.engine.text.house_rules import stopped
from companion.engine.text.language import capitalised
from companion.engine.text.words import Prompt
from companion.games.cyborg.rules import loot, steps
from companion.games.cyborg.rules.content import LOCATIONS
from companion.games.cyborg.rules.endings import ON_POINTS, PLAY_ON
from companion.games.cyborg.rules.hands import NEW
from companion.games.cyborg.rules.turns import ROAD
from companion.games.cyborg.rules.view import Sheet, Standing, View
from companion.games.cyborg.text import events, house_rules
from companion.games.cyborg.text.cards import card_text
from companion.games.cyborg.text.names import CyborgNames


def question(names: CyborgNames, asked: Question, view: View) -> Prompt:
    t, who, sheet = names.t, names.player(asked.seat), view.sheet(asked.seat)

    def ask(title: str, *lines: str, label: Callable[[str], str] = str) -> Prompt:
        return Prompt(title, lines, {option: label(str(option)) for option in asked.options})

    def target(choice: str) -> str:
        return _target(names, view, choice)

    def end(choice: str) -> str:
        return _end(names, view, choice)

    match cast(steps.Asking, asked.about):
        case steps.RollForFirst(seats, faces):
            so_far = [f"{names.player(n)}: {face}" for n, face in zip(seats, faces, strict=False)]
            how = t("The highest starts. A tie is rolled again.")
            return ask(t("{who}, roll to go first", who=who), " · ".join(so_far) or how)
        case steps.RollCharacter():
            cast_ = (f"{n} {names.character(it)}" for n, it in enumerate(names.pack.characters, 1))
            return ask(t("{who}, roll for a character", who=who), " · ".join(cast_))
        case steps.RollStart(_, again):
            title = t("{who}, roll to respawn", who=who)
            return ask(title if again else t("{who}, roll for a start cell", who=who))
        case steps.ChooseStart():
            return ask(
                t("{who}, that cell is taken. Where will you stand?", who=who), label=names.place
            )
        case steps.Draw() | steps.PickBlind():
            return ask(t("The app draws a card."))
        case steps.PutAway() if NEW in asked.options:
            title = t("{who}, there is no room. Which card goes?", who=who)
            return ask(title, label=lambda way: _position(names, sheet, way))
        case steps.PutAway():
            card = [names.card(each) for each in sheet.in_hand[:1] if each]
            return ask(t("{who}, where does the new card go?", who=who), *card, label=names.section)
        case steps.ReadRule() as step:
            return house_rules.reading(names, step)
        case steps.ReadStop(rule):
            return Prompt(
                t("House rule"), (stopped(t, names.pack.house_rules[rule]),), {OK: t("OK")}
            )
        case steps.Anyone():
            what = t("Before the roll, anyone may install or scrap parts, or use a repair kit.")
            return ask(t("Anyone?"), what, label=lambda _: t("Go on"))
        case steps.RollMove():
            return ask(t("{who}, roll to move", who=who), f"× {sheet.multiplier}")
        case steps.ChooseEnd():
            far = events.distance(names, view.roll or 0, sheet.multiplier)
            title = t("{who}, where does the move end?", who=who)
            return ask(title, far, label=end)
        case steps.ChooseLocation():
            return ask(t("{who}, where do you teleport?", who=who), label=end)
        case steps.Visit(_, location) as visit:
            title = t("{who} comes {where}", who=who, where=names.towards(location))
            return ask(
                title,
                names.offer_of(visit, view.pets_unlocked),
                label=lambda way: _way_out(names, way),
            )
        case steps.RollContest():
            title = t("{who}, roll the die", who=who)
            return ask(title, *_standing(names, cast(Standing, view.contest)))
        case steps.CardMoment():
            lines = _standing(names, cast(Standing, view.contest))
            confirm = t("Confirm") if len(asked.options) == 1 else t("A stored card, or none")
            title = t("Any combat cards?")
            return ask(title, *lines, label=lambda way: confirm if way == OK else target(way))
        case steps.TakeLoot():
            return ask(t("{who}, which card do you take?", who=who), label=target)
        case steps.ChooseTarget(_, weapon):
            title = t("{who}, which card do you knock off?", who=who)
            return ask(title, names.effect(weapon), label=target)
        case steps.DeadEnd():
            scores = " · ".join(f"{names.player(it.seat)}: {it.score}" for it in view.sheets)
            freed = t("Fights take pet parts, and the Laboratory installs them")
            ways = {
                PLAY_ON: t("Play on") + f"\n{freed}",
                ON_POINTS: t("End on points") + f"\n{scores}",
            }
            return ask(t("Nobody can finish"), label=ways.__getitem__)


def verdict(names: CyborgNames, contest: Standing) -> str:
    """Say who would win the contest as it stands (C20)."""
    if contest.leader is None:
        return names.t("As it stands, a tie: both respawn.")
    return names.t("As it stands, {who} wins.", who=names.player(contest.leader))


def _standing(names: CyborgNames, contest: Standing) -> list[str]:
    lines = [events.challenge(names, *contest.seats, contest.contested)]
    lines += [f"{names.player(total.seat)}: {names.total(total)}" for total in contest.totals]
    return [*lines, verdict(names, contest)] if len(contest.totals) > 1 else lines


def _position(names: CyborgNames, sheet: Sheet, way: str) -> str:
    store, _, number = way.partition("-")
    where = names.t("The new card") if way == NEW else f"{names.section(store)} {number}"
    return f"{names.card(card)}\n{where}" if (card := sheet.card_at(way)) else where


def _end(names: CyborgNames, view: View, end: str) -> str:
    kind, _, rival = end.partition("-")
    if kind == "fight" and rival.isdigit():
        return capitalised(names.t("fight: {who}", who=names.player(int(rival))))
    if end in LOCATIONS:
        offer = names.offer(LOCATIONS[LOCATIONS.index(end)], view.pets_unlocked)
        return f"{names.place(end)}\n{offer}"
    return names.t("On the road") if end == ROAD else names.place(end)


def _way_out(names: CyborgNames, way: str) -> str:
    t = names.t
    return t("Done") if way == OK else t("Challenge: {who}", who=names.player(int(way)))


def _target(names: CyborgNames, view: View, choice: str) -> str:
    if choice == OK:
        return names.t("A stored card")
    if hidden := loot.blind(choice):
        return f"{capitalised(events.hidden_card(names, hidden[1]))}\n{names.player(hidden[0])}"
    holder = next(
        sheet.seat
        for sheet in view.sheets
        if choice in (*sheet.backpack, *sheet.trunk, *(part.card for part in sheet.parts.values()))
    )
    return f"{names.card(choice)}\n{names.player(holder)} · {card_text(names, choice)}"
