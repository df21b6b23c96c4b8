"""Every sensor's facts in one line, named and agreed on before the referee hears them."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from companion.rules.game import Rules
from companion.sensing.facts import (
    MISSED_AFTER_SECONDS,
    REST_SECONDS,
    SOMEONE,
    Claim,
    Doubt,
    Fact,
    Interrupted,
    Lifted,
    Placed,
    Pressed,
    Sense,
)
from companion.sensing.occupancy import Occupancy
from companion.sensing.witnesses import Witnesses

Moment = Sequence[Placed | Lifted]
EVERY_GAMES_BUTTONS = ("undo", "redo", "ok")
_MOST_UNKNOWN = 8


class Senses:
    """A figure must rest on a contact to count. A counter's every step counts, however quick, and
    like a button it first settles whatever came before, since it may end the turn.
    """

    def __init__(self, rules: Rules[Any, Any]) -> None:
        self._rules = rules
        self._owners = {place: token for token, on in rules.counters.items() for place in on}
        self._spots, self._tokens = frozenset(rules.spots), frozenset([SOMEONE, *rules.tokens])
        self._buttons = frozenset([*rules.buttons, *EVERY_GAMES_BUTTONS])
        self.unknown: list[str] = []  # the first few names from boards that the game does not know
        self._occupancy, self._witnesses = Occupancy(rules), Witnesses()
        self._queue: deque[Fact] = deque()
        self._felt: set[str] = set()  # places known to have a sensor that names nobody
        self._sensed: set[str] = set()  # those known to have any
        self._adrift: dict[str, Placed | Lifted] = {}  # tokens that no sensor holds, and since what
        self._now = -math.inf

    @property
    def due(self) -> float:
        """When the passing of time alone will next change something."""
        times = [*self._witnesses.doubted_at, *map(self._ready_at, list(self._queue)[:1])]
        times += [fact.seconds + MISSED_AFTER_SECONDS for fact in self._adrift.values()]
        return min((time for time in times if time > self._now), default=math.inf)

    def keep_time(self, now: float) -> None:
        """Every fact up to this moment has been heard."""
        self._now = now

    def hear(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, Placed | Lifted) and fact.by.sense is not Sense.SIGHT:
                if not (
                    self._knows(fact.place, self._spots) and self._knows(fact.token, self._tokens)
                ):
                    continue
                fact = replace(fact, token=fact.token or self._owners.get(fact.place, SOMEONE))
                self._now = max(self._now, fact.seconds)
            if isinstance(fact, Pressed) and not self._knows(fact.button, self._buttons):
                continue
            if isinstance(fact, Placed) and self._is_counter_back(fact):
                self._queue.pop()
            elif isinstance(fact, Lifted) and (passing := self._passing(fact)):
                self._queue.remove(passing)
            else:
                self._line_up(fact)

    def next(self, state: Any) -> Moment | Pressed | None:
        """What the referee should hear next, with the game as it stands after the last."""
        is_ready = bool(self._queue) and (
            self._ready_at(self._queue[0]) <= self._now or any(map(self._may_end_turn, self._queue))
        )
        hurry = is_ready and self._may_end_turn(self._queue[0])
        if named := self._occupancy.work_out(state, self._now, hurry=hurry):
            return self._agreed(named)
        if not is_ready:
            return self._out_of_reach(state) or None
        match fact := self._queue.popleft():
            case Pressed():
                return fact
            case Interrupted(board, is_gone):
                self._occupancy.lose_track(board)
                return self._witnesses.dismiss(board) if is_gone else []
            case Placed() if fact.token == SOMEONE:
                self._felt.add(fact.place)
                self._occupancy.land(fact)
                return []
            case Lifted() if fact.token == SOMEONE:
                self._occupancy.lift(fact)
                return []
        return self._agreed([fact, *self._along_with(fact)])

    def follow(self, before: Any, after: Any) -> None:
        """A move made by hand answers a disagreement over it."""
        for doubt in list(self._witnesses.doubts(math.inf)):
            token = doubt.claims[0].token
            place = self._rules.places(after).get(token)
            if place != self._rules.places(before).get(token):
                self._witnesses.overrule(token, place or "")
                for claim in doubt.claims:
                    if claim.place == place:
                        self.believe(claim)

    def believe(self, claim: Claim) -> None:
        self._occupancy.believe(claim.token, claim.place)
        self._witnesses.overrule(claim.token, claim.place)
        self._queue.appendleft(Placed(claim.token, claim.place, self._now, claim.by, late=True))

    def doubts(self, state: Any) -> list[Doubt]:
        places = self._rules.places(state)
        disputes = (d for d in self._witnesses.doubts(self._now) if d.claims[0].token in places)
        return [*disputes, *self._occupancy.doubts(state, self._now)]

    def missing(self, state: Any) -> Iterator[tuple[str, str]]:
        """Each token that is not on the sensor where the game has it, nor in anyone's hand."""
        for token, place in () if self._queue else self._rules.places(state).items():
            last = self._adrift.get(token)
            if (
                isinstance(last, Lifted)
                and last.by.sense is Sense.CONTACT
                and place in self._sensed
            ):
                is_off = last.late or self._now >= last.seconds + MISSED_AFTER_SECONDS
            else:
                is_off = place in self._felt and last is None
            if is_off and not self._occupancy.is_down(token):
                yield token, place

    def _knows(self, name: str, known: frozenset[str]) -> bool:
        if name not in known and name not in self.unknown and len(self.unknown) < _MOST_UNKNOWN:
            self.unknown.append(name)
        return name in known

    def _is_counter_back(self, fact: Placed) -> bool:
        """Before anyone had heard that it left: that is no step, and must hurry nothing."""
        last = self._queue[-1] if self._queue else None
        is_same = isinstance(last, Lifted) and (last.token, last.place) == (fact.token, fact.place)
        return is_same and fact.token in self._rules.counters

    def _line_up(self, fact: Fact) -> None:
        """Of what came in one moment, the step that may end the turn came last."""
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
            is_ready = self._ready_at(fact) <= max(self._now, self._ready_at(first))
            if fact.token == SOMEONE or fact.seconds != first.seconds or not is_ready:
                return
            self._queue.popleft()
            yield fact

    def _agreed(self, facts: Moment) -> Moment:
        heard: list[Placed | Lifted] = []
        for fact in facts:
            token = fact.token
            self._adrift.pop(token, None)
            if fact.by.sense is not Sense.SIGHT:
                self._sensed.add(fact.place)
            if isinstance(fact, Lifted):
                heard.append(fact)
            heard += self._witnesses.hear(token, fact)
            if fact.by.sense is not Sense.SIGHT and not self._witnesses.is_held(token):
                self._adrift[token] = fact
        return heard

    def _out_of_reach(self, state: Any) -> Moment:
        """Where a board has no sensor, a token is taken to be where the game has it."""
        places = self._rules.places(state) if self._adrift else {}
        assumed = []
        for token, last in self._adrift.items():
            place = places.get(token, last.place)
            is_long_gone = self._now >= last.seconds + MISSED_AFTER_SECONDS
            if is_long_gone and place != last.place and place not in self._sensed:
                self._occupancy.let_go(token)
                assumed.append(Placed(token, place, last.seconds, last.by, late=True))
                self._adrift[token] = assumed[-1]
        return assumed
