"""Shows hints and the turn timer, plays cues, shows highlights, and reads aloud."""

from collections.abc import Sequence
from dataclasses import replace

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Event, Question
from companion.media.sound.cues import Cue, weightiest
from companion.session.seat_screen import Highlight, Hint
from companion.session.session import TABLE, Session
from companion.ui.app.host import Host
from companion.ui.play.hint_line import HintLine
from companion.ui.play.spotlight import Spotlight


class TurnGuide:
    """Leads the table through a game. Its first turn is a lesson, unless it is a demo."""

    def __init__(
        self, host: Host, session: Session, spotlight: Spotlight, *, is_demo: bool, is_steady: bool
    ) -> None:
        self._spotlight = spotlight
        self._host, self._session, self._is_demo = host, session, is_demo
        self._game, self._maker = session.save.game.name, session.maker(host.t)
        self._turn, self._asked = session.timer.turn, session.table.question
        self._reminders = session.timer.reminders
        self._has_had_a_go = self._was_guided = False
        self._shown: tuple[Hint, Widget | None] = Hint(""), None
        self._caption = ""
        self.line = HintLine(host.t, self._end_guide, is_steady=is_steady)

    def show_hint(self, hint: Hint, target: Widget | None, moving: str = "") -> None:
        """Say what comes next, or else which pieces are `moving`. A lesson rings its `target`."""
        if moving:
            hint = replace(hint, line=moving, lesson=hint.lesson and moving)
        now = self._session.knowledge(TABLE)
        self._asked, self._shown = now.question, (hint, target)
        self._has_had_a_go |= now.is_free
        self._was_guided = self._is_guided()
        self.line.show(
            Hint(self._caption) if self._caption else hint, target, guided=self._was_guided
        )

    def follow(self, events: Sequence[Event]) -> None:
        """Mark a change, given the events that everyone may hear of. An undo has none."""
        before, self._turn = self._turn, self._session.timer.turn
        if self._turn != before and events and self._has_had_a_go and self._is_guided():
            self._end_guide()
        cues = [*map(self._maker.screens.cue, events)]
        if highlight := self._session.news.highlight(TABLE, self._maker):
            self._spotlight.show(highlight)
            cues.append(highlight.cue)
        if cue := weightiest(cues):
            self._host.sound(cue)
        self._read_aloud(events, highlight, self._session.knowledge(TABLE).question)

    def tick(self, caption: str) -> None:
        """Follow the settings and the timer. The demo's `caption` stands in for the hint."""
        if caption != self._caption or self._is_guided() != self._was_guided:
            self._caption = caption
            self.show_hint(*self._shown)
        timer = self._session.timer
        if timer.reminders != self._reminders:
            self._reminders = timer.reminders
            self._host.sound(Cue.REMINDER)
        self.line.show_time(timer.seconds_left)

    def _read_aloud(
        self, events: Sequence[Event], highlight: Highlight | None, asked: Question | None
    ) -> None:
        """Read out a highlight, and each card that has come up. One that is put away is cut off."""
        if not self._host.settings.read_aloud:
            return
        cards = [highlight.line if highlight else "", *map(self._maker.screens.aloud, events)]
        if asked and asked != self._asked:
            cards += self._maker.words.question(asked, self._session.knowledge(TABLE).view).aloud
        if any(cards):
            self._host.read_aloud("\n".join(filter(None, cards)))
        elif not events or (self._asked and asked != self._asked):
            self._host.voice.hush()

    def _is_guided(self) -> bool:
        return not self._is_demo and self._game not in self._host.settings.taught

    def _end_guide(self) -> None:
        taught = self._host.settings.taught_after(self._game, is_taught=True)
        self._host.change_settings(taught=taught)
        self.show_hint(*self._shown)
