"""`companion demo`: the whole product at a drawn table."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.output import JsonFlag, print_json
from companion.engine.errors import UserError
from companion.engine.text.language import Language

_SCREENSHOT_SECONDS = 180
"""Only a hang takes so long. A slow or busy machine may need a minute."""


def demo(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="'squad' (the default) or 'cyborg'.")
    ] = None,
    terminal: Annotated[bool, Option("--terminal", help="Play here, even with a screen.")] = False,
    screenshot: Annotated[
        Path, Option(metavar="FILE", help="Where the terminal demo saves a picture of the app.")
    ] = Path("tableside-demo.png"),
    lang: Annotated[str | None, Option(help="en or ru.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Watch a game at a drawn table, through the real detector, referee, rules and journal."""
    from companion.session.demo.script import read_script

    t, game = Language(lang or "en"), read_script(game).game
    if _has_screen() and not (terminal or as_json):
        from companion.ui.app.window import run_app

        try:
            run_app(demo=game, language=lang)
        except UserError as no_window:
            print(t.explain(no_window), file=sys.stderr)
        else:
            return

    def say(text: str) -> None:
        if as_json:
            print_json({"text": text})
        else:
            print(text, flush=True)

    _play_in_terminal(game, t, say)
    if _save_screenshot(screenshot, t, game):
        say(t("A picture of the app is in {path}.", path=screenshot))
    else:
        say(t("No picture of the app was saved: that needs OpenGL, and a folder to write in."))


def _has_screen() -> bool:
    if os.environ.get("SDL_VIDEODRIVER") in ("offscreen", "dummy"):
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _play_in_terminal(game: str, t: Language, say: Callable[[str], None]) -> None:
    from companion.engine.rules.protocol import Form
    from companion.engine.table.table import Reply
    from companion.session.demo.director import Director

    with closing(Director(t, game)) as director:
        table, words = director.session.table, director.open_save.words(t)

        def narrate(reply: Reply) -> None:
            for event in reply.events:
                if event.is_heard_by(None):
                    say(words.event(event))
            if reply.events and (asked := table.question) and asked.form is not Form.DIE:
                for line in words.question(asked, table.view()).aloud:
                    say(f"    {line}")

        say(t("Bots play. A drawn hand moves their pieces and throws their dice, under a camera."))
        director.session.subscribe(narrate, reraise=True)
        director.hurry(director.script.terminal_turns)
        say(f"[{words.status(table.view())}]")
        thrown = director.dice_thrown
        read = thrown - director.dice_unread
        say(t("The camera read {read} of the {thrown} dice.", read=read, thrown=thrown))


def _save_screenshot(path: Path, t: Language, game: str) -> bool:
    from companion.cli.users_files import write_and_tell

    with tempfile.TemporaryDirectory() as scratch:
        picture = Path(scratch, "picture").with_suffix(path.suffix)
        command = [sys.executable, "-m", "companion.ui.app.screenshot", str(picture), t.code, game]
        try:
            subprocess.run(command, capture_output=True, timeout=_SCREENSHOT_SECONDS, check=True)
            write_and_tell(path, picture.read_bytes(), t)
        except (subprocess.SubprocessError, UserError):
            return False
    return True
