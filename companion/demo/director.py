"""Plays the demo's players. Every turn is ended by the hand, and seen by the real detector."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion import games
from companion.demo.drawn_table import DrawnTable
from companion.demo.script import read_script
from companion.live.cameras import find_layout
from companion.live.loop import Live
from companion.rules.game import Answer, Setup
from companion.table.codec import read_command
from vision import Condition, Frame

READING_SECONDS = 6.0
TAP_SECONDS = 1.6


class Director:
    """The game is a real save, in a folder that goes when the demo does."""

    def __init__(self) -> None:
        self._script = script = read_script()
        self._folder = tempfile.TemporaryDirectory(prefix="tableside-")
        pack = games.find_pack(script.game)
        setup = Setup(script.players, script.seed)
        self.sitting = games.new_game(Path(self._folder.name, "demo.save"), pack, setup)
        self.live = Live(self.sitting.table)
        self.layout = find_layout(pack, script.layout)
        self.table = DrawnTable(self.layout, script.pieces, live=True)
        for request in script.opening:
            self._tap(request)
        self.is_playing = True
        self._at_picture = False
        self._pauses = self._play()
        self._resume_at = 0.0

    @property
    def is_watched(self) -> bool:
        return any(each.condition is Condition.WATCHING for each in self.live.health.values())

    def advance(self, now: float) -> None:
        """Do the next thing, if the hand is free and the last has been on show long enough."""
        if self.table.busy or not self.is_watched or now < self._resume_at:
            return
        if not self._tidy() and self.is_playing:
            pause = next(self._pauses, None)
            self.is_playing = pause is not None
            self._resume_at = now + (pause or 0)

    def hurry(self, *, until_picture: bool = False) -> None:
        """Play on this thread, as fast as the frames can be drawn and read."""
        self.table = DrawnTable(self.layout, self.table.pieces)
        self.live.play_through(_Reel(self, until_picture), self.layout)
        self.live.stop_watching()
        self.table = DrawnTable(self.layout, self.table.pieces, live=True)

    def hand_over(self) -> None:
        """A visitor plays on. The hand still keeps the pieces in step."""
        self.is_playing = False

    def step_piece(self) -> None:
        """Have the hand make the one legal move that the turn piece has."""
        table, token = self.live.table, self._script.turn_piece
        for spot in () if self.table.busy else self.layout.spots:
            command = table.rules.command_for(table.state, token, spot.name)
            if command and table.rules.objection(table.state, command) is None:
                self.table.move(token, spot.name)

    def is_over(self, until_picture: bool) -> bool:
        return not self.is_playing or (until_picture and self._at_picture)

    def close(self) -> None:
        self.live.close()
        self._folder.cleanup()

    def _tidy(self) -> bool:
        for difference in self.live.differences():
            self.table.move(difference.token, difference.expected)
        return self.table.busy

    def _tap(self, request: dict[str, Any]) -> None:
        self.live.do(read_command(request, self.sitting.game.stored.command), vouched=True)

    def _play(self) -> Iterator[float]:
        """Yields after each act, with the seconds for which it should stay on show."""
        yield TAP_SECONDS
        for beat in self._script.beats:
            if beat.do:
                self._tap(beat.do)
                yield TAP_SECONDS
            if beat.move:
                self.table.move(beat.move, beat.to)
                yield 0
            for _ in range(beat.steps):
                self.step_piece()
                yield 0
                while self.live.table.question:
                    yield READING_SECONDS
                    self.live.do(Answer())
                    yield 0
            if beat.picture:
                self._at_picture = True
                yield 0


class _Reel:
    """The drawn table as a film that ends with the script, and sets the director's time."""

    live = False

    def __init__(self, director: Director, until_picture: bool) -> None:
        self._director, self._until_picture = director, until_picture

    def read(self) -> Frame | None:
        if frame := self._director.table.read():
            self._director.advance(frame.seconds)
        return None if self._director.is_over(self._until_picture) else frame

    def close(self) -> None:
        self._director.table.close()
