"""A hero's page: lives, attributes, skills and gear."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.rules.squad import commands as do
from companion.rules.squad.sheets import HeroSheet, Sheet, Training
from companion.text.language import capitalised
from companion.text.squad.effects import describe_all
from companion.ui.kit.boxes import Column, Grid, Row
from companion.ui.kit.buttons import Button, Tile
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad import figures
from companion.ui.squad.context import STAT_ICONS, Context, item_icon


def open_hero(cx: Context, hero: str) -> None:
    cx.desk.open_page(partial(_hero_page, cx, hero))


def _hero_page(cx: Context, name: str) -> Page:
    t, sheet = cx.t, cx.view.sheet(name)
    assert sheet
    assert sheet.hero
    classes = " · ".join(map(cx.names.hero_class, sheet.hero.classes))
    return Page(
        cx.names.figure(name),
        *(_living(cx, sheet, sheet.hero) if sheet.lives else _dead(cx, sheet)),
        icon="shield_account",
        note=classes or t.of(cx.pack.heroes[name].text),
        close=cx.desk.close_page,
    )


def _dead(cx: Context, sheet: Sheet) -> list[Widget]:
    dead = Text(cx.t("{who} is dead.", who=cx.names.figure(sheet.id)), colour=skin.muted)
    return [
        dead,
        Button(cx.t("Correct the lives"), partial(figures.correct_lives, cx, sheet), "pencil"),
    ]


def _living(cx: Context, sheet: Sheet, hero: HeroSheet) -> list[Widget | None]:
    t = cx.t
    open_chest = partial(cx.desk.do, do.Open(sheet.id), vouched=True)
    token = Button(
        t("Clinical-death token") if hero.has_token else t("Token lost"),
        partial(cx.desk.do, do.SetToken(sheet.id, not hero.has_token)),
        "heart_pulse" if hero.has_token else "heart_off",
        colour=theme.MIDNIGHT if hero.has_token else skin.muted,
        size="small",
    )
    return [
        Row(figures.lives(cx, sheet), Text(figures.mobility(cx, sheet)), token),
        figures.harm(cx, sheet),
        figures.on_the_map(cx, sheet),
        caption(t("Attributes: raised at headquarters")),
        Grid((_attribute(cx, sheet, hero, each) for each in hero.training), 150, most=3),
        caption(t("Skills")) if hero.skills else None,
        *(_skill(cx, sheet, skill, skill in hero.spent_skills) for skill in hero.skills),
        caption(t("Gear")),
        *(_item(cx, sheet, item) for item in sheet.items),
        Button(t("Open a chest"), open_chest, "treasure_chest"),
        Button(t("Found something…"), partial(_choose_find, cx, sheet), "plus"),
    ]


def _attribute(cx: Context, sheet: Sheet, hero: HeroSheet, training: Training) -> Widget:
    t, attribute = cx.t, training.attribute
    name = capitalised(cx.names.stat(attribute))
    correct = partial(
        cx.desk.ask_number, name, training.level, partial(do.SetAttribute, sheet.id, attribute)
    )
    value = Text(str(hero.attributes.of(attribute)), "heading", bold=True, snug=True)
    buy = partial(cx.desk.do, do.RaiseAttribute(sheet.id, attribute), vouched=True)
    label = t.plural("+1 for {n} point", "+1 for {n} points", training.price)
    return Column(
        Tile(
            Icon(STAT_ICONS[attribute], theme.ACCENT),
            Text(name, "small"),
            value,
            tap=correct,
            hold=correct,
        ),
        Button(label, buy, size="small", look="chosen", colour=theme.TRADER),
        spacing=fit.dp(4),
    )


def _skill(cx: Context, sheet: Sheet, skill: str, spent: bool) -> Widget:
    t, send = cx.t, cx.desk.do
    if spent:
        price = t.plural("Costs {n} point", "Costs {n} points", cx.pack.numbers.recharge_price)
        recharge = partial(send, do.Recharge(sheet.id, skill))
        button = Button(
            t("Recharge"), recharge, look="chosen", colour=theme.TRADER, note=price, snug=True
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
    t, send = cx.t, cx.desk.do
    others = [
        Button(
            cx.names.figure(other.id),
            partial(send, do.Pass(sheet.id, item, other.id), vouched=True),
        )
        for other in cx.heroes()
        if other.id != sheet.id
    ]
    cx.desk.open_dialog(
        cx.names.item(item),
        caption(t("Pass it to a hero who stands alongside")),
        Grid(others, 140, most=3),
        Button(t("Discard"), partial(send, do.DropItem(sheet.id, item)), "trash_can_outline"),
        icon="swap_horizontal",
    )


def _choose_find(cx: Context, sheet: Sheet) -> None:
    finds = (
        Tile(
            item_icon(item),
            Text(cx.names.item(item.id)),
            tap=partial(cx.desk.do, do.GiveItem(sheet.id, item.id)),
        )
        for item in cx.pack.items.values()
    )
    title = cx.t("{who} finds", who=cx.names.figure(sheet.id))
    cx.desk.open_dialog(title, Grid(finds, 200, most=2), icon="treasure_chest")
