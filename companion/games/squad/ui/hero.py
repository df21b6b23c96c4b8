"""A hero's page: lives, attributes, skills and gear."""

from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.art.emblems import portrait_or
from companion.games.squad.art.icons import STAT_ICONS
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.content import Item
from companion.games.squad.rules.sheets import HeroSheet, Sheet, Training
from companion.games.squad.screens.sections import mobility
from companion.games.squad.screens.training import classes, gains
from companion.games.squad.text.effects import describe_all
from companion.games.squad.ui import figures
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.session.seat_screen import Item as Line
from companion.ui.widgets.boxes import Column, Grid, Row, Slot, filling_its_row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption, emblem_of

_FINDS_A_PAGE = 60


def open_hero(cx: Context, hero: str) -> None:
    cx.play.open_page(_HeroPage(cx, hero).make)


class _HeroPage:
    """Makes a hero's page. It stays open while wounds are entered, so it rebuilds only a part."""

    def __init__(self, cx: Context, name: str) -> None:
        self._cx, self._name = cx, name
        self._health, self._rest = Slot(), Slot()
        self._page: tuple[str, Page] | None = None

    def make(self) -> Page:
        cx, sheet = self._cx, self._cx.view.sheet(self._name)
        assert sheet
        hero = sheet.hero
        assert hero
        self._health.show(sheet, partial(_health, cx, sheet, hero))
        unhurt = replace(sheet, lives=bool(sheet.lives))
        shown = unhurt, cx.view.gains.get(sheet.id), cx.view.spendable
        self._rest.show(shown, lambda: _abilities(cx, sheet, hero) if sheet.lives else None)
        note = " · ".join(map(cx.names.hero_class, hero.classes))
        if self._page is None or self._page[0] != note:
            self._page = note, self._frame(note or cx.t.of(cx.pack.heroes[self._name].text))
        return self._page[1]

    def _frame(self, note: str) -> Page:
        cx, parts = self._cx, (self._health, self._rest)
        if self._page:
            self._page[1].scroll.column.hold()
        name = cx.names.figure(self._name)
        emblem = portrait_or(cx.pack, self._name, "shield_account")
        return Page(name, *parts, icon=emblem, note=note, close=cx.play.close_page)


def _health(cx: Context, sheet: Sheet, hero: HeroSheet) -> Widget:
    t = cx.t
    if not sheet.lives:
        return Column(
            Text(t("{who} is dead.", who=cx.names.figure(sheet.id)), colour=skin.muted),
            Button(t("Correct the lives"), partial(figures.correct_lives, cx, sheet), "pencil"),
        )
    token = Button(
        t("Clinical-death token") if hero.has_token else t("Token lost"),
        partial(cx.play.do, do.SetToken(sheet.id, not hero.has_token)),
        "heart_pulse" if hero.has_token else "heart_off",
        colour=theme.ROSE if hero.has_token else skin.muted,
        size="small",
    )
    correct = partial(figures.correct_lives, cx, sheet)
    numbers = figures.lives(cx, sheet), Text(mobility(cx.names, sheet))
    return Column(Row(Tile(*numbers, tap=correct, hold=correct), token), figures.harm(cx, sheet))


def _abilities(cx: Context, sheet: Sheet, hero: HeroSheet) -> Widget:
    t = cx.t
    open_chest = partial(cx.play.do, do.Open(sheet.id), vouched=True)
    return Column(
        figures.on_the_map(cx, sheet),
        caption(t("Attributes: raised at headquarters")),
        *(_attribute(cx, sheet, hero, each) for each in hero.training),
        caption(t("Skills")) if hero.skills else None,
        *(_skill(cx, sheet, skill, skill in hero.spent_skills) for skill in hero.skills),
        caption(t("Gear")),
        *(_item(cx, sheet, item) for item in sheet.items),
        Button(t("Open a chest"), open_chest, "treasure_chest"),
        Button(t("Found something…"), partial(_choose_find, cx, sheet), "plus"),
        caption(t("Classes")) if cx.pack.classes else None,
        Grid(map(_hero_class, classes(cx.names, hero)), 220, most=2),
    )


