"""What a game brings to the browser, and what it is given to draw a page from."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Protocol

from PIL.Image import Image

from companion.engine.packs.files import PackFiles
from companion.engine.plugins import Part
from companion.engine.rules.pictures import Emblem
from companion.engine.rules.record import Record
from companion.engine.text.language import Language
from companion.engine.text.words import Passage
from companion.media.theme import Colour
from companion.session.seat_screen import Action, Focus, SeatKnowledge, SeatScreen
from companion.web.links import Role


class Visit(Record):
    """All that a page is drawn from. It holds a seat's view and never the state, so it cannot leak.

    The focus is old once the game has moved on from the step at which it was chosen. `screen_for`
    gives the seat's screen with any focus. `lately` yields what the whole table has been told,
    newest first.
    """

    role: Role
    now: SeatKnowledge
    focus: Focus
    is_focus_old: bool
    screen_for: Callable[[Focus], SeatScreen]
    lately: Callable[[], Iterator[Passage]]

    @property
    def screen(self) -> SeatScreen:
        return self.screen_for(self.focus)


class Mark(Record):
    """Something on a map, such as a figure or a lit cell. With an `action` it is a button.

    `x`, `y` and `size` are in the map's own units. `look` is classes of the style sheets:
    the shared ones are "piece", "light", "cell" and "chosen". A mark with a `key` slides when it
    moves.
    """

    x: float
    y: float
    size: float
    label: str
    look: str
    text: str = ""
    icon: Emblem = ""
    badge: str = ""
    colour: Colour | None = None
    action: Action | None = None
    key: str = ""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.x, self.y, self.label, self.look, self.badge, self.action))


@lru_cache(4096)
def _interned(mark: Mark) -> Mark:
    """Give one object for equal marks, so that every page can tell at a glance which are new."""
    return mark


class MapView(Record):
    """A map that pans and zooms. `follow` is the point that should be in sight.

    A small screen zooms in until a length of `cell` fits a finger. That is the smallest mark's
    size, unless it is given.
    """

    width: float
    height: float
    marks: tuple[Mark, ...]
    follow: tuple[float, float] | None = None
    cell: float = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", tuple(map(_interned, self.marks)))


class GamePage(Protocol):
    """A game's part in its pages, bound to one table and one language.

    The game's `web/` folder also holds `page.html`, which extends `play.html`, and `page.css`.
    """

    def context(self, visit: Visit) -> Mapping[str, object]:
        """Give what the game's template needs beyond the screen, such as its `MapView`.

        A game whose colours are not the theme's gives its `Palette` as "palette".
        """

    def map_picture(self) -> Image | None:
        """Draw the map's ground, on which nothing moves."""


MakePage = Callable[[Any, PackFiles, Language], GamePage]
"""Makes it from the game's own `Words`, and the pack's files."""

PAGE = Part[MakePage]("web.page", "make_page")
