"""A finger with no idea what it is doing, and another that only wants to get on with the game."""

import random
from collections import Counter
from typing import ClassVar

from kivy.core.window import Window
from kivy.tests.common import UnitTestTouch
from kivy.uix.scrollview import ScrollView

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Setup
from companion.ui.play.bar import Bar
from companion.ui.play.screen import PlayScreen
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.chooser import FileChooser
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.text import Field
from companion.ui.widgets.viewport import Viewport
from tests.games.cyborg import fixtures as cyborg_fixtures
from tests.games.squad import fixtures as squad_fixtures
from tests.ui.layout_checks import Frame, name
from tests.ui.player import Player, is_labelled
from tests.ui.tablet import enclosing

SIZES = (800, 480), (1280, 800), (800, 1280), (480, 800), (1024, 600)
ODD_TEXT = (
    *("", " ", "0", "-1", "9" * 30, "[b]Max", "=1+1", "{name}", "%s", "a\nb", "\t", "'; --"),
    *("..", "a/b", "CON", "Ёжик", "Щ" * 200, "名前", "🎲", "\u202eabc", "e\u0301", "\x00"),
)
FITTINGS = "CameraScreen", "SensorsScreen"
HARMLESS_IN_A_FITTING = ("Camera", "Sensors", "Boards", "Teach", "Tags", "Buttons", "Skip", "Back")
OTHER_PROGRAMS = "Open the folder", "Open the report"
TOO_SLOW = "Save for A4", "Save for Letter"
"""Printing takes many seconds, and so does the demo, which only those that roam may start."""
TOUCHES_A_GAME, TOUCHES_A_CHECK, BRIEFLY = 250, 50, 6


class AimedTouch(UnitTestTouch):
    """Aimed at what the screen shows, whichever way it faces."""

    def __init__(self, x, y):
        super().__init__(*self._on_the_glass(x, y))

    def touch_move(self, x, y):
        super().touch_move(*self._on_the_glass(x, y))

    def _on_the_glass(self, x, y):
        return (Window.width - 1 - x, Window.height - 1 - y) if Window.rotation else (x, y)


