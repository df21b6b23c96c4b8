"""How much browsers may ask of the host. docs/limits.md states each of these."""

from collections.abc import Callable
from typing import NamedTuple


class Rate(NamedTuple):
    """So many a second, after a first `burst`."""

    per_second: int
    burst: int


CONNECTIONS = 200
PAGES_OF_A_LINK, PAGES_OF_WATCHERS = 8, 64
TAP_BYTES, FORM_BYTES = 1024, 16 * 1024
REQUESTS, TAPS = Rate(60, 300), Rate(20, 100)
BEAT_SECONDS = 10
PATIENCE_SECONDS = 10
"""How long a request may take to arrive."""
SILENCE_SECONDS = 30
"""How long a device may leave what it is sent unacknowledged."""


class Allowance:
    """A token bucket: it fills at a rate, and each request takes one out."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._at = float(rate.burst), clock()

    def take(self) -> bool:
        """Take one, if there is one to take."""
        before, self._at = self._at, self._clock()
        self._left = min(self._left + (self._at - before) * self._rate.per_second, self._rate.burst)
        if self._left < 1:
            return False
        self._left -= 1
        return True
