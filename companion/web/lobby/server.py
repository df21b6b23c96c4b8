"""The lobby's web server, on a thread of its own. Its pages are plain forms, with no scripts.

Every address begins with the card's secret. A form that is done leads on to another page, and one
that is refused is drawn again with the reason.
"""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from companion.engine.errors import UserError
from companion.engine.plugins import DEFAULT_GAME
from companion.engine.text.language import Language
from companion.web import door, limits
from companion.web.connections import listen, run_server
from companion.web.lobby import aiming
from companion.web.lobby.card import Card
from companion.web.lobby.host import Host
from companion.web.lobby.pages import LobbyPages
from companion.web.rendering import gone_page
from companion.web.routes import static_files
from companion.web.server import Listener

_WITH_FORMS = {
    "Content-Security-Policy": door.CONTENT_POLICY.replace(
        "form-action 'none'", "form-action 'self'"
    )
}

Page = Callable[[LobbyPages], str]
Deed = Callable[[LobbyPages], None]


@contextmanager
def serving_lobby(host: Host, card: Card) -> Iterator[None]:
    """Listen on the card's port and no other, or raise `UserError`."""
    routes = _Routes(host, card)
    web = Starlette(
        routes=[
            static_files(),
            routes.page("", LobbyPages.home, LobbyPages.restore),
            routes.page("/games", LobbyPages.games),
            routes.page("/new", LobbyPages.new_game, LobbyPages.begin),
            routes.page("/saves", LobbyPages.saves, LobbyPages.resume),
            routes.page("/cameras", LobbyPages.cameras, LobbyPages.choose_camera, then="/aim"),
            routes.page("/card", LobbyPages.card),
            Route("/{secret}/aim", routes.aim),
        ],
        exception_handlers={404: _gone},
    )
    web.router.redirect_slashes = False
    with listen(card.host, [card.port]) as listening:
        listener = Listener(door.guarded(web), listening, None)
        thread = threading.Thread(
            target=lambda: run_server(listener.serve()), name="lobby", daemon=True
        )
        thread.start()
        try:
            yield
        finally:
            listener.stop()
            thread.join()


class _Routes:
    """Admits the card's holders, and hands their work to the host's thread."""

    def __init__(self, host: Host, card: Card) -> None:
        self._host, self._card = host, card
        self._allowance = limits.Allowance(limits.TAPS, time.monotonic)

    def page(self, path: str, page: Page, deed: Deed | None = None, then: str = "") -> Route:
        """Give the route of a page, whose form does a deed and `then` leads to another."""

        def answer(pages: LobbyPages, is_posted: bool) -> Response:
            try:
                if deed and is_posted:
                    deed(pages)
                    return RedirectResponse(f"/{self._card.secret}{then}", 303)
            except UserError as error:
                pages.refusal = error
            try:
                return HTMLResponse(page(pages), headers=_WITH_FORMS)
            except UserError as error:
                pages.refusal = error
                return HTMLResponse(pages.home(), headers=_WITH_FORMS)

        async def respond(request: Request) -> Response:
            pages, is_posted = await self._admit(request), request.method == "POST"
            return await door.done_elsewhere(self._host.post, lambda: answer(pages, is_posted))

        return Route(f"/{{secret}}{path}", respond, methods=["GET", "POST"] if deed else ["GET"])

    async def aim(self, request: Request) -> Response:
        pages, t = await self._admit(request), Language(door.language_of(request))
        survey = await door.done_elsewhere(self._host.post, lambda: aiming.look(self._host.game, t))
        return HTMLResponse(pages.draw("aim", aim=await asyncio.to_thread(survey)))

    async def _admit(self, request: Request) -> LobbyPages:
        given = request.path_params["secret"].encode(errors="replace")
        if not secrets.compare_digest(given, self._card.secret.encode()):
            raise HTTPException(404)
        if door.is_from_another_site(request):
            raise HTTPException(403)
        if not self._allowance.take():
            raise HTTPException(429, headers={"Retry-After": "1"})
        fields = dict(request.query_params)
        if request.method == "POST":
            kind = "application/x-www-form-urlencoded"
            body = await door.read_body(request, kind, limits.FORM_BYTES)
            fields |= parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        return LobbyPages(self._host, self._card, Language(door.language_of(request)), fields)


async def _gone(request: Request, _: Exception) -> Response:
    return HTMLResponse(gone_page(DEFAULT_GAME, Language(door.language_of(request))), 404)
