"""The demo's director, which has bots play and a drawn hand move their pieces and throw dice."""

import tempfile
import time
from pathlib import Path

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.packs.layouts import find_layout
from companion.engine.rules.protocol import Answer, Command, Form
from companion.engine.table.chance import app_answer
from companion.engine.table.table import Reply
from companion.engine.text.language import Language
from companion.media.drawing.board_art import board_art
from companion.session.cameras.watching import play_through
from companion.session.demo.captions import Captions
from companion.session.demo.drawn_table import DrawnTable
from companion.session.demo.own_board import pack_to_show
from companion.session.demo.script import read_script
from companion.session.session import TABLE, Session
from vision import Condition, Frame
from vision.dice.kinds import Kind

TAP_SECONDS = 0.9
UNREAD_SECONDS = 2.5
NOTICE_SECONDS = 12.0
"""How long a piece that the camera is slow to see is left standing before it is put back."""


class Director:
    """Plays the demo, with drawn pieces and dice where it can and by sending commands otherwise.

    The game is a real save, in a folder that goes when the demo does. Its seats are people's, so
    that a visitor can take any of them over. `data_folder` is where the owner's own board may be
    found.
    """

    def __init__(
        self, t: Language, game: str | None = None, data_folder: Path | None = None
    ) -> None:
        self.script = script = read_script(game)
        self._folder = tempfile.TemporaryDirectory(prefix="tableside-")
        pack, setup = pack_to_show(script, data_folder), script.setup
        self.open_save = games.new_game(Path(self._folder.name, "demo.save"), pack, setup)
        self._film_seconds: float | None = None
        self.session = Session(self.open_save, clock=self._clock)
        self.layout = find_layout(pack, script.layout)
        self._bot = self.open_save.bot()
        self._art = board_art(pack, t)
        self.table = DrawnTable(self.layout, self._places(), live=True, map_art=self._art)
        self.is_playing = True
        self.turns = self.dice_thrown = self.dice_unread = 0
        self._now = 0.0  # the time of the last `advance`
        self._shown_since = (0, 0.0)  # the step, and when it came
        self._unseen_move: tuple[int, float] | None = None  # its step, and when it began
        self._thrown_at: int | None = None  # the step at which the last die was thrown
        self._unread_at: int | None = None  # the same, once the camera has not entered it
        self._mover = self.session.table.rules.mover(self.session.table.state)
        self._captions = Captions(script)
        self.session.subscribe(self._count_turns)
        self.session.subscribe(self._captions.hear)

    @property
    def is_watched(self) -> bool:
        """Whether the detector has found the drawn board."""
        return any(
            each.condition is Condition.WATCHING for each in self.session.devices.health.values()
        )

    def caption(self, t: Language) -> str:
        """Say what is being shown. It is empty while a visitor plays."""
        return self._captions.say(t, self.session.maker(t).words) if self.is_playing else ""

    def advance(self, now: float, *, patient: bool = True) -> None:
        """Do the next thing, if the hand is free and the last has been on show long enough."""
        table, self._now = self.session.table, now
        if self._film_seconds is not None:
            self._film_seconds = now
        if self._shown_since[0] != table.step:
            self._shown_since = table.step, now
        if self._is_waiting_to_be_seen(now):
            return
        if self.table.busy or not self.is_watched or self._tidy() or not self.is_playing:
            return
        if self._thrown_at == table.step:
            self._give_up_on_the_die()
        elif table.question:
            self._captions.ask(table.question)
        if patient and now - self._shown_since[1] < self._pause():
            return
        if self._unread_at == table.step:
            self._tap_the_face()
        elif (command := self._next_command()) is None:
            self.is_playing = False
        elif die := self._as_a_throw(command):
            self._throw(*die)
        elif move := self._as_a_move(command):
            self._unseen_move = table.step, now
            self._move(*move)
        else:
            if not isinstance(command, Answer):
                self._captions.tap(command)
            self.session.submit(TABLE, None, command)

    def hurry(self, turns: int) -> None:
        """Play so many turns on this thread, as fast as the frames can be drawn and read."""
        self.table.live = False
        self._film_seconds = 0.0
        play_through(self.session, _DemoFilm(self, turns), self.layout)
        self._film_seconds = None
        self.session.stop_watching()
        self.table = DrawnTable(self.layout, self.table.pieces, live=True, map_art=self._art)

    def hand_over(self) -> None:
        """Stop playing, so that a visitor can. The hand still keeps the pieces in step."""
        self.is_playing = False
        self._unseen_move = self._thrown_at = self._unread_at = None

    def take_back(self) -> None:
        """Have the bots play again, after `hand_over`."""
        self.is_playing = True

    def offered_move(self) -> tuple[str, str] | None:
        """Give the move that the hand offers a visitor: the turn piece's step, or a bot's move."""
        rules, state = self.session.table.rules, self.session.table.state
        if self.script.turn_piece is None:
            return self._as_a_move(command) if (command := self._next_command()) else None
        for move in self._turn_piece_moves():
            if (command := rules.command_for(state, *move)) and not rules.objection(state, command):
                return move
        return None

    def step_piece(self) -> None:
        """Have the hand make the offered move, if it is free."""
        if not self.table.busy and (move := self.offered_move()):
            self._unseen_move = self.session.table.step, self._now
            self._move(*move)

    def close(self) -> None:
        self.session.close()
        self._folder.cleanup()

    def _move(self, token: str, place: str) -> None:
        self._captions.move(token)
        self.table.move(token, place)

    def _throw(self, kind: Kind, face: int) -> None:
        self._thrown_at = self.session.table.step
        self.dice_thrown += 1
        self._captions.throw()
        self.table.roll(kind, face)

    def _give_up_on_the_die(self) -> None:
        """Say that the die was not read, and leave time to see its face marked on the pad."""
        self._unread_at, self._thrown_at = self._thrown_at, None
        self._shown_since = self.session.table.step, self._now
        self.dice_unread += 1
        self._captions.tap_face()

    def _tap_the_face(self) -> None:
        want = self.session.dice.want
        lead = [want.lead] if want and want.lead else []
        self.session.submit(TABLE, None, *lead, Answer())

    def _clock(self) -> float:
        """Give the film's time while hurrying, so that taps and pieces keep the same one."""
        return time.monotonic() if self._film_seconds is None else self._film_seconds

    def _count_turns(self, _: Reply) -> None:
        """Count a turn when the mover changes. Settling who starts, with no piece out, is none."""
        before, self._mover = self._mover, self.session.table.rules.mover(self.session.table.state)
        self.turns += self._mover != before and bool(self._places())

    def _is_waiting_to_be_seen(self, now: float) -> bool:
        if self._unseen_move is None:
            return False
        step, began = self._unseen_move
        return step == self.session.table.step and now - began < NOTICE_SECONDS

    def _next_command(self) -> Command | None:
        table = self.session.table
        if (seat := seat_to_act(table.rules, table.state)) is None:
            return None
        return next_command(table.rules, table.state, seat, self._bot, table.setup.seed)

    def _turn_piece_moves(self) -> list[tuple[str, str]]:
        piece = self.script.turn_piece
        return [(piece, spot.name) for spot in self.layout.spots] if piece else []

    def _places(self) -> dict[str, str]:
        return dict(self.session.table.rules.places(self.session.table.state))

    def _pause(self) -> float:
        asked = self.session.table.question
        if self._unread_at == self.session.table.step:
            return UNREAD_SECONDS
        if asked is None:
            return 0 if next(self.session.table.history()).begins else TAP_SECONDS
        return TAP_SECONDS if asked.form is Form.DIE else self.script.reading_seconds

    def _as_a_move(self, command: Command) -> tuple[str, str] | None:
        """Find the token and the place that would mean this command, if any do."""
        rules, state = self.session.table.rules, self.session.table.state
        goals = rules.places(rules.perform(state, command).state).items()
        moves = (*goals, *self._turn_piece_moves())
        return next((move for move in moves if rules.command_for(state, *move) == command), None)

    def _as_a_throw(self, command: Command) -> tuple[Kind, int] | None:
        """Find the die and the face that would mean this command, if the camera waits for one."""
        want = self.session.dice.want
        if want is None:
            return None
        if not (command == want.lead if want.lead else isinstance(command, Answer)):
            return None
        face = int(app_answer(want.question, self.session.table.setup.seed))
        if want.question.is_tens:
            return Kind.TENS, Kind.TENS.faces[face]
        return Kind.D6 if want.sides == len(Kind.D6.faces) else Kind.D10, face

    def _tidy(self) -> bool:
        """Take the fallen off the table, and put every other piece where the game has it."""
        if self.session.table.question:
            return False
        places, pieces = self._places(), self.table.pieces
        for token in pieces.keys() - places.keys():
            self.table.remove(token)
        misplaced = [
            (token, place) for token, place in places.items() if pieces.get(token) != place
        ]
        for token, place in sorted(misplaced, key=lambda move: move[1] in pieces.values())[:1]:
            self.table.move(token, place)
        if self.table.busy:
            self._captions.tidy()
        return self.table.busy


class _DemoFilm:
    """The drawn table as a film that sets the director's time.

    It ends after so many turns, once no question is open.
    """

    live = False

    def __init__(self, director: Director, turns: int) -> None:
        self._director, self._turns = director, turns

    def read(self) -> Frame | None:
        director = self._director
        has_more = director.turns < self._turns or director.session.table.question is not None
        is_over = not (has_more or director.table.busy)
        if is_over or not director.is_playing or (frame := director.table.read()) is None:
            return None
        if has_more:
            director.advance(frame.seconds, patient=False)
        return frame

    def close(self) -> None:
        self._director.table.close()
