"""The pages of story cards, the band and the ending, and the parts that midnight's card shares."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Picture
from companion.engine.rules.protocol import Answer, Value
from companion.engine.text.words import Prompt
from companion.games.squad.rules.events import GameEnded
from companion.games.squad.rules.steps import ReadStory
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.skyline import Skyline
from companion.media import theme
from companion.media.pictures import can_show
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.pictures import Illustration
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption


def card_words(
    title: str, *paragraphs: str, colour: Colour = theme.INK, picture: Picture | None = None
) -> list[Widget]:
    """Build a card's title and paragraphs, large enough to be read out.

    Its picture stands over the title, or beside it where it would push words out of sight.
    """
    heading: Widget = Text(title, "title", colour, bold=True, align="center")
    if above := scene(picture, 150) if _has_room() else None:
        heading = Column(above, heading)
    elif beside := scene(picture, 44):
        heading = Row(beside, heading)
    return [
        heading,
        *(Text(text, "aloud", align="center", line_height=1.12) for text in paragraphs),
    ]


def skyline(height: float) -> Widget | None:
    """Build the skyline that heads a card, unless it would push words out of sight."""
    return Skyline(size_hint_y=None, height=fit.dp(height)) if _has_room() else None


def scene(picture: Picture | None, height: float) -> Widget | None:
    """Build a card's picture, twice as wide as it is tall, if the card has one."""
    if picture and can_show(picture):
        return Illustration(picture, fit.dp(2 * height), fit.dp(height))
    return None


def _has_room() -> bool:
    return not fit.compact and (fit.text == 1 or fit.portrait)


def effect_lines(prompt: Prompt) -> list[Widget]:
    return [
        Row(Icon("lightning_bolt", theme.GOLD), Text(line, "heading", bold=True))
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
    return Page(
        t.of(cx.story.name),
        Column(
            *card_words(
                prompt.title, *prompt.aloud, picture=cx.pack.pictures.of("story", step.card)
            ),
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
    return Page(
        t("The end"),
        skyline(170),
        Column(
            caption(t("Victory"), theme.GOLD, align="center") if winner else None,
            *card_words(title, *told, colour=colour),
            spacing=fit.sizes.gap * (1 if fit.compact else 1.8),
        ),
        icon="trophy",
        colour=theme.GOLD,
        note=f"{t.of(cx.story.name)} · {cx.play.words.moment(cx.view)}",
        close=cx.play.close_page,
        foot=Button(t("Recap"), cx.play.show_recap, look="main", colour=colour, size="heading"),
        centred=True,
        edge=skin.tone(colour),
    )
