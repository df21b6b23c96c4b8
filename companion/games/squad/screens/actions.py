"""A screen's buttons: the figures to choose from, a figure's orders, and the pages behind them."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.rules.protocol import Command
from companion.engine.text.language import capitalised
from companion.games.squad.art.emblems import item_emblem
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import goals
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.sections import rounds
from companion.games.squad.text.commands import Deed, command, deed
from companion.games.squad.text.effects import describe_all, describe_item
from companion.games.squad.text.goals import describe_goal
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Action, SeatKnowledge

FIGURE, WEAPON, MOVE, SHOT, THROW = "figure", "weapon", "move", "shot", "throw"
DEED, PASS, BACK = "deed", "pass", "back"
"""The kinds of action. A deed is whatever else a figure does, at once or on a page."""

_AWARDS = 1, 2, 3, 4, 5, 10


def actions(names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> tuple[Action, ...]:
    """List the buttons for a focus. With no figure or page in it, the choices are not read.

    A seat that is not free has none. The table may always look: it can choose a figure and a
    weapon then too, and sees the shots greyed out.
    """
    if now.seat is not None and not now.is_free:
        return ()
    pick = focus.pick and focus.pick.still_in(now.view)
    if focus.page:
        found, behind = _of_page(names, now, focus), pick
    elif pick:
        found, behind = _of_figure(names, now, focus, pick), None
    else:
        return tuple(_of_turn(names, now, focus))
    return *found, Action(names.t("Back"), icon="close", focus=focus.on(behind), kind=BACK)


def trigger_label(names: SquadNames, card: str) -> str:
    """Word what must happen on the board for a story card to be told, without giving it away."""
    places = (it for it in names.config.story.cards[card].when if isinstance(it, goals.Reach))
    return "; ".join(describe_goal(names, it) for it in places)


def reasons(names: SquadNames) -> dict[do.Reason, str]:
    """Name what experience can be earned for."""
    t = names.t
    return {"task": t("Task"), "valuable": t("Valuable"), "kill": t("Enemy"), "award": t("Other")}


def _of_turn(names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> Iterator[Action]:
    """List the figures of the player to move, ticking those that have acted, and then the rest."""
    t, view = names.t, now.view
    for sheet in targets.movers(view):
        has_acted = sheet.id in view.doings or sheet.id in view.acted
        name, tick = names.figure(sheet.id), "check" if has_acted else ""
        yield Action(name, icon=tick, place=sheet.cell, focus=focus.on(Pick(sheet.id)), kind=FIGURE)
    if now.is_free:
        if view.can_hand_in and view.is_squads_turn:
            yield Action(t("Hand in"), (do.HandIn(),))
        if view.is_squads_turn and not names.config.city:
            yield Action(t("Earn"), icon="star_plus", focus=focus.open("experience"))
        tasks = focus.open("tasks")
        yield Action(t("Tasks: {n}", n=len(view.tasks)), icon="clipboard_check", focus=tasks)


def _of_figure(
    names: SquadNames, now: SeatKnowledge, focus: SquadFocus, pick: Pick
) -> Iterator[Action]:
    """List a figure's weapons, shots, throws, deeds and moves."""
    view: View = now.view
    if pick.is_misplaced or (sheet := view.sheet(pick.figure)) is None:
        return
    if names.config.city:
        yield from _weapons(names, sheet, focus, pick)
    for aim in targets.aims(view, pick):
        yield Action(
            names.figure(aim.victims[0].figure),
            (aim.shot,) if now.is_free else (),
            "crosshairs",
            f"{targets.chance(aim)}%",
            targets.aimed_cell(view, aim.shot),
            kind=SHOT,
        )
    own = choices_of(now, sheet.id)
    for each in own:
        if isinstance(each, do.Throw) and each.weapon == pick.weapon:
            yield Action(each.at, (each,), "bomb", place=each.at, kind=THROW)
    yield from _deeds(names, sheet, focus, own)
    start = names.t("From {cell}", cell=sheet.cell)  # so a tap is stale once the figure has moved
    for move in targets.moves(now, pick):
        yield Action(move.to, (move,), note=start, place=move.to, kind=MOVE)


def choices_of(now: SeatKnowledge, figure: str) -> list[Command]:
    """List what the rules offer one figure, apart from its moves."""
    others = (it for it in now.choices if not isinstance(it, do.Move)) if now.is_free else ()
    doers = ("figure", "hero", "shooter")
    return [it for it in others if any(getattr(it, key, None) == figure for key in doers)]


