"""One game of Katie's Squad that never ends, at a table with a camera and a dial board.

    python -m benchmarks.windows.evening FOLDER HOURS [--one-sitting]

`benchmarks/soak.py` says what an hour is. A line of figures is printed after each.
"""

import gc
import json
import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from importlib import import_module
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from companion.engine import games
from companion.engine.bots.bot import next_command
from companion.engine.packs.layouts import find_layout
from companion.engine.rules.protocol import Command, Setup
from companion.engine.table.backups import Backups
from companion.engine.table.steps import Source
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.clock import PIECE
from companion.media.drawing.board_art import board_art
from companion.session.cameras import opening
from companion.ui.app.window import freeze_what_lasts, open_window

# isort: split
from kivy.config import Config

from .props import Dial, Lens

TURNS_AN_HOUR, TURNS_A_BREAK = 60, 12
SETUP = Setup(2, 1, "free-play")
DETOURS = (
    ("Log", "icon:close"),
    ("icon:clipboard_check", "icon:close"),
    ("Undo", "icon:redo"),
    ("icon:account_group", "icon:close"),
    ("icon:dots_vertical", "Rulebook", "icon:close"),
)
_SECONDS_A_MOVE = 0.3
"""Any faster, and the referee would take the moves for a knock to the table."""
_SECONDS_TO_RETURN = 1.2
"""A step that comes with a board's first words is never taken for a move."""

Config.set("graphics", "maxfps", "0")  # the waiting between frames is skipped
open_window()

from kivy.base import EventLoop, runTouchApp  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.graphics.opengl import glFinish  # noqa: E402

from companion.ui.widgets.motion import Glide  # noqa: E402


def _yardstick() -> float:
    """The milliseconds of a job that never changes, to tell a slow machine from a slow app."""
    job, began = [{"n": [n, str(n)]} for n in range(1000)], time.thread_time()
    deepcopy(job)
    return 1000 * (time.thread_time() - began)


