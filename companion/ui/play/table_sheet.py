"""The page that changes names, bots and options in mid-game."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from companion.engine.bots.strengths import strength_at
from companion.engine.rules.protocol import Command
from companion.engine.rules.seating import option_values
from companion.engine.rules.setup_changes import SetBot, SetName, SetOption
from companion.session.session import TABLE, Session
from companion.ui.app.host import Host
from companion.ui.home.options import OptionsFold
from companion.ui.home.seating import Seating, explained, form
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


class TableSheet:
    """Gathers changes, and makes them when it is closed, in whatever way.

    So a name is one step and not one for each letter, and a slip of the finger sets no bot playing.
    """

    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session, table = host, session, session.table
        self._game_options, self._opened_with = session.save.game.options, table.full_setup
        self._why_no_bots = table.why_not(SetBot(1))
        self._seating = Seating(
            self._opened_with, table.rules.players, self._show_seats, session.save.game.strengths
        )
        values = option_values(type(self._game_options.chosen(table.rules)))
        self._options = OptionsFold(values, self._opened_with.options)

    def build(self) -> Page:
        t, table = self._host.t, self._session.table
        self._seats = Slot()
        self._show_seats()
        words = self._game_options.words(t)
        fixed = {key: t.explain(why) for key, why in self._game_options.fixed.items()}
        options = self._options.build(t, words, fixed) if words else None
        return Page(
            t("Players and options"),
            form([self._seats], [None if table.rules.result(table.state) else options]),
            icon="account_cog",
            note=t("Changes count from now on, and can be undone."),
            close=self._close,
            beside=Button(t("Done"), self._close, look="main", snug=True),
            edge=skin.edge,
        )

    def _show_seats(self) -> None:
        self._seats.show(self._seating.strengths, self._seat_rows)

    def _seat_rows(self) -> Widget:
        t, seating, refusal = self._host.t, self._seating, self._why_no_bots
        rows = Column(
            *(seating.seat_row(t, seat, may_be_bot=not refusal) for seat in seating.seats)
        )
        if refusal:
            return explained(rows, self._session.words(t).refusal(refusal))
        return explained(rows, t("A bot plays on for someone who has left, until they are back."))

    def _changes(self) -> Iterator[Command]:
        """Yield a command for each thing that was changed here. Bots come last, as they may act."""
        was, seating = self._opened_with, self._seating
        for seat in seating.seats:
            if seating.name(seat) != "".join(was.names[seat - 1 : seat]).strip():
                yield SetName(seat, seating.name(seat))
        for key, value in was.options.items():
            if self._options.value(key) != value.strip():
                yield SetOption(key, self._options.value(key))
        for seat in seating.seats:
            strength = seating.strengths.get(seat)
            if strength and strength != strength_at(was, seat):
                yield SetBot(seat, strength=strength)
            elif (seat in was.bots) != (seat in seating.bots):
                yield SetBot(seat, seat in seating.bots)

    def _close(self) -> None:
        host, t = self._host, self._host.t
        host.close_dialog()
        with host.reporting_errors():
            if refusal := self._session.submit(TABLE, None, *self._changes()).refusal:
                why = Text(self._session.words(t).refusal(refusal))
                host.open_dialog(t("That did not work"), why, icon="alert")
