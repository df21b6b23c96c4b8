"""Touches that were meant for something else, and are ignored.

A finger takes a moment to land. If a bot, a piece or another finger changes the screen in that
moment, or the finger bounces, it comes down on a control that nobody chose.

A control is any widget with a `meaning`. One that is built anew with the same meaning, in the same
place, is the same control.

A touch is stamped when the app reads it, so one that was made during a slow step seems late.
"""

import math
from collections.abc import Iterator
from functools import partial
from time import time
from typing import NamedTuple

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.ui.widgets.metrics import fit

MOMENT_SECONDS = 0.35


class _Tap(NamedTuple):
    when: float
    where: tuple[float, float]
    repeats: bool


class _Spot(NamedTuple):
    meaning: object
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


class Strays:
    def __init__(self) -> None:
        self._last_tap = _Tap(0, (0, 0), False)
        self._going: list[_Spot] | None = None
        self._gone: list[tuple[float, list[_Spot]]] = []
        self._answering = 0.0, 0.0
        """From when a finger last left the screen, until the frame that answered it was over."""
        Window.bind(on_touch_up=self._note_lift)

    def expect_change(self) -> None:
        """Remember where the controls are, since others will be there in the next frame."""
        if self._going is None:
            self._going = [
                _Spot(control.meaning, *control.to_window(*control.pos), *control.size)
                for control in _controls_in(Window.children)
            ]
            Clock.schedule_once(self._note_change)

    def is_stray(self, control: Widget, touch: MotionEvent, repeats: bool = False) -> bool:
        """Whether to ignore a touch. Controls that `repeat` count both halves of a double tap."""
        tap = _Tap(touch.time_start, control.to_window(*touch.pos), repeats)
        if self._is_second_of_double(tap) or self._has_just_replaced_another(control, tap):
            return True
        self._last_tap = tap
        return False

    def _note_lift(self, *_: object) -> None:
        Clock.schedule_once(partial(self._note_answer, time()))

    def _note_answer(self, lifted: float, _: float) -> None:
        self._answering = lifted, time()

    def _note_change(self, _: float) -> None:
        """Start the moment, now that the new controls can be seen, however long they took."""
        now = time()
        recent = [(when, spots) for when, spots in self._gone if now - when < MOMENT_SECONDS]
        self._gone, self._going = [*recent, (now, self._going or [])], None

    def _is_second_of_double(self, tap: _Tap) -> bool:
        last, (lifted, answered) = self._last_tap, self._answering
        is_quick = abs(tap.when - last.when) < MOMENT_SECONDS or lifted < tap.when <= answered
        is_near = math.dist(tap.where, last.where) < fit.sizes.touch / 2
        return is_quick and is_near and not (tap.repeats and last.repeats)

    def _has_just_replaced_another(self, control: Widget, tap: _Tap) -> bool:
        lately = (spots for when, spots in self._gone if abs(tap.when - when) < MOMENT_SECONDS)
        were_here = ([it.meaning for it in spots if it.holds(*tap.where)] for spots in lately)
        return any(here and control.meaning not in here for here in were_here)


def _controls_in(widgets: list[Widget]) -> Iterator[Widget]:
    """Find every control. This runs at each tap, and Kivy's `walk` takes several times as long."""
    waiting = list(widgets)
    while waiting:
        waiting += (widget := waiting.pop()).children
        if hasattr(type(widget), "meaning"):
            yield widget


strays = Strays()
