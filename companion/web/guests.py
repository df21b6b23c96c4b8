"""The devices that are connected, and the stream of events that each open page is sent."""

import asyncio
import json
import re
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from companion.engine.rules.record import Record
from companion.web import limits
from companion.web.links import Role

_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac / iPad",  # an iPad's Safari calls itself a Mac
    "Linux": "Linux",
}
_BROWSERS = {
    r"Edg\w*/": "Edge",
    "YaBrowser/": "Yandex",
    "SamsungBrowser/": "Samsung Internet",
    "OPR/": "Opera",
    "Firefox/|FxiOS/": "Firefox",
    "Chrome/|CriOS/": "Chrome",
    "Safari/": "Safari",
}


class Guest(Record):
    """A browser that has a link open.

    `device` tells it from any other. `description` is such as "iPhone, Safari", in any language,
    or else its network address. It never holds the browser's own words.
    """

    role: Role
    device: str
    description: str
    address: str


def describe(user_agent: str) -> str:
    """Name the kind of device and browser, as far as they are known."""
    found = (
        next((name for sign, name in names.items() if re.search(sign, user_agent)), "")
        for names in (_DEVICES, _BROWSERS)
    )
    return ", ".join(filter(None, found))


class Stream:
    """What waits to be sent to one page: only the newest event, however slowly the page reads.

    It is made and read on the server's thread. Any thread may `send` and `end`.
    """

    def __init__(self, guest: Guest, page: str) -> None:
        self.guest, self.page = guest, page
        self._loop, self._has_news = asyncio.get_running_loop(), asyncio.Event()
        self._newest, self._is_ended = "", False

    def send(self, **data: object) -> None:
        self._hand_over(_event("message", data), is_last=False)

    def end(self, event: str, **data: object) -> None:
        self._hand_over(_event(event, data), is_last=True)

    async def events(self) -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        while self._newest or not self._is_ended:
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.BEAT_SECONDS):
                    await self._has_news.wait()
            self._has_news.clear()
            event, self._newest = self._newest, ""
            yield event or _event("beat", {})

    def _hand_over(self, event: str, *, is_last: bool) -> None:
        def keep() -> None:
            if not self._is_ended:
                self._newest, self._is_ended = event, is_last
                self._has_news.set()

        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(keep)


class Guests:
    """Who is connected. Any thread may ask.

    A page counts while its stream is open. A camera has none, and counts while it keeps calling.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._streams: list[Stream] = []
        self._callers: dict[Guest, float] = {}

    def streams(self) -> list[Stream]:
        with self._lock:
            return list(self._streams)

    def present(self) -> list[Guest]:
        with self._lock:
            return list(dict.fromkeys([*(it.guest for it in self._streams), *self._recent()]))

    @contextmanager
    def listening(self, stream: Stream) -> Iterator[None]:
        with self._lock:
            self._streams.append(stream)
        try:
            yield
        finally:
            with self._lock:
                self._streams = [it for it in self._streams if it is not stream]

    def note_call(self, guest: Guest) -> None:
        with self._lock:
            self._callers = self._recent() | {guest: self._clock()}

    def remove(self, role: Role) -> list[Stream]:
        """Forget everyone who came by a role's link, and give their streams."""
        with self._lock:
            theirs = [it for it in self._streams if it.guest.role == role]
            self._streams = [it for it in self._streams if it not in theirs]
            self._callers = {it: at for it, at in self._callers.items() if it.role != role}
        return theirs

    def _recent(self) -> dict[Guest, float]:
        since = self._clock() - limits.BEAT_SECONDS
        return {guest: at for guest, at in self._callers.items() if at > since}


def _event(name: str, data: dict[str, object]) -> str:
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n"
