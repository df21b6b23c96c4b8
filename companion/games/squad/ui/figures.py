"""The parts of any figure's sheet: its lives, wounds and items, and correcting its numbers."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from kivy.uix.widget import Widget

from companion.games.squad.art.emblems import portrait_or
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.gear import has_magazine
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.screens.focus import Pick
from companion.games.squad.screens.sections import mobility, rounds
from companion.games.squad.text import numbers
from companion.games.squad.text.effects import describe_item
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption


def lives(cx: Context, sheet: Sheet) -> Widget | None:
    if not sheet.lives:
        return Icon("skull", skin.muted)
    if cx.options.lives == "no":
        return None
    colour = theme.INK if sheet.lives == sheet.full_lives else theme.ROSE
    return Row(
        Icon("heart", theme.ROSE, 16),
        Text(f"{sheet.lives}/{sheet.full_lives}", colour=colour, bold=True, snug=True),
        snug=True,
        spacing=fit.dp(4),
    )


def clinical_token(sheet: Sheet) -> Widget | None:
    has_one = sheet.hero and sheet.hero.has_token and sheet.lives
    return Icon("heart_pulse", theme.ACCENT, 18) if has_one else None


def on_the_map(cx: Context, sheet: Sheet) -> Widget | None:
    """Build the buttons that correct what only a map keeps: the cell, rounds and flights."""
    if cx.city is None:
        return None
    t, ask = cx.t, cx.play.ask_number
    place = partial(cx.choose, Pick(sheet.id, is_misplaced=True))
    buttons = [Button(t("Put elsewhere"), place, "map_marker", note=sheet.cell or "", size="small")]
    if (loaded := sheet.in_hand) and has_magazine(cx.pack, loaded.weapon):
        correct = partial(ask, t("Rounds"), loaded.rounds, partial(do.SetRounds, sheet.id))
        buttons.append(
            Button(t("Rounds"), correct, "ammunition", note=rounds(cx.names, loaded), size="small")
        )
    if hero := sheet.hero:
        correct = partial(ask, t("Flights"), hero.tickets, partial(do.SetTickets, sheet.id))
        buttons.append(
            Button(t("Flights"), correct, "helicopter", note=str(hero.tickets), size="small")
        )
    return Grid(buttons, 150 * fit.text, most=3)


def correct_lives(cx: Context, sheet: Sheet) -> None:
    title = cx.t("{who}: lives", who=cx.names.figure(sheet.id))
    cx.play.ask_number(title, sheet.lives, partial(do.SetLives, sheet.id))


def correct(cx: Context, sheet: Sheet, number: str) -> None:
    """Ask for the right value of one of a figure's numbers."""
    title = f"{cx.names.figure(sheet.id)}: {numbers.name(cx.names, number)}"
    if number == "rounds" and sheet.in_hand:
        cx.play.ask_number(title, sheet.in_hand.rounds, partial(do.SetRounds, sheet.id))
    elif stat := next((each for each in get_args(do.Adjustable) if each == number), None):
        cx.play.ask_number(title, sheet.number(stat) or 0, partial(do.SetStat, sheet.id, stat))
    else:
        correct_lives(cx, sheet)


def harm(cx: Context, sheet: Sheet, by: Callable[[], str | None] = lambda: None) -> Widget:
    """Build the buttons for wounds worked out on the table. `by` gives the side that dealt them."""
    t = cx.t

    def wound(lives: int) -> None:
        cx.play.do(do.Wound(sheet.id, lives, by()))

    def kill() -> None:
        cx.play.do(do.Kill(sheet.id, by()))

    if cx.options.lives == "no":
        return Button(t("Out of lives"), kill, "skull", colour=theme.ROSE)
    return Column(
        caption(t("Wounds")),
        Row(
            *(Button(f"−{n}", partial(wound, n), size="heading", padding=0) for n in range(1, 5)),
            Button("", kill, "skull", colour=theme.ROSE),
            Button("", partial(correct_lives, cx, sheet), "pencil"),
        ),
    )


def open_figure(cx: Context, sheet: Sheet) -> None:
    """Open the dialog of any figure but a hero, who has a page."""
    t = cx.t
    has_bounty = cx.story.has_squad and sheet.side != SQUAD
    culprit = [SQUAD if has_bounty and cx.view.suspects_the_squad else sheet.side]
    culprits = {
        SQUAD: t("By the squad: +{n} for a kill", n=sheet.worth),
        sheet.side: t("By others"),
    }
    cx.play.open_dialog(
        cx.names.figure(sheet.id),
        Row(Text(mobility(cx.names, sheet)), lives(cx, sheet)),
        harm(cx, sheet, by=lambda: culprit[-1]),
        Choice(culprits, culprit[0], culprit.append) if has_bounty else None,
        on_the_map(cx, sheet),
        *(item_line(cx, sheet, item) for item in sheet.items),
        icon=portrait_or(cx.pack, sheet.id, side_look(cx.pack, sheet.side)[1]),
        note=cx.names.side(sheet.side),
    )


def item_line(cx: Context, sheet: Sheet, item_id: str, *more: Widget | None) -> Widget:
    """Build the line of a held item, with a button for its use. A weapon's real numbers lead."""
    t, item, use = cx.t, cx.pack.items[item_id], None
    if command := sheet.use_of(cx.names.config, item_id):
        label = {
            do.UseItem: t("Use"),
            do.ChangeAmmo: t("Load"),
            do.Install: t("Install"),
            do.ChangeWeapon: t("Take"),
        }[type(command)]
        use = Button(label, partial(cx.play.do, command), look="chosen", snug=True)
    elif item.weapon:
        take_aim = partial(cx.choose, Pick(sheet.id, item_id))
        label = t("Throw") if item.kind == "grenade" else t("Shoot")
        use = Button(label, take_aim, look="chosen", snug=True)
    about = describe_item(cx.names, item)
    if arm := sheet.arm(item_id):
        about = "\n".join([numbers.of_weapon(cx.names, arm), t("Card: {card}", card=about)])
    return line(cx.item_icon(item), cx.names.item(item_id), about, use, *more)


def line(icon: Widget, name: str, about: str, *buttons: Widget | None) -> Widget:
    words = Column(Text(name, bold=True), Text(about, "small", skin.muted), spacing=0)
    edge = fit.dp(4)
    return Row(
        icon, words, *buttons, fill=skin.raised, padding=(fit.sizes.margin, edge, edge, edge)
    )
