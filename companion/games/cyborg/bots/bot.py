"""A bot for Cyborg War. It goes where a turn gains it most, and with a full set, to base."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property

from companion.engine.bots.bot import MakeBot
from companion.engine.rules.protocol import OK, Answer, Command
from companion.games.cyborg.bots import attacks
from companion.games.cyborg.bots.cards import SLOT, Appraisal
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import locations, steps
from companion.games.cyborg.rules.content import LOCATIONS, STORES, WEAPONS, Card, Location
from companion.games.cyborg.rules.contests import cancels
from companion.games.cyborg.rules.endings import ON_POINTS
from companion.games.cyborg.rules.roads import rings
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.view import Sheet, Standing, View

_NEVER = -1.0
"""Rolling the die and passing are worth 0, so whatever is worth less is left undone."""
_THE_WIN = 100.0
_OUT_OF_REACH = 99
_WORTH_A_CARD = 2.5
"""The least gain for which a weapon or a teleport is spent."""


class CyborgBot:
    """Plays one seat, by taking whichever of its choices is worth most."""

    def __init__(self, rules: CyborgRules, seed: int) -> None:
        self._config, self._seed = rules.config, seed
        self._steps_to = cache(self._measure)

    def choose(self, view: View, choices: Sequence[Command]) -> Command:
        """Pick the choice that is worth most.

        Ties are broken by the seed and the position alone, so undo changes no decision.
        """
        rng = random.Random(f"{self._seed}/{view.round}/{view.seat}/{view.roll}")
        evaluator = _Evaluator(Appraisal(self._config, view), self._steps_to)
        in_order = (it for it in choices if not isinstance(it, do.OwnAnswer))
        return max(in_order, key=lambda command: evaluator.worth(command) + rng.random() / 1000)

    def _measure(self, goal: str) -> dict[str, int]:
        roads = self._config.roads
        assert roads, "a table without a map seats no bot"
        return {cell: away for away, ring in enumerate(rings(roads, goal)) for cell in ring}


class _Evaluator:
    """Estimates what each command is worth to one seat."""

    def __init__(self, cards: Appraisal, steps_to: Callable[[str], Mapping[str, int]]) -> None:
        self.cards, self.view, self.pack, self.me = cards, cards.view, cards.pack, cards.me
        self._steps_to = steps_to

    def worth(self, command: Command) -> float:
        match command:
            case do.Fit(card):
                return self._fitting(self.pack.cards[card])
            case do.Fetch(card):
                return self.cards.keeping(self.pack.cards[card]) or _NEVER
            case do.Scrap(card):
                return 0.5 if self._is_not_worth_holding(self.pack.cards[card]) else _NEVER
            case do.PlayCard(card):
                return self._playing(self.pack.cards[card])
            case do.Move(to):
                return self.goals[to] if to in self.goals else self._prospects(to)
            case do.Fight(rival):
                return self._road_fight(self.view.sheet(rival))
            case Answer(value):
                return self._answer(str(value))
        return 0

    @cached_property
    def goals(self) -> dict[str, float]:
        """What a stop at each location would gain, and at base once the set is full."""
        cards = self.cards
        if not self.me.missing:
            return dict.fromkeys(LOCATIONS, 0.0) | {cards.config.base: _THE_WIN}
        has_foreign_police = any(c.kind == "police" and not self.me.is_own(c) for c in cards.held)
        return {
            "laboratory": self._installing_at("laboratory"),
            "arena": self._best_challenge("fight"),
            "autodrome": max(self._installing_at("autodrome"), self._best_challenge("race")),
            "scrapyard": self._salvage(),
            "armoury": self._salvo(),
            "lair": SLOT * cards.recallable() if has_foreign_police else 0,
        }

    def _installing_at(self, location: Location) -> float:
        return SLOT * any(self.cards.can_be_fitted_at(location, it) for it in self.cards.held)

    def _best_challenge(self, contested: steps.Contested) -> float:
        return max(0, *(attacks.contest(self.cards, it, contested) for it in self.cards.rivals))

    def _salvage(self) -> float:
        """Add up the best part in the scrap for each empty slot."""
        scrap = [self.pack.cards[card] for card in self.view.scrap]
        return sum(
            max((self.cards.use_of(part) for part in scrap if part.slot == slot), default=0)
            for slot in self.me.missing
        )

    def _salvo(self) -> float:
        kinds = [card.kind for card in self.cards.held]
        shots = ((attacks.shot(self.cards, it), kinds.count(it)) for it in WEAPONS if it in kinds)
        return sum(worth * count for worth, count in shots if worth >= _WORTH_A_CARD)

    def _prospects(self, cell: str | None) -> float:
        """Value a cell by its best goal, discounted for every turn that the goal is away."""
        a_turn = 3.5 * self.me.multiplier
        return max(
            worth / (1.5 + self._steps_to(goal).get(cell or "", _OUT_OF_REACH) / a_turn)
            for goal, worth in self.goals.items()
        )

    def _road_fight(self, rival: Sheet) -> float:
        """Value a fight on the road, whose winner drives on from there."""
        if not self.me.missing:
            return _NEVER
        wins, _ = attacks.odds(self.pack, self.me, rival, "fight")
        return attacks.contest(self.cards, rival, "fight") + wins * self._prospects(rival.place)

    def _is_not_worth_holding(self, part: Card) -> bool:
        """Say whether a stored part only prolongs the game, or has the room of a better one."""
        cards = self.cards
        if part not in cards.held:
            return False
        if cards.is_weary and not cards.use_of(part):
            return True
        if len(cards.held) < sum(self.pack.room.values()):
            return False
        scrap = (self.pack.cards[card] for card in self.view.scrap)
        wanted = (it for it in scrap if not cards.is_needed(it))
        return not self.view.deck and any(cards.use_of(it) > cards.keeping(part) for it in wanted)

    def _fitting(self, part: Card) -> float:
        """Return what installing this part is worth.

        Repair kits are saved for the pet, which nothing else can give a foreign part.
        """
        if self.me.is_own(part) or isinstance(self.view.asking, steps.Visit):
            return 2 * SLOT
        pets = sum(self.pack.slots[slot].section == "pet" for slot in self.me.missing)
        is_sensible = self.cards.section(part) == "pet" or self.cards.kits > pets
        return 1.5 * SLOT if is_sensible and not self.view.deck else _NEVER

    def _playing(self, card: Card) -> float:
        match card.kind:
            case "teleport":
                return self._teleporting(max(self.goals[it] for it in LOCATIONS), least=SLOT)
            case "teleport-arena":
                return self._teleporting(self.goals["arena"])
            case "teleport-autodrome":
                return self._teleporting(self.goals["autodrome"])
            case "police":
                is_due = self.view.asking or not self.view.deck
                return 1.2 * SLOT if is_due and self.cards.recallable() else _NEVER
            case "laser" | "mine" | "turret":
                worth = attacks.shot(self.cards, card.kind)
                return worth if worth >= _WORTH_A_CARD else _NEVER
        return self._laying(card, self.view.contest) if self.view.contest else _NEVER

    def _teleporting(self, gain: float, least: float = _WORTH_A_CARD) -> float:
        """Value a teleport, which is spent only if it gains more than driving on would."""
        return gain / _THE_WIN if gain >= max(least, self._prospects(self.me.place)) else _NEVER

    def _laying(self, card: Card, contest: Standing) -> float:
        """Value a combat card, which is spent only if it changes the result."""
        mine, theirs = sorted(contest.totals, key=lambda total: total.seat != self.me.seat)
        if card.kind == "cancel":
            return 1 if theirs.sum > mine.sum else _NEVER
        counting = (each for each in theirs.points if each[0] not in theirs.cancelled)
        cut = sum(worth for slot, worth in counting if cancels(card.kind, self.pack.slots[slot]))
        return 2 if cut and 0 <= theirs.sum - mine.sum <= cut else _NEVER

    def _answer(self, value: str) -> float:
        match self.view.asking:
            case steps.PutAway() if value not in STORES:
                return -self.cards.keeping(self.pack.cards[str(self.me.card_at(value))])
            case steps.ChooseLocation():
                return self.goals[value]
            case steps.Visit(_, location) if value != OK:
                rival = self.view.sheet(int(value))
                return attacks.contest(self.cards, rival, locations.CONTESTED[location]) or _NEVER
            case steps.TakeLoot():
                return attacks.prize(self.cards, value)
            case steps.ChooseTarget():
                return attacks.hit(self.cards, value)
            case steps.DeadEnd():
                return value == ON_POINTS
        return 0


make_bot: MakeBot = CyborgBot
