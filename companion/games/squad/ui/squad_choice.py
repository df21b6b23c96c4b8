"""The page of a game's first question: take the ready-made squad, or build another."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer
from companion.engine.text.words import Prompt
from companion.games.squad.art.icons import STAT_ICONS
from companion.games.squad.rules.setup import CUSTOM, READY_MADE
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.text.training import describe_form
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.ui.widgets.boxes import Card, Grid, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption


def squad_choice_page(cx: Context, prompt: Prompt) -> Page:
    def answer(value: str) -> Button:
        return Button(
            prompt.labels[value],
            partial(cx.play.do, Answer(value)),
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
    """Build a hero's card, short enough that where to stand the figures shows without scrolling."""
    hero = cx.pack.heroes[sheet.id]
    form = cx.view.gains[sheet.id][0].before
    title = " · ".join([cx.t.of(hero.name), *map(cx.names.hero_class, form.classes)])
    name = Text(title, "body" if fit.compact else "heading", bold=True)
    levels = {each: hero.attributes.of(each) for each in STAT_ICONS}
    weapon = Row(cx.item_icon(cx.pack.items[hero.weapon], 18), Text(cx.names.item(hero.weapon)))
    numbers = Text(describe_form(cx.names, form), "small", theme.GOLD)
    if fit.compact:
        signs = (
            part
            for each, level in levels.items()
            for part in (Icon(STAT_ICONS[each], theme.ACCENT, 18), Text(str(level), snug=True))
        )
        heading, edges = Row(cx.portrait(hero.id, 24), name, *signs), (fit.sizes.margin, fit.dp(3))
        return Card(heading, weapon, numbers, fill=skin.raised, spacing=0, padding=edges)
    return Card(
        Row(cx.portrait(hero.id, 56), name),
        Text(cx.t.of(hero.text), "small", skin.muted, italic=True),
        Text(" · ".join(f"{cx.names.stat(each)} {n}" for each, n in levels.items()), "small"),
        numbers,
        weapon,
        fill=skin.raised,
        spacing=fit.dp(4),
    )
