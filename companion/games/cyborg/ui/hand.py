"""A player's stored cards, where the app deals, and the hand-over that comes before them (C27).

A hidden hand is drawn only on the page that “Show my cards” opens. That page goes at the next step
of the game, whoever takes it, and when any other is opened.
"""

from functools import partial
from typing import cast

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import STORES
from companion.games.cyborg.rules.hands import NEW
from companion.games.cyborg.screens.cards import CardAction, Position
from companion.games.cyborg.screens.focus import HandOver, OwnCards
from companion.games.cyborg.ui import cards
from companion.games.cyborg.ui.context import Context
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Action, Button, Look, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, emblem_of

_CARD_DP = 370


def open_cards(cx: Context, seat: int) -> None:
    """Open a person's cards, by way of a hand-over if they are secret."""
    if cx.is_on_a_phone(seat):
        cx.play.open_dialog(cx.names.player(seat), _on_a_phone(cx, seat), icon="cellphone")
    elif cx.is_secret(seat):
        cx.open_page(HandOver(seat), partial(hand_over_page, cx, seat, cx.play.close_page))
    else:
        _show_cards(cx, seat)


def cards_button(cx: Context, seat: int, label: str) -> Button:
    look = partial(open_cards, cx, seat)
    return Button(label, look, "cards", colour=cx.colour(seat), size="small", snug=True, about=seat)


def hand_over_page(cx: Context, seat: int, back: Action) -> Page:
    section, colour = cx.section("hand-over", HandOver(seat)), cx.colour(seat)
    (why,) = section.items
    lately = cx.lately(2 if fit.compact else 5, "\n")
    return Page(
        why.label.removesuffix("."),
        Text(section.title, "title", colour, bold=True, align="center"),
        Text(why.detail, align="center"),
        Text(lately, "small", skin.muted, align="center") if lately else None,
        Row(Widget(), invite, Widget()) if (invite := cx.play.invite_button()) else None,
        icon=cx.icon(seat),
        colour=colour,
        beside=Button(cx.t("Back"), back, "arrow_left", snug=True),
        foot=_show_button(cx, seat),
        centred=True,
        edge=colour,
    )


def hand_over_strip(cx: Context, seat: int) -> Widget:
    """Make a hand-over for the foot of a page that says why the cards are wanted."""
    if cx.is_on_a_phone(seat):
        return _on_a_phone(cx, seat)
    title = cx.section("hand-over", HandOver(seat)).title
    return Row(Text(title, "heading", cx.colour(seat), bold=True), _show_button(cx, seat))


def cards_page(cx: Context, seat: int, back: Action) -> Page:
    """Make the page of a person's cards, face up, with whatever is being asked of them."""
    t, screen = cx.t, cx.play.screen(OwnCards(seat), seat)
    title, note, stores = screen.sections[0].title, "", []
    if screen.prompt and isinstance(cx.view.asking, steps.PutAway):
        title = screen.prompt.title
        stores = [
            Button(label, cx.sending(Answer(way)), look="chosen")
            for way, label in screen.prompt.labels.items()
            if way in STORES
        ]
    elif cx.view.contest:
        note = " · ".join(it.label for it in cx.section("contest").items)
    elif screen.prompt:
        note = " ".join(screen.prompt.lines)
    label = t("Hide the cards") if cx.is_secret(seat) else t("Back")
    return Page(
        title,
        Row(*stores) if stores else None,
        card_list(cx, seat, seen_by=seat),
        icon=cx.icon(seat),
        colour=cx.colour(seat),
        note=note,
        foot=Button(label, back, "arrow_left"),
        edge=cx.colour(seat),
    )


def card_list(cx: Context, seat: int, seen_by: int | None) -> Widget:
    """List the cards of a hand that a seat or the table can see, the new and the useful first."""
    items = cx.section("hand", OwnCards(seat), seen_by).items
    held = [it for it in cast(tuple[Position, ...], items) if it.card]
    held.sort(key=lambda it: (it.key != NEW, not _can_be_used(it)))
    rows = [_Card(cx, seat, it) for it in held]
    cx.hand = (
        Grid(rows, _CARD_DP * fit.text, most=2)
        if rows
        else Text(cx.t("No cards."), colour=skin.muted)
    )
    return cx.hand


def _on_a_phone(cx: Context, seat: int) -> Widget:
    line = cx.t("{who} has the cards on their phone.", who=cx.names.player(seat))
    return Text(line, colour=cx.colour(seat), bold=True, align="center")


def _show_cards(cx: Context, seat: int) -> None:
    cx.open_page(OwnCards(seat), partial(cards_page, cx, seat, cx.play.close_page))


def _show_button(cx: Context, seat: int) -> Button:
    (show,) = cx.section("hand-over", HandOver(seat)).items[0].actions
    tap, colour = partial(_show_cards, cx, seat), cx.colour(seat)
    return Button(show.label, tap, show.icon, look="main", colour=colour, about=seat)


def _can_be_used(position: Position) -> bool:
    return any(it.kind == "use" and it.commands for it in position.actions)


class _Card(Row):
    """One card, face up: where it lies, its name, its text and its buttons."""

    def __init__(self, cx: Context, seat: int, position: Position) -> None:
        self.position = position
        icon, colour = cards.card_look(cx, str(position.card))
        words = Column(
            Text(position.label, "small" if fit.compact else "body", bold=True),
            Text(f"{position.where}. {position.detail}", "small", skin.muted),
            spacing=0,
        )
        ways = [self._button(cx, seat, cast(CardAction, it)) for it in position.actions]
        width = fit.dp((88 if fit.compact else 112) * fit.text)
        super().__init__(
            emblem_of(icon, colour, picture_size=44 if fit.compact else 64),
            words,
            Column(*ways, width=width, spacing=fit.dp(3)) if ways else None,
            fill=skin.ground,
            edge=skin.accent if position.key == NEW else None,
            padding=(fit.dp(6), fit.dp(3)),
            spacing=fit.dp(6),
        )

    def _button(self, cx: Context, seat: int, way: CardAction) -> Tile:
        """Make a card's button. One that the rules refuse is sent all the same, to hear why."""
        send, about = cx.sending(way.command), (seat, way.card)
        if not way.commands:
            why = Text(cx.t("Why not now?"), "small", skin.muted, align="center")
            return Tile(why, tap=send, about=about, fill=skin.panel, padding=fit.dp(2))
        look: Look = "chosen" if way.kind == "use" else "plain"
        return Button(way.label, send, look=look, size="small", padding=fit.dp(2), about=about)
