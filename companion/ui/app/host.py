"""The shell, as its screens see it."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.engine.text.language import Language
from companion.media.sound.cues import Cue
from companion.storage.settings import Settings
from companion.ui.app.voice import Voice
from companion.ui.widgets.pages import Page

if TYPE_CHECKING:
    from companion.engine.packs.files import PackFiles
    from companion.engine.rules.protocol import Setup
    from companion.ui.phones.hosting import Hosting


class Screen(Protocol):
    """One of the app's screens.

    It outlives its widgets, which are built again when the window or language changes.
    """

    def build(self) -> Widget: ...

    def tick(self) -> None: ...

    def close(self) -> None: ...


class Host(Protocol):
    """What a screen may ask of the shell: settings, navigation, dialogs and sound."""

    t: Language
    settings: Settings
    folder: Path
    documents: Path
    network: str
    has_desktop: bool
    voice: Voice

    @property
    def game_name(self) -> str:
        """The game that is open, or else the one that the home screen has chosen."""

    def call_at_pause(self, let_go: Callable[[], object]) -> None:
        """Have `let_go` called whenever the app is paused, for as long as the open screen stays.

        The screen takes up its camera or ports again at its next tick.
        """

    def choose_game(self, name: str) -> None: ...

    def change_settings(self, **changes: Any) -> None: ...

    def go_home(self) -> None: ...

    def go_to_setup(self, *, afresh: bool = False) -> None:
        """Show the form for a new game, filled in from the last table unless it is `afresh`."""

    def play_again(self) -> None:
        """Leave the open game for the form of another like it."""

    def go_to_camera(self) -> None: ...

    @property
    def phones(self) -> "Hosting | None":
        """What serves the open game to phones, if people are playing one."""

    def go_to_phones(self, *, for_camera: bool = False) -> None:
        """Start serving the open game to phones, and show their codes."""

    def go_to_sensors(self) -> None: ...

    def go_to_packs(self) -> None: ...

    def go_to_saves(self) -> None: ...

    def open_rulebook(self) -> None: ...

    def open_settings(self) -> None: ...

    def open_table_sheet(self) -> None:
        """Open the page that changes the open game's names, bots and options."""

    @property
    def is_at_table(self) -> bool:
        """Whether a game is open that people play, and not the demo."""

    @property
    def is_covered(self) -> bool:
        """Whether a sheet hides the screen."""

    def rebuild_screen(self) -> None:
        """Build the screen's widgets anew, under whatever dialog is open."""

    def open_screen(self, screen: Screen) -> None:
        """Show a screen, and close the one before it."""

    def choose_file(
        self, title: str, suffixes: Collection[str], chosen: Callable[[Path], object]
    ) -> None:
        """Let the user pick a file, and call `chosen` with it.

        `suffixes` are like `.csv`. A `UserError` that `chosen` raises is shown.
        """

    def offer_kit(self) -> None: ...

    def start_game(self, pack: "PackFiles", setup: "Setup") -> None: ...

    def continue_game(self) -> None: ...

    def open_save(self, path: Path) -> None: ...

    def start_demo(self) -> None: ...

    def open_dialog(
        self, title: str, *content: Widget | None, icon: Emblem, note: str = ""
    ) -> None: ...

    def open_sheet(self, build: Callable[[], Page]) -> None:
        """Open a dialog that nearly fills the screen, and is built again whenever the screen is."""

    def close_dialog(self) -> None: ...

    def reporting_errors(self) -> AbstractContextManager[None, bool]:
        """Return a context that shows a `UserError` raised inside it as a dialog, and goes on."""

    def sound(self, cue: Cue) -> None: ...

    def read_aloud(self, text: str) -> None:
        """Speak a text, if the table has asked for that."""
