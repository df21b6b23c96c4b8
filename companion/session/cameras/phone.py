"""Phones as the table's cameras: whose frames count, and what their holders are advised."""

import io
import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PIL.JpegImagePlugin import JpegImageFile

import vision
from companion.engine.errors import UserError
from companion.engine.packs.layouts import explained
from companion.engine.text.language import Language
from companion.session.cameras import watching
from companion.session.cameras.advice import advice, all_is_well, tray_advice
from companion.session.session import Session
from companion.storage.fault_log import sensors_log
from vision.shots import Jpeg

MOST_FRAME_BYTES = vision.PostedFrames.MOST_BYTES
LONGEST_FRAME_SIDE = 2560
AIMING_SECONDS = 20.0
"""A phone is taken to be still being aimed for this long after it began, or last saw no board."""

# A survey searches the whole picture, and costs as much as seconds of watching.
_SURVEY_WHILE_AIMING_SECONDS, _SURVEY_WHILE_AMISS_SECONDS, _SURVEY_SECONDS = 0.7, 3.0, 15.0


class Verdict(NamedTuple):
    """What a phone is told of its picture. It has no `lines` until one has been surveyed."""

    lines: tuple[str, ...] = ()
    is_fine: bool = False


@dataclass(eq=False)
class Phone(ABC):
    """Takes the frames that phones send, and has the session watch those of one phone.

    It joins the session at the first frame, and again at the next one whenever the session's
    sensors have been stopped. While it `is_held`, frames are only surveyed, and move no piece.
    `find_layout` is called when a layout is first needed, and may raise UserError.

    `admits`, `let_go`, `take` and `verdict` are for the server's thread, and the rest for the
    session's.
    """

    session: Session
    find_layout: Callable[[], vision.Layout]
    folder: Path | None = None
    on_report: watching.ReportListener | None = None
    clock: Callable[[], float] = time.monotonic

    def __post_init__(self) -> None:
        self.is_held = False
        self.layout: vision.Layout | None = None
        self.trouble: UserError | None = None
        self.watch: vision.Watch | None = None
        self._frames = vision.PostedFrames()
        self._sender, self._language, self._verdict = "", "en", Verdict()
        self._heard_at = self._aimed_at = self._surveyed_at = -math.inf
        self._is_closed = False
        self._on_its_way = threading.Lock()  # a frame that the session or a survey has yet to see

    @property
    def has_sent(self) -> bool:
        return bool(self._sender)

    @property
    def is_silent(self) -> bool:
        return self.clock() - self._heard_at > self._frames.SILENT_AFTER_S

    def admits(self, sender: str, *, insists: bool = False) -> bool:
        """Say whether this phone is the camera.

        It takes another's place only if that has fallen silent, or if its holder insists.
        """
        if sender != self._sender and not (insists or self.is_silent):
            return False
        if sender != self._sender or self.is_silent:
            self._aimed_at, self._verdict = self.clock(), Verdict()
        self._sender, self._heard_at = sender, self.clock()
        return True

    def take(self, jpeg: bytes, language: str, *, is_still: bool = True) -> None:
        """Take a frame of the phone that was admitted. Raises UserError if it is no good."""
        _refuse_if_vast(jpeg)
        with explained():
            self._frames.post(jpeg)
        if language != self._language:
            self._language, self._surveyed_at = language, -math.inf
        if self._on_its_way.acquire(blocking=False):
            self.session.post(lambda: self._notice(jpeg, is_still))

    def verdict(self) -> Verdict:
        if trouble := self.trouble:
            return Verdict((Language(self._language).explain(trouble),))
        return self._verdict

    def let_go(self, sender: str) -> None:
        """Stop expecting this sender here, if it has been the phone."""
        if sender == self._sender:
            self._sender, self._heard_at = "", -math.inf
            self.session.post(self.leave)

    def forget(self) -> None:
        """Stop expecting the phone, until one sends again."""
        self.leave()
        self._sender, self._heard_at = "", -math.inf

    def close(self) -> None:
        self._is_closed = True
        self.leave()

    def leave(self) -> None:
        """Leave the session, until the next frame."""
        if self.watch:
            self.session.devices.detach(self.watch)
        self.watch = None

    def _notice(self, jpeg: bytes, is_still: bool) -> None:
        """Join the session if need be, and have the frame surveyed if that is due."""
        is_surveying = False
        try:
            is_wanted = self.has_sent and not self._is_closed
            if is_wanted and (layout := self._joined()) and self._is_due(is_still):
                table = self.session.table
                arguments = jpeg, layout, table.rules.places(table.state)
                threading.Thread(
                    target=self._survey, args=arguments, name="survey", daemon=True
                ).start()
                is_surveying = True
        finally:
            if not is_surveying:
                self._on_its_way.release()

    def _joined(self) -> vision.Layout | None:
        try:
            self.layout, self.trouble = self.layout or self.find_layout(), None
        except UserError as error:
            self.trouble = error
            return None
        if not (self.is_held or (self.watch and self.watch in self.session.devices)):
            self.watch = watching.watch(
                self.session, self._frames, self.layout, self.folder, self.on_report
            )
        return self.layout

    def _is_due(self, is_still: bool) -> bool:
        """Whether to survey. In play that waits for a still picture, with no hand in the way."""
        now = self.clock()
        if self._is_being_aimed():
            self._aimed_at = now
        if now - self._aimed_at < AIMING_SECONDS:
            return now - self._surveyed_at >= _SURVEY_WHILE_AIMING_SECONDS
        rest = _SURVEY_SECONDS if self._verdict.is_fine else _SURVEY_WHILE_AMISS_SECONDS
        return is_still and now - self._surveyed_at >= rest

    def _survey(self, jpeg: bytes, layout: vision.Layout, places: Mapping[str, str]) -> None:
        try:
            if (shot := Jpeg.parse(jpeg, "phone")) and (image := shot.image) is not None:
                self._look_over(vision.Frame(image, 0, self.clock()), layout, places)
        except Exception:
            sensors_log.exception("The viewfinder failed.")
        finally:
            self._surveyed_at = self.clock()
            self._on_its_way.release()

    @abstractmethod
    def _is_being_aimed(self) -> bool: ...

    @abstractmethod
    def _look_over(
        self, frame: vision.Frame, layout: vision.Layout, places: Mapping[str, str]
    ) -> None:
        """Survey a frame, on a thread of its own, and see that a verdict comes of it."""


