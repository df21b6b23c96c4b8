"""Every sensor's facts in one line, named and agreed on before the referee hears them."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from companion.engine.rules.protocol import Command, Rules
from companion.session.referee.consensus import Consensus
from companion.session.referee.facts import (
    REST_SECONDS,
    SOMEONE,
    Claim,
    Doubt,
    Fact,
    Interrupted,
    Lifted,
    Mistaken,
    Placed,
    Pressed,
    Sense,
)
from companion.session.referee.occupancy import CouldPlay, Occupancy
from companion.session.referee.roll_call import RollCall

Moment = Sequence[Placed | Lifted | Mistaken]
EVERY_GAMES_BUTTONS = ("undo", "redo", "ok")
_MOST_UNKNOWN = 8


class Fusion:
    """Lines up facts from every sensor, and gives them out a moment at a time.

    A figure must rest on a contact to count. A counter's every step counts, however quick, and
    like a button it first settles whatever came before, since it may end the turn.
    """

    def __init__(self, rules: Rules[Any, Any]) -> None:
        self._rules = rules
        self._owners = {place: token for token, on in rules.counters.items() for place in on}
        self._spots, self._tokens = frozenset(rules.spots), frozenset([SOMEONE, *rules.tokens])
        self._buttons = frozenset([*rules.buttons, *EVERY_GAMES_BUTTONS])
        self.unknown: list[str] = []  # the first few names from boards that the game does not know
        self.now = -math.inf
        self._occupancy, self._consensus = Occupancy(), Consensus()
        self._roll_call = RollCall(rules)
        self._queue: deque[Fact] = deque()
        self._has_contacts = False  # that name nobody

    @property
    def due(self) -> float:
        """When the passing of time alone will next change something."""
        times = [*self._consensus.doubted_at, *self._occupancy.times, *self._roll_call.times]
        times += map(self._ready_at, list(self._queue)[:1])
        return min((time for time in times if time > self.now), default=math.inf)

    @property
    def heard_until(self) -> float:
        """The time up to which `next` has given out all that happened."""
        times = (fact.seconds for fact in self._queue if not isinstance(fact, Interrupted))
        return next(times, self.now)

    def keep_time(self, now: float) -> None:
        """Advance the clock. Every fact up to this moment must have been heard."""
        self.now = max(self.now, now)

    def hear(self, facts: Iterable[Fact]) -> None:
        """Queue facts, without those that name something unknown or only pass over a contact."""
        for fact in facts:
            if isinstance(fact, Placed | Lifted) and fact.by.sense is not Sense.SIGHT:
                if not (
                    self._knows(fact.place, self._spots) and self._knows(fact.token, self._tokens)
                ):
                    continue
                fact = replace(fact, token=fact.token or self._owners.get(fact.place, SOMEONE))
                self.now = max(self.now, fact.seconds)
            if isinstance(fact, Pressed) and not self._knows(fact.button, self._buttons):
                continue
            if isinstance(fact, Placed) and self._is_counter_back(fact):
                self._queue.pop()
            elif isinstance(fact, Lifted) and (passing := self._passing(fact)):
                self._queue.remove(passing)
            else:
                self._enqueue(fact)

    def next(self, state: Any, could_play: CouldPlay, *, hurry: bool) -> Moment | Pressed | None:
        """Give what the referee should hear next, with the game as it stands after the last.

        In a `hurry`, someone is about to act, and a piece that has landed is named if it can be.
        """
        is_ready = bool(self._queue) and (
            self._ready_at(self._queue[0]) <= self.now or any(map(self._may_end_turn, self._queue))
        )
        if self._has_contacts:
            hurry = hurry or (is_ready and self._may_end_turn(self._queue[0]))
            figures, now = self._figures(state), min(self.heard_until, self.now)
            if named := self._occupancy.work_out(figures, could_play, now, hurry=hurry):
                return self._agreed(state, named)
        if not is_ready:
            return self._out_of_reach(state) or None
        match fact := self._queue.popleft():
            case Pressed():
                return fact
            case Interrupted(board, is_gone):
                self._occupancy.lose_track()
                return self._consensus.dismiss(board) if is_gone else []
            case Placed() if fact.token == SOMEONE:
                self._has_contacts = True
                self._occupancy.land(fact, self._figures(state))
                return []
            case Lifted() if fact.token == SOMEONE:
                self._occupancy.lift(fact, self._figures(state))
                return []
        facts = [fact, *self._along_with(fact)]
        for each in facts:
            if isinstance(each, Placed):
                self._occupancy.recognise(each.token, each.place)
        return self._agreed(state, facts)

    def judge_by(self, rules: Rules[Any, Any]) -> None:
        """Go over to the rules of a changed set-up. They have the same tokens and places."""
        self._rules = rules

    def follow(self, before: Any, command: Command | None, after: Any, *, by_piece: bool) -> None:
        """Take in a change of the game. A move entered by hand answers any doubt over it."""
        old, new = self._rules.places(before), self._rules.places(after)
        for doubt in list(self._consensus.doubts(math.inf)):
            token = doubt.claims[0].token
            if new.get(token) != old.get(token):
                for claim in doubt.claims:
                    if claim.place == new.get(token):
                        self.believe(claim)
                self._consensus.overrule(token, new.get(token, ""))
        if not self._has_contacts:
            return
        moved = dict(new.items() - old.items())
        for token, place in () if by_piece else moved.items():
            self._occupancy.confirm(token, place)
        if command and not by_piece and self._rules.objection(before, command) is None:
            # The app may have answered every question, so that they have already parted.
            meeting = self._rules.perform(before, command).state
            if met := self._rules.places(meeting).keys() - self._figures(meeting).keys():
                self._occupancy.mix_up(met, self._figures(after))
        self._occupancy.notice_change(moved, by_piece=by_piece)

    def believe(self, claim: Claim) -> None:
        """Take the table's answer to a doubt."""
        if any(claim in doubt.claims for doubt in self._consensus.doubts(math.inf)):
            self._queue.appendleft(replace(claim.fact, late=True))
        self._occupancy.believe(claim.token, claim.place)
        self._consensus.overrule(claim.token, claim.place)

    def doubts(self, state: Any) -> list[Doubt]:
        """List what the sensors disagree on, and the pieces that they cannot name."""
        places = self._rules.places(state)
        disputes = (d for d in self._consensus.doubts(self.now) if d.claims[0].token in places)
        return [*disputes, *self._occupancy.doubts(self._figures(state), self.now)]

    def missing(self, state: Any) -> Iterator[tuple[str, str]]:
        """Yield each token that is neither on the board nor in someone's hand, with its place."""
        if not any(isinstance(fact, Placed) for fact in self._queue):
            yield from self._roll_call.missing(self._rules.places(state), self.now)

    def out_of_play(self, state: Any) -> Iterator[tuple[str | None, str]]:
        """Yield each piece that is on the board and not in the game, with its token if known."""
        named = dict(self._roll_call.out_of_play(self._rules.places(state), self.now))
        yield from named.items()
        for place in self._occupancy.strays(self.now):
            if place not in named.values():
                yield None, place

    def doubt_the_sensors(self, token: str, place: str) -> None:
        """Take the table's word that a token which no sensor finds is on its place."""
        self._roll_call.doubt_the_sensors(token, place)

    def _figures(self, state: Any) -> dict[str, str]:
        """Give the places of the tokens that a contact can follow: it cannot feel two together."""
        places = self._rules.places(state)
        crowds = Counter(places.values())
        return {
            token: place
            for token, place in places.items()
            if token not in self._rules.counters and crowds[place] == 1
        }

    def _knows(self, name: str, known: frozenset[str]) -> bool:
        if name not in known and name not in self.unknown and len(self.unknown) < _MOST_UNKNOWN:
            self.unknown.append(name)
        return name in known

    def _is_counter_back(self, fact: Placed) -> bool:
        """Whether a counter is back on its spot before its lift has left the queue.

        That is no step, and must hurry nothing.
        """
        last = self._queue[-1] if self._queue else None
        is_same = isinstance(last, Lifted) and (last.token, last.place) == (fact.token, fact.place)
        return is_same and fact.token in self._rules.counters

    def _enqueue(self, fact: Fact) -> None:
        """Queue a fact. Of those from one moment, the step that may end the turn goes last."""
        at = len(self._queue)
        while at and isinstance(fact, Placed | Lifted) and not self._may_end_turn(fact):
            before = self._queue[at - 1]
            if not isinstance(before, Placed) or before.seconds != fact.seconds:
                break
            if not self._may_end_turn(before) or before.token == fact.token:
                break
            at -= 1
        self._queue.insert(at, fact)

    def _passing(self, lift: Lifted) -> Fact | None:
        for fact in reversed(self._queue):
            if isinstance(fact, Placed) and (fact.place, fact.by) == (lift.place, lift.by):
                return fact if lift.seconds < self._ready_at(fact) else None
        return None

    def _ready_at(self, fact: Fact) -> float:
        if not isinstance(fact, Placed) or fact.late or self._may_end_turn(fact):
            return -math.inf
        return fact.seconds + REST_SECONDS if fact.by.sense is Sense.CONTACT else -math.inf

    def _may_end_turn(self, fact: Fact) -> bool:
        is_step = isinstance(fact, Placed) and fact.token in self._rules.counters
        return is_step or isinstance(fact, Pressed)

    def _along_with(self, first: Placed | Lifted) -> Iterator[Placed | Lifted]:
        while self._queue and isinstance(fact := self._queue[0], Placed | Lifted):
            is_ready = self._ready_at(fact) <= max(self.now, self._ready_at(first))
            if fact.token == SOMEONE or fact.seconds != first.seconds or not is_ready:
                return
            self._queue.popleft()
            yield fact

    def _agreed(self, state: Any, facts: Moment) -> Moment:
        """Give those of the facts that no other sensor contradicts."""
        heard: list[Placed | Lifted | Mistaken] = []
        for fact in facts:
            if isinstance(fact, Mistaken):
                heard += [] if self._consensus.is_claimed(fact.token) else [fact]
                continue
            agreed: list[Placed | Lifted] = [*self._consensus.hear(fact.token, fact)]
            if isinstance(fact, Lifted) and (agreed or not self._consensus.is_held(fact.token)):
                agreed.insert(0, fact)
            for each in agreed:
                self._roll_call.hear(state, each)
            heard += agreed
        return heard

    def _out_of_reach(self, state: Any) -> Moment:
        assumed = self._roll_call.out_of_reach(self._rules.places(state), self.now)
        if assumed:
            self._occupancy.forget([fact.token for fact in assumed], self._figures(state))
        return assumed
