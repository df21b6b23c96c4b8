"""Telling the table what the app thinks: refusals, differences from the board, and news."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Command, Impossible, Refusal
from companion.media import theme
from companion.media.theme import Colour
from companion.session.referee.differences import Difference, Why
from companion.session.referee.sentences import difference_sentence
from companion.ui.home.rulebook import rule_parts, worked_example
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text

_MOST_NEWS = 4
_MOST_SENTENCES = 6


def show_refusal(play: PlayContext, refusal: Refusal, allow: Action) -> None:
    t, rule = play.t, Column()

    def look_up(number: str) -> None:
        text = play.words.rule(number)
        rule.hold(Text(text.title, bold=True), *rule_parts(t, text), *worked_example(t, text))

    buttons = []
    if number := refusal.rule:
        label = t("Rule {number}", number=number)
        buttons.append(Button(label, partial(look_up, number), "book_open_variant"))
    if not isinstance(refusal, Impossible):
        buttons.append(Button(t("Allow anyway"), allow, look="main", colour=theme.WARNING))
    play.open_dialog(play.words.refusal(refusal), Row(*buttons), rule, icon="hand_back_right")


def difference_banners(
    play: PlayContext,
    differences: Sequence[Difference],
    allow: Callable[[Command], object],
    dismiss: Callable[[Sequence[Difference]], object],
) -> list[Widget]:
    """Build the banners that say how the board differs from the game.

    Of the differences in dispute only one shows, and a tap lists the rest.
    """
    t, banners = play.t, []

    def those(*whys: Why) -> list[Difference]:
        return [each for each in differences if each.why in whys]

    def text(some: Sequence[Difference]) -> Widget:
        sentences = (difference_sentence(t, play.words, each) for each in some[:_MOST_SENTENCES])
        return Text(" ".join(sentences) + (" …" if some[_MOST_SENTENCES:] else ""))

    if waiting := those(Why.WAITING):
        banners.append(banner("timer_sand", skin.muted, text(waiting)))
    if chores := those(Why.TRAILING, Why.MISSING, Why.OUT_OF_PLAY):
        unsure = those(Why.MISSING, Why.OUT_OF_PLAY)
        cross = _cross(partial(dismiss, unsure)) if unsure else None
        banners.append(banner("hand_pointing_right", skin.accent, text(chores), cross))
    disputed = those(Why.DISPUTED)

    def list_all() -> None:
        rows = (_dispute(play, each, allow) for each in disputed)
        play.open_dialog(t("The board and the game differ"), *rows, icon="alert")

    if disputed:
        more = Button(f"+{len(disputed) - 1}", list_all, snug=True) if disputed[1:] else None
        banners.append(_dispute(play, disputed[0], allow, more))
    return banners


def _dispute(
    play: PlayContext,
    difference: Difference,
    allow: Callable[[Command], object],
    *more: Widget | None,
) -> Widget:
    t, words = play.t, play.words
    expected = words.place(difference.expected or "")
    facts = difference_sentence(t, words, difference)
    way_out = t("Put it on {place}.", place=expected)
    if difference.refusal:
        way_out = f"{words.refusal(difference.refusal)} {way_out}"
    button = None
    if difference.command and not isinstance(difference.refusal, Impossible):
        take = partial(allow, difference.command)
        button = Button(t("The board is right"), take, width=fit.dp(130), edge=theme.WARNING)
    rule = None
    if (refusal := difference.refusal) and (command := difference.command):
        explain = partial(show_refusal, play, refusal, partial(allow, command))
        rule = Button("", explain, "book_open_variant", fill=theme.CLEAR)
    lines = Column(Text(facts, bold=True), Text(way_out, "small", skin.muted), spacing=0)
    return banner("alert", theme.WARNING, lines, rule, button, *more)


def news_banner(lines: Sequence[str], back: Widget | None, dismiss: Action) -> Widget:
    """Build the banner for the latest news.

    The log has whatever does not fit.
    """
    text = ("… " if lines[_MOST_NEWS:] else "") + " ".join(lines[-_MOST_NEWS:])
    return banner("bell_ring", theme.GOLD, Text(text, bold=True), back, _cross(dismiss))


def _cross(dismiss: Action) -> Widget:
    return Button("", dismiss, "close", colour=skin.ink, fill=theme.CLEAR)


def bot_banner(play: PlayContext, play_on: Action) -> Widget:
    t = play.t
    button = Button(t("Play on from here"), play_on, look="chosen", snug=True)
    return banner("robot", skin.accent, Text(t("The bot waits. Redo leads forward.")), button)


def unsaved_banner(play: PlayContext, why: str) -> Widget:
    text = play.t("{why} Play goes on as soon as it can be saved.", why=why)
    return banner(
        "content_save_alert", theme.WARNING, Text(text, "small" if fit.compact else "body")
    )


def banner(icon: str, colour: Colour, *content: Widget | None) -> Widget:
    sizes = fit.sizes
    return Row(
        Icon(icon, colour, 26),
        *content,
        fill=skin.panel.mixed(colour, 0.14),
        edge=colour,
        padding=(sizes.margin, sizes.gap),
        least=sizes.touch,
    )
