"""What each address does. All of this runs on the server's thread."""

import asyncio
import io
import json
import secrets
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.engine.plugins import game_folder
from companion.engine.text.language import LANGUAGES, Language
from companion.media.drawing.fonts import ICON_FILE, roboto_file
from companion.session.session import Session
from companion.web.links import Links, Role
from companion.web.pages import Page, Pages
from companion.web.rendering import Drawing, templates

Result = TypeVar("Result")


class Routes:
    """The addresses under a link's secret, and the style sheets, scripts and fonts."""

    def __init__(self, session: Session, links: Links, pages: Pages) -> None:
        self._session, self._links, self._pages = session, links, pages
        self._game = session.save.game.name
        self._files = {
            **{path.name: path for path in (Path(__file__).parent / "static").iterdir()},
            "icons.ttf": ICON_FILE,
            "roboto.ttf": roboto_file(),
            "roboto-bold.ttf": roboto_file(bold=True),
        }

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/static/{name}", self._static),
                Route("/{secret}", self._open),
                Route("/{secret}/events", self._events),
                Route("/{secret}/tap", self._tap, methods=["POST"]),
                Route("/{secret}/map.jpg", self._map),
                Route("/{secret}/page.css", self._game_style),
            ]
        )

    async def _static(self, request: Request) -> Response:
        if (path := self._files.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return FileResponse(path)

    async def _game_style(self, request: Request) -> Response:
        self._role(request)
        return FileResponse(game_folder(self._game) / "web" / "page.css")

    async def _open(self, request: Request) -> Response:
        page = await self._page(request, name := secrets.token_urlsafe(9))
        drawing, frame = page.drawings[-1], templates(self._game).get_template("frame.html")
        return HTMLResponse(
            frame.render(
                t=Language(page.language),
                role=page.role,
                link=request.url.path,
                name=name,
                step=drawing.step,
                body=Markup(drawing.html),
            )
        )

    async def _events(self, request: Request) -> Response:
        page = await self._page(request, request.query_params["page"])
        loop, drawings = asyncio.get_running_loop(), asyncio.Queue[Drawing]()

        def push(drawing: Drawing) -> None:
            loop.call_soon_threadsafe(drawings.put_nowait, drawing)

        def listen() -> None:
            page.push = push
            push(page.drawings[-1])

        async def stream() -> AsyncIterator[str]:
            await self._on_session(listen)
            try:
                while drawing := await drawings.get():
                    yield f"data: {json.dumps({'step': drawing.step, 'html': drawing.html})}\n\n"
            finally:
                page.push = None

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def _tap(self, request: Request) -> Response:
        page, tap = await self._page(request, request.query_params["page"]), await request.json()
        await self._on_session(partial(self._pages.tap, page, tap["step"], tap["key"]))
        return Response(status_code=204)

    async def _map(self, request: Request) -> Response:
        self._role(request)
        game_page = await self._on_session(partial(self._pages.game_page, _language(request)))
        if (picture := await asyncio.to_thread(game_page.map_picture)) is None:
            raise HTTPException(404)
        picture.convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=85)
        return Response(jpeg.getvalue(), media_type="image/jpeg")

    def _role(self, request: Request) -> Role:
        if (role := self._links.role_of(request.path_params["secret"])) is None:
            raise HTTPException(404)
        return role

    async def _page(self, request: Request, name: str) -> Page:
        role = self._role(request)
        return await self._on_session(partial(self._pages.page, role, name, _language(request)))

    async def _on_session(self, job: Callable[[], Result]) -> Result:
        """Have the session's thread do a job, and wait for what comes of it."""
        outcome = Future[Result]()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

        self._session.post(run)
        return await asyncio.wrap_future(outcome)


def _language(request: Request) -> str:
    """Give the language that was chosen on the page, or else the browser's first that we have."""
    wanted = (
        request.query_params.get("lang"),
        *request.headers.get("accept-language", "").split(","),
    )
    codes = (each.strip()[:2].lower() for each in wanted if each)
    return next((code for code in codes if code in LANGUAGES), "en")
