"""Telling the table what the app thinks: refusals, differences from the board, and news."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.art.theme import Colour
from companion.rules.game import Command, Impossible, Refusal
from companion.sensing.referee import Difference
from companion.text.words import difference_sentence
from companion.ui.desk import Desk
from companion.ui.kit.boxes import Column, Row
from companion.ui.kit.buttons import Action, Button
from companion.ui.kit.fit import fit
from companion.ui.kit.text import Icon, Text, caption

_MOST_NEWS = 4


def show_refusal(desk: Desk, refusal: Refusal, allow: Action) -> None:
    t, rule = desk.t, Column()

    def look_up(number: str) -> None:
        text = desk.words.rule(number)
        parts = ((t("The author's rule"), text.author), (t("Our reading"), text.reading))
        rule.hold(
            *(Column(caption(mark), Text(words), spacing=0) for mark, words in parts if words)
        )

    buttons = []
    if number := refusal.rule:
        label = t("Rule {number}", number=number)
        buttons.append(Button(label, partial(look_up, number), "book_open_variant"))
    if not isinstance(refusal, Impossible):
        buttons.append(Button(t("Allow anyway"), allow, look="main", colour=theme.WARNING))
    desk.open_dialog(desk.words.refusal(refusal), rule, Row(*buttons), icon="hand_back_right")


def difference_banner(
    desk: Desk, difference: Difference, allow: Callable[[Command], object]
) -> Widget:
    t, words = desk.t, desk.words
    token, expected = words.token(difference.token), words.place(difference.expected)
    if difference.trailing:
        line = t("{token}: move it to {place}.", token=token, place=expected)
        return _banner("hand_pointing_right", theme.ACCENT, Text(line))
    facts = difference_sentence(t, words, difference.token, difference.seen, difference.expected)
    way_out = t("Put it on {place}.", place=expected)
    if difference.refusal:
        way_out = f"{words.refusal(difference.refusal)} {way_out}"
    button = None
    if difference.command and not isinstance(difference.refusal, Impossible):
        take = partial(allow, difference.command)
        button = Button(t("The board is right"), take, width=fit.dp(130), edge=theme.WARNING)
    lines = Column(Text(facts, bold=True), Text(way_out, "small", theme.MUTED), spacing=0)
    return _banner("alert", theme.WARNING, lines, button)


def news_banner(lines: Sequence[str], back: Widget | None, dismiss: Action) -> Widget:
    """The log has whatever does not fit."""
    text = " ".join(lines[:_MOST_NEWS]) + (" …" if lines[_MOST_NEWS:] else "")
    cross = Button("", dismiss, "close", colour=theme.INK, fill=theme.CLEAR)
    return _banner("bell_ring", theme.TRADER, Text(text, bold=True), back, cross)


def _banner(icon: str, colour: Colour, *content: Widget | None) -> Widget:
    sizes = fit.sizes
    return Row(
        Icon(icon, colour, 26),
        *content,
        fill=theme.PANEL.mixed(colour, 0.14),
        edge=colour,
        padding=(sizes.margin, sizes.gap),
        least=sizes.touch,
    )
