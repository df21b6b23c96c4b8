"""The parts that a game brings for the app: its cover, its set-up form and its panels."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from kivy.uix.widget import Widget
from PIL.Image import Image

from companion.engine.plugins import Part
from companion.engine.text.language import Language
from companion.media.theme import Palette

if TYPE_CHECKING:
    from companion.engine.rules.protocol import Setup
    from companion.ui.play.game_panels import Panels, PlayContext


class Cover(Protocol):
    """A game as the home screen shows it, and the colours that the app wears for it."""

    @property
    def palette(self) -> Palette: ...

    def title(self, t: Language) -> str: ...

    def tagline(self, t: Language) -> str: ...

    def draw(self) -> Image: ...


class SetupForm(Protocol):
    """The form that sets up a new game. It outlives its widgets, which `build` makes afresh."""

    def build(self, t: Language) -> Widget: ...

    def setup(self, seed: int) -> "Setup": ...


MakeSetupForm = Callable[[Any, "Setup"], SetupForm]
"""Makes it from a pack's content, filled in with as much of the last set-up as the pack allows."""
MakePanels = Callable[["PlayContext"], "Panels"]

COVER = Part[Cover]("ui.cover", "COVER")
SETUP_FORM = Part[MakeSetupForm]("ui.setup", "make_form")
PANELS = Part[MakePanels]("ui.panels", "make_panels")
