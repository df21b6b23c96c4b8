"""The normal bot: it looks for the fight, gathers its fire, and spends all its points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from companion.engine.rules.protocol import Command
from companion.games.squad.bots import plans
from companion.games.squad.bots.budget import Budget
from companion.games.squad.bots.plans import CONTACT, Plan, Wish
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.bots.targets import Targets, chance
from companion.games.squad.bots.turn import Turn
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import ranges
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD
from companion.games.squad.rules.sheets import Sheet

SHOT = 7.0
"""Harm to expect is worth so many steps toward the goal, for each point."""
_DANGER = 5.0
_AT_HAND = 3
_STRAYING = 0.5
"""What it costs to stand a step further from a friend than is at hand."""
_ESCORT = 2
"""A leader with so many followers lets them go first."""


class NormalTurn(Turn):
    """Lets the best guns choose their cells first, and counts every bonus and all armour."""

    def __init__(self, situation: Situation, choices: Sequence[Command]) -> None:
        super().__init__(situation, choices)
        self.targets = Targets(situation)

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.situation, self.targets)

    def order(self) -> Iterable[Sheet]:
        situation = self.situation
        yield from (figure for figure in situation.own if figure.id in situation.view.doings)
        yield from sorted(
            (figure for figure in situation.own if figure.id not in situation.view.doings),
            key=lambda it: (it.is_leader, -self.best_firepower(it), situation.lot(it.id)),
        )

    def plan(self, figure: Sheet) -> Plan:
        situation = self.situation
        if escape := plans.escape(situation, figure):
            return escape
        foes = sorted(situation.foes_in_tier(figure), key=lambda it: situation.between(figure, it))
        weakness = 1 - figure.lives / figure.full_lives
        if figure.is_leader:
            return self._plan_to_lead(figure, foes, weakness)
        caution = 0.15 + weakness * 1.2 if figure.hero else 0.05
        is_in_contact = bool(foes) and situation.between(figure, foes[0]) <= CONTACT
        wishes = [*self._quarry(figure, foes, is_in_contact=is_in_contact)]
        wishes += [(worth / (1 + is_in_contact), cells) for worth, cells in self.errands(figure)]
        wishes += self.budget.trips(figure) if figure.hero else ()
        scored = [(worth - situation.distance(figure, cells), cells) for worth, cells in wishes]
        score, goal = max(scored, default=(-FAR, ()))
        if figure.hero and score < 0 and (tier := plans.next_tier(situation, figure)):
            return plans.flight(situation, figure, tier, caution, self.budget.is_shopping)
        if score < -FAR / 2:
            is_squad = figure.side == SQUAD
            goal = situation.place(HEADQUARTERS) if is_squad else situation.city.map.pads
        return Plan(goal, caution)

    def errands(self, figure: Sheet) -> Iterator[Wish]:
        """Yield where a figure has other business than the fight.

        A faction's first day is for finding the enemy.
        """
        situation = self.situation
        if figure.hero:
            yield from plans.tasks(situation, figure)
            yield from plans.finds(situation, figure)
        elif situation.view.day > 1 or sum(it.side == figure.side for it in situation.own) > 2:
            yield from plans.tasks(situation, figure)

    def weigh_cells(self, figure: Sheet, plan: Plan, scores: dict[Cell, float]) -> None:
        shots, dangers = self.shots_from(figure, list(scores)), self._dangers(figure, list(scores))
        for cell in scores:
            scores[cell] += SHOT * shots[cell] - _DANGER * plan.caution * dangers[cell]
        if figure.hero:
            self.keep_company(figure, scores)
        self.keep_the_door_clear(figure, scores)

    def keep_the_door_clear(self, figure: Sheet, scores: dict[Cell, float]) -> None:
        """Keep the squad's helpers out of headquarters, where heroes need the room."""
        if figure.side == SQUAD and not figure.hero:
            for cell in scores.keys() & self.situation.place(HEADQUARTERS):
                scores[cell] -= CONTACT

    def keep_company(self, figure: Sheet, scores: dict[Cell, float]) -> None:
        """Mark down the cells that are far from every friend, while there are foes about."""
        situation = self.situation
        friends = situation.friends_in_tier(figure)
        cells = sorted(situation.cells[it.id] for it in friends if it.hero or not figure.hero)
        if cells and situation.nearest_foe(figure) <= 2 * CONTACT + 2:
            way = situation.way_to(tuple(cells))
            for cell in scores:
                scores[cell] -= _STRAYING * max(0, min(12, way.get(cell, FAR)) - _AT_HAND)

    def shots_from(self, figure: Sheet, cells: list[Cell]) -> dict[Cell, float]:
        """Map each cell to the worth of the best shot that a figure would have from it."""
        situation, city = self.situation, self.situation.city
        worths, here = dict.fromkeys(cells, 0.0), situation.cells[figure.id]
        arm, gun = figure.arm(), situation.gun(figure)
        if not (arm and gun and arm.loaded.rounds and self.firepower(figure, arm.weapon)):
            return worths
        others, district = situation.standing.keys() - {here}, city.tiles[here].district
        cells = [it for it in cells if city.tiles[it].district == district]  # a climb ends the turn
        for foe in situation.foes(figure):
            at = situation.cells[foe.id]
            if city.tiles[at].district != district:
                continue
            for cell in cells:
                if (band := ranges.band_of(city, gun, cell, at)) and ranges.sees(
                    city, cell, at, others
                ):
                    levels = max(0, city.heights[at] - city.heights[cell])
                    hits = chance(arm, band, levels * situation.pack.numbers.cover_per_level)
                    harm = self.harm(foe, arm.damage_to(foe.armour, is_target=True))
                    worths[cell] = max(worths[cell], hits * harm)
        return worths

    def harm(self, victim: Sheet, damage: int) -> float:
        return self.targets.harm(victim, damage)

    def firepower(self, figure: Sheet, item: str) -> float:
        return self.targets.firepower(figure, item)

    def purchases(self, hero: Sheet) -> Iterator[Command]:
        return self.budget.purchases(hero)

    def throws(self, figure: Sheet) -> Iterator[tuple[float, do.Shot]]:
        aims = (aim for aim in self.situation.view.throws if aim.shot.shooter == figure.id)
        return ((self.aim_worth(figure, aim), aim.shot) for aim in aims)

    def _plan_to_lead(self, leader: Sheet, foes: list[Sheet], weakness: float) -> Plan:
        situation = self.situation
        escort = [it for it in situation.own if it.side == leader.side and it is not leader]
        if foes and len(escort) < _ESCORT:
            return Plan((situation.cells[foes[0].id],), caution=0.1 + 2 * weakness)
        return Plan(tuple(situation.cells[it.id] for it in escort), caution=0.3 + 2 * weakness)

    def _quarry(self, figure: Sheet, foes: list[Sheet], *, is_in_contact: bool) -> Iterator[Wish]:
        """Yield the foes to go for, nearest first. With no leader about, heroes let them come."""
        situation = self.situation
        if figure.hero and not any(foe.is_leader for foe in foes):
            foes = foes[:1] if is_in_contact else []
        for foe in foes:
            wounds = 1 - foe.lives / foe.full_lives
            worth = 11 + (2 + 5 * foe.is_leader + 4 * wounds) * self.targets.prospect(foe)
            yield worth, (situation.cells[foe.id],)
            way = plans.way_out(situation, foe) if foe.is_leader else None
            if way and plans.is_time_for(situation, figure, way, spare_turns=1):
                yield 24, way.cells

    def _dangers(self, figure: Sheet, cells: list[Cell]) -> dict[Cell, float]:
        """Map each cell to a rough count of the wounds to fear there, by how near the foes are."""
        situation, tiles = self.situation, self.situation.city.tiles
        dangers = dict.fromkeys(cells, 0.0)
        for foe in situation.foes(figure):
            if (arm := foe.arm()) and (gun := situation.gun(foe)):
                at = situation.cells[foe.id]
                threat = chance(arm, "grey") * arm.damage_to(figure.armour, is_target=True)
                walk, strike = situation.way_to((at,)), max(1, foe.steps + gun.grey)
                for cell in cells:
                    if (nearness := 1.5 - walk.get(cell, FAR) / strike) > 0:
                        is_apart = tiles[cell].district != tiles[at].district
                        dangers[cell] += threat * nearness / (1 + is_apart)
        return dangers