class TrayPhone(Phone):
    """A phone over the dice tray, which need see no board."""

    def _is_being_aimed(self) -> bool:
        return self.is_held

    def _look_over(
        self, frame: vision.Frame, layout: vision.Layout, places: Mapping[str, str]
    ) -> None:
        fit = vision.dice_in_view(frame.image)
        if fit is not None or not self._verdict.is_fine:  # in play, the dice are often in hand
            self._verdict = Verdict((tray_advice(Language(self._language), fit),), bool(fit))


class PhoneCamera(Phone):
    """A phone over the board. A second one may be over the dice `tray`, and goes as this does."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tray = TrayPhone(self.session, self.find_layout, clock=self.clock)
        self.latest: vision.Frame | None = None
        self.survey: vision.Survey | None = None

    def phone_for(self, sender: str, *, is_over_tray: bool) -> Phone:
        """Give the place that a sender asks for. If it had the other, it leaves that."""
        wanted, other = (self.tray, self) if is_over_tray else (self, self.tray)
        other.let_go(sender)
        return wanted

    def hold(self, is_held: bool) -> None:
        self.is_held = self.tray.is_held = is_held

    def look_again(self) -> None:
        """Find the layout anew, at the next frame."""
        for phone in (self, self.tray):
            phone.leave()
            phone.layout = None
        self.survey = None

    def forget(self) -> None:
        super().forget()
        self.tray.forget()
        self.latest = None

    def close(self) -> None:
        super().close()
        self.tray.close()

    def _is_being_aimed(self) -> bool:
        health = self.session.devices.health.get(self.watch) if self.watch else None
        return self.is_held or bool(health and health.condition is vision.Condition.NO_BOARD)

    def _look_over(
        self, frame: vision.Frame, layout: vision.Layout, places: Mapping[str, str]
    ) -> None:
        builds = watch.builds if (watch := self.watch) else None
        survey = vision.survey(frame.image, layout, places, builds)
        self.session.post(lambda: self._advise(frame, survey, layout, places))

    def _advise(
        self,
        frame: vision.Frame,
        survey: vision.Survey,
        layout: vision.Layout,
        places: Mapping[str, str],
    ) -> None:
        if layout is not self.layout:
            return
        t, self.latest, self.survey = Language(self._language), frame, survey
        known = [token.name for token in layout.tokens if token.name in places]
        lines = advice(t, self.session.words(t), survey, len(layout.anchors), known)
        self._verdict = Verdict(tuple(lines) or (all_is_well(t, survey),), not lines)


def _refuse_if_vast(jpeg: bytes) -> None:
    """Hold a browser to smaller frames than a camera, since anyone with the link can send them."""
    with suppress(OSError, SyntaxError, ValueError):  # the source refuses what is no JPEG
        if max(JpegImageFile(io.BytesIO(jpeg)).size) > LONGEST_FRAME_SIDE:
            raise UserError("A frame is over {most} pixels a side.", most=LONGEST_FRAME_SIDE)
