"""Listening sockets, and connections that can be neither hoarded nor left to rot."""

import asyncio
import errno
import socket
from collections.abc import Coroutine, Iterable
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.engine.errors import UserError
from companion.web import limits

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_SEND_BUFFER_BYTES = 128 * 1024


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """Listen on the first of these ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except (OSError, OverflowError, TypeError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                raise UserError("{host} is not an address of this device.", host=host) from None
    raise UserError("Port {port} is in use or is not allowed. Choose another.", port=port)


def run_server(serving: Coroutine[None, None, None]) -> None:
    """Run a server until it stops.

    Windows' usual loop stops listening for good if one phone hangs up as it is being let in.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


class Connection(H11Protocol):
    """An HTTP connection that is closed if it asks for nothing, or its device stops answering.

    When there are too many, the one that has been idle for longest makes room.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        own = transport.get_extra_info("socket")
        with suppress(OSError):  # it may be closed already
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Linux would wait 15 minutes
                own.setsockopt(socket.IPPROTO_TCP, option, limits.SILENCE_SECONDS * 1000)
        self._start_waiting()
        others = [it for it in self.connections if isinstance(it, Connection)]
        if len(still_open := [it for it in others if it.is_open]) > limits.CONNECTIONS:
            idle = (it for it in still_open if it.is_idle)
            min(idle, key=lambda it: it.patience.when()).transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.patience.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self.patience.cancel()
        self._start_waiting()
        super().on_response_complete()

    @property
    def is_open(self) -> bool:
        return not self.transport.is_closing()

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _start_waiting(self) -> None:
        self.patience = self.loop.call_later(limits.PATIENCE_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.is_idle:
            self.transport.abort()
