"""The pages that browsers have open. All of this runs on the session's thread."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Any

from companion.engine.rules.protocol import OutOfDate, Rules
from companion.engine.table.table import Reply
from companion.engine.text.language import LANGUAGES, Language
from companion.session.seat_screen import Action, Focus
from companion.session.session import Session
from companion.web.game_page import PAGE, GamePage
from companion.web.links import Role
from companion.web.offers import Control, Offer
from companion.web.rendering import Drawing, draw

_DRAWINGS_KEPT = 4


@dataclass(eq=False)
class Page:
    """One open page: what its person has chosen, and what it was last shown.

    `push` sends it a new drawing. `notice` says why its last tap did nothing.
    """

    role: Role
    language: str
    push: Callable[[Drawing], object] | None = None
    focus: Focus = None
    notice: str = ""
    drawings: deque[Drawing] = field(default_factory=partial(deque, maxlen=_DRAWINGS_KEPT))


class Pages:
    """Keeps every open page in step with the game, and does what is tapped on them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pages: dict[tuple[Role, str], Page] = {}
        self._game_pages = lru_cache(len(LANGUAGES))(self._new_game_page)
        self.close = session.subscribe(lambda _: session.post(self._refresh))

    def open(self, role: Role, name: str, language: str) -> Drawing:
        return self.page(role, name, language).drawings[-1]

    def listen(
        self, role: Role, name: str, language: str, push: Callable[[Drawing], object]
    ) -> None:
        page = self.page(role, name, language)
        page.push = push
        push(page.drawings[-1])

    def leave(self, role: Role, name: str, push: Callable[[Drawing], object]) -> None:
        if (page := self._pages.get((role, name))) and page.push is push:
            page.push = None

    def page(self, role: Role, name: str, language: str) -> Page:
        """Give the page that a browser knows by this name, with its drawing up to date."""
        page = self._pages.setdefault((role, name), Page(role, language))
        page.language = language
        self._show(page, self._draw)
        return page

    def game_page(self, language: str) -> GamePage:
        return self._game_pages(self._session.table.rules, language)

    def tap(self, role: Role, name: str, language: str, step: int, key: str) -> None:
        """Do what a button of the page offered at that step."""
        page = self.page(role, name, language)
        shown = (it.offers.get(key) for it in page.drawings if it.step == step)
        offer = next(filter(None, shown), None)
        reply = self._do(page, step, offer) if offer else Reply(refusal=OutOfDate())
        words = self._session.words(Language(page.language))
        page.notice = words.refusal(reply.refusal) if reply.refusal else ""
        self._show(page, self._draw)

    def _do(self, page: Page, step: int, offer: Offer) -> Reply:
        session = self._session
        match offer:
            case Action(commands=()):
                page.focus = offer.focus
            case Action():
                return session.submit(page.role.seat, step, *offer.commands)
            case Control.DISMISS_NEWS:
                session.news.dismiss(page.role.seat)
        return Reply()

    def _refresh(self) -> None:
        drawn_once = cache(self._draw)
        for page in self._pages.values():
            if page.push:
                self._show(page, drawn_once)

    def _show(self, page: Page, drawn: Callable[[Role, str, Focus, str], Drawing]) -> None:
        drawing = drawn(page.role, page.language, page.focus, page.notice)
        if not page.drawings or page.drawings[-1][:2] != drawing[:2]:
            page.drawings.append(drawing)
            if page.push:
                page.push(drawing)

    def _draw(self, role: Role, language: str, focus: Focus, notice: str) -> Drawing:
        return draw(
            self._session, self.game_page(language), role, Language(language), focus, notice
        )

    def _new_game_page(self, _: Rules[Any, Any], language: str) -> GamePage:
        save, t = self._session.save, Language(language)
        return PAGE.of(save.game.name)(self._session.words(t), save.pack, t)
