"""Gathers what the page of Katie's Squad is drawn from."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial

from PIL.Image import Image

from companion.engine.packs.files import PackFiles
from companion.engine.packs.photo import photo_of
from companion.engine.text.language import Language, o_clock
from companion.games.squad.art.emblems import portrait_or
from companion.games.squad.art.map import draw_map
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules.city import City
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.view import View
from companion.games.squad.screens import corrections
from companion.games.squad.screens.countdowns import GOAL, has_tasks, person_at_the_table
from companion.games.squad.screens.pages import Page, Pages
from companion.games.squad.screens.sections import COUNTDOWNS, MAIN_TASKS, SET_UP
from companion.games.squad.screens.tracker import SHOOTER, SIDE
from companion.games.squad.text import numbers
from companion.games.squad.text.words import SquadWords
from companion.games.squad.web import cards, dock
from companion.games.squad.web.dial import dial
from companion.games.squad.web.focus import PageFocus, focus_now
from companion.games.squad.web.marks import CityMarks
from companion.session.seat_screen import SeatKnowledge, SeatScreen
from companion.web.game_page import MakePage, MapView, Visit
from companion.web.links import Kind

_PIXELS_A_CELL = 64
_OVERVIEW = 3
"""Cells under a finger as the table's page opens, which is the whole city."""


class SquadPage:
    """The `GamePage` of Katie's Squad."""

    def __init__(self, words: SquadWords, files: PackFiles, t: Language) -> None:
        self._words, self._names, self._files, self._t = words, words.names, files, t
        self._maps: tuple[View | None, dict[Hashable, MapView]] = None, {}

    def context(self, visit: Visit) -> Mapping[str, object]:
        names, now = self._names, visit.now
        view: View = now.view
        focus = focus_now(names, visit)
        screen = visit.screen_for(focus)
        pages, items = Pages(names, now, focus), partial(dock.items, screen)
        seat = now.seat or person_at_the_table(names, view)
        card = cards.card_on_show(self._words, view)
        is_covered = card is not None and view.ended is None
        page = None if is_covered or now.question else self._page(visit, pages, focus)
        return {
            "screen": replace(screen, main=replace(screen.main, label=self._t("End turn"))),
            "scene": f"{focus.page} {focus.seller} {focus.cell}",
            "names": names,
            "view": view,
            "here": focus,
            "opened": PageFocus().open,
            "moment": self._words.moment(view),
            "hour": o_clock(view.hour),
            "look_of": partial(side_look, names.pack),
            "portrait_or": partial(portrait_or, names.pack),
            "counts_lives": names.config.options.lives == "yes",
            "number_name": partial(numbers.name, names),
            "dial": dial(view),
            "ways_to_win": items(GOAL),
            "countdowns": items(COUNTDOWNS),
            "main_tasks": items(MAIN_TASKS) if has_tasks(names, seat) else (),
            "runs_the_squad": SQUAD in names.config.seats[(now.seat or view.player) - 1],
            "tasks": pages.open_tasks() if now.seat else (),
            "hand_in": pages.hand_in(),
            "card": card,
            "page": page,
            "staying": lambda it: replace(it, focus=focus) if it.commands else it,
            "is_on_the_map": names.config.city is not None,
            **({} if page or card else self._board(visit, screen, focus)),
        }

    def map_picture(self) -> Image | None:
        if self._names.config.city is None:
            return None
        return draw_map(self._names.pack, self._t, _PIXELS_A_CELL, photo_of(self._files))

    def _board(self, visit: Visit, screen: SeatScreen, focus: PageFocus) -> dict[str, object]:
        """Give the map and what stands under it, or else the tracker's rows."""
        names, view = self._names, visit.now.view
        if city := names.config.city:
            return {
                "city": self._map(city, visit.now, screen, focus),
                "orders": dock.orders(names, view, screen, focus),
                "shot": dock.shot(names, view, screen, focus),
                "contents": dock.contents(names, view, focus),
            }
        return {
            "shooter": next(iter(dock.items(screen, SHOOTER)), None),
            "sides": [it for it in screen.sections if it.kind == SIDE],
            "set_up": [it for it in screen.sections if it.kind == SET_UP],
        }

    def _map(self, city: City, now: SeatKnowledge, screen: SeatScreen, focus: PageFocus) -> MapView:
        """Make the map, once a step for the mover and the table, and once for all who look on."""
        if self._maps[0] is not now.view:
            self._maps = now.view, {}
        made, key = self._maps[1], (focus, now.is_free)
        if key not in made:
            made[key] = CityMarks(self._names, city, now, focus).map_view(screen)
        return made[key] if now.seat else replace(made[key], cell=_OVERVIEW)

    def _page(self, visit: Visit, pages: Pages, focus: PageFocus) -> Page | None:
        """Make the page that is open. The table's has its corrections too."""
        names, view = self._names, visit.now.view
        match focus.page:
            case "shop":
                return pages.shop()
            case "tasks":
                return pages.tasks()
            case "experience":
                page, mend = pages.experience(), corrections.of_experience(names, view)
            case "sheet" | "training" if focus.pick and (sheet := view.sheet(focus.pick.figure)):
                page, mend = pages.sheet(sheet), corrections.of_figure(names, sheet, focus)
                if focus.page == "training":
                    first = sorted(
                        page.sections, key=lambda it: it.kind not in ("training", "skills")
                    )
                    return page._replace(sections=tuple(first))
            case "clock":
                moment = self._words.moment(view)
                page = Page(self._t("The clock"), "clock_edit_outline", moment, ())
                mend = corrections.of_clock(names, view)
            case _:
                return None
        is_the_tables = visit.role.kind is Kind.TABLE
        return page._replace(sections=(mend, *page.sections)) if is_the_tables else page


make_page: MakePage = SquadPage