class Monkey:
    """`wait(seconds)` moves the app's clock on. `roams` is how many touches it stays from play."""

    KNACKS: ClassVar = {
        "tap_a_control": 50,
        "tap_the_map": 30,
        "tap_anywhere": 9,
        "double_tap": 6,
        "long_press": 6,
        "drag": 6,
        "two_fingers": 4,
        "type": 25,  # but only where there is a field
    }
    MISHAPS: ClassVar = {
        "press_back": 0.012,
        "resize": 0.004,
        "restart": 0.003,
        "doze": 0.002,
        "wander_off": 0.005,
    }

    def __init__(self, tablet, seed, wait, roams=BRIEFLY):
        self.tablet, self.luck, self.wait, self.roams = tablet, random.Random(seed), wait, roams
        tablet.touch_kind = AimedTouch
        self.player = Player(tablet, random.Random(seed), wait)
        self.tally, self.trail = Counter(), []
        self.seed, self._away = seed, 0

    def run(self, touches):
        outcome = None
        for touch in range(touches):
            if touch % TOUCHES_A_GAME == 0 or outcome == "endings seen":
                self.sit_down()
                outcome = None
            self.touch()
            if (touch + 1) % TOUCHES_A_CHECK == 0 or touch + 1 == touches:
                self.tablet.picture()
                self.trail.append("the player moves on")
                self.tally[outcome := self.player.move_on()] += 1

    def sit_down(self):
        """At any game, of which bots may have played some or nearly all."""
        luck, shell = self.luck, self.tablet.shell
        players, seed, with_map = luck.randint(2, 4), luck.getrandbits(16), luck.random() < 0.65
        if (self.seed + self.tally["games"]) % 2:
            pack, story = (
                squad_fixtures.PACK_FILES,
                luck.choice([*squad_fixtures.built_in_pack().storylines]),
            )
            players = min(players, 3)
            options = luck.choice([{}, {"event_draw": "table", "reinforcements": "dice"}])
        else:
            pack, story = cyborg_fixtures.PACK_FILES, None
            options = {"tracking": "full"} if luck.random() < 0.6 else {}
        may_have_bots = with_map and (story or options)
        bots = (players,) if may_have_bots and luck.random() < 0.5 else ()
        setup = Setup(players, seed, story, options, with_map=with_map, bots=bots)
        self.trail.append(f"sit down at {setup}")
        path = shell.folder / "saves" / f"monkey-{self.tally['games']}.save"
        path.parent.mkdir(exist_ok=True)
        open_save = games.new_game(path, pack, setup)
        table = open_save.table
        for _ in range(luck.choice([0, 0, 30, 120, 400]) if may_have_bots else 0):
            if seat := seat_to_act(table.rules, table.state):
                table.do(next_command(table.rules, table.state, seat, open_save.bot(), seed))
        table.close()
        shell.open_save(path)
        self.tablet.settle()
        self.tally["games"] += 1

    def touch(self):
        self._away = 0 if self._place() == "play" else self._away + 1
        if self._away > self.roams:
            self.trail.append("the player returns")
            self.player.return_to_play()
        for mishap, chance in self.MISHAPS.items():
            if self.luck.random() < chance:
                self.trail.append(mishap)
                getattr(self, mishap)()
                self.tally[mishap] += 1
        place, game, taps = self._place(), self.tablet.shell.game, self.tablet.taps
        step = game and game.session.table.step
        while self.tablet.taps == taps:
            (knack,) = self.luck.choices([*self.KNACKS], self.KNACKS.values())
            self.trail.append(f"{knack} in {place}")
            getattr(self, knack)()
        self.wait(self.luck.choice([0.05, 0.4, 1]))
        self.tally.update(["touches", knack, f"in {place}"])
        if game and game is self.tablet.shell.game and game.session.table.step > step:
            self.tally["steps"] += 1

    def tap_a_control(self):
        if tiles := [it for it in self.tablet.all(Tile) if it.tap or it.long_press]:
            self._tap(self._aim_at(self._pick(tiles)))

    def tap_the_map(self):
        if maps := self.tablet.all(Viewport):
            lit = self.player.marked_points()
            anywhere = self._within(Frame.of(self.luck.choice(maps)))
            self._tap(self.luck.choice(lit) if lit and self.luck.random() < 0.6 else anywhere)

    def tap_anywhere(self):
        self._tap(self._anywhere())

    def double_tap(self):
        self._tap(point := self._somewhere())
        self._tap(point, after=0.15)

    def long_press(self):
        if self._may_touch(point := self._somewhere()):
            with self.tablet.holding(point):
                self.wait(0.3)
                self.wait(0.6)

    def drag(self):
        if self._may_touch(start := self._somewhere()):
            self.tablet.drag(start, self._anywhere(), steps=3)

    def two_fingers(self):
        """One stays down while the other taps or drags, and may find its screen gone."""
        if not self._forbidden():
            with self.tablet.holding(self._somewhere()):
                self.wait(0.1)
                self.luck.choice([self.tap_a_control, self.drag, self.press_back])()

    def type(self):
        fields = self.tablet.all(Field)
        if fields and self._place() not in FITTINGS:
            self._tap(self._aim_at(field := self.luck.choice(fields)))
            self.wait(0.3)
            self.trail.append(repr(text := self.luck.choice(ODD_TEXT)))
            self.tablet.press_keys(text)
            if field.focus and self.luck.random() < 0.4:
                Window.dispatch("on_key_down", 13, 40, None, [])
                self.tablet.wait_while_busy()

    def press_back(self):
        self.tablet.shell.go_back()
        self.tablet.settle()

    def resize(self):
        self.tablet.size = self.tablet.shell.size = self.luck.choice(SIZES)
        self.wait(0.2)

    def restart(self):
        self.tablet.restart()

    def doze(self):
        self.tablet.shell.pause()
        self.wait(600)
        self.tablet.shell.resume()

    def wander_off(self):
        """To where there is typing and editing, which chance alone would seldom reach."""
        shell = self.tablet.shell
        shell.go_home()
        self.luck.choice([shell.go_to_setup, shell.go_to_packs, shell.go_to_saves])()
        self.tablet.wait_while_busy()
        self._away = -30

    def _place(self):
        shell = self.tablet.shell
        if isinstance(shell.screen, PlayScreen):
            return "play" if shell.game.sensors else "demo"
        return type(shell._open_screen).__name__ if shell._open_screen else "home or set-up"

    def _tap(self, point, after=1.0):
        if self._may_touch(point):
            self.trail.append(f"({point[0]:.0f}, {point[1]:.0f})")
            self.tablet.tap_at(point, after)

    def _aim_at(self, widget):
        self.trail.append(name(widget))
        return self.tablet.reach(widget)

    def _somewhere(self):
        seen = [each for each in self.tablet.all(Tile | Viewport | Field) if _seen(each)]
        return self._within(_seen(self._pick(seen))) if seen else self._anywhere()

    def _pick(self, things):
        """Most of the bar leads away from the game, and would take half of all touches."""
        screen = self.tablet.shell.screen
        weights = [
            1 if not enclosing(it, Bar) else 3 if it.parent is screen._bar.main else 0.25
            for it in things
        ]
        return self.luck.choices(things, weights)[0]

    def _anywhere(self):
        return self._within(Frame(0, 0, *self.tablet.size))

    def _within(self, frame):
        left, bottom, right, top = frame
        return self.luck.uniform(left, right), self.luck.uniform(bottom, top)

    def _may_touch(self, point):
        x, y = point
        fingertip = Frame(x - 3, y - 3, x + 3, y + 3)
        return not any(fingertip & _seen(tile) for tile in self._forbidden())

    def _forbidden(self):
        """Whatever would open a device, connect to an address, or leave the test's folder."""
        t, tiles = self.tablet.shell.t, self.tablet.all(Tile)
        if self._place() in FITTINGS:
            harmless = ["icon:close", *map(t, HARMLESS_IN_A_FITTING)]
            return [tile for tile in tiles if not is_labelled(tile, *harmless)]
        if self.tablet.all(FileChooser):
            return [it for it in tiles if enclosing(it, FileChooser) and not enclosing(it, Paged)]
        slow = set(map(t, TOO_SLOW if self.roams > BRIEFLY else (*TOO_SLOW, "Demo")))
        shunned = slow | set(map(t, OTHER_PROGRAMS))
        return [tile for tile in tiles if getattr(tile, "label", "") in shunned]


def _seen(widget):
    scroll = enclosing(widget, ScrollView)
    return Frame.of(widget) & Frame.of(scroll or widget)
