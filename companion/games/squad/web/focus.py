"""What a page has chosen or opened, and how long that lasts as the game goes on."""

from dataclasses import replace

from companion.games.squad.rules.view import View
from companion.games.squad.screens.focus import SquadFocus
from companion.games.squad.screens.map_turn import suggestion
from companion.games.squad.text.names import SquadNames
from companion.web.game_page import Visit
from companion.web.links import Kind


class PageFocus(SquadFocus):
    """What is chosen on a browser's page."""

    is_in_browser: bool = True


def focus_now(names: SquadNames, visit: Visit) -> PageFocus:
    """Give what is left of a page's focus. With nobody chosen, the next figure on the map is.

    A choice on the map lasts until something is done, and a shooter without a map until it acts.
    """
    now, old, has_map = visit.now, visit.focus, names.config.city is not None
    view: View = now.view
    new = PageFocus()
    if isinstance(old, PageFocus):
        if old.page:
            return replace(new, pick=old.pick, page=old.page, seller=old.seller)
        pick = old.pick.still_in(view) if old.pick and now.is_free else None
        if not visit.is_focus_old:
            new = replace(new, pick=pick, cell=old.cell)
        elif pick and not has_map and pick.figure not in view.acted:
            new = replace(new, pick=pick)
    if has_map and now.is_free and not new.pick and visit.role.kind is not Kind.WATCH:
        return replace(new, pick=suggestion(view))
    return new
