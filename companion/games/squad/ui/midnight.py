"""Midnight's pages: the daily event's card, and then the list of what to do on the board."""

from itertools import cycle
from typing import Any

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import OK
from companion.engine.text.words import Prompt
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.steps import ReadCard, ReadChecklist
from companion.games.squad.ui.card_page import CardPage
from companion.games.squad.ui.cards import answer_button, card_words, effect_lines
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption


def card_page(cx: Context, step: ReadCard, prompt: Prompt) -> Page:
    t, sizes, card = cx.t, fit.sizes, cx.pack.events[step.card]
    whom = t("For everyone")
    if card.target == "opener":
        whom = t("Only for: {player}", player=cx.names.player(step.opener))
    effects = effect_lines(prompt)
    if effects and cx.options.event_effects == "manual":
        effects.append(
            Text(t("The app applies none of this: it is up to you."), "small", skin.muted)
        )
    return CardPage(
        t("Midnight"),
        card_words(prompt.title, *prompt.aloud),
        Column(caption(whom), *effects, fill=_inset(), padding=sizes.margin),
        cx.pack.pictures.of("events", step.card),
        **_night_frame(cx, prompt, t("Daily event {number}", number=step.card)),
    )


def checklist_page(cx: Context, step: ReadChecklist, prompt: Prompt) -> Page:
    rows = [
        _chore(cx, event, line) for event, line in zip(cx.view.chores, prompt.lines, strict=True)
    ]
    if step.is_midnight:
        return Page(cx.t("Midnight"), *rows, **_night_frame(cx, prompt, prompt.title))
    done = answer_button(cx, OK, prompt.labels[OK], theme.ACCENT)
    return Page(prompt.title, *rows, icon="chess_pawn", foot=done, edge=skin.accent)


def _night_frame(cx: Context, prompt: Prompt, note: str) -> dict[str, Any]:
    """Give the heading, the colours and the foot that both of midnight's pages have."""
    return {
        "icon": "weather_night",
        "colour": theme.ROSE,
        "note": note,
        "foot": Row(cx.play.back_button(), answer_button(cx, OK, prompt.labels[OK], theme.ROSE)),
        "fill": skin.panel.mixed(theme.NIGHT, 0.1 if skin.is_light else 0.75),
        "edge": skin.tone(theme.ROSE),
    }


def _inset() -> Colour:
    return skin.panel if skin.is_light else skin.ground.faded(0.6)


def _chore(cx: Context, event: ev.SquadEvent, line: str) -> Widget:
    """Build one line of the checklist. Its tick is for the players alone: nothing waits for it."""
    looks = cycle([("checkbox_blank_outline", skin.muted), ("checkbox_marked", theme.ACCENT)])
    box = Row(Icon(*next(looks), 26), snug=True)
    tile = Tile(_picture(cx, event), Text(line, "heading"), box, fill=_inset())
    tile.padding = fit.sizes.margin
    tile.tap = lambda: box.hold(Icon(*next(looks), 26))
    return tile


def _picture(cx: Context, event: ev.SquadEvent) -> Widget:
    match event:
        case ev.FigureEntered(figure) | ev.FigureWaits(figure):
            return cx.portrait(figure, 40) or cx.emblem(cx.pack.side_of(figure), 26)
        case ev.TraderCame() | ev.TraderLeft():
            return Icon("incognito", theme.GOLD, 26)
        case ev.EffectBegan() | ev.EffectEnded():
            return Icon("timer_sand", theme.EFFECT, 26)
        case ev.AllHealed() | ev.Healed():
            return Icon("heart_plus", theme.ROSE, 26)
        case ev.ClockShifted():
            return Icon("clock_fast", theme.INK, 26)
        case _:
            return Icon("lightning_bolt", theme.GOLD, 26)
