"""Whatever the process holds that can be counted, and so can be seen to leak."""

import gc
import threading
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from tests.systems import PROC

MOST_FONTS = 64
"""Kivy keeps the file of each font and size open, until it has so many."""


def open_files():
    """One look may catch a file that is open for a moment, as /dev is while ports are listed."""
    time.sleep(0.02)
    for handle in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            yield handle.resolve()


class LeakCounter:
    """Widgets are noted as they are made, since the collector does not list what it has frozen."""

    def __enter__(self):
        PROC.require()
        self._widgets, self._make = WeakSet(), Widget.__init__

        def make_and_note(widget, **more):
            self._widgets.add(widget)
            self._make(widget, **more)

        Widget.__init__ = make_and_note
        return self

    def __exit__(self, *_):
        Widget.__init__ = self._make

    def take(self):
        while gc.collect():  # a dead widget's finaliser may let go of more
            pass
        files = min((list(open_files()) for _ in range(3)), key=len)
        fonts = sum(file.suffix in (".ttf", ".otf") for file in files)
        heard = [*Window.events(), *Window.properties()]
        return {
            "widgets": len(self._widgets),
            "threads": threading.active_count(),
            "handles": len(files) - min(fonts, MOST_FONTS),
            "clock events": len(Clock.get_events()),
            "window bindings": sum(len(Window.get_property_observers(name)) for name in heard),
        }
