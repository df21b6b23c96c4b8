"""Who stands where, on boards that sense only whether a place is occupied.

Every story that fits what the contacts felt is kept for a while, and weighed by its own cost and by
whether the rules allow its moves. A token is named where all the likeliest stories have it. Where
they differ, the table is asked. A later landing may change which are likeliest, and a name that was
given too soon is then withdrawn.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from companion.session.referee.facts import (
    IN_HAND_SECONDS,
    LONG_REST_SECONDS,
    MISSED_AFTER_SECONDS,
    Asks,
    Claim,
    Doubt,
    Lifted,
    Mistaken,
    Placed,
)
from companion.session.referee.stories import FROM_NOWHERE, UNUSUAL, Extra, Moves, Story, Who

MOST_IN_THE_AIR = 4
"""The most pieces that two players' hands can hold. More than that is a bump, or packing up."""
_MOST_STORIES = 96
_MOST_FOR_ILLEGAL_MOVES = 2 * UNUSUAL
_DEAREST_KEPT = max(FROM_NOWHERE, 2 * UNUSUAL)

CouldPlay = Callable[[Mapping[str, str]], bool | None]
"""Whether tokens could be meant to stand so, if the rules can say."""


class Occupancy:
    """Names the pieces on bare contacts. `places` is always where the game has its figures."""

    def __init__(self) -> None:
        self._stories = [Story()]
        self._landed: dict[str, Placed] = {}  # by place
        self._named: dict[str, str] = {}
        self._vouched: set[Placed] = set()  # landings that the table has put a name to
        self._guessed: set[str] = set()  # tokens that were mixed up, until they make a move
        self._news: list[Placed | Lifted | Mistaken] = []
        self._felt_at = -math.inf
        self._is_weighed = self._is_named = True
        self._is_outdated = False  # it was weighed against a game that has since changed

    @property
    def times(self) -> list[float]:
        """When the passing of time alone may change something."""
        waits = LONG_REST_SECONDS, MISSED_AFTER_SECONDS
        return [self._felt_at + wait for wait in waits]

    def land(self, fact: Placed, places: Mapping[str, str]) -> None:
        """Take in that a contact has closed."""
        if fact.place not in self._landed:
            self._landed[fact.place] = fact
            self._feel(fact, places, lambda story: story.after_landing(fact, places))

    def lift(self, fact: Lifted, places: Mapping[str, str]) -> None:
        """Take in that a contact has opened."""
        if self._landed.pop(fact.place, None):
            self._feel(fact, places, lambda story: story.after_lift(fact, self._landed))
            for token in [token for token, place in self._named.items() if place == fact.place]:
                del self._named[token]
                self._news.append(replace(fact, token=token))
            in_hand = (sum(it.is_in_hand(fact.seconds) for it in s.aloft) for s in self._stories)
            if min(in_hand) > MOST_IN_THE_AIR:
                self.lose_track()

    def lose_track(self) -> None:
        """Treat whatever is in the air as lost, since a board has missed something."""
        self._keep(story.losing([it.who for it in story.aloft]) for story in self._stories)

    def forget(self, tokens: Collection[str], places: Mapping[str, str]) -> None:
        """Stop following these tokens, which have gone where no contact could follow.

        They are known again by their places.
        """
        others = {token: place for token, place in places.items() if token not in tokens}
        self._keep(story.brought_up_to_date(others, self._felt_at) for story in self._stories)

    def mix_up(self, tokens: Collection[str], places: Mapping[str, str]) -> None:
        """Forget these tokens, which have met on one place. Their names will be only guesses."""
        self._guessed.update(tokens)
        self.forget(tokens, places)

    def recognise(self, token: str, place: str) -> None:
        """Take in that a sensor which tells pieces apart has the token there.

        Stories that say otherwise go, even unlikely ones, or a later landing could revive them.
        """
        stories = [it for it in self._stories if it.standing.get(place) == token]
        if not stories:
            self.confirm(token, place)
        elif len(stories) < len(self._stories):
            self._keep(stories)

    def confirm(self, token: str, place: str) -> None:
        """Take in that the token is said to be there, which may settle a doubt."""
        if stories := [it for it in self._likeliest if it.standing.get(place) == token]:
            if len(stories) < len(self._likeliest):
                self._keep(stories)
        elif self._likeliest and self._likeliest[0].standing.get(place) is Extra.SPARE:
            self.believe(token, place)

    def believe(self, token: str, place: str) -> None:
        """Take the table's word that the piece on this place is that token."""
        if place in self._landed:
            self._vouched = {*self._vouched, self._landed[place]} & {*self._landed.values()}
            stories = [story for story in self._likeliest if story.standing[place] == token]
            self._keep(stories or [it.with_token(token, place) for it in self._cheapest()])

    def notice_change(self, moved: Iterable[str], *, by_piece: bool) -> None:
        """Note that the game has changed, and `moved` these tokens, so that all are named afresh.

        What a piece did came of the stories, so it cannot be used to weigh them.
        """
        self._is_named = False
        self._is_outdated |= not by_piece
        if by_piece:
            self._guessed.difference_update(moved)

    def work_out(
        self, places: Mapping[str, str], could_play: CouldPlay, now: float, *, hurry: bool
    ) -> list[Placed | Lifted | Mistaken]:
        """Give the facts that can be given a token by now.

        While a piece in the air may yet show who it was that landed, that waits for a long rest,
        unless there is a `hurry`.
        """
        if not (self._is_weighed and self._is_named):
            guessed = {token: at for token, at in places.items() if token in self._guessed}
            stories = (story.brought_up_to_date(places, now) for story in self._stories)
            self._stories = [story.sorted_out(guessed) for story in stories]
        if self._is_weighed and self._is_outdated:
            self._weigh(could_play, now)
        elif not self._is_weighed:
            cheapest = self._cheapest()
            is_open = cheapest[1:] and any(it.is_in_hand(now) for it in cheapest[0].aloft)
            if hurry or not is_open or now >= self._felt_at + LONG_REST_SECONDS:
                self._weigh(could_play, now)
        if self._is_weighed and not self._is_named:
            self._name(places, now)
        news, self._news = self._news, []
        return news

    def doubts(self, places: Mapping[str, str], now: float) -> Iterator[Doubt]:
        """Ask who is on each place that has no name, or else where a token is that has no place."""
        suspects = {
            place: tokens
            for place in self._landed
            if place not in self._named.values() and (tokens := self._suspects(place, places, now))
        }
        asked: set[str] = set()
        for place, tokens in suspects.items():
            own = [at for at, others in suspects.items() if others == tokens]
            if tokens[1:] or not own[1:]:
                yield Doubt(Asks.WHO, tuple(self._claim(token, place) for token in tokens))
            elif tokens[0] not in asked:
                asked.add(tokens[0])
                yield Doubt(Asks.WHERE, tuple(self._claim(tokens[0], at) for at in own))

    def strays(self, now: float) -> Iterator[str]:
        """Yield the places of resting pieces that are surely none of the game's."""
        for place, fact in self._landed.items() if self._likeliest else ():
            is_extra = all(isinstance(story.standing[place], Extra) for story in self._likeliest)
            if is_extra and now >= fact.seconds + LONG_REST_SECONDS:
                yield place

    def _feel(
        self,
        fact: Placed | Lifted,
        places: Mapping[str, str],
        sequels: Callable[[Story], Iterable[Story]],
    ) -> None:
        self._felt_at = now = max(self._felt_at, fact.seconds)
        oldest = min(now, max(story.best_at for story in self._stories)) - IN_HAND_SECONDS
        least = min(story.strain for story in self._stories)
        stories = (
            replace(it.brought_up_to_date(places, now), best_at=min(it.best_at, now), penalty=0)
            for it in self._stories
            if it.best_at > oldest or (it.strain == least and it.is_unfinished)
        )
        self._keep(sequel for story in stories for sequel in sequels(story))

    def _keep(self, stories: Iterable[Story]) -> None:
        """Keep the cheapest story of each outline, and of those the most promising.

        If too many are equally so, all that they dispute is lost.
        """
        cheapest: dict[object, Story] = {}
        for story in sorted(stories, key=lambda story: (story.cost, -story.best_at)):
            cheapest.setdefault(story.outline, story)
        least = min(story.cost for story in cheapest.values())
        kept = [it for it in cheapest.values() if it.cost <= least + _DEAREST_KEPT]
        kept.sort(key=lambda story: story.strain)
        if kept[_MOST_STORIES:] and kept[_MOST_STORIES].strain == kept[0].strain:
            kept = [kept[0].losing(_disputed(kept))]
        least = min(story.cost for story in kept[:_MOST_STORIES])
        self._stories = [replace(it, cost=it.cost - least) for it in kept[:_MOST_STORIES]]
        self._is_weighed = self._is_named = False

    @property
    def _likeliest(self) -> list[Story]:
        """The likeliest stories. There are none while a landing has yet to be worked out."""
        return [story for story in self._stories if story.best_at == math.inf and self._is_weighed]

    def _cheapest(self) -> list[Story]:
        return [story for story in self._stories if story.cost == 0]

    def _weigh(self, could_play: CouldPlay, now: float) -> None:
        """Find the likeliest stories. The rules are asked only about those that come close."""

        least = min(story.strain for story in self._stories)
        close = [it for it in self._stories if it.strain <= least + _MOST_FOR_ILLEGAL_MOVES]
        disputed = _disputed(close)
        ask = cache(lambda moves: could_play(dict(sorted(moves))))
        stories = [_judged(it, disputed, ask) if it in close else it for it in self._stories]
        least = min(story.strain + story.penalty for story in stories)
        self._stories = [
            replace(
                it, best_at=math.inf if it.strain + it.penalty == least else min(it.best_at, now)
            )
            for it in stories
        ]
        self._is_weighed, self._is_outdated = True, False

    def _name(self, places: Mapping[str, str], now: float) -> None:
        """Tell of each name that is withdrawn, and each that is new."""
        is_shaky = any(story.is_shaky for story in self._likeliest)
        disputed = _disputed(self._likeliest)

        def is_sure(token: str, place: str) -> bool:
            is_known = place in (places[token], self._named.get(token))
            is_vouched = self._landed[place] in self._vouched
            return token not in disputed and (is_known or is_vouched or not is_shaky)

        named = {token: at for token, at in self._likeliest[0].places.items() if is_sure(token, at)}
        for token, place in self._named.items():
            if named.get(token) != place:
                fact = self._landed[place]
                gone = Lifted(token, place, now, fact.by, late=True)
                self._news += [gone, Mistaken(token, now)] if token in places else [gone]
        landed = [
            replace(self._landed[place], token=token)
            for token, place in named.items()
            if self._named.get(token) != place
        ]
        self._news += sorted(landed, key=lambda fact: fact.seconds)
        self._named, self._is_named = named, True

    def _suspects(self, place: str, places: Mapping[str, str], now: float) -> list[str]:
        """List the tokens that a likely story has there. A spare may be any that is missing."""
        suspects: set[Who] = set()
        for story in self._likeliest:
            if (who := story.standing[place]) is Extra.SPARE:
                held = {it.who for it in story.aloft if now < it.since + MISSED_AFTER_SECONDS}
                gone = {it.who for it in story.aloft} - held
                unseen = places.keys() - held - story.places.keys()
                suspects |= (gone & unseen) or unseen
            else:
                suspects.add(who)
        return [token for token in places if token in suspects]

    def _claim(self, token: str, place: str) -> Claim:
        return Claim(token, place, self._landed[place].seconds, self._landed[place].by)


def _judged(
    story: Story, disputed: Collection[str], could_play: Callable[[Moves], bool | None]
) -> Story:
    """Give the story with a penalty for illegal moves. Once allowed, moves stay so."""
    moves = frozenset(move for move in story.places.items() if move[0] in disputed)
    if moves <= story.allowed or (is_legal := could_play(moves)):
        return replace(story, allowed=story.allowed | moves, penalty=0)
    if is_legal is None:
        return story
    illegal = sum(not could_play(frozenset([move])) for move in moves)
    return replace(story, penalty=min(UNUSUAL * max(illegal, 1), _MOST_FOR_ILLEGAL_MOVES))


def _disputed(stories: Collection[Story]) -> set[str]:
    """The tokens that these stories do not all have in one place."""
    counts = Counter(each for story in stories for each in story.places.items())
    return {token for (token, _), count in counts.items() if count < len(stories)}
