"""Motion that explains a change. The change itself is made at once, and no tap waits for it."""

from collections.abc import Callable

from kivy.animation import AnimationTransition
from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Scale
from kivy.uix.widget import Widget

_TURNING_SECONDS = 0.3
_ALL_BUT_THERE = 0.9999
_LONGEST_FRAME = 0.1  # a slow frame, such as one that decodes a picture, must not use up a motion


class Motion:
    is_on = True


motion = Motion()
"""The shell sets it from the settings."""


class Glide:
    """Calls `show` on each frame, with a share that eases from 0 to 1. Only the last is 1."""

    def __init__(self, show: Callable[[float], object], seconds: float) -> None:
        self._show, self._seconds, self._elapsed = show, seconds, 0.0
        self._frames = Clock.create_trigger(self._advance, 1 / 60, interval=True, release_ref=False)

    @property
    def is_running(self) -> bool:
        return bool(self._frames.is_triggered)

    def start(self) -> None:
        if not motion.is_on:
            self.finish()
            return
        self._elapsed = 0.0
        self._frames()
        self._show(0.0)

    def finish(self) -> None:
        self._frames.cancel()
        self._show(1.0)

    def _advance(self, seconds: float) -> None:
        self._elapsed += min(seconds, _LONGEST_FRAME)
        if self._elapsed >= self._seconds:
            self.finish()
        else:
            eased = AnimationTransition.in_out_sine(self._elapsed / self._seconds)
            self._show(min(eased, _ALL_BUT_THERE))


def turn_over(widget: Widget) -> None:
    """Turn a widget over like a card, from edge-on to face up."""
    if not motion.is_on:
        return
    widget.canvas.before.insert(0, scale := Scale())
    widget.canvas.before.insert(0, push := PushMatrix())
    widget.canvas.after.add(pop := PopMatrix())

    def show(share: float) -> None:
        scale.origin, scale.x = widget.center, max(share, 0.02)
        if share == 1:
            widget.canvas.before.remove(push)
            widget.canvas.before.remove(scale)
            widget.canvas.after.remove(pop)

    Glide(show, _TURNING_SECONDS).start()
