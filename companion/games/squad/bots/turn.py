"""A bot's turn: each figure moves, shoots, and then takes the extra action that it most wants."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from companion.engine.rules.protocol import Command
from companion.games.squad.bots.plans import Plan
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import ranges
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.arms import through_armour
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.effects import Charge, Heal
from companion.games.squad.rules.sheets import Sheet

THREAT = 6
"""An enemy within so many steps is a fight."""


class Turn(ABC):
    """Finds the next command: the first thing that a figure wants and the rules offer.

    What a figure wants is for each strength to say.
    """

    grenade_worth = 1.2
    """A throw that is worth less than this is not worth the grenade."""

    def __init__(self, situation: Situation, choices: Sequence[Command]) -> None:
        self.situation = situation
        self._moves = [each for each in choices if type(each) is do.Move]
        self._throws = [each for each in choices if type(each) is do.Throw]
        self._deeds = {each for each in choices if type(each) is not do.Move}

    @abstractmethod
    def order(self) -> Iterable[Sheet]:
        """Give the figures that may still want something, in the order that they act."""

    @abstractmethod
    def plan(self, figure: Sheet) -> Plan:
        """Choose where a figure is heading."""

    @abstractmethod
    def weigh_cells(self, figure: Sheet, plan: Plan, scores: dict[Cell, float]) -> None:
        """Add the shot from each cell to its score, and take off the danger, both in steps."""

    @abstractmethod
    def harm(self, victim: Sheet, damage: int) -> float:
        """Estimate what so much damage to a figure is worth."""

    @abstractmethod
    def firepower(self, figure: Sheet, item: str) -> float:
        """Rate an item as this figure's gun."""

    @abstractmethod
    def purchases(self, hero: Sheet) -> Iterator[Command]:
        """Yield what a hero would spend points on, wherever it is sold."""

    def next_command(self) -> Command:
        if do.HandIn() in self._deeds:
            return do.HandIn()
        wishes = (wish for figure in self.order() for wish in self.wishes(figure))
        return next((w for w in wishes if type(w) is do.Move or w in self._deeds), do.EndTurn())

    def wishes(self, figure: Sheet) -> Iterator[Command]:
        """Yield what a figure would do, the most pressing first. Not all of it may be offered."""
        situation = self.situation
        done, nearest = situation.view.doings.get(figure.id), situation.nearest_foe(figure)
        if done is None or done.phase == "move":
            if THREAT < nearest <= 2 * THREAT:
                yield from self.skills(figure, "move")
            if (cell := self.best_cell(figure, self.reach(figure))) != figure.cell:
                yield do.Move(figure.id, cell)
        if shot := self._best_shot(figure):
            yield from self.skills(figure, "shoot")
            yield shot
        yield from self.extras(figure, in_a_fight=nearest <= THREAT)
        if figure.hero:
            yield do.Open(figure.id)
            yield from self.purchases(figure)
            yield from self._passes(figure)
        far_end = situation.city.map.hatches.get(situation.cells[figure.id])
        if far_end and not (done and done.spent) and self.best_cell(figure, [far_end]) == far_end:
            yield do.Climb(figure.id)
        if nearest > THREAT and figure.in_hand and not figure.in_hand.ammo:
            yield do.Reload(figure.id)

    def reach(self, figure: Sheet) -> list[Cell]:
        return [move.to for move in self._moves if move.figure == figure.id]

    def best_cell(self, figure: Sheet, reach: list[Cell]) -> Cell:
        """Choose the cell to end a move on, weighing the goal, the shot from there and the danger.

        Staying put is always among the cells.
        """
        situation, city, plan = self.situation, self.situation.city, self.plan(figure)
        here = situation.cells[figure.id]
        landings = [cell for cell in reach if city.tier(cell) == plan.fly_to != city.tier(here)]
        cells = landings or [here, *(cell for cell in reach if city.tier(cell) == city.tier(here))]
        way = situation.way_to(plan.goal) if plan.goal and not landings else {}
        scores = {cell: -plan.pull * float(way.get(cell, FAR)) for cell in cells}
        self.weigh_cells(figure, plan, scores)
        return max(cells, key=lambda cell: scores[cell] + city.heights[cell] / 5)

    def skills(self, figure: Sheet, phase: str) -> Iterator[Command]:
        for skill in figure.hero.skills if figure.hero else ():
            if self.situation.pack.skills[skill].phase == phase:
                yield do.UseSkill(figure.id, skill)

    def extras(self, figure: Sheet, *, in_a_fight: bool) -> Iterator[Command]:
        loaded = figure.in_hand
        held = self.firepower(figure, loaded.weapon) if loaded else 0
        if loaded and not loaded.rounds:
            yield do.Reload(figure.id)
        if in_a_fight:
            yield from self.skills(figure, "extra")
        for item in (self.situation.pack.items[each] for each in figure.items):
            effects = [clause.effect for clause in item.clauses]
            match item.kind:
                case "weapon" if held < self.firepower(figure, item.id):
                    yield do.ChangeWeapon(figure.id, item.id)
                case "implant":
                    yield do.Install(figure.id, item.id)
                case "ammo" if loaded and not loaded.ammo:
                    yield do.ChangeAmmo(figure.id, item.id)
                case "supply" if any(isinstance(each, Heal) for each in effects):
                    if self.needs_healing(figure):
                        yield do.UseItem(figure.id, item.id)
                case "supply" if any(isinstance(each, Charge) for each in effects):
                    if figure.hero and figure.hero.spent_skills:
                        yield do.UseItem(figure.id, item.id)
                case "supply" | "call" if in_a_fight:
                    yield do.UseItem(figure.id, item.id)

    def needs_healing(self, figure: Sheet) -> bool:
        return figure.full_lives - figure.lives >= min(3, figure.lives)

    def best_firepower(self, figure: Sheet) -> float:
        return max((self.firepower(figure, item) for item in figure.items), default=0)

    def toll(self, shooter: Sheet, victims: Iterable[tuple[Sheet, int]]) -> float:
        """Add up the harm to foes, less twice that to friends."""
        is_foe = self.situation.is_foe
        return sum(
            self.harm(f, damage) * (1 if is_foe(shooter, f) else -2) for f, damage in victims
        )

    def throw_worth(self, thrower: Sheet, item: str, at: Cell) -> float:
        """Estimate what a throw is worth. A miss lands two cells off, so only a hit counts."""
        situation, grenade = self.situation, self.situation.pack.items[item].weapon
        assert grenade
        cells = ranges.blast(situation.city, grenade, at)
        caught = (situation.standing[cell] for cell in cells if cell in situation.standing)
        spares_own = situation.config.options.friendly_fire == "no"
        victims = (f for f in caught if not (spares_own and f.side == thrower.side))
        hurt = ((figure, through_armour(grenade.damage, figure.armour)) for figure in victims)
        return (grenade.accuracy + 1) / 100 * self.toll(thrower, hurt)

    def aim_worth(self, shooter: Sheet, aim: Aim) -> float:
        standing, cells = self.situation.standing, self.situation.cells
        victims = ((standing[cells[each.figure]], each.damage) for each in aim.victims)
        return (aim.needed(aim.band or "grey") + 1) / 100 * self.toll(shooter, victims)

    def throws(self, figure: Sheet) -> Iterator[tuple[float, do.Shot]]:
        """Yield the throws that a figure is offered, each with its worth."""
        for throw in self._throws:
            if throw.shooter == figure.id:
                yield self.throw_worth(figure, throw.weapon, throw.at), throw

    def _best_shot(self, figure: Sheet) -> do.Shot | None:
        aims = (aim for aim in self.situation.view.aims if aim.shot.shooter == figure.id)
        shots = [(self.aim_worth(figure, aim), aim.shot) for aim in aims]
        shots += [(worth - self.grenade_worth, throw) for worth, throw in self.throws(figure)]
        worth, shot = max(shots, key=lambda each: each[0], default=(0, None))
        return shot if worth > 0 else None

    def _passes(self, hero: Sheet) -> Iterator[Command]:
        """Yield the passing of each spare gun to whoever has more use for it."""
        for item in hero.items:
            if self.firepower(hero, item) < self.best_firepower(hero):
                for other in self.situation.heroes:
                    if self.firepower(other, item) > self.best_firepower(other):
                        yield do.Pass(hero.id, item, other.id)
