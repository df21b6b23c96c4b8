"""The run of `companion play`: open everything, play the files, then answer each line."""

import sys
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion import games
from companion.cli.consoles import JsonConsole, PlainConsole
from companion.cli.requests import lines_of
from companion.live.loop import Live
from companion.packs.files import PackFiles
from companion.rules.game import Answer, Setup
from companion.text.language import Language

if TYPE_CHECKING:
    import vision


class NewGame(NamedTuple):
    game: str
    setup: Setup


def run(
    save: Path,
    new: NewGame | None,
    sensors: list[str],
    layout: str | None,
    *,
    auto: bool,
    language: str,
    as_json: bool,
) -> None:
    """Whatever can be refused is tried before a save is created or changed."""
    t = Language(language)
    with ExitStack() as opened:
        if new:
            pack = games.find_pack(new.game)
            cameras = _open_cameras(opened, pack, new.setup, sensors, layout)
            sitting = games.new_game(save, pack, new.setup, auto=auto)
            live = Live(sitting.table, sitting.bot())
            opened.callback(live.close)
        else:
            sitting = games.open_game(save, auto=auto)
            live = Live(sitting.table, sitting.bot())
            opened.callback(live.close)
            cameras = _open_cameras(opened, sitting.pack, sitting.table.setup, sensors, layout)
        console = (JsonConsole if as_json else PlainConsole)(sitting, live, t)
        if auto and sitting.table.question:
            live.do(Answer())
        live.play_bots()
        for source, board in cameras:
            (live.watch if source.live else live.play_through)(source, board)
        console.greet()
        _answer_input(live, console)


def _open_cameras(
    opened: ExitStack, pack: PackFiles, setup: Setup, sensors: list[str], layout: str | None
) -> "list[tuple[vision.Source, vision.Layout]]":
    if not sensors and layout is None:
        return []
    from companion.live import cameras

    board = cameras.find_layout(pack, layout or cameras.usual_layout(setup))
    sources = []
    for name in sensors:
        sources.append(cameras.open_camera(name))
        opened.callback(sources[-1].close)
    return [(source, board) for source in sources]


def _answer_input(live: Live, console: JsonConsole | PlainConsole) -> None:
    """Input is one more sensor: it has its own thread, and hands over a line at a time."""
    ended, answered = threading.Event(), threading.Semaphore(0)

    def answer(line: bytes) -> None:
        console.answer(line)
        answered.release()

    def read() -> None:
        try:
            # Its own reader: Python aborts at exit if a daemon thread holds that of sys.stdin.
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                for line in lines_of(stream):
                    live.post(partial(answer, line))
                    answered.acquire()
        finally:
            live.post(ended.set)

    threading.Thread(target=read, name="input", daemon=True).start()
    while not ended.is_set():
        live.pump(wait=1)
        live.play_bots()
