"""Keeps a game and its sensors in step: facts in, and rulings, differences and doubts out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from companion.engine.rules.protocol import END_TURN, Answer, Command, Form, Rules
from companion.session.referee.differences import Difference, Why, misplaced
from companion.session.referee.facts import Claim, Doubt, Fact, Pressed
from companion.session.referee.fusion import Fusion
from companion.session.referee.referee import Referee
from companion.session.referee.rulings import FIDDLE_SECONDS, ONE_ACT_SECONDS, Act, Ruling


class Reconciler:
    """Joins `Fusion`, which finds where pieces are, to the `Referee`, who says what that means."""

    def __init__(self, rules: Rules[Any, Any], bots: Sequence[int]) -> None:
        self._rules, self._bots = rules, bots
        self._fusion, self._referee = Fusion(rules), Referee(rules, bots)
        self._dismissed: set[Difference] = set()
        self._just_played: Ruling | Act | None = None
        self._played_at = -math.inf
        self._has_passed_turn = False
        self._asked_at = -math.inf  # when the game was last free of questions

    @property
    def due(self) -> float:
        """When the passing of time alone will next change something."""
        return min(self._fusion.due, self._referee.due)

    @property
    def now(self) -> float:
        return max(self._fusion.now, self._referee.now)

    @property
    def unknown_names(self) -> Sequence[str]:
        return self._fusion.unknown

    def judge_by(self, rules: Rules[Any, Any], bots: Sequence[int]) -> None:
        """Go over to the rules of a changed set-up, and forget nothing that was seen."""
        self._rules, self._bots = rules, bots
        self._fusion.judge_by(rules)
        self._referee.judge_by(rules, bots)

    def hear(self, facts: Iterable[Fact]) -> None:
        self._fusion.hear(facts)

    def keep_time(self, now: float) -> None:
        """Advance the clock. Every fact up to this moment must have been heard."""
        self._fusion.keep_time(now)

    def skip_to(self, now: float) -> None:
        """Go over to another clock, as when a film has ended."""
        self._referee.skip_to(now)
        self._just_played = None

    def next(self, state: Any, *, may_rule: bool, hurry: bool = False) -> Ruling | Pressed | None:
        """Give the next thing that the pieces or the buttons ask of the game, if any is ready."""
        fusion, referee = self._fusion, self._referee
        while True:
            referee.keep_time(fusion.heard_until)
            if may_rule and (ruling := referee.next_ruling(state)):
                return ruling
            heard = fusion.next(state, partial(referee.could_play, state), hurry=hurry)
            if heard is None or isinstance(heard, Pressed):
                return heard
            referee.hear(state, heard)

    def ruling_before(self, state: Any, command: Command, now: float) -> Ruling | None:
        """Find a move that still waits for its rest, and that this command repeats or follows."""
        rules = self._rules
        self._referee.keep_time(now)
        for ruling in self._referee.pending(state)[:1]:
            after = ruling.end(rules, state)
            is_dealing = (asked := rules.question(after)) and asked.form is Form.LOT
            could_follow = (
                is_dealing or command.tag == END_TURN or not rules.objection(after, command)
            )
            follows = could_follow and rules.mover(after) not in self._bots
            is_same = _is_same(command, ruling.command, rules.mover(after) != rules.mover(state))
            if follows or is_same or rules.objection(state, command):
                return ruling
        return None

    def is_repeat(self, command: Command, now: float) -> bool:
        """Whether a piece has just done this, and no person anything since. It says so once."""
        played = self._just_played
        if not isinstance(command, Answer):
            self._just_played = None
        if played is None or not _is_same(command, played.command, self._has_passed_turn):
            return False
        piece = self._referee.pieces[played.token]
        let_go_at = min(max(piece.seconds, piece.read_again_at), played.seconds + FIDDLE_SECONDS)
        return now < max(let_go_at, self._played_at) + ONE_ACT_SECONDS

    def played(self, ruling: Ruling, step: int, before: Any, after: Any, now: float) -> None:
        """Record that the ruling has been played on the game, which stood at that step."""
        self._note_time(before)
        self._referee.played(ruling, step, before, after)
        self._just_played = ruling if ruling.command else self._referee.open_act
        mover = self._rules.mover(ruling.start(before))
        self._has_passed_turn = ruling.command is not None and self._rules.mover(after) != mover
        self._played_at = now if ruling.command else -math.inf
        self._fusion.follow(before, ruling.command, after, by_piece=True)

    def follow(self, before: Any, command: Command | None, after: Any) -> None:
        """Record that someone other than a piece has acted. No command means an undo or a redo."""
        self._just_played = self._just_played if command else None
        self._note_time(before)
        self._referee.follow(before, command, after)
        self._fusion.follow(before, command, after, by_piece=False)

    def reconsider(self) -> None:
        """Have the rules asked again about every piece that stands where the game has it not."""
        for piece in self._referee.pieces.values():
            piece.reconsider()

    def differences(self, state: Any) -> list[Difference]:
        """List where board and game differ, but for what a doubt already asks about."""
        found = {each.token: each for each in misplaced(self._rules, state, self._referee)}
        absences = [] if self._rules.question(state) else list(self._absences(state))
        self._dismissed.intersection_update(absences or self._dismissed)
        found |= {each.token: each for each in absences if each.why is Why.MISSING}
        extras = [each for each in absences if each.why is Why.OUT_OF_PLAY]
        claims = [claim for doubt in self.doubts(state) for claim in doubt.claims]
        tokens, places = {it.token for it in claims}, {it.place for it in claims}
        return [
            each
            for each in (*found.values(), *extras)
            if each.token not in tokens and each.seen not in places and each not in self._dismissed
        ]

    def dismiss(self, difference: Difference) -> None:
        """Say no more of a piece that is missing or out of play, for as long as it stays so."""
        self._dismissed.add(difference)
        if difference.why is Why.MISSING and difference.token and difference.expected:
            self._fusion.doubt_the_sensors(difference.token, difference.expected)

    def doubts(self, state: Any) -> list[Doubt]:
        """List what the sensors cannot tell, and the table can.

        One that arises while the game asks a question waits, since the answer may settle it.
        """
        doubts = self._fusion.doubts(state)
        if self._rules.question(state):
            doubts = [it for it in doubts if all(c.seconds < self._asked_at for c in it.claims)]
        return [*self._referee.doubts(state), *doubts]

    def believe(self, state: Any, claim: Claim) -> None:
        """Take the table's answer to a doubt."""
        if any(claim in doubt.claims for doubt in self._referee.doubts(state)):
            self._referee.say_where_it_stopped(claim)
        else:
            self._fusion.believe(claim)
            self._referee.believe(state, claim)

    def _note_time(self, before: Any) -> None:
        if not self._rules.question(before):
            self._asked_at = self.now

    def _absences(self, state: Any) -> Iterator[Difference]:
        if self._rules.result(state):
            return
        for token, place in self._fusion.missing(state):
            yield Difference(Why.MISSING, token, None, place)
        for name, place in self._fusion.out_of_play(state):
            yield Difference(Why.OUT_OF_PLAY, name, place, None)


def _is_same(command: Command, move: Command | None, passes_turn: bool) -> bool:
    """Whether a person's command and a piece's move are one act."""
    return command == move or (passes_turn and command.tag == END_TURN)
