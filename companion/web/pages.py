"""The pages that browsers have open. All of this runs on the session's thread.

What a person has chosen on their page, its focus, outlives what others do. A question that comes
up for them covers it until they have answered. It is dropped when their turn begins or ends, and
when a command of theirs leaves nothing more to be done with it. A button that sends commands may
also name the focus that is to follow them.
"""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from companion.engine.errors import UserError
from companion.engine.rules.protocol import OutOfDate, Question, Refusal, Rules
from companion.engine.table.table import Reply
from companion.engine.text.language import LANGUAGES, Language
from companion.session.seat_screen import Action, Focus, Misread
from companion.session.session import TABLE, Session
from companion.web import limits
from companion.web.fragments import Fragments
from companion.web.game_page import PAGE, GamePage
from companion.web.links import TABLE_ROLE, WATCH_ROLE, Role
from companion.web.offers import Control, Controls, Offer, Offers
from companion.web.rendering import Drawing, draw

Push = Callable[[Drawing], object]

_TAPS_KEPT, _OFFERS_KEPT, _DRAWINGS_KEPT = 4, 8, 64
_SENDING_SECONDS = 0.003
"""While this thread draws, the server's waits 5 ms for Python's lock after each system call."""

log = logging.getLogger(__name__)


class Notice(NamedTuple):
    """Why a tap did nothing, at a step."""

    step: int
    why: Refusal | UserError


@dataclass(eq=False)
class Page:
    """One open page: what its person has chosen, what it was shown, and what it has done.

    `push` sends it a drawing, while it is connected. `asked` is the question that was open when
    the `focus` was chosen, on the drawing of the step `chosen_at`. `done` are its latest taps that
    changed the game, as step and key.
    """

    role: Role
    language: str
    push: Push | None = None
    focus: Focus = None
    chosen_at: int = 0
    asked: Question | None = None
    notice: Notice | None = None
    shown: Drawing | None = None
    offered: deque[tuple[int, Offers]] = field(default_factory=partial(deque, maxlen=_OFFERS_KEPT))
    done: deque[tuple[int, str]] = field(default_factory=partial(deque, maxlen=_TAPS_KEPT))


