"""A source and a tracker in one loop, which reports moves and its own health."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from enum import Enum

from vision.dice.lookout import Lookout
from vision.dice.rolls import Roll, Wanted
from vision.errors import VisionError
from vision.feed import Feed
from vision.frames import Frame, Source
from vision.heights import Build
from vision.layout import Layout
from vision.ledger import News, Sighting
from vision.live import LiveSource
from vision.thinning import Thinning
from vision.tracker import Tracker
from vision.unused import Unused

STOP_WAITS_S = 5.0
BEGIN_AGAIN_AFTER_S = 1.0

log = logging.getLogger(__name__)


class Condition(Enum):
    """What a watch is doing, or why it sees no board."""

    STARTING = "starting"
    WATCHING = "watching"
    NO_BOARD = "no-board"
    NO_PICTURE = "no-picture"
    ENDED = "ended"
    FAILED = "failed"


@dataclass(frozen=True)
class Health:
    """How a watch is faring: its condition, and how many of the anchors it sees.

    `trouble` is why there is no picture, if the source knows.
    """

    condition: Condition
    anchors_seen: int
    anchors: int
    trouble: VisionError | None = None


@dataclass(frozen=True)
class Report:
    """What a watch tells its caller: the moves that have just settled, and its health.

    `seconds` is the time of the newest frame, by the source's clock.

    `departures` are tokens that surely no longer stand at the place given, and have no other.
    `returns` are such tokens back on that same place. `unused` are all the markers that are now in
    view and left out. `rolls` are the throws of a wanted die that have just come to rest.
    """

    seconds: float
    sightings: tuple[Sighting, ...]
    health: Health
    departures: tuple[Sighting, ...] = ()
    returns: tuple[Sighting, ...] = ()
    unused: tuple[Unused, ...] = ()
    rolls: tuple[Roll, ...] = ()


def trouble_of(source: Source) -> VisionError | None:
    """Say why a live source that has failed cannot come back, if it knows."""
    return source.trouble if isinstance(source, LiveSource) else None


class Watch:
    """Runs a tracker on a source, and calls `report` when there is news or its health changes.

    It calls on the thread that runs it.

    The first report is STARTING. A film's last is ENDED, and a fault's is FAILED. Being stopped is
    not reported. However it ends, the source is closed. On a thread of its own, the watch of a live
    source begins again after a fault.

    Any thread may set `expected` to where a game has its tokens, and `wanted` to the die that it
    waits for. `builds` may be set before it starts, and is replaced whenever a piece is measured.
    """

    def __init__(self, source: Source, layout: Layout, report: Callable[[Report], None]) -> None:
        self.latest: Frame | None = None
        self.expected: Mapping[str, str] = {}
        self.wanted: Wanted | None = None
        self.builds: Mapping[str, Build] = {}
        self._source = source
        self._layout = layout
        self._report = report
        self._told: tuple[Health, tuple[Unused, ...], Mapping[str, Build]] | None = None
        self._stopped = threading.Event()
        self._owns_source = threading.Lock()
        self._thread = threading.Thread(target=self._keep_running, name="watch", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._owns_source.acquire(blocking=False):
            self._source.close()
        elif self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(STOP_WAITS_S)

    def run(self) -> None:
        """Watch on the caller's thread. A fault is reported, and then raised."""
        if self._owns_source.acquire(blocking=False):
            with closing(self._source):
                self._follow_or_fail()

    def _keep_running(self) -> None:
        if self._owns_source.acquire(blocking=False):
            with closing(self._source):
                while True:
                    try:
                        self._follow_or_fail()
                        return
                    except Exception:
                        log.exception("The camera's thread failed.")
                    if not self._source.live or self._stopped.wait(BEGIN_AGAIN_AFTER_S):
                        return

    def _follow_or_fail(self) -> None:
        try:
            self._follow()
        except Exception:
            self._tell(Condition.FAILED)
            raise

    def _follow(self) -> None:
        self._tell(Condition.STARTING)
        source, tracker = self._source, Tracker(self._layout, self.builds)
        thinning, lookout = Thinning(tracker), Lookout()
        patience = (source if isinstance(source, Feed) else Feed).SILENT_AFTER_S
        waiting_since = time.monotonic()
        while not self._stopped.is_set():
            looked_at, frame = thinning.looked_at, None
            for frame in self._next_frames(thinning, lookout):
                self._see(frame, tracker)
            if frame or thinning.looked_at != looked_at:
                waiting_since = time.monotonic()
            elif not source.live:
                self._tell(Condition.ENDED, tracker.anchors_seen, tracker.unused)
                return
            elif time.monotonic() - waiting_since > patience:
                self._tell(Condition.NO_PICTURE)

    def _next_frames(self, thinning: Thinning, lookout: Lookout) -> Iterable[Frame]:
        """Take only what the tracker needs from a feed, and every frame from any other source.

        The lookout has them first, and its rolls are reported at once.
        """
        if not isinstance(source := self._source, Feed):
            if (frame := source.read()) is None:
                return []
            lookout.want(self.wanted)
            self._tell_rolls(lookout.see(frame))
            return [frame]
        source.resting = thinning.resting and lookout.resting
        if not (recent := source.recent()):
            return []
        lookout.want(self.wanted)
        self._tell_rolls(lookout.look(recent))
        return thinning.pick(recent)

    def _tell_rolls(self, rolls: list[Roll]) -> None:
        if rolls and self._told:
            health, unused, _ = self._told
            self._report(Report(rolls[-1].seconds, (), health, unused=unused, rolls=tuple(rolls)))

    def _see(self, frame: Frame, tracker: Tracker) -> None:
        self.latest = frame
        tracker.expect(self.expected)
        tracker.see(frame)
        self.builds = tracker.builds
        condition = Condition.WATCHING if tracker.board_found else Condition.NO_BOARD
        condition = Condition.NO_PICTURE if frame.frozen else condition
        self._tell(condition, tracker.anchors_seen, tracker.unused, tracker.news)

    def _tell(
        self,
        condition: Condition,
        anchors_seen: int = 0,
        unused: tuple[Unused, ...] = (),
        news: News | None = None,
    ) -> None:
        health = Health(
            condition, anchors_seen, len(self._layout.anchors), trouble_of(self._source)
        )
        news = news or News()
        if news != News() or (health, unused, self.builds) != self._told:
            self._told = health, unused, self.builds
            self._report(
                Report(
                    seconds=self.latest.seconds if self.latest else 0.0,
                    sightings=tuple(news.sightings),
                    health=health,
                    departures=tuple(news.departures),
                    returns=tuple(news.returns),
                    unused=unused,
                )
            )
