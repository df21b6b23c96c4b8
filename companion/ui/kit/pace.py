"""Keeping Kivy's loop and Python's garbage collector out of a finger's way."""

import gc
import sys

from kivy.clock import Clock
from kivy.core.window import Window

_WORTH_A_SWEEP = 3_000
_NO_LONGER_WAITING = 300_000
"""Both count objects made since the last sweep. The second is for a screen that never rests."""


class Pace:
    """Widgets die in cycles, and left to itself the collector stops the tap that replaces them.

    It is run as the screen comes to rest instead, while the players are still reading it.
    """

    def __init__(self) -> None:
        self._has_drawn, self._modules = True, 0
        self._usual_threshold = gc.get_threshold()
        gc.set_threshold(_NO_LONGER_WAITING)
        Window.bind(on_flip=self._note_drawing)
        self._frames = Clock.schedule_interval(self._begin_frame, 0)

    def close(self) -> None:
        self._frames.cancel()
        Window.unbind(on_flip=self._note_drawing)
        gc.set_threshold(*self._usual_threshold)
        gc.unfreeze()

    def _note_drawing(self, _: object) -> None:
        self._has_drawn = True

    def _begin_frame(self, _: float) -> None:
        if not self._has_drawn and gc.get_count()[0] > _WORTH_A_SWEEP:
            self._sweep()
        self._has_drawn = False
        Window.mainloop()  # Kivy reads touches just before its sleep, and acts on them after it

    def _sweep(self) -> None:
        """What has been imported stays for good, and is set aside so that sweeps are short."""
        has_imported, self._modules = len(sys.modules) != self._modules, len(sys.modules)
        if has_imported:
            gc.unfreeze()
        gc.collect()
        if has_imported:
            gc.freeze()
