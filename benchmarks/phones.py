"""How soon a tap on one phone reaches six others, and what reconnecting costs in memory.

The host is a real `companion serve` on loopback, in a process of its own. Six seats and the table
are connected, with 30 watchers, and every other page is in Russian. The players tap at random.
A game that ends, or stands still, before enough taps have changed it is followed by a new one.
A tap's time runs from sending it until the last of the other six has read the whole new drawing.
Memory is read from /proc, so that part needs Linux.
"""

import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count, cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

GAMES = {
    "Cyborg War, dealt": "--new cyborg --option tracking=full",
    "Katie's Squad, on the map": "--new squad --story free-play",
}
TAPS, WATCHERS, RECONNECTIONS = 200, 30, 1000
TARGET_MS, FLAT_KB = 100, 1024
PAUSE_SECONDS, MOST_SECONDS, MOST_IDLE_TAPS = 0.04, 90, 50
_KEY = re.compile(r'<button[^>]* value="(\w+)"')
_MAIN_KEY = re.compile(r'<button(?=[^>]*class="[^"]*\bmain\b)[^>]* value="(\w+)"')
_STEP = re.compile(rb'data: \{"step": (\d+)')
_names = count()

Links = dict[str, Any]


class Page:
    """A page's connection. It decodes a drawing only when it is to tap, as we share the cores."""

    def __init__(self, link: str, language: str) -> None:
        self._at, self._query = urlsplit(link), f"page={next(_names)}&lang={language}"
        self.step, self.heard_at, self.has_news = 0, 0.0, asyncio.Event()

    async def connect(self) -> None:
        reader, self._writer = await self._request("GET", "events")
        self._reading = asyncio.create_task(self._read(reader))
        await asyncio.wait_for(self.has_news.wait(), 30)

    def close(self) -> None:
        self._reading.cancel()
        self._writer.close()

    def html(self) -> str:
        return str(json.loads(self._data.partition(b" ")[2])["html"])

    async def tap(self, key: str) -> None:
        body = json.dumps({"step": self.step, "key": key})
        reader, writer = await self._request("POST", "tap", body)
        assert b" 204 " in await reader.readline()
        writer.close()

    async def reach(self, step: int) -> float:
        """Wait until this page has been shown a step, and give the time when it was."""
        while self.step != step:
            self.has_news.clear()
            await asyncio.wait_for(self.has_news.wait(), 30)
        return self.heard_at

    async def _request(
        self, method: str, what: str, body: str = ""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        at = self._at
        reader, writer = await asyncio.open_connection(at.hostname, at.port, limit=2**22)
        writer.write(
            f"{method} {at.path}/{what}?{self._query} HTTP/1.1\r\nHost: {at.netloc}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return reader, writer

    async def _read(self, reader: asyncio.StreamReader) -> None:
        async for line in reader:
            if found := _STEP.match(line):
                if (step := int(found[1])) != self.step:
                    self.step, self.heard_at = step, time.perf_counter()
                self._data = line
                self.has_news.set()


@contextmanager
def hosting(flags: str, seed: int) -> Iterator[tuple[int, Links]]:
    """Give a new game's process id and links."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "companion", "serve", f"{folder}/game.save"]
        command += f"{flags} --players 6 --seed {seed} --port 0 --json".split()
        environment = os.environ | {"TABLESIDE_HOME": folder}
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment
        ) as host:
            try:
                assert host.stdout
                yield host.pid, json.loads(host.stdout.readline())
            finally:
                host.terminate()


async def time_taps(players: list[Page], wanted: int, deadline: float) -> list[float]:
    """Give the milliseconds of taps that change the game, until it has stopped changing."""
    dice, delays, idle = random.Random(1), list[float](), 0
    while len(delays) < wanted and idle < MOST_IDLE_TAPS and time.monotonic() < deadline:
        idle += 1
        pages = {page: page.html() for page in players[:-1]}
        movers = [page for page, html in pages.items() if _MAIN_KEY.search(html)]
        page = dice.choice(movers or list(pages))
        buttons = _MAIN_KEY if movers and dice.random() < 0.3 else _KEY
        if not (keys := buttons.findall(pages[page])):
            continue
        before, began = page.step, time.perf_counter()
        await page.tap(dice.choice(keys))
        await asyncio.sleep(PAUSE_SECONDS)
        if page.step != before:
            times = [await other.reach(page.step) for other in players if other is not page]
            delays.append(1000 * (max(times) - began))
            idle = 0
    return delays


async def reconnect(links: list[str], times: int) -> None:
    """Come and go, each time as a page that the host has never heard of."""
    for link, _ in zip(cycle(links), range(times), strict=False):
        await (page := Page(link, "en")).connect()
        page.close()
        await asyncio.sleep(0.002)


def resident_kb(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


@asynccontextmanager
async def connected(playing: list[str], watching: str) -> AsyncIterator[list[Page]]:
    """Open everyone's page, and give those that play."""
    everyone = zip([*playing, *[watching] * WATCHERS], cycle(["en", "ru"]), strict=False)
    pages = [Page(link, language) for link, language in everyone]
    for page in pages:
        await page.connect()
    yield pages[: len(playing)]
    for page in pages:
        page.close()


async def measure(title: str, flags: str) -> bool:
    delays, deadline = list[float](), time.monotonic() + MOST_SECONDS
    for seed in count(1):
        with hosting(flags, seed) as (pid, links):
            playing = [*links["seats"], links["table"]]
            async with connected(playing, links["watch"]) as players:
                delays += await time_taps(players, TAPS - len(delays), deadline)
                if len(delays) == TAPS or time.monotonic() >= deadline:
                    await reconnect(playing, 100)
                    before = resident_kb(pid)
                    await reconnect(playing, RECONNECTIONS)
                    growth = resident_kb(pid) - before
                    break
    slow = statistics.quantiles(delays, n=20)[-1]
    print(
        f"{title}: {len(delays)} of {TAPS} taps in {seed} game(s),"
        f" median {statistics.median(delays):.0f} ms, 95th percentile {slow:.0f} ms,"
        f" worst {max(delays):.0f} ms; {before / 1024:.0f} MB, and {growth:+} KB"
        f" after {RECONNECTIONS:,} reconnections; load {os.getloadavg()[0]:.1f}",
        flush=True,
    )
    return len(delays) == TAPS and slow <= TARGET_MS and growth <= FLAT_KB


def main() -> int:
    passed = [asyncio.run(measure(title, flags)) for title, flags in GAMES.items()]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
