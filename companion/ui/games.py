"""Each game's cover, colours, set-up form and panels: the twin of `companion.games`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kivy.uix.widget import Widget
from PIL.Image import Image

from companion.text.language import Language
from companion.ui.cyborg.cover import PALETTE, CyborgCover
from companion.ui.kit.skin import Palette
from companion.ui.squad.cover import SquadCover

if TYPE_CHECKING:
    from companion.rules.game import Setup
    from companion.ui.board.step import Editor
    from companion.ui.desk import Desk, Panels


class Cover(Protocol):
    """A game, as the home screen shows it."""

    def title(self, t: Language) -> str: ...

    def tagline(self, t: Language) -> str: ...

    def draw(self) -> Image: ...


class SetupForm(Protocol):
    """It outlives its widgets, which are built again when the window or language changes."""

    def build(self, t: Language) -> Widget: ...

    def setup(self, seed: int) -> "Setup": ...


class Screens(NamedTuple):
    """The home screen needs only the first two. The others are loaded when they are called."""

    cover: Cover
    palette: Palette
    setup: Callable[[Any], SetupForm]
    panels: Callable[["Desk"], "Panels"]
    board_editor: Callable[[], "Editor"]


def _squad_setup(pack: Any) -> SetupForm:
    from companion.ui.squad.setup import SquadSetup

    return SquadSetup(pack)


def _squad_panels(desk: "Desk") -> "Panels":
    from companion.ui.squad.panels import SquadPanels

    return SquadPanels(desk)


def _squad_editor() -> "Editor":
    from companion.ui.squad.editor.steps import EDITOR

    return EDITOR


def _cyborg_setup(pack: Any) -> SetupForm:
    from companion.ui.cyborg.setup import CyborgSetup

    return CyborgSetup(pack)


def _cyborg_panels(desk: "Desk") -> "Panels":
    from companion.ui.cyborg.panels import CyborgPanels

    return CyborgPanels(desk)


def _cyborg_editor() -> "Editor":
    from companion.ui.cyborg.editor import EDITOR

    return EDITOR


SCREENS = {
    "squad": Screens(SquadCover(), Palette(), _squad_setup, _squad_panels, _squad_editor),
    "cyborg": Screens(CyborgCover(), PALETTE, _cyborg_setup, _cyborg_panels, _cyborg_editor),
}
