"""A seat's screens at a bare table, with no window and no disk."""

from functools import partial

from companion.engine.text.language import Language
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text.words import SquadWords
from companion.session.seat_screen import ScreenMaker, SeatKnowledge

ENGLISH = Language("en")


def maker_of(table):
    return ScreenMaker("squad", SquadWords(table.rules, ENGLISH), ENGLISH)


def situation(table, seat=1):
    has_the_go = seat in (None, table.view.player)
    asked = table.question if has_the_go else None
    choices = partial(table.rules.choices, table.state, seat or table.view.player)
    return SeatKnowledge(seat, table.view, asked, has_the_go and not asked, choices)


def screen(table, focus=None, seat=1):
    return maker_of(table).make(0, situation(table, seat), focus, waiting=lambda: "Wait.")


def on(figure, weapon=None, **more):
    return SquadFocus(Pick(figure, weapon, **more))
