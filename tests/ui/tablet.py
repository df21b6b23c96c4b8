"""A finger and a pair of eyes for the real app, in a real window drawn off screen."""

import time
from contextlib import contextmanager

from companion.engine.plugins import game_names
from companion.media.drawing.fonts import glyph
from companion.ui.app.screenshot import open_unseen_window, window_picture

# isort: split
from kivy.config import Config

WINDOW = 2560, 1600  # the window cannot grow later, so each shell stands in a corner of it
Config.set("graphics", "width", str(WINDOW[0]))
Config.set("graphics", "height", str(WINDOW[1]))
Config.set("graphics", "maxfps", "0")  # heeded only if Kivy has yet to make its clock
open_unseen_window()

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.lang import Builder  # noqa: E402
from kivy.tests.common import UnitTestTouch  # noqa: E402
from kivy.uix.scrollview import ScrollView  # noqa: E402

from companion.ui.app.shell import Shell  # noqa: E402
from companion.ui.widgets.buttons import Button, Tile  # noqa: E402
from companion.ui.widgets.pictures import Illustration  # noqa: E402
from companion.ui.widgets.text import Field, Icon, Text  # noqa: E402
from tests.ui import proofreading  # noqa: E402
from tests.ui.layout_checks import Inspection  # noqa: E402


