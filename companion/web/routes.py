"""What each address does. All of this runs on the server's thread.

`GET LINK` gives the page, drawn as it is now. Each opening has a name of its own, and the other
addresses take `?page=NAME&lang=CODE`. The host takes up any name that it does not know, so a page
goes on after a restart. Without `lang`, the language is the browser's.

`GET LINK/events` is a stream of server-sent events, each with JSON as its data:

    message   {"step": 7, "html": "…"}   the page's newest drawing; one comes first of all
    beat      {}                         after 10 s of quiet; with none for 25 s, connect again
    link      {"link": "/…"}             the link was renewed; go to this one
    gone      {}                         the link admits this device no longer; do not come back
    replaced  {}                         this page has opened a newer stream

The last three end the stream. An `EventSource` tries again by itself while the host is away, but
not after a refusal. Then `HEAD LINK` tells 404, which is as `gone`, from what is worth another try.

`POST LINK/tap`, as `application/json`, takes `{"step": 7, "key": "…"}`: a button's key, and the
step of the drawing that it was on. It is answered with 204 once the tap is dealt with, and whatever
came of it, even a refusal, is in the next drawing. The same tap twice counts once, in silence. But
the second half of a double tap may fall on the next drawing, and only the page can know that: it
drops a tap that comes within 350 ms of the last, on the same spot, if it has been redrawn between.

`GET LINK?picture=HASH&shape=NAME` is one of the pack's pictures.

`GET LINK/map.jpg` is the map's ground, `GET LINK/page.css` the game's style sheet, and
`GET /static/NAME` a script, style sheet or font. A wrong secret gets 404, and a request past one of
the limits 408, 413, 429 or 503.
"""

import asyncio
import io
import json
import secrets
from collections.abc import Hashable
from functools import partial
from pathlib import Path

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.engine.files import digest_of
from companion.engine.plugins import game_folder
from companion.engine.text.language import Language
from companion.media.drawing.fonts import ICON_FILE, roboto_file
from companion.web import limits
from companion.web.door import Door, language_of
from companion.web.game_page import GamePage
from companion.web.guests import Stream
from companion.web.links import WATCH_ROLE, Kind
from companion.web.pages import Pages
from companion.web.pictures import PictureFiles
from companion.web.rendering import Drawing, gone_page, templates

