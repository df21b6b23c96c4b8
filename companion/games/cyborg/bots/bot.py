"""A bot for Cyborg War. It goes where it is likeliest to fill a slot, and then to base."""

import random
from collections.abc import Sequence
from functools import cache

from companion.engine.bots.bot import MakeBot
from companion.engine.rules.protocol import OK, Answer, Command
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import locations, loot, steps
from companion.games.cyborg.rules.config import Config
from companion.games.cyborg.rules.content import LOCATIONS, STORES, WEAPONS, Card, Location, Section
from companion.games.cyborg.rules.contests import cancels
from companion.games.cyborg.rules.endings import ON_POINTS
from companion.games.cyborg.rules.roads import rings
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.view import Sheet, View

_NEVER = -1.0
"""Rolling the die and passing are worth 0, so whatever is worth less is left undone."""
_WORTH_KEEPING = {"police": 5.0, "repair": 6.0, "teleport": 3.0, "turret": 3.0, "laser": 3.0}
_OUT_OF_REACH = 99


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
        evaluator = _Evaluator(self._config, view)
        goals = evaluator.goals() if view.roll and not view.asking else {}

        def worth(command: Command) -> float:
            if isinstance(command, do.Move) and command.to not in goals:
                return self._prospects(goals, command.to, evaluator.me.multiplier)
            return evaluator.worth(command)

        in_order = (it for it in choices if not isinstance(it, do.OwnAnswer))
        return max(in_order, key=lambda command: worth(command) + rng.random() / 100)

    def _prospects(self, goals: dict[str, float], cell: str, multiplier: int) -> float:
        """Value a cell by its best goal, discounted for every turn that the goal is away."""
        a_turn = 3.5 * multiplier
        return max(
            worth / (1.5 + self._steps_to(goal).get(cell, _OUT_OF_REACH) / a_turn)
            for goal, worth in goals.items()
        )

    def _measure(self, goal: str) -> dict[str, int]:
        roads = self._config.roads
        assert roads, "a table without a map seats no bot"
        return {cell: away for away, ring in enumerate(rings(roads, goal)) for cell in ring}