def _weapons(names: SquadNames, sheet: Sheet, focus: SquadFocus, pick: Pick) -> Iterator[Action]:
    """List the gun in hand and each kind of grenade. Choosing the chosen one puts it away."""

    def choose(item: str, note: str = "") -> Action:
        aiming = focus.on(Pick(sheet.id, None if item == pick.weapon else item))
        icon = item_emblem(names.pack, item)
        return Action(names.item(item), icon=icon, note=note, focus=aiming, kind=WEAPON)

    if loaded := sheet.in_hand:
        yield choose(loaded.weapon, rounds(names, loaded))
    for item in dict.fromkeys(sheet.items):
        if names.pack.items[item].kind == "grenade":
            yield choose(item)


def _deeds(names: SquadNames, sheet: Sheet, focus: SquadFocus, own: list[Command]) -> list[Action]:
    """List a figure's deeds, the most pressing first. A shop and training each open a page."""
    t, here, ranks = names.t, focus.on(Pick(sheet.id)), dict[Action, int]()
    for seller in dict.fromkeys(it.seller for it in own if isinstance(it, do.Buy)):
        shop = replace(here, page="shop", seller=seller)
        label = t("Buy: {place}", place=names.place(seller))
        ranks[Action(label, place=sheet.cell, focus=shop, kind=DEED)] = 1
    for each in own:
        if isinstance(each, do.RaiseAttribute | do.Recharge):
            training = replace(here, page="training")
            ranks[Action(t("Train and recharge"), place=sheet.cell, focus=training, kind=DEED)] = 2
        elif isinstance(each, Deed):
            kind = PASS if isinstance(each, do.Pass) else DEED
            label, note = capitalised(deed(names, each)), _effect(names, each)
            action = Action(label, (each,), note=note, place=sheet.cell, kind=kind)
            ranks[action] = 0 if isinstance(each, do.Open | do.Climb | do.Reload) else 3
    return sorted(ranks, key=lambda action: ranks[action])


def _effect(names: SquadNames, chosen: Deed) -> str:
    """Say what a skill or an item does, since its name alone does not."""
    match chosen:
        case do.UseSkill(_, skill):
            return capitalised(describe_all(names, names.pack.skills[skill].clauses))
        case do.UseItem(_, item) | do.Install(_, item) | do.ChangeAmmo(_, item):
            return describe_item(names, names.pack.items[item])
        case do.ChangeWeapon(_, item):
            return describe_item(names, names.pack.items[item])
    return ""


def _of_page(names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> Iterator[Action]:
    """List what can be done on the page of tasks, of experience, or of shopping or training."""
    t = names.t
    if focus.page == "experience" and now.is_free and do.Award(1) in now.choices:
        for reason, name in reasons(names).items():
            yield from (Action(f"+{n}", (do.Award(n, reason),), note=name) for n in _AWARDS)
    for each in now.choices if now.is_free and focus.page == "tasks" else ():
        if isinstance(each, do.FinishTask):
            yield Action(names.task(each.task), (each,), "check", t("Done"))
        elif isinstance(each, do.TellStory):
            yield Action(trigger_label(names, each.card), (each,), "map_marker")
    for each in choices_of(now, focus.pick.figure) if focus.pick else ():
        if isinstance(each, do.Buy) and each.seller == focus.seller:
            label = names.item(each.item)
        elif isinstance(each, do.RaiseAttribute | do.Recharge) and focus.page == "training":
            label = capitalised(command(names, each))
        else:
            continue
        price = t.plural("Costs {n} point", "Costs {n} points", _price(names, now.view, each))
        yield Action(label, (each,), note=price)


def _price(names: SquadNames, view: View, errand: do.Buy | do.RaiseAttribute | do.Recharge) -> int:
    """Look up what an errand costs, in points of experience."""
    match errand:
        case do.Buy(seller, item):
            offers = next(shelf.offers for shelf in view.shelves if shelf.seller == seller)
            return next(offer.price for offer in offers if offer.item == item)
        case do.RaiseAttribute(name, attribute):
            hero = next(it.hero for it in view.figures() if it.id == name and it.hero)
            return next(it.price for it in hero.training if it.attribute == attribute)
    return names.pack.numbers.recharge_price
