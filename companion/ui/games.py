"""Each game's panels and set-up form: the twin of `companion.games`."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from kivy.uix.widget import Widget

from companion.rules.game import Setup
from companion.text.language import Language
from companion.ui.desk import Desk, Panels
from companion.ui.squad.panels import SquadPanels
from companion.ui.squad.setup import SquadSetup


class SetupForm(Protocol):
    """It outlives its widgets, which are built again when the window or language changes."""

    def build(self, t: Language) -> Widget: ...

    def setup(self, seed: int) -> Setup: ...


class Screens(NamedTuple):
    setup: Callable[[Any], SetupForm]
    panels: Callable[[Desk], Panels]


SCREENS = {"squad": Screens(SquadSetup, SquadPanels)}
