"""Turns frames into settled moves.

A token is reported at a place when all of this holds:

- it was read there twice, `CONFIRM_S` apart, without having stirred and with no hand on it;
- it shows at the size that it has when it stands, and its height is known well enough;
- it is nowhere else, and no hand hides the place where it was last;
- the anchors of that same frame say that the board lies where we think.

A token that cannot be seen has not moved. Only the parts of the board that have changed and come to
rest are searched.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

import numpy as np

from vision.anchors import look_at
from vision.board_tracking import BoardTracker
from vision.change_detection import ChangeDetector
from vision.finding import SizeLadder, Sizes, extent, find_others, guess_tokens
from vision.frames import Frame
from vision.heights import Build
from vision.layout import Layout
from vision.ledger import Ledger, News, Sighting
from vision.marker_match import Look, Mark, distinct
from vision.opencv import Array, Rectangle
from vision.pieces import Pieces
from vision.traces import CONFIRM_S, Trace
from vision.unused import Reason, Unused, unused_anchors

_CHECK_ANCHORS_EVERY_S = 1.0
# Noise or a hunting focus can hide a token from one search. While any is missing, whatever was
# somewhat like a token is tried a few times, and the whole board is searched a strip at a time.
_TRIES = 3
_TRY_AGAIN_AFTER_S = 0.12
_STRIPS = 10
_STRIP_EVERY_S = 3.0
# Something that never stops moving holds up the search for other markers only this long.
_EXPLAIN_WITHIN_S = 1.0
# More cells of the thumbnail than a few pieces change.
_LARGE_CHANGE_CELLS = 200
# Time, the other pieces or the game may yet settle these, so they are read again and again.
_OPEN_REASONS = (Reason.IN_THE_AIR, Reason.UNKNOWN_HEIGHT)
_READ_AGAIN_AFTER_S = 0.4
# A piece can go too faintly for the change detector to notice.
_RECHECK_ALL_EVERY_S = 15.0


@dataclass(frozen=True)
class _Candidate:
    """A guess at a marker that is not confirmed yet, and will be tried a few more times."""

    guess: Mark
    tries_left: int = _TRIES


class Tracker:
    """Follows the tokens on a board from frame to frame, and gives each settled move once.

    Give it one source's frames in order. It keeps time by theirs, never by the wall clock.

    `builds` are what an earlier tracker measured. `news` is all that the last frame made certain.
    """

    def __init__(self, layout: Layout, builds: Mapping[str, Build] | None = None) -> None:
        self.news = News()
        self._layout = layout
        self._tokens = {token.id: token for token in layout.tokens}
        self._board_tracker = BoardTracker(layout)
        self._detector: ChangeDetector | None = None
        self._traces: list[Trace] = []
        self._pieces = Pieces(layout, builds or {})
        self._ledger = Ledger(layout, self._pieces)
        self._last_ladder: SizeLadder | None = None
        self._candidates: list[_Candidate] = []
        self._unsearched = self._unexplained = np.zeros(0, bool)
        self._gone: set[int] = set()
        self._strip = 0
        self._now = self._next_recheck_all_at = 0.0
        self._explained_at = -math.inf
        self._checked_at = self._tried_at = self._next_strip_at = self._idle_until = -math.inf

    @property
    def board_found(self) -> bool:
        return self._board_tracker.board_found(self._now)

    @property
    def anchors_seen(self) -> int:
        return self._board_tracker.anchors_seen(self._now)

    @property
    def unused(self) -> tuple[Unused, ...]:
        """The markers that are in view and left out."""
        return (*unused_anchors(self._board_tracker.unused), *self._ledger.unused)

    @property
    def builds(self) -> Mapping[str, Build]:
        """What has been measured of the pieces that are not as the layout says."""
        return self._pieces.builds

    @property
    def watched(self) -> Rectangle | None:
        """The part of the picture that shows the board, unless it has to be looked for."""
        return self._detector.in_picture if self._detector and self._board_tracker.view else None

    @property
    def is_busy(self) -> bool:
        """Whether it has something to read again, or to search, in a frame that comes soon."""
        if (detector := self._detector) is None or self._now < self._idle_until:
            return False
        is_new = any(not it.confirmed and it.last_seen == self._now for it in self._traces)
        return bool(is_new or self._unsettled(detector) or self._to_search(detector).any())

    @property
    def due_at(self) -> float:
        """When it next needs a frame, even if nothing new has come to rest by then."""
        if self._board_tracker.view is None:
            return self._board_tracker.next_search_at
        return self._now + CONFIRM_S if self.is_busy else self._routine_at()

    def expect(self, places: Mapping[str, str]) -> None:
        """Say where a game has its tokens, which tells how tall they are."""
        self._pieces.expected = places

    def see(self, frame: Frame) -> list[Sighting]:
        """Take in a frame, and give its first sightings and settled moves."""
        self._now, self.news = frame.seconds, News()
        if self._detector and self._board_tracker.view:
            news = self._detector.watch(frame.image, frame.seconds)
            if frame.steady:
                self._detector.take_as_still()
            if not news and self._now < self._idle_until:
                return []
        self._idle_until = -math.inf
        self._doubt_old_readings()
        checking = self._is_board_check_due()
        if checking:
            self._check_board(frame)
        if self._detector is None or self._board_tracker.view is None:
            return []
        look = look_at(frame.image, self._board_tracker.view, self._layout)
        self._search(look, self._detector)
        self._retry_candidates(look, self._detector)
        self._recheck(look, self._detector)
        self._explain(look, self._detector)
        if checking:
            self.news = self._ledger.judge(self._traces, look, self._detector, frame)
        self._plan_searches(self._detector)
        self._plan_idle(self._detector)
        return self.news.sightings

    def _doubt_old_readings(self) -> None:
        """Have some traces read again, though nothing has been seen to stir."""
        for trace in self._traces:
            if trace.reason in _OPEN_REASONS:
                trace.suspect |= self._now - trace.last_seen >= _READ_AGAIN_AFTER_S
        if self._now >= self._next_recheck_all_at:
            self._next_recheck_all_at = self._now + _RECHECK_ALL_EVERY_S
            for trace in self._traces:
                trace.suspect = True

    def _is_board_check_due(self) -> bool:
        """Say whether to check the anchors in this frame.

        That is now and then, before anything is decided, and when the board may have been bumped.
        """
        if self._detector is None or self._board_tracker.view is None:
            return True
        return (
            self._now - self._checked_at >= _CHECK_ANCHORS_EVERY_S
            or bool(self._unsettled(self._detector))
            or int(np.count_nonzero(self._to_search(self._detector))) > _LARGE_CHANGE_CELLS
        )

    def _check_board(self, frame: Frame) -> None:
        before, self._checked_at = self._board_tracker.view, self._now
        self._board_tracker.check(frame.image, frame.seconds)
        if (view := self._board_tracker.view) is None:
            return
        if self._detector and view is before:
            return
        if self._detector and self._detector.covers(extent(self._layout, view)):
            self._detector.follow(view, frame.image)
        else:  # from another side, tall pieces show beyond another edge
            self._detector = ChangeDetector(self._layout, view, frame.image, frame.seconds)
            self._unsearched, self._unexplained = np.ones((2, *self._detector.shape), bool)
            self._next_strip_at = self._now + _STRIP_EVERY_S

    def _to_search(self, detector: ChangeDetector) -> Array:
        cells: Array = detector.changed() | self._unsearched
        return cells & detector.calm() if cells.any() else cells

    def _search(self, look: Look, detector: ChangeDetector) -> None:
        """Look for tokens wherever the board has changed and come to rest."""
        cells = self._to_search(detector)
        if not cells.any():
            return
        zone = detector.widened(cells) & detector.calm()
        for trace in compress(self._traces, zone[detector.cells_of(_centres(self._traces))]):
            trace.suspect = True
        ladder = self._ladder(look)
        self._seek(look, detector, zone, ladder.likely)
        if (cells & self._unsearched).any():
            in_play = {id for id, it in self._tokens.items() if it.name in self._pieces.expected}
            self._seek(look, detector, zone, ladder.unlikely(in_play - self._found()))
        self._unsearched &= ~cells
        detector.examined(cells)

    def _explain(self, look: Look, detector: ChangeDetector) -> None:
        """Where the board has changed for good and no token is, look for a marker of any size."""
        if not detector.still() and self._now - self._explained_at < _EXPLAIN_WITHIN_S:
            return
        self._explained_at = self._now
        cells = detector.settle() | self._unexplained
        if not cells.any():
            return
        cells &= detector.calm()
        self._unexplained &= ~cells
        taken = np.zeros(detector.shape, bool)
        taken[detector.cells_of(_centres([it for it in self._traces if not it.suspect]))] = True
        if (cells := cells & ~detector.widened(taken, 1)).any():
            zone = detector.widened(cells) & detector.calm()
            sizes = self._ladder(look).unlikely(self._tokens.keys() - self._found())
            self._seek(look, detector, zone, sizes)
            known = [trace.mark for trace in self._traces if not trace.suspect]
            for box in detector.boxes(detector.widened(cells, 2)):
                for mark in find_others(look, self._layout, box, known):
                    self._note(mark)

    def _ladder(self, look: Look) -> SizeLadder:
        last, shown = self._last_ladder, self._pieces.sides
        if last is None or last.view is not look.view or last.shown != shown:
            self._last_ladder = last = SizeLadder(self._layout.tokens, look.view, dict(shown))
        return last

    def _found(self) -> set[int]:
        return {trace.mark.id for trace in self._traces if not trace.suspect}

    def _seek(self, look: Look, detector: ChangeDetector, zone: Array, sizes: Sizes) -> None:
        def in_zone(plane: Array) -> Array:
            return np.asarray(zone[detector.cells_of(plane)])

        if sizes:
            guesses = guess_tokens(look, sizes, detector.boxes(zone), in_zone)
            self._try(look, [_Candidate(guess) for guess in guesses])

    def _retry_candidates(self, look: Look, detector: ChangeDetector) -> None:
        """Try the unconfirmed guesses again, if it is time to.

        One that something has since moved over is dropped: that place will be searched anew.
        """
        if self._candidates and self._now - self._tried_at >= _TRY_AGAIN_AFTER_S:
            candidates, self._candidates = self._candidates, []
            centres = np.array([candidate.guess.centre for candidate in candidates])
            self._try(look, list(compress(candidates, detector.calm()[detector.cells_of(centres)])))

    def _try(self, look: Look, candidates: list[_Candidate]) -> None:
        if not self._candidates:
            self._tried_at = self._now
        marks = look.confirm([candidate.guess for candidate in candidates])
        for mark in distinct([mark for mark in marks if mark]):
            self._note(mark)
        self._candidates += [
            _Candidate(candidate.guess, candidate.tries_left - 1)
            for candidate, mark in zip(candidates, marks, strict=True)
            if mark is None and candidate.tries_left > 1
        ]

    def _note(self, mark: Mark) -> None:
        twins = [trace for trace in self._traces if trace.mark.id == mark.id]
        for trace in twins:
            if trace.matches(mark):
                trace.saw(mark, self._now)
                return
        for trace in twins:
            if mark.distance_to(trace.mark) < mark.side / 2:
                self._traces.remove(trace)  # it has shifted, and must not become its own twin
            else:
                trace.suspect |= trace.last_seen < self._now
        self._traces.append(Trace(mark, mark, self._now, self._now))

    def _unsettled(self, detector: ChangeDetector) -> list[Trace]:
        """List the traces that want another reading, and can be given a fair one now."""
        traces = []
        for trace in self._traces:
            if trace.suspect or (not trace.confirmed and self._now - trace.first_seen >= CONFIRM_S):
                hindered = detector.hands() if trace.confirmed else detector.within_reach()
                if not hindered[detector.cell_of(trace.mark.centre)]:
                    traces.append(trace)
        return traces

    def _recheck(self, look: Look, detector: ChangeDetector) -> None:
        """Confirm new traces, and drop those that stay unseen: one miss may be a flicker."""
        traces = self._unsettled(detector)
        for trace, mark in zip(traces, look.confirm([t.mark for t in traces]), strict=True):
            if mark and trace.matches(mark):
                trace.saw(mark, self._now)
            elif trace.missed_since is None:
                trace.missed_since = self._now
            elif self._now - trace.missed_since >= CONFIRM_S:
                self._traces.remove(trace)
                self._gone.add(trace.mark.id)
                # It may only be hidden, and its coming back must then count as a change.
                self._unsearched[detector.cell_of(trace.mark.centre)] = True

    def _plan_searches(self, detector: ChangeDetector) -> None:
        """Decide which parts of the board to search next.

        With every token found, no search is owed. Otherwise the next strip may be.
        """
        found = {trace.mark.id for trace in self._traces if not (trace.suspect or trace.placeless)}
        self._gone -= found
        self._gone &= self._tokens.keys()
        if found >= self._tokens.keys():
            self._candidates.clear()
            self._unsearched.fill(False)
            self._next_strip_at = self._now + _STRIP_EVERY_S
        elif self._gone and detector.still() and not detector.hands().any():
            # The hand has left and a piece has not turned up: it may have landed too faintly.
            if not self._gone <= {trace.mark.id for trace in self._traces}:
                self._unsearched.fill(True)
                self._unexplained.fill(True)
            self._gone.clear()
        elif self._now >= self._next_strip_at:
            np.array_split(self._unsearched, _STRIPS, axis=1)[self._strip].fill(True)
            self._strip = (self._strip + 1) % _STRIPS
            self._next_strip_at = self._now + _STRIP_EVERY_S

    def _plan_idle(self, detector: ChangeDetector) -> None:
        """Go idle until news or the next routine check, if nothing is under way."""
        if not detector.still() or self._to_search(detector).any() or self._unsettled(detector):
            return
        if all(self._now - trace.first_seen >= CONFIRM_S for trace in self._traces):
            self._idle_until = self._routine_at()

    def _routine_at(self) -> float:
        retry_at = self._tried_at + _TRY_AGAIN_AFTER_S if self._candidates else math.inf
        return min(self._checked_at + _CHECK_ANCHORS_EVERY_S, retry_at)


def _centres(traces: list[Trace]) -> Array:
    return np.array([trace.mark.centre for trace in traces]).reshape(-1, 2)