def _attribute(cx: Context, sheet: Sheet, hero: HeroSheet, training: Training) -> Widget:
    """Build an attribute's row: its level, what a point buys, and the button that buys it."""
    t, attribute = cx.t, training.attribute
    gain = next(each for each in gains(cx.names, cx.view, sheet.id) if each.key == attribute)
    correct = partial(
        cx.play.ask_number,
        gain.label,
        training.level,
        partial(do.SetAttribute, sheet.id, attribute),
    )
    words = Column(Text(gain.label, bold=True), Text(gain.detail, "small", skin.muted), spacing=0)
    value = Text(str(hero.attributes.of(attribute)), "heading", bold=True, snug=True)
    buy = partial(cx.play.do, do.RaiseAttribute(sheet.id, attribute), vouched=True)
    can_rise = training.level < cx.pack.numbers.highest_attribute
    button = Button(
        t.plural("+1 for {n} point", "+1 for {n} points", training.price),
        buy,
        size="small",
        look="chosen" if training.price <= cx.view.spendable else "plain",
        colour=theme.GOLD,
        width=fit.dp(140 * fit.text),
    )
    icon = Icon(STAT_ICONS[attribute], theme.ACCENT)
    return Row(Tile(icon, value, words, tap=correct, hold=correct), button if can_rise else None)


def _hero_class(hero_class: Line) -> Widget:
    state, _, skills = hero_class.detail.partition("\n")
    words = Column(
        Text(hero_class.label, bold=True),
        Text(state, "small", theme.GOLD),
        Text(skills, "small", skin.muted) if skills else None,
        spacing=0,
        pos_hint={"top": 1},
    )
    icon = emblem_of(hero_class.icon, theme.GOLD)
    return filling_its_row(Row(icon, words, fill=skin.raised, padding=fit.sizes.gap, grow=True))


def _skill(cx: Context, sheet: Sheet, skill: str, spent: bool) -> Widget:
    t, send = cx.t, cx.play.do
    if spent:
        price = t.plural("Costs {n} point", "Costs {n} points", cx.pack.numbers.recharge_price)
        recharge = partial(send, do.Recharge(sheet.id, skill), vouched=True)
        note = price if cx.city else " · ".join([price, t("at headquarters")])
        button = Button(
            t("Recharge"), recharge, look="chosen", colour=theme.GOLD, note=note, snug=True
        )
    else:
        button = Button(
            t("Use"), partial(send, do.UseSkill(sheet.id, skill)), look="chosen", snug=True
        )
    battery = Icon("battery_outline", skin.muted) if spent else Icon("battery", theme.ACCENT)
    about = describe_all(cx.names, cx.pack.skills[skill].clauses)
    phase = t("phase: {phase}", phase=cx.names.phase(cx.pack.skills[skill].phase))
    return figures.line(battery, cx.names.skill(skill), f"{about} · {phase}", button)


def _item(cx: Context, sheet: Sheet, item: str) -> Widget:
    part = partial(_choose_receiver, cx, sheet, item)
    return figures.item_line(
        cx, sheet, item, Button("", part, "swap_horizontal", colour=skin.muted)
    )


def _choose_receiver(cx: Context, sheet: Sheet, item: str) -> None:
    """Offer to discard an item or to pass it on. A map narrows the heroes to those alongside."""
    t, send = cx.t, cx.play.do
    heroes = [other for other in cx.heroes() if other.id != sheet.id]
    beside = cx.city.neighbours[sheet.cell] if cx.city and sheet.cell else ()
    others = [
        Button(
            cx.names.figure(other.id),
            partial(send, do.Pass(sheet.id, item, other.id), vouched=True),
        )
        for other in [other for other in heroes if other.cell in beside] or heroes
    ]
    cx.play.open_dialog(
        cx.names.item(item),
        caption(t("Pass it to a hero who stands alongside")),
        Grid(others, 140, most=3),
        Button(t("Discard"), partial(send, do.DropItem(sheet.id, item)), "trash_can_outline"),
        icon="swap_horizontal",
    )


def _choose_find(cx: Context, sheet: Sheet) -> None:
    def find(item: Item) -> Widget:
        give = partial(cx.play.do, do.GiveItem(sheet.id, item.id))
        return Tile(cx.item_icon(item), Text(cx.names.item(item.id)), tap=give)

    finds = Paged(list(cx.pack.items.values()), find, each=_FINDS_A_PAGE, least=200, most=2)
    title = cx.t("{who} finds", who=cx.names.figure(sheet.id))
    cx.play.open_dialog(title, finds, icon="treasure_chest")
