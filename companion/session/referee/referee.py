"""The referee: where a piece comes to rest is what counts.

    However one piece wanders, if nobody else acts meanwhile, the game ends up as if it had gone
    straight to its last resting place. For a counter, steps back cancel steps on.

- A piece's act stays open until someone else acts. Moving the piece again amends the act, and
  putting it back takes it back. An act that is taken back opens the one before it again.
- A plain move is played at once. One that is hard to take back waits for a long rest, as does the
  move of a piece that is wandering, unless someone else goes on first.
- A move that the rules refuse is judged again for a short while, and then left to the table.

The referee does no I/O and reads no clock. It gives a `Ruling`, and is told when that is played.
"""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from companion.engine.rules.protocol import Answer, Command, Rules
from companion.session.referee import rulings
from companion.session.referee.facts import Asks, Claim, Doubt, Lifted, Mistaken, Placed, Sense
from companion.session.referee.pieces import Piece, Walk
from companion.session.referee.planning import is_too_early, legal_command, plan
from companion.session.referee.rulings import ONE_ACT_SECONDS, Act, Ruling

UPHEAVAL_TOKENS = 5
UPHEAVAL_SECONDS = 1.0
"""The time within which `UPHEAVAL_TOKENS` moving pieces are a bump or packing up, and not play."""
OUT_OF_ORDER_SECONDS = 1.5
"""How far out of the intended order two hands, or two players, may set pieces down."""
LATE_SECONDS = 3.0
"""How late a figure that was in the air as the turn ended may land, and still be in time."""
_MOST_OPEN_ACTS = 12


