"""The table's corrections as lists of buttons, for a screen that has no keypad."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import get_args

from companion.engine.rules.protocol import Command
from companion.engine.text.language import capitalised, signed
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.gear import counts_rounds
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.pages import CHOSEN
from companion.games.squad.text import numbers
from companion.games.squad.text.effects import without_hours
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Action, Item, Section

NUMBERS = "numbers"
"""The kind of section."""


def of_clock(names: SquadNames, view: View) -> Section:
    """List the corrections of the hour, the turn and the countdowns, and the ways to end."""
    t, config = names.t, names.config
    shifts = (Action(signed(n), (do.ShiftClock(n),)) for n in (-6, -2, -1, 1, 2, 6))
    players = (
        Action(names.player(seat), (do.SetTurn(seat),), kind=CHOSEN if seat == view.player else "")
        for seat in range(1, len(config.seats) + 1)
    )
    winners = [Action(names.camp(camp), (do.EndGame(camp),)) for camp in config.camps]
    items = (
        Item(t("Shift it, in hours"), actions=tuple(shifts)),
        Item(t("Whose turn is it?"), actions=tuple(players)),
        *_countdowns(names, view),
        Item(
            t("End the game…"),
            t("Who has won?"),
            actions=(*winners, Action(t("No winner"), (do.EndGame(),))),
        ),
    )
    return Section(NUMBERS, t("Corrections"), items)


def of_experience(names: SquadNames, view: View) -> Section:
    t, by = names.t, (-5, -1, 1, 5)
    items = (
        _number(t("Carried"), view.carried, partial(do.SetBalance, "carried"), by),
        _number(t("Banked"), view.banked, partial(do.SetBalance, "banked"), by),
    )
    return Section(NUMBERS, t("Corrections"), items)


def of_figure(names: SquadNames, sheet: Sheet, focus: SquadFocus) -> Section:
    """List the corrections of a figure's lives, and while it lives, of its place and numbers."""
    t, set_lives = names.t, partial(do.SetLives, sheet.id)
    items = [_number(capitalised(t("lives")), sheet.lives, set_lives, most=sheet.full_lives)]
    if sheet.cell:
        place = focus.on(Pick(sheet.id, is_misplaced=True))
        elsewhere = Action(t("Put elsewhere"), icon="map_marker", focus=place)
        items.append(Item(t("Cell {cell}", cell=sheet.cell), actions=(elsewhere,)))
    if sheet.lives:
        items += _numbers(names, sheet)
    return Section(NUMBERS, t("Corrections"), tuple(items))


def _countdowns(names: SquadNames, view: View) -> Iterator[Item]:
    t = names.t
    if view.trader:
        yield _number(t("The trader's hours left"), view.trader.hours_left, do.SetTraderHours)
    else:
        summon = Action(t("Summon the black trader"), (do.SummonTrader(),), "incognito")
        yield Item(t("If the story says so"), actions=(summon,))
    for number, each in enumerate(view.countdowns):
        title = t("{name}: hours left", name=without_hours(names, each.effect, each.cause))
        yield _number(title, each.hours_left, partial(do.SetTimer, number))


def _numbers(names: SquadNames, sheet: Sheet) -> Iterator[Item]:
    def title(number: str) -> str:
        return capitalised(numbers.name(names, number))

    if sheet.in_hand and counts_rounds(names.config, sheet.in_hand.weapon):
        yield _number(title("rounds"), sheet.in_hand.rounds, partial(do.SetRounds, sheet.id))
    for stat in get_args(do.Adjustable):
        if (value := sheet.number(stat)) is not None:
            yield _number(title(stat), value, partial(do.SetStat, sheet.id, stat))


def _number(
    title: str,
    value: int,
    correct: Callable[[int], Command],
    by: Iterable[int] = (-1, 1),
    most: float = float("inf"),
) -> Item:
    """Make a number's line, with buttons that step it up and down."""
    steps = (Action(signed(n), (correct(value + n),) if 0 <= value + n <= most else ()) for n in by)
    return Item(f"{title}: {value}", actions=tuple(steps))