_PAGES = Kind.SEAT, Kind.TABLE, Kind.WATCH
_LONGEST_NAME = 64
_TYPES = {".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}
"""Windows may have been told other types for these."""


class Routes:
    """The addresses under a link's secret, and the style sheets, scripts and fonts."""

    def __init__(self, door: Door, pages: Pages) -> None:
        self._door, self._pages, self._game = door, pages, door.session.save.game.name
        self._maps: dict[str, tuple[Hashable, asyncio.Task[bytes]]] = {}
        self._pictures = PictureFiles(door.session.save.pack)

    def all(self) -> list[Route]:
        return [
            static_files(),
            Route("/{secret}", self._open),
            Route("/{secret}/events", self._events),
            Route("/{secret}/tap", self._tap, methods=["POST"]),
            Route("/{secret}/map.jpg", self._map),
            Route("/{secret}/page.css", self._game_style),
        ]

    async def _game_style(self, request: Request) -> Response:
        self._door.admit(request, *_PAGES)
        return FileResponse(game_folder(self._game) / "web" / "page.css", media_type="text/css")

    async def _open(self, request: Request) -> Response:
        if self._door.links.role_of(request.path_params["secret"]) is None:
            return HTMLResponse(gone_page(self._game, Language(language_of(request))), 404)
        role, language = self._door.admit(request, *_PAGES).role, language_of(request)
        if request.method == "HEAD":
            return Response()
        if "picture" in request.query_params:
            return await self._picture(request)
        name = secrets.token_urlsafe(9)
        drawing = await self._door.on_session(partial(self._pages.open, role, name, language))
        frame = templates(self._game).get_template("frame.html")
        return HTMLResponse(
            frame.render(
                t=Language(language),
                role=role,
                link=self._door.links.path_of(self._door.role_of(request)),
                name=name,
                step=drawing.step,
                body=Markup(drawing.html),
            )
        )

    async def _picture(self, request: Request) -> Response:
        digest, shape = request.query_params["picture"], request.query_params.get("shape", "")
        if (file := await asyncio.to_thread(self._pictures.file, digest, shape)) is None:
            raise HTTPException(404)
        content, media_type = file
        return Response(content, 200, {"Cache-Control": "private, max-age=86400"}, media_type)

    async def _events(self, request: Request) -> ASGIApp:
        door, pages = self._door, self._pages
        stream = Stream(door.admit(request, *_PAGES), _page_name(request))
        role = stream.guest.role
        fellows = [it for it in door.guests.streams() if it.guest.role == role]
        older = [it for it in fellows if it.page == stream.page]
        most = limits.PAGES_OF_WATCHERS if role == WATCH_ROLE else limits.PAGES_OF_A_LINK
        if len(fellows) >= most and not older:
            raise HTTPException(503, headers={"Retry-After": "5"})
        for each in older:
            each.end("replaced")

        def push(drawing: Drawing) -> None:
            stream.send(step=drawing.step, html=drawing.html)

        def listen() -> None:
            door.role_of(request)  # links are renewed on this thread, so none can slip between
            pages.listen(role, stream.page, language_of(request), push)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            with door.guests.listening(stream):
                try:
                    await door.on_session(listen)
                    response = StreamingResponse(stream.events(), media_type="text/event-stream")
                    await response(scope, receive, send)
                finally:
                    door.session.post(partial(pages.leave, role, stream.page, push))

        return respond

    async def _tap(self, request: Request) -> Response:
        door = self._door
        door.admit(request, Kind.SEAT, Kind.TABLE, rate=limits.TAPS)
        step, key = _tap_in(await door.body(request, "application/json", limits.TAP_BYTES))
        name, language = _page_name(request), language_of(request)
        await door.on_session(
            lambda: self._pages.tap(door.role_of(request), name, language, step, key)
        )
        return Response(status_code=204)

    async def _map(self, request: Request) -> Response:
        door, language = self._door, language_of(request)
        door.admit(request, *_PAGES)
        rules, game_page = await door.on_session(
            lambda: (door.session.table.rules, self._pages.game_page(language))
        )
        if language not in self._maps or self._maps[language][0] is not rules:
            self._maps[language] = rules, asyncio.create_task(asyncio.to_thread(_jpeg, game_page))
        if not (jpeg := await asyncio.shield(self._maps[language][1])):
            raise HTTPException(404)
        headers = {"Cache-Control": "private, no-cache", "ETag": f'"{digest_of(jpeg)[:16]}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(jpeg, headers=headers, media_type="image/jpeg")


def static_files() -> Route:
    """Give the route of the scripts, style sheets and fonts, which need no secret."""
    files = {
        **{path.name: path for path in (Path(__file__).parent / "static").iterdir()},
        "icons.ttf": ICON_FILE,
        "roboto.ttf": roboto_file(),
        "roboto-bold.ttf": roboto_file(bold=True),
    }

    async def send(request: Request) -> Response:
        if (path := files.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        headers = {"Cache-Control": "max-age=604800" if path.suffix == ".ttf" else "no-cache"}
        return FileResponse(path, headers=headers, media_type=_TYPES.get(path.suffix))

    return Route("/static/{name}", send)


def _page_name(request: Request) -> str:
    if not 0 < len(name := request.query_params.get("page", "")) <= _LONGEST_NAME:
        raise HTTPException(400)
    return name


def _tap_in(body: bytes) -> tuple[int, str]:
    try:
        tap = json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(400) from None
    match tap:
        case {"step": int(step), "key": str(key)}:
            return step, key
    raise HTTPException(400)


def _jpeg(game_page: GamePage) -> bytes:
    """Draw a game's map. One that has none gives no bytes."""
    file = io.BytesIO()
    if (picture := game_page.map_picture()) is not None:
        picture.convert("RGB").save(file, "JPEG", quality=85)
    return file.getvalue()
