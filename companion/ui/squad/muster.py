"""The first question of a game: meet the ready-made squad, or build another."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.rules.game import Answer
from companion.rules.squad.muster import CUSTOM, READY_MADE
from companion.rules.squad.sheets import Sheet
from companion.text.words import Prompt
from companion.ui.kit.boxes import Card, Grid, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad.context import STAT_ICONS, Context, item_icon


def muster_page(cx: Context, prompt: Prompt) -> Page:
    def answer(value: str) -> Button:
        return Button(
            prompt.labels[value],
            partial(cx.desk.do, Answer(value)),
            look="main" if value == READY_MADE else "plain",
            size="heading",
            least=fit.sizes.touch * (1 if fit.compact else 1.4),
        )

    how, *placing = prompt.lines
    return Page(
        prompt.title,
        Grid((_hero(cx, sheet) for sheet in cx.heroes()), 240, most=2),
        caption(cx.t("On the board")) if placing else None,
        Grid((Text(line, "small") for line in placing), 240, most=2),
        icon="shield_account",
        note=how,
        foot=Row(answer(CUSTOM), answer(READY_MADE)),
        edge=skin.accent,
    )


def _hero(cx: Context, sheet: Sheet) -> Widget:
    hero = cx.pack.heroes[sheet.id]
    attributes = [
        Row(
            Icon(icon, theme.ACCENT, 18),
            None if fit.compact else Text(cx.names.stat(name), colour=skin.muted),
            Text(str(hero.attributes.of(name)), bold=True, snug=True),
            snug=fit.compact,
        )
        for name, icon in STAT_ICONS.items()
    ]
    weapon = Row(item_icon(cx.pack.items[hero.weapon], 18), Text(cx.names.item(hero.weapon)))
    if fit.compact:  # so that where to stand the figures shows without scrolling
        name = Text(cx.t.of(hero.name), bold=True)
        return Card(Row(name, *attributes), weapon, fill=skin.raised, spacing=0)
    return Card(
        Text(cx.t.of(hero.name), "heading", bold=True),
        Text(cx.t.of(hero.text), "small", skin.muted, italic=True),
        *attributes,
        weapon,
        fill=skin.raised,
        spacing=fit.sizes.gap * 0.7,
    )
