"""Keeping Kivy's loop and Python's garbage collector out of a finger's way."""

import gc
import sys

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Rectangle

_FRAMES_A_SECOND_UNDER_A_FINGER = 500.0
"""A frame is also when a touch is looked for. One in which nothing has changed draws nothing."""

_WORTH_A_SWEEP = 10_000
_NO_LONGER_WAITING = 300_000
"""Both count objects made since the last sweep. The second is for a screen that never rests."""

_LULL_SECONDS = 20
"""After so long with no touch, one is unlikely to come during a long sweep."""


class Pace:
    """Widgets die in cycles, and left to itself the collector stops the tap that replaces them.

    It is run as the screen comes to rest instead, while the players are still reading it.
    """

    def __init__(self) -> None:
        self._has_drawn, self._is_thawed, self._modules = True, False, 0
        self._lull = Clock.create_trigger(self._thaw, _LULL_SECONDS)
        self._usual_rate, self._usual_threshold = Clock._max_fps, gc.get_threshold()
        gc.set_threshold(_NO_LONGER_WAITING)
        white = Rectangle().texture  # every flat colour is this picture, and needs no smoothing
        white.min_filter = white.mag_filter = "nearest"
        Window.bind(on_flip=self._note_drawing, on_touch_down=self._hurry)
        self._frames = Clock.schedule_interval(self._begin_frame, 0)

    def close(self) -> None:
        self._frames.cancel()
        self._lull.cancel()
        Window.unbind(on_flip=self._note_drawing, on_touch_down=self._hurry)
        Clock._max_fps = self._usual_rate
        gc.set_threshold(*self._usual_threshold)
        gc.unfreeze()

    def _note_drawing(self, _: object) -> None:
        self._has_drawn = True

    def _hurry(self, *_: object) -> None:
        Clock._max_fps = _FRAMES_A_SECOND_UNDER_A_FINGER
        if self._lull.is_triggered:
            self._lull.cancel()
            self._lull()

    def _begin_frame(self, _: float) -> None:
        is_touched = any(motion.is_touch for motion in EventLoop.me_list)
        if not is_touched:
            Clock._max_fps = self._usual_rate
        is_due = self._is_thawed or gc.get_count()[0] > _WORTH_A_SWEEP
        if is_due and not (is_touched or self._has_drawn):
            self._sweep()  # a touch is left for the next frame, or this would count as holding it
        else:
            Window.mainloop()  # Kivy reads touches before its sleep, and acts on them after it
        self._has_drawn = False

    def _sweep(self) -> None:
        """What has been imported stays for good, and is set aside so that sweeps are short."""
        gc.collect()
        has_imported, self._modules = len(sys.modules) != self._modules, len(sys.modules)
        if has_imported:
            self._lull()
        if has_imported or self._is_thawed:
            gc.freeze()
        self._is_thawed = False

    def _thaw(self, _: float) -> None:
        """The widgets of the moment were set aside too, and may have died since."""
        gc.unfreeze()
        self._is_thawed = True
