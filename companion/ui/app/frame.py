"""The root widget: one screen, perhaps a dialog over it, and the settings that dress them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import Metrics
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.rules.pictures import Emblem
from companion.engine.text.language import Language
from companion.media import theme
from companion.media.sound.cues import Cue
from companion.media.theme import Palette
from companion.storage import settings
from companion.storage.fault_log import whereabouts
from companion.storage.passwords import fit_to_show, note_passwords_in
from companion.ui.app.voice import Voice
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.motion import motion
from companion.ui.widgets.pages import Dialog, Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.strays import strays
from companion.ui.widgets.text import Text

_SHEET_WIDTH = 980
_RESIZE_RESTS_SECONDS = 0.2
_NEED_NEW_WIDGETS = ("language", "text_size", "theme")


class Frame(FloatLayout):
    """Shows one screen and perhaps a dialog, and holds the settings and the sound.

    Every widget is built anew when the window's size, the language or the look changes.
    """

    def __init__(self, folder: Path, size: tuple[int, int]) -> None:
        super().__init__(size=size)
        self.folder = folder
        self.settings = self._last_saved = settings.load(folder)
        self.t = Language(self.settings.language)
        self.voice = Voice(folder)
        self._dialog: Dialog | None = None
        self._reopen: Callable[[], None] | None = None
        self._fault_dialog: Dialog | None = None
        self._resized = Clock.create_trigger(self._refit, _RESIZE_RESTS_SECONDS)
        self.bind(size=self._put_off_refit)
        self._apply_settings()

    @property
    def is_covered(self) -> bool:
        return self._reopen is not None

    def close(self) -> None:
        self._resized.cancel()
        self.voice.close()

    def show(self, build: Callable[[], Widget], palette: Palette) -> None:
        self._build, self._palette, self._built_for = build, palette, tuple(self.size)
        fit.measure(
            self.width, self.height, theme.TEXT_SIZES[self.settings.text_size], Metrics.density
        )
        skin.wear(palette, light=self.settings.theme == "light")
        Window.clearcolor = skin.ground
        strays.expect_change()
        self.close_dialog()
        self.clear_widgets()
        self.screen = build()
        self.add_widget(self.screen)

    def rebuild_screen(self) -> None:
        strays.expect_change()
        self.remove_widget(self.screen)
        self.screen = self._build()
        self.add_widget(self.screen, index=len(self.children))

    def change_settings(self, **changes: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        self._apply_settings()
        if any(getattr(before, it) != getattr(self.settings, it) for it in _NEED_NEW_WIDGETS):
            self._rebuild()
        with self.reporting_errors():
            self._save_settings()

    def open_dialog(
        self, title: str, *content: Widget | None, icon: Emblem, note: str = ""
    ) -> None:
        page = Page(title, *content, icon=icon, note=note, close=self.close_dialog, edge=skin.edge)
        self._show_dialog(Dialog(page, self.close_dialog))

    def open_sheet(self, build: Callable[[], Page], *, tall: bool = True) -> None:
        page = build()
        self._show_dialog(Dialog(page, page.close or self.close_dialog, _SHEET_WIDTH, tall=tall))
        self._reopen = partial(self.open_sheet, build, tall=tall)

    def close_dialog(self) -> None:
        if self._dialog:
            strays.expect_change()
            self.remove_widget(self._dialog)
        self._dialog = self._reopen = None

    def close_front_page(self) -> bool:
        """Close the page in front as its cross would, and say whether it had one."""
        front = self._dialog or self.screen
        pages = [each for each in front.walk(restrict=True) if isinstance(each, Page)]
        if crosses := [page.close for page in pages if page.close]:
            crosses[-1]()
        return bool(crosses)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            why = Text(self.t.explain(fit_to_show(error)))
            self.open_dialog(self.t("That did not work"), why, icon="alert")

    def tell_of_fault(self, log: Path | None) -> None:
        """Open a dialog that says that the app has failed, and where its log is.

        The exception's own words would mean nothing to a player, and might hold a password.
        """
        t = self.t
        advice = t(
            "The fault is Tableside's, not yours. Every finished step is saved. "
            "Check that your last one was taken, and play on."
        )
        self.open_dialog(
            t("Something went wrong"),
            Text(advice),
            Text(t.explain(whereabouts(log)), "small", skin.muted),
            Button(t("OK"), self.close_dialog, look="main"),
            icon="alert",
        )
        self._fault_dialog, self._reopen = self._dialog, partial(self.tell_of_fault, log)

    def start_afresh(self) -> None:
        """Rebuild the widgets, closing any dialog but one about a fault: it may be the cause."""
        if self._dialog is not self._fault_dialog:
            self.close_dialog()
        self._rebuild()

    def sound(self, cue: Cue) -> None:
        if self.settings.loudness:
            self.voice.play(cue, self.settings.loudness)

    def read_aloud(self, text: str) -> None:
        if self.settings.read_aloud and self.settings.loudness:
            self.voice.say(text, self.t.code, self.settings.loudness)

    def _save_settings(self) -> None:
        """Save only what was changed here, since another copy of the app may be running."""
        settings.save(self.folder, self.settings, since=self._last_saved)
        self._last_saved = self.settings

    def _apply_settings(self) -> None:
        self.t = Language(self.settings.language)
        note_passwords_in(self.settings.camera, *self.settings.boards)
        motion.is_on = self.settings.motion
        Window.rotation = 180 * self.settings.flipped
        if not (self.settings.read_aloud and self.settings.loudness):
            self.voice.hush()

    def _show_dialog(self, dialog: Dialog) -> None:
        self.close_dialog()
        self._dialog = dialog
        self.add_widget(dialog)

    def _put_off_refit(self, *_: object) -> None:
        """Put off the rebuild until the window's size has stopped changing.

        A drag is a hundred sizes a second, and only its last is worth building for.
        """
        self._resized.cancel()
        self._resized()

    def _refit(self, _: float) -> None:
        if tuple(self.size) != self._built_for:
            self._rebuild()

    def _rebuild(self) -> None:
        reopen, dialog = self._reopen, self._dialog
        self.show(self._build, self._palette)
        if reopen and dialog:
            reopen()
            assert self._dialog
            self._dialog.page.scroll.scroll_y = dialog.page.scroll.scroll_y