class Pages:
    """Keeps every open page in step with the game, and does what is tapped on them.

    A browser knows its page by a name. Pages that look alike share one drawing.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._table = session, session.table
        self._pages = defaultdict[Role, dict[str, Page]](dict)
        self._game_pages = lru_cache(len(LANGUAGES))(self._new_game_page)
        self._fragments = lru_cache(_DRAWINGS_KEPT)(lambda _rules, _role, _language: Fragments())
        self._drawn = lru_cache(_DRAWINGS_KEPT)(self._draw)
        self._turn, self._is_behind = self._whose_turn(), False
        self.close = session.subscribe(self._hear)

    def open(self, role: Role, name: str, language: str) -> Drawing:
        """Give a page's drawing as it is now."""
        return self._show(self._page(role, name, language))

    def listen(self, role: Role, name: str, language: str, push: Push) -> None:
        """Send a page its drawing now, and whenever that changes."""
        page = self._page(role, name, language)
        page.push, page.shown = push, None
        self._show(page)

    def leave(self, role: Role, name: str, push: Push) -> None:
        """Stop sending, unless the page has connected again meanwhile."""
        if (page := self._pages[role].get(name)) and page.push is push:
            page.push = None

    def game_page(self, language: str) -> GamePage:
        return self._game_pages(self._table.rules, language)

    def tap(self, role: Role, name: str, language: str, step: int, key: str) -> None:
        """Do what a button of the page offered at that step, or tell the page why not."""
        page, before = self._page(role, name, language), self._table.step
        if step != before and (step, key) in page.done:
            return
        if not page.offered:  # it was drawn before a restart
            self._show(page)
        shown = (offers.get(key) for at, offers in reversed(page.offered) if at == step)
        offer = next(filter(None, shown), None)
        try:
            why: Refusal | UserError | None = self._do(page, step, offer).refusal
        except UserError as error:
            why = error
        if self._table.step != before:
            page.done.append((step, key))
        page.notice = Notice(self._table.step, why) if why else None
        self._show(page)

    def _do(self, page: Page, step: int, offer: Offer | None) -> Reply:
        session, seat = self._session, page.role.seat
        match offer:
            case Action(commands=()):
                self._choose(page, step, offer.focus)
            case Action():
                reply = session.submit(seat, step, *offer.commands)
                if not reply.refusal:
                    self._go_on(page, step, offer)
                return reply
            case Misread():
                return session.dice.correct(seat, offer)
            case Control.DISMISS_NEWS:
                session.news.dismiss(seat)
                self._hear(Reply())
            case Control.DISMISS_NOTICE:
                pass
            case Control() if step == self._table.step:
                return self._use(page, offer)
            case _:
                return Reply(refusal=OutOfDate())
        return Reply()

    def _use(self, page: Page, control: Control) -> Reply:
        """Do what a control does, if it is this page's to use."""
        session, controls = self._session, self._controls(page)
        match control:
            case Control.UNDO if controls.undo:
                return session.undo()
            case Control.REDO if controls.can_redo:
                return session.redo()
            case Control.TAKE_BACK if page.role.seat:
                return session.take_back(page.role.seat)
        return Reply(refusal=OutOfDate())

    # The focus

    def _choose(self, page: Page, step: int, focus: Focus) -> None:
        page.focus, page.chosen_at = focus, step
        page.asked = self._session.knowledge(page.role.seat).question

    def _go_on(self, page: Page, step: int, done: Action) -> None:
        """Settle a page's focus after a command of its own."""
        if done.focus:
            self._choose(page, step, done.focus)
        elif page.focus and self._focus_of(page) and not self._is_of_use(page):
            page.focus = None

    def _is_of_use(self, page: Page) -> bool:
        """Whether a page's focus offers any command that the page would lack without it."""
        screen = partial(self._session.screen, page.role.seat, Language(page.language))
        with_it, without = (
            {it.commands for it in screen(focus).every_action() if it.commands}
            for focus in (page.focus, None)
        )
        return bool(with_it - without)

    def _focus_of(self, page: Page) -> Focus:
        is_covered = self._session.knowledge(page.role.seat).question not in (None, page.asked)
        return None if is_covered else page.focus

    def _whose_turn(self) -> tuple[int, int]:
        rules, state = self._table.rules, self._table.state
        return rules.mover(state), rules.turns(state)

    # Drawing

    def _page(self, role: Role, name: str, language: str) -> Page:
        """Find or make a page. Of those that are not connected, only the latest few are kept."""
        pages = self._pages[role]
        page = pages.pop(name, None) or Page(role, language)
        for oldest in [key for key, it in pages.items() if not it.push][: -limits.PAGES_OF_A_LINK]:
            del pages[oldest]
        pages[name], page.language = page, language
        return page

    def _every_page(self) -> list[Page]:
        return [page for pages in self._pages.values() for page in pages.values()]

    def _hear(self, _: Reply) -> None:
        self._drawn.cache_clear()
        before, self._turn = self._turn, self._whose_turn()
        if before != self._turn:
            for page in self._every_page():
                if page.role.seat in (TABLE, before[0], self._turn[0]):
                    page.focus = None
        if not self._is_behind:
            self._is_behind = True
            self._session.post(self._refresh)

    def _refresh(self) -> None:
        """Redraw the pages that are connected. Watchers wait until the players' have been sent."""
        self._is_behind = False
        pages = [page for page in self._every_page() if page.push]
        self._show_all([page for page in pages if page.role != WATCH_ROLE])
        if watchers := [page for page in pages if page.role == WATCH_ROLE]:
            time.sleep(_SENDING_SECONDS)
            self._show_all(watchers)

    def _show_all(self, pages: list[Page]) -> None:
        for page in pages:
            try:
                self._show(page)
            except Exception:
                log.exception("A browser's page could not be drawn.")

    def _show(self, page: Page) -> Drawing:
        if page.notice and page.notice.step != self._table.step:
            page.notice = None
        focus = self._focus_of(page)
        is_old = focus is not None and page.chosen_at != self._table.step
        drawing = self._drawn(
            page.role, page.language, focus, is_old, self._notice(page), self._controls(page)
        )
        if drawing != page.shown:
            page.shown = drawing
            page.offered.append((drawing.step, drawing.offers))
            if page.push:
                page.push(drawing)
        return drawing

    def _notice(self, page: Page) -> str:
        t = Language(page.language)
        if page.notice:
            why = page.notice.why
            return (
                t.explain(why)
                if isinstance(why, UserError)
                else self._session.words(t).refusal(why)
            )
        if pending := self._session.pending_step:
            return t("{why} Play goes on as soon as it can be saved.", why=t.explain(pending.error))
        return ""

    def _controls(self, page: Page) -> Controls:
        words = self._session.words(Language(page.language))
        if page.role == TABLE_ROLE:
            last = self._table.to_undo()
            return Controls(
                undo=words.command(last) if last else "", can_redo=self._table.can_redo()
            )
        act = self._session.own_acts.open_to(page.role.seat) if page.role.seat else None
        return Controls(take_back=words.command(act.command) if act else "")

    def _draw(
        self, role: Role, language: str, focus: Focus, is_old: bool, notice: str, controls: Controls
    ) -> Drawing:
        game_page, t = self.game_page(language), Language(language)
        kept = self._fragments(self._table.rules, role, language)
        return draw(
            self._session,
            game_page,
            role,
            t,
            focus,
            notice,
            controls,
            is_focus_old=is_old,
            fragments=kept,
        )

    def _new_game_page(self, _: Rules[Any, Any], language: str) -> GamePage:
        save, t = self._session.save, Language(language)
        return PAGE.of(save.game.name)(self._session.words(t), save.pack, t)
