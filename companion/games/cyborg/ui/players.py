"""The large mat with its two buttons, and the page for any one player."""

from functools import partial

from kivy.uix.widget import Widget

from companion.games.cyborg.rules.view import Sheet
from companion.games.cyborg.screens.focus import (
    HandOver,
    OwnCards,
    PlayersPage,
    PlayingACard,
    TheScrap,
)
from companion.games.cyborg.ui import cards, fitting, hand
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.mat import Mat
from companion.games.cyborg.ui.widget_cache import CachingSlot
from companion.session.seat_screen import Action, Item
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, one_line

_MOST_LISTED = 6


class LargeMat:
    """The mover's name, mat and missing parts. Each is cached, since turns come round again."""

    def __init__(self, cx: Context) -> None:
        self._cx, seats = cx, len(cx.config.seats)
        self.heading, self.missing = CachingSlot(seats), CachingSlot(seats)
        self.picture = CachingSlot(seats, snug=fit.portrait)

    def show(self, seat: int) -> None:
        cx, sheet = self._cx, self._cx.view.sheet(seat)
        character, missing = "" if fit.compact else _character(cx, sheet), _missing(cx, sheet)
        unit = fit.sizes.touch if fit.compact else fit.dp(62)
        self.heading.show((seat, sheet.character, character), lambda: self._name(seat, character))
        self.picture.show(
            (seat, sheet.character, sheet.parts),
            lambda: _working_mat(cx, sheet, unit, wide=fit.portrait),
        )
        self.missing.show(missing, lambda: Text(missing, "small", skin.muted))

    def _name(self, seat: int, character: str) -> Widget:
        cx = self._cx
        name = one_line(cx.names.player(seat), "heading", cx.colour(seat), bold=True)
        heading = Row(cx.emblem(seat, 22 if fit.compact else 30), name)
        return Column(heading, Text(character, colour=skin.muted)) if character else heading


class StandingButtons(Row):
    """The two buttons that are always beside the large mat."""

    def __init__(self, cx: Context) -> None:
        keeps = len(cx.config.seats) + 1
        self._cx, self.cards, self._other = cx, CachingSlot(keeps), CachingSlot(keeps)
        super().__init__(self.cards, self._other, spacing=fit.dp(5))

    def show(self) -> None:
        standing = (it for it in self._cx.play.screen().actions if it.kind == "standing")
        for slot, action in zip((self.cards, self._other), standing, strict=True):
            slot.show(action, partial(self._button, action))

    def _button(self, action: Action) -> Button:
        cx, tap = self._cx, None
        match action.focus:
            case HandOver(seat) | OwnCards(seat):
                tap = partial(hand.open_cards, cx, seat)
            case PlayingACard(seat):
                tap = partial(cards.open_play_a_card, cx, seat)
            case TheScrap(seat):
                tap = partial(cards.open_scrap, cx, seat)
            case _ if action.commands:
                tap = partial(cx.play.do, *action.commands)
        return Button(action.label, tap, size="small", padding=fit.dp(2))


def open_player(cx: Context, seat: int) -> None:
    cx.open_page(PlayersPage(seat), partial(_player_page, cx, seat))


def _player_page(cx: Context, seat: int) -> Page:
    sheet, has_table = cx.view.sheet(seat), not cx.config.deals
    unit = fit.sizes.touch if fit.compact or has_table else fit.dp(80)
    picture = Column(_working_mat(cx, sheet, unit, wide=True))
    if has_table and sheet.missing:
        parts = fitting.loose_parts(cx, seat)
        table = Column(fitting.how_to_install(cx), fitting.fitting_table(cx, seat, parts))
        if fit.compact:
            body: Widget = Column(table, picture)
        else:
            picture.size_hint_x, picture.pos_hint = 0.65, {"top": 1}
            body = Row(picture, table)
    else:
        body = Column(picture, Text(_missing(cx, sheet), "small", skin.muted, align="center"))
    return Page(
        cx.names.player(seat),
        body,
        _stores(cx, seat) if cx.config.deals else None,
        icon=cx.icon(seat),
        colour=cx.colour(seat),
        note=_character(cx, sheet),
        close=cx.play.close_page,
        foot=hand.hand_over_strip(cx, seat) if seat in cx.people and cx.is_secret(seat) else None,
    )


def _stores(cx: Context, seat: int) -> Widget:
    """Count a player's stored cards, and list them if nobody here has to look away."""
    counts = next(it for it in _lines(cx, seat) if it.key == "stores")
    is_ours = seat in cx.people and not cx.config.hides_hands
    is_seen = is_ours or cx.config.options.stored_cards == "open"
    return Column(
        Text(counts.label, "small", align="center"),
        hand.card_list(cx, seat, seen_by=seat if is_ours else None) if is_seen else None,
    )


def _working_mat(cx: Context, sheet: Sheet, unit: float, *, wide: bool) -> Mat:
    def tap(slot: str) -> None:
        if cx.config.deals and slot not in sheet.parts and sheet.seat in cx.people:
            hand.open_cards(cx, sheet.seat)
        elif cx.config.deals and slot not in sheet.parts:
            open_player(cx, sheet.seat)
        else:
            fitting.open_slot(cx, sheet.seat, slot)

    mat = Mat(cx, sheet.seat, wide=wide).sized(unit)
    hold = partial(fitting.correct_slot, cx, sheet.seat)
    return mat.answering(tap, hold) if sheet.character else mat


def _lines(cx: Context, seat: int) -> tuple[Item, ...]:
    return [it for it in cx.play.screen().sections if it.kind == "sheet"][seat - 1].items


def _character(cx: Context, sheet: Sheet) -> str:
    return _lines(cx, sheet.seat)[0].label


def _missing(cx: Context, sheet: Sheet) -> str:
    """Name the missing parts, or only count them if a small screen has no room."""
    line = _lines(cx, sheet.seat)[1]
    is_too_long = fit.compact and len(sheet.missing) > _MOST_LISTED
    return line.label if is_too_long else line.detail or line.label
