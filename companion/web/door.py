"""What every request passes through. All of this runs on the server's thread."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import TypeVar

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.engine.text.language import LANGUAGES
from companion.session.session import Session
from companion.web import limits
from companion.web.guests import Guest, Guests, describe
from companion.web.links import CAMERA_ROLE, Kind, Links, Role

Result = TypeVar("Result")

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline';"
    " img-src 'self' data:; font-src 'self'; connect-src 'self'; media-src 'self' blob:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_COOKIE = "tableside-device"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": CONTENT_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, some browsers give our own Origin as null
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Door:
    """Admits requests by their secrets, within the limits, and hands their work to the session."""

    def __init__(self, session: Session, links: Links) -> None:
        self.session, self.links, self.guests = session, links, Guests(session.clock)
        self._allowance = cache(lambda _role, rate: limits.Allowance(rate, session.clock))

    def admit(self, request: Request, *kinds: Kind, rate: limits.Rate = limits.REQUESTS) -> Guest:
        """Give whoever sent a request, if the `{secret}` in its path is of one of these kinds.

        Otherwise raise the refusal: 404 for the secret, 403 for another site, 429 for the rate.
        """
        role = self.role_of(request)
        if role.kind not in kinds:
            raise HTTPException(404)
        if is_from_another_site(request):
            raise HTTPException(403)
        if not self._allowance(role, rate).take():
            raise HTTPException(429, headers={"Retry-After": "1"})
        address = request.client.host if request.client else ""
        description = describe(request.headers.get("user-agent", "")) or address
        guest = Guest(role, request.state.device, description, address)
        if role == CAMERA_ROLE:
            self.guests.note_call(guest)
        return guest

    def role_of(self, request: Request) -> Role:
        """Give the role that a request's secret stands for at this moment, or raise 404."""
        if (role := self.links.role_of(request.path_params["secret"])) is None:
            raise HTTPException(404)
        return role

    async def body(self, request: Request, media_type: str, most_bytes: int) -> bytes:
        """Read the body of a request that has been admitted, and still is.

        Name a type that no form can send, so that a browser lets no other site send it.
        """
        body = await read_body(request, media_type, most_bytes)
        self.role_of(request)  # its sender may have been thrown out meanwhile
        return body

    async def on_session(self, job: Callable[[], Result]) -> Result:
        """Have the session's thread do a job, and wait for what comes of it."""
        return await done_elsewhere(self.session.post, job)


async def read_body(request: Request, media_type: str, most_bytes: int) -> bytes:
    """Read a body, or raise the refusal: 415 for its type, 413 for its size, 408 if slow."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        raise HTTPException(415)
    too_large = HTTPException(413, headers={"Connection": "close"})
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, headers={"Connection": "close"}) from None
    return bytes(body)


async def done_elsewhere(
    post: Callable[[Callable[[], object]], object], job: Callable[[], Result]
) -> Result:
    """Post a job to another thread, and wait for what comes of it."""
    outcome = Future[Result]()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)

    post(run)
    return await asyncio.wrap_future(outcome)


def language_of(request: Request) -> str:
    """Give the language that was chosen on the page, or else the browser's first that we have."""
    wanted = (
        request.query_params.get("lang"),
        *request.headers.get("accept-language", "").split(","),
    )
    codes = (each.strip()[:2].lower() for each in wanted if each)
    return next((code for code in codes if code in LANGUAGES), "en")


def guarded(app: ASGIApp) -> ASGIApp:
    """Give every response the headers that keep a page private, and every browser a name.

    The name is a cookie. It admits nobody, and only tells two devices on one link apart.
    """

    async def guarded_app(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        known = request.cookies.get(_COOKIE, "")[:32]
        request.state.device = device = known or secrets.token_hex(8)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not known and "secret" in request.path_params and message["status"] == 200:
                    headers["Set-Cookie"] = f"{_COOKIE}={device}; Path=/; HttpOnly; SameSite=Lax"
            await send(message)

        with suppress(asyncio.CancelledError):  # the server is stopping, which is no fault
            await app(scope, receive, send_guarded)

    return guarded_app


def is_from_another_site(request: Request) -> bool:
    """Whether another site's page made the request. Following a link from one is no harm."""
    headers = request.headers
    if request.method == "GET" and headers.get("sec-fetch-mode") == "navigate":
        return False
    own = f"{request.scope['scheme']}://{headers.get('host')}"
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return is_foreign or headers.get("origin", own) != own
