"""A picture of the demo in the app, drawn with no screen: `python -m companion.ui.app.screenshot`.

It is a program of its own because a missing or broken OpenGL can take the process down.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.config import Config

from companion.ui.app.window import open_window

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_PATIENCE_SECONDS = 25


def open_unseen_window() -> None:
    """Open a silent window that nobody sees. Only on Linux can SDL draw with no screen at all."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    else:  # one that cannot be resized may be larger than the screen
        Config.setall("graphics", {"window_state": "hidden", "resizable": "0"})
    open_window()


def window_picture(size: tuple[int, int]) -> "Picture":
    """Take a picture of the bottom left corner of the window, where the shell stands."""
    from kivy.base import EventLoop
    from kivy.graphics import opengl
    from PIL import Image

    EventLoop.window.dispatch("on_draw")
    pixels = opengl.glReadPixels(0, 0, *size, opengl.GL_RGBA, opengl.GL_UNSIGNED_BYTE)
    picture = Image.frombytes("RGBA", size, pixels).convert("RGB")
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def main(path: Path, language: str, game: str) -> None:
    open_unseen_window()
    from kivy.base import EventLoop
    from kivy.core.window import Window

    from companion.session.demo.director import Director
    from companion.ui.app.shell import Shell

    with tempfile.TemporaryDirectory() as folder:
        shell = Shell(Path(folder), Path(folder), Window.size)
        shell.change_settings(language=language)
        Window.add_widget(shell)
        director = Director(shell.t, game)
        director.hurry(director.script.picture_after)
        director.hand_over()
        shell.start_demo(director)
        assert shell.game
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not director.is_watched and time.monotonic() < deadline:
            EventLoop.idle()
        for _ in range(6):
            EventLoop.idle()
        window_picture(Window.size).save(path)
        shell.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
