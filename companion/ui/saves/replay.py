"""Stepping through a saved game, a command at a time."""

from functools import partial
from itertools import takewhile
from pathlib import Path

from kivy.uix.widget import Widget

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.text.language import capitalised
from companion.session.news import public_passages
from companion.ui.app.host import Host
from companion.ui.saves.past_context import PastContext
from companion.ui.saves.scrubber import Scrubber
from companion.ui.widgets.boxes import Card, Column, Row, Scroll, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


class ReplayScreen:
    """The screen that steps through a saved game.

    The save is open to be read only. `back` leaves this screen.
    """

    def __init__(self, host: Host, path: Path, back: Action) -> None:
        self._host, self._back = host, back
        self._open_save = games.open_game(path, read_only=True, data_folder=host.folder)
        try:
            self._stops = self._open_save.table.stops()
            self._open_save.table.state_after(self._stops[0])
        except UserError:
            self.close()
            raise
        self._at, self._last = 0, len(self._stops) - 1

    def build(self) -> Widget:
        self._play = play = PastContext(self._host, self._open_save, self._stops[self._at])
        self._count, self._told = Text("", "small", skin.muted, bold=True), Text("")
        self._story = Scroll(self._told)
        self._scrubber = Scrubber(self._last, self._go_to)
        self._backwards, self._forwards = Slot(snug=True), Slot(snug=True)
        tall = max(fit.sizes.touch, fit.sizes.body * 2.5) + fit.sizes.small * 1.3
        story = Card(
            self._count,
            self._story,
            least=tall + fit.sizes.gap,
            padding=(fit.sizes.margin, fit.sizes.gap / 2),
            spacing=0,
        )
        leave = Button("", self._back, "close", colour=skin.ink)
        recap = Button("", play.show_recap, "chart_line")
        controls = Row(leave, self._backwards, self._scrubber, self._forwards, recap)
        self._show()
        return Column(play.widget, story, controls, grow=True, padding=fit.sizes.gap)

    def tick(self) -> None:
        """Do nothing, since a past step does not change."""

    def close(self) -> None:
        self._open_save.table.close()

    def _go_to(self, at: int) -> None:
        with self._host.reporting_errors():
            self._play.turn_to(self._stops[at])
            self._at = at
            self._show()

    def _step(self, by: int) -> None:
        self._go_to(max(0, min(self._at + by, self._last)))

    def _show(self) -> None:
        t, play, at, last = self._host.t, self._play, self._at, self._last
        count = t("Step {step} of {steps}", step=at + 1, steps=last + 1)
        self._count.text = f"{count} · {play.words.moment(play.view)}"
        self._told.text, self._story.scroll_y = self._what_happened(), 1
        self._scrubber.show(at)
        backwards = {"page_first": -last, "chevron_left": -1}
        forwards = {"chevron_right": 1, "page_last": last}
        self._backwards.show(at > 0, partial(self._buttons, backwards, at > 0))
        self._forwards.show(at < last, partial(self._buttons, forwards, at < last))

    def _buttons(self, strides: dict[str, int], can_go: bool) -> Widget:
        buttons = (
            Button("", partial(self._step, by) if can_go else None, icon, repeats=True)
            for icon, by in strides.items()
        )
        return Row(*buttons, snug=True)

    def _what_happened(self) -> str:
        words, before = self._play.words, self._stops[self._at - 1] if self._at else 0
        entries = list(takewhile(lambda entry: entry.id > before, self._play.history()))[::-1]
        told = " ".join(passage.sentence for passage in public_passages(words, entries))
        command = entries[0].command
        return told or (capitalised(words.command(command)) if command else "")
