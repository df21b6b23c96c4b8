"""A figure's lives, and what can befall any figure: a wound, a death, a shot."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.rules.squad import commands as do
from companion.rules.squad.content import SQUAD
from companion.rules.squad.view import Sheet
from companion.text.squad.effects import describe_item
from companion.ui.kit.boxes import Column, Grid, Row
from companion.ui.kit.buttons import Button, Choice
from companion.ui.kit.fit import fit
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad.context import Context, side_look


def lives(cx: Context, sheet: Sheet) -> Widget | None:
    if not sheet.lives:
        return Icon("skull", theme.MUTED)
    if cx.options.lives == "no":
        return None
    colour = theme.INK if sheet.lives == sheet.full_lives else theme.MIDNIGHT
    return Row(
        Icon("heart", theme.MIDNIGHT, 16),
        Text(f"{sheet.lives}/{sheet.full_lives}", colour=colour, bold=True, snug=True),
        snug=True,
        spacing=fit.dp(4),
    )


def correct_lives(cx: Context, sheet: Sheet) -> None:
    title = cx.t("{who}: lives", who=cx.names.figure(sheet.id))
    cx.desk.ask_number(title, sheet.lives, partial(do.SetLives, sheet.id))


def harm(cx: Context, sheet: Sheet, by: Callable[[], str | None] = lambda: None) -> Widget:
    """Wounds that were worked out on the table. `by` gives the side that dealt them."""
    t = cx.t

    def wound(lives: int) -> None:
        cx.desk.do(do.Wound(sheet.id, lives, by()))

    def kill() -> None:
        cx.desk.do(do.Kill(sheet.id, by()))

    if cx.options.lives == "no":
        return Button(t("Out of lives"), kill, "skull", colour=theme.MIDNIGHT)
    return Column(
        caption(t("Wounds")),
        Row(
            *(Button(f"−{n}", partial(wound, n), size="heading", padding=0) for n in range(1, 5)),
            Button("", kill, "skull", colour=theme.MIDNIGHT),
            Button("", partial(correct_lives, cx, sheet), "pencil"),
        ),
    )


def open_figure(cx: Context, sheet: Sheet) -> None:
    """Any figure but a hero, who has a page."""
    t = cx.t
    is_squads_doing = sheet.side != SQUAD and (cx.view.player == 1 or len(cx.view.sides) == 2)
    culprit = [SQUAD if is_squads_doing else sheet.side]
    culprits = {
        SQUAD: t("By the squad: +{n} for a kill", n=sheet.worth),
        sheet.side: t("By others"),
    }
    weapons = (item for item in map(cx.pack.items.get, sheet.items) if item and item.weapon)
    cx.desk.open_dialog(
        cx.names.figure(sheet.id),
        Row(Text(mobility(cx, sheet)), lives(cx, sheet)),
        harm(cx, sheet, by=lambda: culprit[-1]),
        None if sheet.side == SQUAD else Choice(culprits, culprit[0], culprit.append),
        *(
            Button(
                t("Shoot: {weapon}", weapon=cx.names.item(weapon.id)),
                partial(choose_target, cx, sheet, weapon.id),
                "crosshairs",
                note=describe_item(cx.names, weapon),
            )
            for weapon in weapons
        ),
        icon=side_look(cx.pack, sheet.side)[1],
        note=cx.names.side(sheet.side),
    )


def mobility(cx: Context, sheet: Sheet) -> str:
    return cx.t("Steps {steps} · armour {armour}", steps=sheet.steps, armour=sheet.armour)


def choose_target(cx: Context, shooter: Sheet, weapon: str) -> None:
    targets = []
    for side in cx.view.sides:
        colour, shape = side_look(cx.pack, side.id)
        for target in side.figures if side.id != shooter.side else ():
            shoot = partial(cx.desk.do, do.Shoot(shooter.id, weapon, target.id))
            if target.lives:
                targets.append(Button(cx.names.figure(target.id), shoot, shape, colour=colour))
    note = f"{cx.names.figure(shooter.id)} · {cx.names.item(weapon)}"
    cx.desk.open_dialog(cx.t("At whom?"), Grid(targets, 190, most=2), icon="crosshairs", note=note)