class Referee:
    """Follows each piece and the open acts, and says which ruling is to be played when."""

    def __init__(self, rules: Rules[Any, Any], bots: Collection[int]) -> None:
        self._rules, self._bots = rules, bots
        self.pieces: dict[str, Piece] = {}
        self.now = -math.inf
        self._walks = {token: Walk(spots) for token, spots in rules.counters.items()}
        self._acts: deque[Act] = deque(maxlen=_MOST_OPEN_ACTS)  # since anyone else acted
        self._acts_to_undo = (
            0  # how many of the last acts must be taken back, whatever the pieces do
        )
        self._moved_at: dict[str, float] = {}  # when each piece last moved
        self._cause: Command | None = None  # the last command that was not an answer
        self._tapped_at = -math.inf  # when it was given, if a piece did not make it

    @property
    def due(self) -> float:
        """When the passing of time alone will next change something."""
        times = (piece.rested_at for piece in self.pieces.values())
        return min((time for time in times if time > self.now), default=math.inf)

    @property
    def open_act(self) -> Act | None:
        """The last act of a piece, while it can still be amended."""
        return self._acts[-1] if self._acts else None

    def judge_by(self, rules: Rules[Any, Any], bots: Collection[int]) -> None:
        self._rules, self._bots = rules, bots

    def keep_time(self, now: float) -> None:
        self.now = max(self.now, now)

    def skip_to(self, now: float) -> None:
        """Go over to another clock, with no time lost by a move that waits for its die."""
        for piece in self.pieces.values():
            if math.isfinite(piece.judge_until):
                piece.judge_until += max(now - self.now, 0)
        self.keep_time(now)

    def hear(self, state: Any, facts: Sequence[Placed | Lifted | Mistaken]) -> None:
        """Take in what happened at one moment."""
        places = self._rules.places(state)
        for fact in facts:
            piece = self._piece(fact.token)
            if isinstance(fact, Placed):
                self._hear_placed(piece, fact, places.get(piece.token))
            elif isinstance(fact, Mistaken):
                piece.place, piece.judge_until = None, -math.inf
                self._acts_to_undo = max(self._acts_to_undo, self._act_of(piece) is not None)
            elif fact.place == piece.place:
                piece.is_lifted = True
                if not fact.late:
                    self._moved_at[piece.token] = piece.lifted_at = fact.seconds
        if facts:
            self._notice_upheaval(places, facts[-1].seconds)

    def believe(self, state: Any, claim: Claim) -> None:
        """Take the table's word for a move."""
        piece, expected = self._piece(claim.token), self._rules.places(state).get(claim.token)
        if piece.place != claim.place:
            self._hear_placed(piece, claim.fact, expected)
        piece.is_trusted, piece.rested_at = True, -math.inf
        piece.reconsider()
        self._put_in_order(piece, expected)

    def doubts(self, state: Any) -> Iterator[Doubt]:
        """Yield a doubt if a piece whose act raised a question has moved again.

        That move may be its answer, or a change of mind.
        """
        if not (act := self.open_act) or act.token in self._walks:
            return
        if rulings.is_ambiguous(self._rules, state, piece := self.pieces[act.token], act):
            rests = {act.place: act.seconds, piece.place or "": piece.seconds}
            claims = (Claim(act.token, at, since, piece.by) for at, since in rests.items())
            yield Doubt(Asks.WHERE_IT_STOPPED, tuple(claims))

    def say_where_it_stopped(self, claim: Claim) -> None:
        """Take the table's answer to the referee's own doubt."""
        if (act := self.open_act) and act.place == claim.place:
            self._acts.clear()
        else:
            self._acts_to_undo, self.pieces[claim.token].rested_at = 1, -math.inf

    def could_play(self, state: Any, moves: Mapping[str, str]) -> bool | None:
        """Whether pieces could be meant to stand so. While a question is open, nobody can say."""
        rules = self._rules
        if (act := self.open_act) and (act.token, act.place) not in moves.items():
            is_undone = act.token in moves or act.place in moves.values()
            state = act.state if is_undone else state
        if rules.question(state):
            return None
        moved = moves.items() - rules.places(state).items()
        is_early = len(moved) == 1 and is_too_early(self._rules, state, *moved.pop())
        return is_early or plan(rules, state, moves) is not None

    def pending(self, state: Any) -> list[Ruling]:
        """List what each piece asks of the game as it stands, in the order that they moved."""
        if self._acts_to_undo:
            return [Ruling(self._acts[-1].token, tuple(self._acts)[-self._acts_to_undo :])]
        found: list[Ruling] = []
        places, is_asking = self._rules.places(state), self._rules.question(state) is not None
        for piece in self._to_judge(places):
            if ruling := self._judge(state, piece):
                found.append(ruling)
            elif piece.is_unjudged and not (found or is_asking):
                is_early = is_too_early(self._rules, state, piece.token, piece.place)
                wait = ONE_ACT_SECONDS if is_early else OUT_OF_ORDER_SECONDS
                piece.judge_until = piece.seconds + wait
        return found

    def next_ruling(self, state: Any) -> Ruling | None:
        """Give the first ruling that need not wait any longer."""
        rules, pending = self._rules, self.pending(state)
        for at, ruling in enumerate(pending, 1):
            piece = self.pieces[ruling.token]
            if (
                self._acts_to_undo
                or (self.now >= piece.rested_at and not piece.is_lifted)
                or (not piece.is_wandering and rulings.is_light(rules, state, ruling, self._bots))
                or any(later.token in self._walks for later in pending[at:])
                or self._has_another_gone_on(ruling.end(rules, state), piece)
            ):
                return ruling
        return None

    def played(self, ruling: Ruling, step: int, before: Any, after: Any) -> None:
        """Record that the ruling has been played on the game, which stood at that step."""
        places, self._acts_to_undo = self._rules.places(after), 0
        for act in ruling.undone:
            self._acts.pop()
            if (piece := self.pieces[act.token]).trail:  # the act had sent it on
                piece.is_trusted, piece.trail = True, []
        for piece in self.pieces.values():
            if ruling.undone and piece.seconds >= ruling.undone[0].seconds:
                piece.reconsider()
        own = {ruling.token, *(act.token for act in ruling.undone)}
        self._cause = ruling.command
        self._follow_places(before, after, but=own)
        for token in own & places.keys():
            if self.pieces[token].place == places[token]:
                self.pieces[token].start_afresh(places[token])
        if ruling.command and ruling.place:
            start = ruling.start(before)
            act = Act(
                token=ruling.token,
                origin=self._rules.places(start)[ruling.token],
                place=ruling.place,
                seconds=ruling.seconds,
                command=ruling.command,
                step=ruling.undone[0].step if ruling.undone else step,
                state=start,
            )
            self._open(act, after)
        elif ruling.command:
            self._acts.clear()

    def follow(self, before: Any, command: Command | None, after: Any) -> None:
        """Record that someone other than a piece has acted. No command means an undo or a redo."""
        self._acts.clear()
        self._acts_to_undo = 0
        if not isinstance(command, Answer):
            self._cause, self._tapped_at = command, self.now
        places = self._rules.places(after)
        if command is None:
            for piece in self.pieces.values():
                piece.start_afresh(places.get(piece.token))
        else:
            self._follow_places(before, after)
        for piece in self.pieces.values():
            is_waiting = piece.judge_until >= self.now
            if is_waiting and is_too_early(self._rules, before, piece.token, piece.place):
                piece.reconsider()
        for token, walk in self._walks.items():
            piece = self._piece(token)
            walk.keep_only(places[token], piece.place if piece.is_trusted else None)

    def _piece(self, token: str) -> Piece:
        return self.pieces.setdefault(token, Piece(token))

    def _act_of(self, piece: Piece) -> Act | None:
        return act if (act := self.open_act) and act.token == piece.token else None

    def _hear_placed(self, piece: Piece, fact: Placed, expected: str | None) -> None:
        left, act = piece.place, self._act_of(piece)
        if left == fact.place and (fact.late or not piece.is_lifted):
            piece.is_lifted = False
            if fact.by.sense is Sense.READER and not fact.late:
                piece.read_again_at = fact.seconds
            return
        # Once a piece has rested where its act sent it on to, the act is over.
        has_followed = act and act.place != left == expected and fact.seconds >= piece.rested_at
        if act and (fact.late or has_followed) and not self._acts_to_undo:
            self._acts.clear()
        was_trusted = piece.is_trusted
        piece.come_to_rest(fact, expected)
        if fact.late:
            piece.start_afresh(expected)
        elif fact.seconds + ONE_ACT_SECONDS < self._tapped_at:  # it has only now been named
            piece.judge_until = -math.inf
        elif left not in (None, fact.place):
            self._moved_at[piece.token] = fact.seconds
        if (walk := self._walks.get(piece.token)) and expected:
            if self._act_of(piece) and act and act.origin == fact.place == expected:
                self._acts_to_undo = 1  # it is back, from a step that a story card held up
            walk.go(left, fact, expected)
            if fact.late or not was_trusted:
                walk.keep_only(expected, None)
        if (last := self.open_act) and self._was_overtaken(piece, last):
            piece.seconds = piece.lifted_at
        self._put_in_order(piece, expected)

    def _was_overtaken(self, piece: Piece, act: Act) -> bool:
        """Whether a counter was stepped on while this figure was on its way down."""
        is_close = piece.lifted_at < act.seconds <= piece.seconds < act.seconds + LATE_SECONDS
        if not (is_close and act.token in self._walks and piece.token not in self._walks):
            return False
        return bool(piece.place and legal_command(self._rules, act.state, piece.token, piece.place))

    def _put_in_order(self, piece: Piece, expected: str | None) -> None:
        """Have any later turns taken back, so that a move learnt of late comes before them."""
        is_move = piece.is_trusted and piece.is_unjudged and expected not in (None, piece.place)
        later = [*takewhile(lambda act: act.seconds > piece.seconds, reversed(self._acts))]
        if is_move and any(act.token in self._walks for act in later):
            self._acts_to_undo = max(self._acts_to_undo, len(later))

    def _notice_upheaval(self, places: Mapping[str, str], now: float) -> None:
        movers = {t for t, when in self._moved_at.items() if abs(now - when) <= UPHEAVAL_SECONDS}
        if len(movers) < UPHEAVAL_TOKENS:
            return
        for token in movers:
            self.pieces[token].start_afresh(places.get(token))
        for count, act in enumerate(reversed(self._acts), 1):
            if abs(now - act.seconds) <= UPHEAVAL_SECONDS:
                self._acts_to_undo, self.pieces[act.token].is_trusted = (
                    max(self._acts_to_undo, count),
                    False,
                )

    def _to_judge(self, places: Mapping[str, str]) -> list[Piece]:
        """List the pieces whose moves are to be judged, oldest first.

        Of those from one moment, the step that may end the turn comes last.
        """

        def order(piece: Piece) -> tuple[float, bool]:
            walk = self._walks.get(piece.token)
            steps = walk.steps(places[piece.token], piece.place) if walk else []
            return steps[0][1] if steps else piece.seconds, walk is not None

        moved = (
            piece
            for piece in self.pieces.values()
            if piece.judge_until >= self.now
            and places.get(piece.token, piece.place) != piece.place
            and piece.place is not None
            and (not piece.is_lifted or piece.token in self._walks)
        )
        return sorted(moved, key=order)

    def _judge(self, state: Any, piece: Piece) -> Ruling | None:
        if walk := self._walks.get(piece.token):
            return rulings.step(self._rules, state, piece, walk, self._acts)
        if act := self._act_of(piece):
            return rulings.amendment(self._rules, state, piece, act)
        return rulings.move(self._rules, state, piece, self.pieces)

    def _has_another_gone_on(self, after: Any, piece: Piece) -> bool:
        """Whether a piece that moved later has made a move that is legal after this one's."""
        return self._rules.mover(after) not in self._bots and any(
            legal_command(self._rules, after, other.token, other.place)
            for other in self.pieces.values()
            if other.is_unjudged and other.is_trusted and other.place and not other.is_lifted
            if other.seconds >= piece.seconds and other is not piece
        )

    def _open(self, act: Act, state: Any) -> None:
        """Keep the act for amending. It may have sent its piece on, as a respawn does."""
        piece, sent_to = self.pieces[act.token], self._rules.places(state).get(act.token, act.place)
        self._acts.append(act)
        if act.token in self._walks and sent_to == act.origin and self._rules.question(state):
            return  # a story card has come first, and the step will be counted after it
        if sent_to not in (act.place, piece.place):
            piece.follow(act.place, sent_to, as_by_hand=False)
        if sent_to != act.place and act.token in self._walks:
            self._acts.clear()  # walking it there must cancel nothing

    def _follow_places(self, before: Any, after: Any, but: Collection[str] = ()) -> None:
        """Note the tokens that the game has moved, and the moves for which that makes room."""
        old, new = self._rules.places(before), self._rules.places(after)
        for token, place in new.items():
            piece, walk = self._piece(token), self._walks.get(token)
            steps = walk.steps(old[token], piece.place) if walk and piece.is_trusted else []
            is_ahead = place in dict(steps[:-1])
            if old.get(token) != place and token not in but and not is_ahead:
                as_by_hand = self._rules.command_for(before, token, place) == self._cause
                piece.follow(old.get(token), place, as_by_hand=as_by_hand)
        vacated = {*old.values()} - {*new.values()}
        for piece in self.pieces.values():
            if piece.place in vacated and old.get(piece.token) != piece.place:
                piece.reconsider()
