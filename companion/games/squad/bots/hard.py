"""The hard bot: it keeps out of fire that it cannot return, and attacks together and in time."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from companion.engine.rules.protocol import Command
from companion.games.squad.bots import plans, threats
from companion.games.squad.bots.budget import Budget
from companion.games.squad.bots.normal import SHOT, NormalTurn
from companion.games.squad.bots.plans import Plan, WayOut
from companion.games.squad.bots.situation import FAR
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import FACTIONS, SQUAD
from companion.games.squad.rules.effects import Effect, Heal, Modify
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.state import DAY

_FOLLOWER, _HERO, _LEADER = 0.25, 0.35, 0.6
"""How much each fears harm to itself in an even fight, against the harm that it can do."""
_OUTMATCHED = 3.0
"""What is added to that for a faction's figure that had better wait for its friends."""
_GOOD_ODDS, _ROUT = 1.3, 4
"""From such odds a force attacks, and from such it scatters to hunt."""
_CORNERED = 120
"""What it costs a runaway, in steps, to be shut in."""
_PATIENCE = 0.6
"""The share of a storyline's time after which factions that lose by waiting stop waiting."""


class WarChest(Budget):
    """Gives more for guns and armour, and keeps its skills charged."""

    a_level = 4.0
    a_recharge = 2.0
    armour = 8.0
    firepower = 8.0


