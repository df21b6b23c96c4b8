"""What is read aloud: story cards and the ending, and the parts that midnight's card shares."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.art.theme import Colour
from companion.rules.game import Answer, Value
from companion.rules.squad.events import GameEnded
from companion.rules.squad.steps import ReadStory
from companion.text.words import Prompt
from companion.ui.kit.boxes import Column, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.pictures import Skyline
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad.context import Context


def read_aloud(title: str, *paragraphs: str, colour: Colour = theme.INK) -> list[Widget]:
    return [
        Text(title, "title", colour, bold=True, align="center"),
        *(Text(text, "aloud", align="center", line_height=1.12) for text in paragraphs),
    ]


def skyline(height: float) -> Widget | None:
    """Only where it would push no words out of sight."""
    has_room = not fit.compact and (fit.text == 1 or fit.portrait)
    return Skyline(size_hint_y=None, height=fit.dp(height)) if has_room else None


def effect_lines(prompt: Prompt) -> list[Widget]:
    return [
        Row(Icon("lightning_bolt", theme.TRADER), Text(line, "heading", bold=True))
        for line in prompt.lines
    ]


def answer_button(cx: Context, value: Value, label: str, colour: Colour) -> Widget:
    tall = fit.sizes.touch * (1 if fit.compact else 1.4)
    answer = partial(cx.desk.do, Answer(value))
    return Button(label, answer, look="main", colour=colour, size="heading", least=tall)


def story_page(cx: Context, step: ReadStory, prompt: Prompt) -> Page:
    t, sizes, effects = cx.t, fit.sizes, effect_lines(prompt)
    chooser = t("{player} chooses", player=cx.names.player(step.reader))
    answers = (
        answer_button(cx, value, label, theme.EFFECT) for value, label in prompt.labels.items()
    )
    return Page(
        t.of(cx.story.name),
        Column(
            *read_aloud(prompt.title, *prompt.aloud),
            Column(*effects, fill=skin.ground.faded(0.6), padding=sizes.margin)
            if effects
            else None,
            spacing=sizes.gap * (1 if fit.compact else 1.8),
        ),
        icon="book_open_page_variant",
        colour=theme.EFFECT,
        note=chooser if len(prompt.labels) > 1 else t("Story card"),
        foot=Row(*answers),
        centred=True,
        fill=skin.panel.mixed(theme.EFFECT, 0.08),
        edge=skin.tone(theme.EFFECT),
    )


def ending_page(cx: Context, ended: GameEnded) -> Page:
    t, winner = cx.t, ended.winner
    sides = cx.names.terms.sides_in(winner) if winner else ()
    colour = cx.colour(sides[0]) if sides else skin.accent
    title = cx.names.camp(winner) if winner else t("No winner")
    told = [] if ended.ending is None else [t.of(cx.story.endings[ended.ending].text)]
    return Page(
        t("The end"),
        skyline(170),
        Column(
            caption(t("Victory"), theme.TRADER, align="center") if winner else None,
            *read_aloud(title, *told, colour=colour),
            spacing=fit.sizes.gap * (1 if fit.compact else 1.8),
        ),
        icon="trophy",
        colour=theme.TRADER,
        note=f"{t.of(cx.story.name)} · {cx.desk.words.moment(cx.view)}",
        close=cx.desk.close_page,
        foot=Button(t("Recap"), cx.desk.show_recap, look="main", colour=colour, size="heading"),
        centred=True,
        edge=skin.tone(colour),
    )