class _Evaluator:
    """Estimates what each command is worth to one seat, where a slot filled is about 10."""

    def __init__(self, config: Config, view: View) -> None:
        self.config, self.view, self.pack = config, view, config.pack
        self.me = view.sheet(view.seat or view.player)
        self.rivals = [sheet for sheet in view.sheets if sheet is not self.me]
        self.held = [self.pack.cards[card] for card in (*self.me.backpack, *self.me.trunk) if card]
        self.fitted_at = {it: locations.installs(it, view.pets_unlocked) for it in LOCATIONS}
        self.fitted_somewhere = {section for it in self.fitted_at.values() for section in it}

    def worth(self, command: Command) -> float:
        match command:
            case do.Fit(card):
                return self._fitting(self.pack.cards[card])
            case do.Fetch(card):
                return self.use_of(card) or _NEVER
            case do.Scrap(card):
                return 0.5 if self._is_in_the_way(self.pack.cards[card]) else _NEVER
            case do.PlayCard(card):
                return self._playing(self.pack.cards[card])
            case do.Move(to):
                return self.goals()[to]
            case do.Fight(rival):
                return self._contest(self.view.sheet(rival), "fight") or _NEVER
            case Answer(value):
                return self._answer(str(value))
        return 0

    def goals(self) -> dict[str, float]:
        if not self.me.missing:
            return dict.fromkeys(LOCATIONS, 0.0) | {self.config.base: 100.0}
        kinds = {card.kind for card in self.held}
        has_foreign_police = any(c.kind == "police" and not self.me.is_own(c) for c in self.held)
        uses = sorted(map(self.use_of, self.view.scrap), reverse=True)
        return {
            "laboratory": 10.0 * self._can_fit_at("laboratory"),
            "arena": max(self._contest(rival, "fight") for rival in self.rivals),
            "autodrome": 10.0 * self._can_fit_at("autodrome")
            or max(self._contest(rival, "race") for rival in self.rivals),
            "scrapyard": sum(use for use in uses if use >= 10) + sum(u for u in uses[:2] if u < 10),
            "armoury": self._best_shot() if kinds.intersection(WEAPONS) else 0,
            "lair": 6.0 * self._recallable() * has_foreign_police,
        }

    def use_of(self, card: str) -> float:
        """Return what getting this part is worth."""
        part = self.pack.cards[card]
        if part.slot not in self.me.missing:
            return 0
        if self.me.is_own(part):
            return 10
        has_one = any(other.slot == part.slot and other is not part for other in self.held)
        can_be_fitted = self._section(part) in self.fitted_somewhere or any(
            card.kind == "repair" for card in self.held
        )
        return 4 if can_be_fitted and not has_one else 0

    def _section(self, card: Card) -> Section | None:
        return self.pack.slots[card.slot].section if card.slot else None

    def _can_fit_at(self, location: Location) -> bool:
        sections = self.fitted_at[location]
        return any(self._section(c) in sections and c.slot in self.me.missing for c in self.held)

    def _unseen(self) -> int:
        """Count the parts that the seat needs which must be in the others' stores."""
        seen = {*self.view.scrap, *(p.card for it in self.rivals for p in it.parts.values())}
        wanted = (c for c in self.pack.cards.values() if self.use_of(c.id) >= 10)
        return 0 if self.view.deck else sum(card.id not in seen for card in wanted)

    def _recallable(self) -> int:
        """Count the parts that the seat needs which the cyberpolice would bring back."""
        worn = (part.card for rival in self.rivals for part in rival.parts.values())
        takes_worn = self.config.options.police == "installed"
        return self._unseen() + takes_worn * sum(self.use_of(card) >= 10 for card in worn)

    def _is_in_the_way(self, part: Card) -> bool:
        """Say whether a stored part is useless, and its room is needed for one from the scrap."""
        is_full = len(self.held) >= sum(self.pack.room.values())
        is_wanted = any(0 < self.use_of(card) < 10 for card in self.view.scrap)
        return is_full and is_wanted and part in self.held and not self.use_of(part.id)

    def _fitting(self, part: Card) -> float:
        """Return what installing this part is worth.

        Repair kits are saved for the pet, which nothing else can give a foreign part.
        """
        if self.me.is_own(part) or isinstance(self.view.asking, steps.Visit):
            return 20
        pets = sum(self.pack.slots[slot].section == "pet" for slot in self.me.missing)
        spare_kits = sum(card.kind == "repair" for card in self.held) - pets
        is_sensible = self._section(part) == "pet" or spare_kits > 0
        return 15 if is_sensible and not self.view.deck else _NEVER

    def _playing(self, card: Card) -> float:
        goals, contest = self.goals(), self.view.contest
        if card.kind.startswith("teleport"):
            to = card.kind.removeprefix("teleport").removeprefix("-")
            gain = goals[to] if to else max(goals[location] for location in LOCATIONS)
            return 1 if gain >= 5 else _NEVER
        if card.kind == "police":
            return 12 if self._recallable() else _NEVER
        if contest is None:
            return self._best_shot() or _NEVER
        mine, theirs = sorted(contest.totals, key=lambda total: total.seat != self.me.seat)
        if card.kind == "cancel":
            return 1 if theirs.sum > mine.sum else _NEVER
        counting = (each for each in theirs.points if each[0] not in theirs.cancelled)
        cut = sum(worth for slot, worth in counting if cancels(card.kind, self.pack.slots[slot]))
        return 2 if cut and 0 <= theirs.sum - mine.sum <= cut else _NEVER

    def _best_shot(self) -> float:
        hits = (part.card for rival in self.rivals for part in rival.parts.values())
        return max((self._taking(card) * 0.6 for card in hits), default=0)

    def _taking(self, card: str) -> float:
        """Return what it is worth that a rival loses this card."""
        wearers = (it for it in self.rivals if any(p.card == card for p in it.parts.values()))
        threat = max((max(0, 2 - len(rival.missing)) for rival in wearers), default=0)
        return self.use_of(card) + 2.0 * threat

    def _contest(self, rival: Sheet, contested: steps.Contested) -> float:
        """Return what a contest with a rival is worth: the best prize, at about even odds."""
        slots, at_stake = self.pack.slots, loot.at_stake(contested, self.view.pets_unlocked)
        open_ = [part.card for slot, part in rival.parts.items() if slots[slot].section in at_stake]
        stored = [card for store in STORES if store in at_stake for card in rival.store(store)]
        prizes = [
            *map(self._taking, open_),
            *(self.use_of(c) if c else self._blind() for c in stored),
        ]
        return max(prizes, default=0) / 2

    def _blind(self) -> float:
        hidden = sum(len(rival.backpack) + len(rival.trunk) for rival in self.rivals)
        return 0.5 + 10 * self._unseen() / max(hidden, 1)

    def _answer(self, value: str) -> float:
        match self.view.asking:
            case steps.PutAway():
                return -self._keeping(value) / 100
            case steps.ChooseLocation():
                return self.goals()[value]
            case steps.Visit(_, location) if value != OK:
                rival = self.view.sheet(int(value))
                return self._contest(rival, locations.CONTESTED[location]) or _NEVER
            case steps.TakeLoot() | steps.ChooseTarget():
                return self._blind() if loot.blind(value) else self._taking(value) + 0.6
            case steps.DeadEnd():
                return value == ON_POINTS
        return 0

    def _keeping(self, way: str) -> float:
        if way in STORES:
            return 0
        card = self.pack.cards[str(self.me.card_at(way))]
        return 10 * (self.use_of(card.id) if card.slot else _WORTH_KEEPING.get(card.kind, 2))


make_bot: MakeBot = CyborgBot
