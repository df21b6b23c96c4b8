"""Asking a camera over HTTP: its login, and finding its video from the address of its page."""

import hashlib
import html
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin

from vision.addresses import Address, parse_address
from vision.errors import VisionError
from vision.shots import JPEG_BEGINS
from vision.stream_errors import (
    login_refused,
    no_video,
    not_http,
    only_a_page,
    unknown_login,
    unreachable,
)

WAITS_S = 5.0

_USUAL_PATHS = (
    "/video",  # IP Webcam, DroidCam
    "/stream",  # ESP32 cameras
    "/?action=stream",  # mjpg-streamer
    "/stream.mjpg",  # the Raspberry Pi camera's example server
    "/mjpegfeed",  # DroidCam
)
_ESP32_PAGE_PORT, _ESP32_STREAM_PORT = 80, 81
_SHOWN_ON_A_PAGE = re.compile(r"""<(?:img|video|source)\b[^<>]*?\ssrc=["']?([^"'\s>]+)""", re.I)
_DECORATION = re.compile(r"\.(?:png|gif|svg|ico|webp)$", re.IGNORECASE)
_BINARY = re.compile(rb"[\0-\x08]")
_LONGEST_PAGE = 1 << 16
_MOST_LINKS = 8


class Content(Enum):
    """The kinds of thing that a camera's address can send."""

    MJPEG = auto()
    SNAPSHOT = auto()
    OTHER_VIDEO = auto()
    PAGE = auto()


class _DigestLogin(request.HTTPDigestAuthHandler):
    """Adds SHA-256 and passwords in UTF-8 to urllib's, and gives up before a camera locks up."""

    def __init__(self, logins: request.HTTPPasswordMgr) -> None:
        super().__init__(logins)
        self.retried = 4  # it stops at 6

    def get_algorithm_impls(
        self, algorithm: str
    ) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        def digest(*parts: str) -> str:
            return hashlib.new(algorithm.replace("-", ""), ":".join(parts).encode()).hexdigest()

        return digest, digest


def find_video(address: Address) -> tuple[Address, HTTPResponse]:
    """Open the video at an address, or else at one nearby, and say which.

    A camera's app shows the address of its page. A path that was typed is not guessed at, unless
    it leads to a page.
    """
    try:
        response = _get(address)
    except HTTPError as error:
        if error.code == HTTPStatus.UNAUTHORIZED:
            raise login_refused(address) from None
        is_forbidden = error.code == HTTPStatus.FORBIDDEN
        page, refusal = None, login_refused(address) if is_forbidden else no_video(address)
    except URLError as error:
        raise unreachable(address, error.reason) from None
    except TimeoutError as error:
        raise unreachable(address, error) from None
    except (OSError, HTTPException):
        page, refusal = None, not_http(address)
    else:
        if content_of(response) is not Content.PAGE:
            return address, response
        page, refusal = response, only_a_page(address)
    if found := _first_video(_guesses(address, page)):
        return found
    raise refusal


def content_of(response: HTTPResponse) -> Content:
    """Tell what is being sent, by its first bytes where its stated type leaves a doubt."""
    kind = response.headers.get("Content-Type", "").lower()
    if kind.startswith("multipart/"):
        return Content.MJPEG
    start = b""
    with suppress(OSError, HTTPException):
        start = response.peek(1)
    if start.startswith(JPEG_BEGINS):
        return Content.MJPEG if response.length is None else Content.SNAPSHOT
    if start.startswith(b"#EXTM3U"):  # a playlist
        return Content.OTHER_VIDEO
    if start.lstrip().startswith(b"--"):  # a boundary
        return Content.MJPEG
    is_page = kind.startswith("text/html") or not _BINARY.search(start[:256])
    return Content.PAGE if is_page else Content.OTHER_VIDEO


def _get(address: Address) -> HTTPResponse:
    """Send a request. The login is given only when asked for, and to no other host or port."""
    opener = request.build_opener(request.ProxyHandler({}))
    if address.has_login:
        logins = request.HTTPPasswordMgrWithDefaultRealm()
        logins.add_password(None, address.origin, address.user, address.password)
        opener.add_handler(request.HTTPBasicAuthHandler(logins))
        opener.add_handler(_DigestLogin(logins))
    try:
        response: HTTPResponse = opener.open(address.url, timeout=WAITS_S)
    except ValueError:
        raise unknown_login(address) from None
    return response


def _guesses(address: Address, page: HTTPResponse | None) -> Iterator[Address]:
    if page:
        yield from _shown_on(page, address)[:_MOST_LINKS]
    if page or address.path == "/":
        yield from (replace(address, path=path) for path in _USUAL_PATHS)
        if address.port == _ESP32_PAGE_PORT:
            yield replace(address, port=_ESP32_STREAM_PORT, path="/stream")
    elif address.path.isupper():
        yield replace(address, path=address.path.lower())


def _shown_on(page: HTTPResponse, address: Address) -> list[Address]:
    """List the pictures and videos that a page shows from its own host."""
    text, shown = b"", []
    deadline = time.monotonic() + WAITS_S / 2
    with closing(page), suppress(OSError, HTTPException):
        while time.monotonic() < deadline and (more := page.read1(_LONGEST_PAGE - len(text))):
            text += more
    for link in _SHOWN_ON_A_PAGE.findall(text.decode(errors="replace")):
        with suppress(VisionError, ValueError):
            it = parse_address(urljoin(page.url, html.unescape(link)))
            if (it.scheme, it.host) == (address.scheme, address.host):
                shown.append(replace(address, port=it.port, path=it.path))
    return [it for it in shown if not _DECORATION.search(it.path)]


def _first_video(guesses: Iterator[Address]) -> tuple[Address, HTTPResponse] | None:
    """Try each for a while. A still picture does not count, since it may be a logo."""
    deadline = time.monotonic() + WAITS_S
    for guess in dict.fromkeys(guesses):
        if time.monotonic() > deadline:
            break
        try:
            response = _get(guess)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code == HTTPStatus.UNAUTHORIZED:
                raise login_refused(guess) from None
            continue
        is_still = response.headers.get_content_maintype() == "image"
        if not is_still and content_of(response) in (Content.MJPEG, Content.OTHER_VIDEO):
            return guess, response
        response.close()
    return None
