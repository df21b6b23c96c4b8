"""The pages of story cards, the band and the ending, and the parts that midnight's card shares."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer, Value
from companion.engine.text.words import Prompt
from companion.games.squad.rules.events import GameEnded
from companion.games.squad.rules.steps import ReadStory
from companion.games.squad.ui.card_page import CardPage
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption

_MOST_PORTRAITS = 4
_LONG_EFFECTS = 100
"""Letters: about two lines of a small screen."""


def card_words(
    title: str, *paragraphs: str, colour: Colour = theme.INK, over: Widget | None = None
) -> Column:
    """Build a card's title and paragraphs, large enough to be read out."""
    return Column(
        over,
        Text(title, "title", colour, bold=True, align="center"),
        *(Text(text, "aloud", align="center", line_height=1.12) for text in paragraphs),
        spacing=fit.sizes.gap * (1 if fit.compact else 1.8),
    )


def effect_lines(prompt: Prompt) -> list[Widget]:
    """Build a line for each of a card's effects. Long ones are set smaller on a small screen."""
    is_tight = fit.compact and sum(map(len, prompt.lines)) > _LONG_EFFECTS
    size = "body" if is_tight else "heading"
    return [
        Row(Icon("lightning_bolt", theme.GOLD), Text(line, size, bold=True))
        for line in prompt.lines
    ]


def answer_button(cx: Context, value: Value, label: str, colour: Colour) -> Widget:
    tall = fit.sizes.touch * (1 if fit.compact else 1.4)
    answer = partial(cx.play.do, Answer(value))
    return Button(label, answer, look="main", colour=colour, size="heading", least=tall)


def story_page(cx: Context, step: ReadStory, prompt: Prompt) -> Page:
    t, sizes, effects = cx.t, fit.sizes, effect_lines(prompt)
    chooser = t("{player} chooses", player=cx.names.player(step.reader))
    answers = (
        answer_button(cx, value, label, theme.EFFECT) for value, label in prompt.labels.items()
    )
    return CardPage(
        t.of(cx.story.name),
        card_words(prompt.title, *prompt.aloud),
        Column(*effects, fill=skin.ground.faded(0.6), padding=sizes.margin) if effects else None,
        cx.pack.pictures.of("story", step.card),
        icon="book_open_page_variant",
        colour=theme.EFFECT,
        note=chooser if len(prompt.labels) > 1 else t("Story card"),
        foot=Row(*answers),
        fill=skin.panel.mixed(theme.EFFECT, 0.08),
        edge=skin.tone(theme.EFFECT),
    )


def band_page(cx: Context, prompt: Prompt) -> Page:
    """Build the question of a shot's band, with each answer in its band's colour."""
    bands = (
        answer_button(cx, band, label, theme.GRADES[str(band)])
        for band, label in prompt.labels.items()
    )
    return Page(
        prompt.title,
        *map(Text, prompt.lines),
        *bands,
        icon="ruler",
        foot=cx.play.back_button(),
        edge=skin.accent,
    )


def ending_page(cx: Context, ended: GameEnded) -> Page:
    t, winner = cx.t, ended.winner
    sides = cx.names.config.sides_in(winner) if winner else ()
    colour = cx.colour(sides[0]) if sides else skin.accent
    title = cx.names.camp(winner) if winner else t("No winner")
    told = [] if ended.ending is None else [t.of(cx.story.endings[ended.ending].text)]
    victory = caption(t("Victory"), theme.GOLD, align="center") if winner else None
    return Page(
        t("The end"),
        _portraits(cx, sides[0]) if sides else None,
        card_words(title, *told, colour=colour, over=victory),
        icon="trophy",
        colour=theme.GOLD,
        note=f"{t.of(cx.story.name)} · {cx.play.words.moment(cx.view)}",
        close=cx.play.close_page,
        foot=Button(t("Recap"), cx.play.show_recap, look="main", colour=colour, size="heading"),
        centred=True,
        edge=skin.tone(colour),
    )


def _portraits(cx: Context, side: str) -> Widget | None:
    """Build a row of the pictures of a side's leader or its surviving heroes, if they have any."""
    leader = cx.pack.sides[side].leader
    figures = [leader] if leader else [hero.id for hero in cx.heroes() if hero.side == side]
    size = 64 if fit.compact else 120
    shown = [portrait for it in figures[:_MOST_PORTRAITS] if (portrait := cx.portrait(it, size))]
    return Row(*shown, snug=True, pos_hint={"center_x": 0.5}) if shown else None
