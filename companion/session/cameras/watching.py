"""A camera at a running table: it learns what the game expects, and tells what it sees.

With a data `folder`, what it measures of the pieces is kept there for the next game.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import vision
from companion.session.referee.facts import CAMERA, Lifted, Placed, Sense, Witness
from companion.session.session import Session
from companion.storage.piece_sizes import keep_builds, load_builds

ReportListener = Callable[[vision.Report], None]
"""A function that is given each of the camera's reports, on the session's thread."""


def watch(
    session: Session,
    source: vision.Source,
    layout: vision.Layout,
    folder: Path | None = None,
    on_report: ReportListener | None = None,
) -> vision.Watch:
    """Follow a camera on a thread of its own."""
    watch = _CameraLink(session, source, layout, folder, session.post, on_report).watch
    watch.start()
    return watch


def play_through(
    session: Session,
    source: vision.Source,
    layout: vision.Layout,
    folder: Path | None = None,
    on_report: ReportListener | None = None,
) -> None:
    """Follow a film or a picture to its end, on this thread. Bots keep up with it."""

    def at_once(job: Callable[[], object]) -> None:
        job()
        session.play_bots()

    timed = _TimedFilm(source, lambda seconds: at_once(partial(session.referee.keep_time, seconds)))
    _CameraLink(session, timed, layout, folder, at_once, on_report).watch.run()


class _TimedFilm:
    """A film that tells each frame's time once that frame has been dealt with."""

    live = False

    def __init__(self, film: vision.Source, tell: Callable[[float], None]) -> None:
        self._film, self._tell = film, tell
        self._frame: vision.Frame | None = None

    def read(self) -> vision.Frame | None:
        if self._frame:
            self._tell(self._frame.seconds)
        self._frame = self._film.read()
        return self._frame

    def close(self) -> None:
        self._film.close()


class _CameraLink:
    """Joins a watch to the session. `post` has the session's thread do a job."""

    def __init__(
        self,
        session: Session,
        source: vision.Source,
        layout: vision.Layout,
        folder: Path | None,
        post: Callable[[Callable[[], object]], object],
        on_report: ReportListener | None,
    ) -> None:
        self._session, self._folder, self._post = session, folder, post
        self._on_report = on_report
        self.watch = vision.Watch(source, layout, self._report)
        self.watch.builds = self._kept = load_builds(folder) if folder else {}
        self._is_live = source.live
        self._by = Witness(f"camera {id(self.watch)}", Sense.SIGHT) if source.live else CAMERA
        self._follow_game()
        session.devices.attach(self.watch, listener=lambda _: self._follow_game())

    def _follow_game(self) -> None:
        table, dice = self._session.table, self._session.dice
        self.watch.expected = table.rules.places(table.state)
        self.watch.wanted = vision.Wanted(dice.want.sides, dice.asking) if dice.want else None

    def _report(self, news: vision.Report) -> None:
        seconds = self._session.clock() if self._is_live else news.seconds  # one clock for all live
        facts: list[Lifted | Placed] = [
            *(Lifted(it.token, it.at, seconds, self._by) for it in news.departures),
            *(Placed(it.token, it.at, seconds, self._by) for it in news.returns + news.sightings),
        ]
        self._post(partial(self._take, news, facts))
        self._keep_builds()

    def _take(self, news: vision.Report, facts: list[Lifted | Placed]) -> None:
        if self.watch in self._session.devices:
            self._session.devices.health[self.watch] = news.health
            if self._on_report:
                self._on_report(news)
            self._session.referee.hear(facts)
            for roll in news.rolls:
                self._session.dice.hear(roll.wanted.asking, roll.dice)
            if news.health.condition is vision.Condition.ENDED:
                self._session.referee.let_pieces_rest()

    def _keep_builds(self) -> None:
        builds = self.watch.builds
        if self._folder and (new := dict(builds.items() - self._kept.items())):
            keep_builds(self._folder, new)
            self._kept = dict(builds)
