"""Opening the window, and running the app in it."""

import gc
import logging
import os
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import platformdirs
from kivy.config import Config
from kivy.utils import platform

from companion.engine.errors import UserError
from companion.engine.text.catalogues import keep_compiled_in
from companion.storage.fault_log import logging_faults
from companion.storage.settings import cache_folder, data_folder
from companion.ui.app.resume import ResumeMarker

_ICON = Path(__file__).parents[1] / ("icon-64.png" if platform == "win" else "icon-256.png")
"""Windows shrinks a large icon roughly."""
_SETTLED_SECONDS = 0.3
_RESTORED_SIZE = {"width": "960", "height": "540"}
"""The size of a window that is not maximised. A laptop's 1080p at 150% leaves about 1280 x 640."""
_NEVER_USED = ("Input: MTDev", "Cutbuffer:")
"""Errors that Kivy logs about parts that we never use. They would make the app look faulty."""


def open_window() -> None:
    """Open the window, or say why not. Kivy makes it on import, and leaves None if it cannot."""
    if sys.platform == "linux" and "ANDROID_ARGUMENT" not in os.environ:
        # Left to itself SDL falls back to drawing off screen, and the app would run unseen.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland,kmsdrm")
    if sys.platform == "win32":
        from companion.ui.app.windows_gl import has_opengl_2

        if "KIVY_GL_BACKEND" not in os.environ and not has_opengl_2():
            os.environ["KIVY_GL_BACKEND"] = "angle_sdl2"  # which draws with Direct3D
    Config.set("kivy", "window_icon", str(_ICON))
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    logging.getLogger("kivy").addFilter(lambda it: not it.getMessage().startswith(_NEVER_USED))
    from kivy.core.window import Window

    if Window is None and sys.platform == "win32":
        raise UserError("Cannot open a window: update the driver of the graphics card.")
    if Window is None:
        raise UserError(
            "Cannot open a window: there is no screen, or no OpenGL (on Debian, libgl1)."
        )
    from kivy.clock import Clock
    from kivy.graphics import Rectangle

    def wake(*_: object) -> None:
        """Spare a touch the frame's sleep that would come between reading it and acting on it."""
        Clock.schedule_once(lambda _: None)

    Window.bind(on_mouse_down=wake, on_mouse_up=wake)
    white = Rectangle().texture  # every flat colour is this picture, and needs no smoothing
    white.min_filter = white.mag_filter = "nearest"


def freeze_what_lasts(*_: object) -> None:
    """Exempt all that is alive from garbage collection, so that one inside a tap is short.

    What was frozen before is looked at again first, or each game that was left would stay for good.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def run_app(
    *,
    demo: str | None = None,
    language: str | None = None,
    resume: bool = False,
    kiosk: bool = False,
    documents: Path | None = None,
) -> None:
    """Run the app until it is closed. `demo` is the name of a game to be shown at once."""
    folder = data_folder()
    keep_compiled_in(cache_folder(folder))
    with logging_faults(folder) as fault_log, fault_log.catching_crashes(), ExitStack() as running:
        _fill_screen(kiosk=kiosk)
        from kivy.clock import Clock
        from kivy.core.window import Window

        from companion.ui.app.crash_recovery import CrashRecovery
        from companion.ui.app.lifecycle import Tableside
        from companion.ui.app.shell import Shell

        _choose_keyboard(kiosk=kiosk)
        bookmark = ResumeMarker(folder)
        bookmark.note_start()  # before the home screen, which opens the last save too
        has_desktop = not kiosk and platform != "android"
        shell = Shell(folder, documents or _documents(), Window.size, has_desktop=has_desktop)
        fault_log.tell = running.enter_context(closing(CrashRecovery(shell))).hear
        app = running.enter_context(closing(Tableside(shell, bookmark, resume=resume)))
        if language:
            shell.change_settings(language=language)
        if demo:
            shell.choose_game(demo)
            shell.start_demo()
        Clock.schedule_once(lambda _: _load_ahead(shell.game_name), _SETTLED_SECONDS)
        freeze = Clock.create_trigger(freeze_what_lasts, _SETTLED_SECONDS)
        shell.bind(game=freeze)
        freeze()
        app.run()


def _fill_screen(*, kiosk: bool) -> None:
    """Open the window. Kivy cannot tell a desktop's size, so there it is maximised.

    That is not left to Kivy's `window_state`: a resize while the window is being made can crash.
    """
    is_on_desktop = not (
        kiosk or platform == "android" or os.environ.get("SDL_VIDEODRIVER") == "offscreen"
    )
    if kiosk:
        Config.setall("graphics", {"fullscreen": "auto", "show_cursor": "0"})
        Config.set("kivy", "keyboard_mode", "systemanddock")
    if is_on_desktop:
        Config.setall("graphics", _RESTORED_SIZE)
    open_window()
    from kivy.core.window import Window

    if is_on_desktop:
        Window.maximize()


def _choose_keyboard(*, kiosk: bool) -> None:
    """Set up a keyboard for fingers. Android brings up its own, but Windows does not for Kivy."""
    from kivy.core.window import Window

    if kiosk or platform == "win":
        from companion.ui.app.touch_keyboard import TouchKeyboard, dock_for_a_finger

        Window.set_vkeyboard_class(TouchKeyboard)
        if not kiosk:
            Window.bind(on_touch_down=dock_for_a_finger)
    else:
        Window.softinput_mode = "below_target"


def _load_ahead(game: str) -> None:
    """Import a game's rules on a thread, while the players are still reaching for the screen."""

    def load() -> None:
        from companion.engine import games

        games.game_named(game)

    threading.Thread(target=load, name="load ahead").start()


def _documents() -> Path:
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()