class Evening:
    def __init__(self, folder: Path, *, is_one_sitting: bool) -> None:
        self.tablet = tablet = import_module("tests.ui.tablet").Tablet(folder, motion=True)
        self._by_touch = partial(
            import_module("tests.games.squad.ui.test_a_whole_game").by_touch, tablet
        )
        self._luck, self._detours = Random(1), cycle(DETOURS)
        breaks = self._restyle, self._leave, self._pause, self._restyle, self._replug
        self._breaks = cycle([self._replug] if is_one_sitting else breaks)
        self._done: Counter[str] = Counter()
        self._costs: defaultdict[str, list[float]] = defaultdict(list)
        self._last_step = 0.0, 0.0  # its milliseconds, by the main thread's CPU and by the wall
        pack = games.find_pack("squad")
        self.lens = Lens(find_layout(pack, "board"), board_art(pack, tablet.shell.t))
        self.dial = Dial(folder / "port", "hour-0")
        tablet.settle = self._come_to_rest

    @property
    def _table(self) -> Any:
        return self.tablet.session.table

    def sit_down(self) -> None:
        self.tablet.shell.change_settings(camera="the drawn table", boards=(self.dial.source,))
        self.tablet.shell.start_game(games.find_pack("squad"), SETUP)
        self._come_to_rest()
        freeze_what_lasts()  # as `run_app` does when a game has opened
        self.tablet.tap("Ready-made squad")
        self._tidy()

    def play_an_hour(self, census: Any) -> dict[str, float]:
        self._done.clear()
        self._costs.clear()
        taps, frames = self.tablet.taps, self.lens.frames
        for turn in range(1, TURNS_AN_HOUR + 1):
            self._move_a_figure()
            if turn % TURNS_A_BREAK == 0:
                next(self._breaks)()
            elif turn % 3 or not self._shoot_and_think_again():
                self.tablet.tap(*next(self._detours))
            self._tidy()
            self._step_the_clock()
            self._costs["yardstick, CPU"].append(_yardstick())
        self._come_to_rest()
        # A backup that is under way has a thread and a file, and is no leak.
        Backups(self.tablet.folder, self._table.path).newest_first()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return {
            "megabytes": pages * os.sysconf("SC_PAGE_SIZE") / 1e6,
            **census.take(),
            "objects": len(gc.get_objects()) + gc.get_freeze_count(),
            **{name: median(costs) for name, costs in self._costs.items()},
            **self._done,
            "taps": self.tablet.taps - taps,
            "pictures": self.lens.frames - frames,
            "steps so far": self._table.step,
            "CPU seconds so far": time.process_time(),
        }

    def _move_a_figure(self) -> None:
        if moves := self._open_to_us(do.Move):
            move, rules, state = self._luck.choice(moves), self._table.rules, self._table.state
            token = next(
                it for it in rules.places(state) if rules.command_for(state, it, move.to) == move
            )
            time.sleep(_SECONDS_A_MOVE)
            self._by_sensor("camera", move, partial(self.lens.table.move, token, move.to))

    def _step_the_clock(self) -> None:
        hour = f"hour-{(self.tablet.view.hour + 1) % 24}"
        self._by_sensor("board", do.EndTurn(), partial(self.dial.move, hour))

    def _by_sensor(self, sensor: str, command: Command, move: Callable[[], None]) -> None:
        table, step = self._table, self._table.step
        move()
        self._wait_for(lambda: table.step != step, f"the {sensor} to make {command}")
        entry = next(it for it in table.history() if it.begins)
        assert (entry.source, entry.command) == (Source.PIECE, command), entry
        self._done[f"by the {sensor}"] += 1
        for kind, cost in zip(("CPU", "wall"), self._last_step, strict=True):
            self._costs[f"{sensor} step, {kind}"].append(cost)
        self._answer_everything()
        self._tidy()

    def _shoot_and_think_again(self) -> bool:
        """The shot is undone, so that the last hour has as many figures as the first."""
        if shots := self._open_to_us(do.Shoot):
            step = self._table.step
            self._by_touch(self._luck.choice(shots))
            assert self._table.step != step, "the shot was not taken"
            self._answer_everything()
            self.tablet.tap("Undo")
            if self.tablet.board.marks.chosen:
                self.tablet.tap("icon:close")
            self._done["shots"] += 1
        return bool(shots)

    def _open_to_us(self, kind: type[Command]) -> list[Any]:
        rules, state = self._table.rules, self._table.state
        return [it for it in rules.choices(state, rules.mover(state)) if isinstance(it, kind)]

    def _answer_everything(self) -> None:
        table, bot = self._table, self.tablet.shell.game.open_save.bot()
        self._come_to_rest()
        while asked := table.question:
            self._by_touch(next_command(table.rules, table.state, asked.seat, bot, SETUP.seed))
            self._done["answers"] += 1

    def _restyle(self) -> None:
        theme = "Dark" if self.tablet.shell.settings.theme == "light" else "Light"
        self.tablet.tap("icon:dots_vertical", "Settings", theme, "icon:close")

    def _replug(self) -> None:
        self.dial.unplug()
        self._wait_for(lambda: self.tablet.shows("No link"), "the board to be missed")
        self.dial.plug_in()
        self._wait_for(lambda: self.tablet.shows(" OK"), "the board to come back")
        heard_at = time.monotonic() + _SECONDS_TO_RETURN
        self._wait_for(lambda: time.monotonic() > heard_at, "its first words to settle")

    def _pause(self) -> None:
        self.tablet.shell.pause()
        self.tablet.shell.resume()

    def _leave(self) -> None:
        self.tablet.tap("icon:home", "Continue")
        freeze_what_lasts()

    def _tidy(self) -> None:
        """Every piece is put where the game has it, and the referee is waited for."""
        places = dict(self._table.rules.places(self._table.state))
        self.dial.move(places[PIECE])
        self.lens.arrange({token: at for token, at in places.items() if token != PIECE})

        def is_all_seen() -> bool:
            pieces = self.tablet.session.referee._reconciler._referee.pieces.values()
            seen = {(it.token, it.place) for it in pieces if not it.is_lifted}
            return not self.lens.table.busy and places.items() <= seen

        self._wait_for(is_all_seen, "every piece to be seen")

    def _wait_for(self, condition: Callable[[], bool], what: str) -> None:
        limit = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < limit, f"waited in vain for {what}: {self.tablet.texts()}"
            time.sleep(0.02)
            self._frame()

    def _come_to_rest(self) -> None:
        """Whatever glides has one frame on its way, and is then put at its end."""
        self._frame()
        for event in Clock.get_events():
            if isinstance(glide := getattr(event.get_callback(), "__self__", None), Glide):
                glide.finish()
        self._frame()
        self._frame()

    def _frame(self) -> None:
        self.dial.keep_alive()
        game = self.tablet.shell.game
        step = game and game.session.table.step
        worked, began = time.thread_time(), time.perf_counter()
        EventLoop.idle()
        Window.mainloop()
        if game and game is self.tablet.shell.game and game.session.table.step != step:
            spans = time.thread_time() - worked, time.perf_counter() - began
            self._last_step = 1000 * spans[0], 1000 * spans[1]
        glFinish()  # with no screen to wait for, frames would queue up in the renderer


def main(folder: Path, hours: int, *, is_one_sitting: bool) -> None:
    evening = Evening(folder, is_one_sitting=is_one_sitting)
    runTouchApp(embedded=True)
    with (
        patch.object(opening, "open_camera", lambda _: evening.lens.opened()),
        import_module("tests.ui.leak_counter").LeakCounter() as census,
    ):
        evening.sit_down()
        for _ in range(hours):
            print(json.dumps(evening.play_an_hour(census)), flush=True)
    evening.tablet.switch_off()
    evening.dial.unplug()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), is_one_sitting="--one-sitting" in sys.argv)
