"""What a person has chosen or opened on their screen, which is no part of the game."""

from dataclasses import replace
from typing import Literal

from companion.engine.rules.record import Record
from companion.games.squad.rules.view import View
from companion.session.seat_screen import Focus

PageName = Literal["shop", "training", "tasks", "experience", "sheet", "clock", "other"]


class Pick(Record):
    """The chosen figure, and what the next tap on the map will mean for it.

    With a `weapon`, it is taking aim. One that `is_misplaced` is being put on another cell.
    Without a map, `caught` are those who have been ticked as in its spread or its blast.
    One that `is_suggested` was chosen by the app, and leaves the others' targets on show.
    """

    figure: str
    weapon: str | None = None
    is_misplaced: bool = False
    caught: tuple[str, ...] = ()
    is_suggested: bool = False

    def still_in(self, view: View) -> "Pick | None":
        """Give this choice without a weapon or victims that are gone, and None if its figure is."""
        if (sheet := view.sheet(self.figure)) is None or not sheet.lives:
            return None
        if self.weapon not in (None, *sheet.items):
            return Pick(self.figure)
        living = {each.id for each in view.figures() if each.lives}
        return replace(self, caught=tuple(each for each in self.caught if each in living))


class SquadFocus(Record):
    """The chosen figure, the open page, and what the hints must know of the screen.

    A "shop" page is that of the `seller`, and an "other" page is one that a screen draws for
    itself. Without a map a turn may leave no trace, so the lessons ask if a page `was_opened`.
    """

    pick: Pick | None = None
    page: PageName | None = None
    seller: str = ""
    is_card_covered: bool = False
    was_opened: bool = False
    is_narrow: bool = False
    is_in_browser: bool = False
    cell: str | None = None  # one that has been asked about

    def open(self, page: PageName, figure: str = "", seller: str = "") -> "SquadFocus":
        """Give the same screen's focus on a page, which may be about a figure."""
        pick = Pick(figure) if figure else None
        return replace(self, pick=pick, page=page, seller=seller, cell=None)

    def on(self, pick: Pick | None) -> "SquadFocus":
        """Give the same screen's focus on another figure, or on none, with no page open."""
        return replace(self, pick=pick, page=None, seller="", cell=None)


def squad_focus(focus: Focus) -> SquadFocus:
    """Give a screen's focus as this game's record, which is empty if there is no focus."""
    return focus if isinstance(focus, SquadFocus) else SquadFocus()
