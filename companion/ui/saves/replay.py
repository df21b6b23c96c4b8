"""Stepping through a saved game, a command at a time."""

from functools import partial
from itertools import takewhile
from pathlib import Path

from kivy.uix.widget import Widget

from companion import games
from companion.text.language import capitalised
from companion.trouble import Trouble
from companion.ui.host import Host
from companion.ui.kit.boxes import Card, Column, Row, Scroll, Slot
from companion.ui.kit.buttons import Action, Button
from companion.ui.kit.fit import fit
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Text
from companion.ui.saves.past_desk import PastDesk
from companion.ui.saves.scrubber import Scrubber


class ReplayScreen:
    """The save is open to be read only. `back` leaves this screen."""

    def __init__(self, host: Host, path: Path, back: Action) -> None:
        self._host, self._back = host, back
        self._sitting = games.open_game(path, read_only=True)
        try:
            self._stops = self._sitting.table.stops()
            self._sitting.table.state_after(self._stops[0])
        except Trouble:
            self.close()
            raise
        self._at, self._last = 0, len(self._stops) - 1

    def build(self) -> Widget:
        self._desk = desk = PastDesk(self._host, self._sitting, self._stops[self._at])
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
        recap = Button("", desk.show_recap, "chart_line")
        controls = Row(leave, self._backwards, self._scrubber, self._forwards, recap)
        self._show()
        return Column(desk.widget, story, controls, grow=True, padding=fit.sizes.gap)

    def tick(self) -> None:
        """The past stands still."""

    def close(self) -> None:
        self._sitting.table.close()

    def _go_to(self, at: int) -> None:
        with self._host.reporting_trouble():
            self._desk.turn_to(self._stops[at])
            self._at = at
            self._show()

    def _step(self, by: int) -> None:
        self._go_to(max(0, min(self._at + by, self._last)))

    def _show(self) -> None:
        t, desk, at, last = self._host.t, self._desk, self._at, self._last
        count = t("Step {step} of {steps}", step=at + 1, steps=last + 1)
        self._count.text = f"{count} · {desk.words.moment(desk.view)}"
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
        words, before = self._desk.words, self._stops[self._at - 1] if self._at else 0
        entries = list(takewhile(lambda entry: entry.id > before, self._desk.history()))[::-1]
        events = (event for entry in entries for event in entry.events if event.is_heard_by(None))
        told, command = " ".join(map(words.event, events)), entries[0].command
        return told or (capitalised(words.command(command)) if command else "")