class HardTurn(NormalTurn):
    """Weighs the harm that a figure can do from a cell against the harm that it would come to."""

    grenade_worth = 0.6

    @cached_property
    def budget(self) -> Budget:
        return WarChest(self.situation, self.targets)

    def order(self) -> Iterable[Sheet]:
        """Put first those who have a grenade, or a skill that helps the others' shots."""
        situation = self.situation

        def opens_the_way(figure: Sheet) -> bool:
            ready = {*figure.hero.skills} - {*figure.hero.spent_skills} if figure.hero else ()
            effects = (effect for skill in ready for effect in self._effects_of(skill))
            helps = any(isinstance(each, Modify) and each.who != "self" for each in effects)
            return helps or any(arm.is_thrown for arm in figure.arms)

        begun = situation.view.doings
        return sorted(super().order(), key=lambda it: (it.id not in begun, not opens_the_way(it)))

    def plan(self, figure: Sheet) -> Plan:
        situation = self.situation
        if way := plans.way_out(situation, figure):
            return self._plan_to_get_away(figure, way)
        if post := self._post(figure):
            return Plan((post,), _FOLLOWER, pull=4)
        plan, odds = super().plan(figure), threats.odds(situation, figure)
        if figure.is_leader and odds >= _GOOD_ODDS and (foes := situation.foes_in_tier(figure)):
            plan = plan._replace(goal=tuple(situation.cells[foe.id] for foe in foes))
        return plan._replace(caution=self._caution(figure, is_outmatched=odds < _GOOD_ODDS))

    def weigh_cells(self, figure: Sheet, plan: Plan, scores: dict[Cell, float]) -> None:
        situation, cells = self.situation, list(scores)
        shots, throws = self.shots_from(figure, cells), self._throws_from(figure, cells)
        wounds = threats.wounds_on(situation, self.targets, figure, cells)
        for cell in cells:
            gain, loss = max(shots[cell], throws[cell]), self._loss(figure, wounds[cell])
            scores[cell] += SHOT * (gain - plan.caution * loss)
        if plans.way_out(situation, figure):
            self._keep_out_of_corners(figure, scores)
        elif threats.odds(situation, figure) < _ROUT:
            self.keep_company(figure, scores)
        self.keep_the_door_clear(figure, scores)

    def skills(self, figure: Sheet, phase: str) -> Iterator[Command]:
        """Keep a skill that heals until there are wounds enough for it."""
        wounds = sum(hero.full_lives - hero.lives for hero in self.situation.heroes)
        for use in super().skills(figure, phase):
            assert isinstance(use, do.UseSkill)
            if wounds >= 3 or not any(isinstance(it, Heal) for it in self._effects_of(use.skill)):
                yield use

    def needs_healing(self, figure: Sheet) -> bool:
        """Keep a first-aid kit for tomorrow, if midnight is near and nobody can hit the figure."""
        here = self.situation.cells[figure.id]
        if not super().needs_healing(figure):
            return False
        in_danger = threats.wounds_on(self.situation, self.targets, figure, [here])[here] > 0
        return in_danger or self.targets.turns_to_healing > 2

    def _effects_of(self, skill: str) -> list[Effect]:
        return [clause.effect for clause in self.situation.pack.skills[skill].clauses]

    def _plan_to_get_away(self, figure: Sheet, way: WayOut) -> Plan:
        """Lurk out of all fire, draw near when it is time, and dash once the way is open."""
        situation = self.situation
        is_open = situation.view.time + len(situation.config.seats) >= way.opens
        if is_open and not {*way.cells}.isdisjoint([figure.cell, *self.reach(figure)]):
            return Plan(way.cells, caution=0, pull=FAR)
        if plans.is_time_for(situation, figure, way):
            return Plan(way.cells, caution=1, pull=4)
        return Plan(way.cells, caution=4, pull=0.2)

    def _keep_out_of_corners(self, figure: Sheet, scores: dict[Cell, float]) -> None:
        """Mark down narrow cells, most of all where the foes could stand on every exit."""
        situation, exits = self.situation, self.situation.city.neighbours
        foes = situation.foes_in_tier(figure)
        walks = [(situation.way_to((situation.cells[foe.id],)), foe.steps) for foe in foes]
        for cell in scores:
            closing = sum(walk.get(cell, FAR) <= steps + 1 for walk, steps in walks)
            shut = min(1, (closing + 0.5) / max(1, len(exits[cell])))
            scores[cell] -= _CORNERED * shut**3

    def _post(self, figure: Sheet) -> Cell | None:
        """Give a figure its cell of a foe's way out, to stand on when the hour is near."""
        situation = self.situation
        for foe in situation.foes_in_tier(figure):
            way = plans.way_out(situation, foe)
            if way and plans.is_time_for(situation, figure, way, spare_turns=3):
                if figure.cell in way.cells:
                    return figure.cell
                free = [cell for cell in way.cells if cell not in situation.standing]
                return min(free, key=lambda it: situation.distance(figure, (it,)), default=None)
        return None

    def _caution(self, figure: Sheet, *, is_outmatched: bool) -> float:
        """Say how careful a figure can afford to be. A camp that loses by waiting must press on."""
        story, rival = self.situation.config.story, FACTIONS if figure.side == SQUAD else SQUAD
        must_attack = any(ending.winner == rival and not ending.when for ending in story.endings)
        if figure.side == SQUAD:
            return (
                (_HERO if figure.hero else _FOLLOWER)
                * (1 + is_outmatched)
                / (2.5 if must_attack else 1)
            )
        is_late = self.situation.view.time >= _PATIENCE * DAY * (story.last_day or 0)
        if must_attack and is_late and not figure.is_leader:
            return _FOLLOWER / 2
        return (_LEADER if figure.is_leader else _FOLLOWER) + _OUTMATCHED * is_outmatched

    def _loss(self, figure: Sheet, wounds: float) -> float:
        """Price wounds to one's own figure. Just before midnight, only a death matters."""
        share = min(1.2, wounds / figure.lives)
        lasting = min(1, (self.targets.turns_to_healing - 1) / 3)
        worth = self.targets.worth(figure) * (0.6 if figure.hero and figure.hero.has_token else 1)
        return worth * (lasting * share + share**2) / 1.5

    def _throws_from(self, figure: Sheet, cells: list[Cell]) -> dict[Cell, float]:
        """Map each cell to the worth of the best grenade that a figure could throw from it."""
        situation, city = self.situation, self.situation.city
        worths, district = (
            dict.fromkeys(cells, 0.0),
            city.tiles[situation.cells[figure.id]].district,
        )
        foes = (situation.cells[foe.id] for foe in situation.foes(figure))
        near = (
            at
            for foe in foes
            if city.tiles[foe].district == district
            for at in city.on_or_beside(foe)
        )
        marks = dict.fromkeys(near)
        for item in figure.items:
            grenade = situation.pack.items[item].weapon
            for at in marks if grenade and grenade.fragments else ():
                assert grenade
                worth = self.throw_worth(figure, item, at) - self.grenade_worth
                for cell in (it for it in cells if worths[it] < worth and it != at):
                    if city.distance(cell, at) <= grenade.grey and city.line(cell, at):
                        worths[cell] = worth
        return worths