class Tablet:
    touch_time = 1000.0  # a finger's own clock, so that no test depends on how fast it runs
    touch_kind = UnitTestTouch

    def __init__(self, folder, size=(1280, 800), language="en", **settings):
        """Unless the settings say otherwise, nothing moves and no game has to be taught."""
        self.folder, self.size = folder, size
        self.taps = 0
        self.typed = set()  # the players' own words, which need no translation
        self.shows_ids = False  # nor do a pack's ids, on the screens that edit it
        proofreading.catalogue_misses()
        self.switch_on()
        usual = {"motion": False, "taught": game_names()}
        self.shell.change_settings(language=language, **usual | settings)
        self.settle()

    def switch_on(self):
        self.shell = Shell(
            self.folder, self.folder, self.size, network="127.0.0.1", has_desktop=True
        )
        self.shell.size_hint = None, None
        Window.add_widget(self.shell)
        self.settle()

    def switch_off(self):
        self.shell.close()
        Window.remove_widget(self.shell)

    def restart(self):
        self.switch_off()
        self.switch_on()

    @property
    def session(self):
        return self.shell.game.session

    @property
    def view(self):
        return self.session.table.view()

    @staticmethod
    def settle():
        """Everything that a frame does but the drawing, which is slow without a GPU."""
        for _ in range(2):
            Clock.tick()
            Builder.sync()
            Clock.tick_draw()
            Builder.sync()

    def wait_for(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"it never happened; on screen: {self.texts()}"
            time.sleep(0.02)
            self.settle()
        self.settle()

    def wait_to_see(self, words):
        self.wait_for(lambda: self.shows(words))

    def front(self):
        """The dialog if there is one, else the screen."""
        return self.shell.children[0]

    def all(self, kind):
        return [each for each in self.front().walk(restrict=True) if isinstance(each, kind)]

    def labels(self):
        return self.all(Text)

    def texts(self):
        return [label.text for label in self.labels()]

    def misfits(self):
        """What is wrong with the screen, once any highlight that lies over it has gone."""
        if spotlight := getattr(self.shell.screen, "spotlight", None):
            spotlight.hide()
        return Inspection(self).misfits()

    def shows(self, words):
        return any(words in text for text in self.texts())

    def tile(self, label, nth=0, within=None):
        """The innermost tile round a text, or round an icon given as `icon:name`."""
        labels = [each for each in (within or self.front()).walk(True) if says(each, label)]
        tiles = [tile for each in labels if (tile := enclosing(each, Tile))]
        assert tiles, f"nothing to tap says {label!r}; on screen: {self.texts()}"
        return tiles[nth]

    def tap(self, *labels, nth=0, after=1.0, within=None):
        for label in labels:
            self.tap_at(self.reach(self.tile(label, nth, within)), after=after)

    def tap_beside(self, text, start):
        """The nearest thing to a text whose own label starts so."""
        box = next(each for each in self.stage.walk(True) if says(each, text))
        while not (found := [each for each in box.walk(True) if says(each, start, str.startswith)]):
            box = box.parent
        self.tap_at(self.reach(enclosing(found[0], Tile)))

    @property
    def stage(self):
        return self.shell.screen._stage

    @property
    def board(self):
        return self.shell.screen._panels.board

    def cell(self, name):
        """The middle of a cell, or of the one that a figure stands on, dragged into view."""
        sheet, viewport = self.view.sheet(name), self.board.viewport
        for _ in range(8):
            x, y = self.board.brush.at(sheet.cell if sheet else name)
            if viewport.collide_point(x, y):
                return x, y
            middle = viewport.center
            self.drag(middle, (2 * middle[0] - x, 2 * middle[1] - y))
        raise AssertionError(f"{name} cannot be brought into view")

    def touch(self, *cells):
        for cell in cells:
            self.tap_at(self.cell(cell))

    def pinch(self, still, start, end):
        anchor = self._touch_down(still, after=1.0)
        self.drag(start, end)
        self._lift(anchor)

    def tap_at(self, point, after=1.0):
        touch = self._touch_down(point, after)
        self._lift(touch)

    def long_press(self, label, nth=0):
        self.long_press_at(self.reach(self.tile(label, nth)))

    def long_press_at(self, point):
        before = self.front()
        with self.holding(point):
            self.wait_for(lambda: self.front() is not before)

    @contextmanager
    def holding(self, point, after=1.0):
        touch = self._touch_down(point, after)
        self.settle()
        yield touch
        self._lift(touch)

    def drag(self, start, end, steps=5):
        touch = self._touch_down(start, after=1.0)
        for step in range(1, steps + 1):
            touch.touch_move(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
            self.settle()
        self._lift(touch)

    def type(self, text, nth=0):
        self.tap_at(self.reach(field := self.all(Field)[nth]))
        self.wait_for(lambda: field.focus)
        self.press_keys(text)

    def press_keys(self, text):
        self.typed.add(text)
        Window.dispatch("on_textinput", text)
        self.settle()

    def field(self, text):
        """The first that holds this text, or is empty and has this hint."""
        found = [each for each in self.all(Field) if (each.text or each.hint_text) == text]
        assert found, f"no field says {text!r}: {[each.text for each in self.all(Field)]}"
        return found[0]

    def retype(self, old, new):
        self.tap_at(self.reach(field := self.field(old)))
        self.wait_for(lambda: field.focus)
        field.select_all()
        self.press_keys(new)

    def reach(self, widget):
        """Scroll the widget into view, and give its middle."""
        if scroll := enclosing(widget, ScrollView):
            scroll.scroll_to(widget, animate=False)
            self.settle()
        return widget.to_window(*widget.center)

    def picture(self):
        """As it is seen by whoever the screen faces."""
        self.settle()
        if not Window.rotation:
            return window_picture(self.size)
        upright = window_picture(WINDOW).rotate(180)
        return upright.crop((0, WINDOW[1] - self.size[1], self.size[0], WINDOW[1]))

    def photograph(self, path):
        self.picture().save(path)

    def _touch_down(self, point, after):
        self.taps += 1
        Tablet.touch_time += after
        touch = self.touch_kind(*point)
        touch.time_start = Tablet.touch_time
        EventLoop.post_dispatch_input("begin", touch)
        return touch

    def _lift(self, touch):
        touch.time_end = touch.time_start + 0.05
        EventLoop.post_dispatch_input("end", touch)
        self.wait_while_busy()

    def wait_while_busy(self):
        self._catch_up()
        deadline = time.monotonic() + 120
        while getattr(self.shell._open_screen, "is_busy", False):
            assert time.monotonic() < deadline, f"it stays busy; on screen: {self.texts()}"
            time.sleep(0.02)
            self._catch_up()

    def _catch_up(self):
        if (
            fitting := self.shell._open_screen
        ):  # it shows a change at its next tick, before any finger
            fitting.tick()
        self.settle()


def says(widget, label, compare=str.__eq__):
    if label.startswith("icon:"):
        name = label.removeprefix("icon:")
        if isinstance(widget, Illustration):  # it may stand in a button, in the icon's place
            button = enclosing(widget, Button)
            return button is not None and button.icon == name
        return isinstance(widget, Icon) and widget.text.endswith(glyph(name))
    return isinstance(widget, Text) and compare(widget.text, label)


def enclosing(widget, kind):
    while widget is not None and widget is not Window:
        if isinstance(widget, kind):
            return widget
        widget = widget.parent
    return None


EventLoop.ensure_window()
