"""The easy bot: each figure acts for itself, fires at what is near, and buys on impulse."""

from collections.abc import Iterator

from companion.engine.rules.protocol import Command
from companion.games.squad.bots import plans, shopping
from companion.games.squad.bots.plans import CONTACT, WORTH_HANDING_IN, Plan, Wish
from companion.games.squad.bots.situation import FAR
from companion.games.squad.bots.turn import Turn
from companion.games.squad.rules import ranges
from companion.games.squad.rules.arms import through_armour
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD, TRADER
from companion.games.squad.rules.sheets import Sheet

_SHOT = 5.0
"""A point of damage to expect is worth so many steps toward the goal."""


class EasyTurn(Turn):
    """Takes the figures in any order, and judges guns by their cards alone."""

    def order(self) -> list[Sheet]:
        situation = self.situation
        order = sorted(situation.own, key=lambda figure: situation.lot(figure.id))
        started = [n for n, figure in enumerate(order) if figure.id in situation.view.doings]
        return order[max(started, default=0) :]

    def plan(self, figure: Sheet) -> Plan:
        situation = self.situation
        if escape := plans.escape(situation, figure):
            return escape
        foes = sorted(
            situation.foes_in_tier(figure), key=lambda foe: situation.between(figure, foe)
        )
        weakness = 1 - figure.lives / figure.full_lives
        if figure.is_leader:
            guards = tuple(
                situation.cells[e.id]
                for e in situation.own
                if e.side == figure.side and e != figure
            )
            goal = guards or tuple(situation.cells[foe.id] for foe in foes[:1])
            return Plan(goal, caution=0.5 + 2 * weakness)
        caution = 0.1 + weakness * (0.6 if figure.hero else 0.1)
        wishes: list[Wish] = [(18 if f.is_leader else 13, (situation.cells[f.id],)) for f in foes]
        is_in_contact = bool(foes) and situation.between(figure, foes[0]) <= CONTACT
        if figure.hero and not any(foe.is_leader for foe in foes):
            wishes = wishes[:1] if is_in_contact else []
        errands = [
            *plans.tasks(situation, figure),
            *(self._errands(figure) if figure.hero else ()),
        ]
        wishes += [(worth * (0.5 if is_in_contact else 1), cells) for worth, cells in errands]
        scored = [(worth - situation.distance(figure, cells), cells) for worth, cells in wishes]
        score, goal = max(scored, default=(-FAR, ()))
        if figure.hero and score < 0 and (tier := plans.next_tier(situation, figure)):
            return plans.flight(situation, figure, tier, caution, self._wants_to_shop)
        if score < -FAR / 2:
            home = situation.place(HEADQUARTERS) if figure.side == SQUAD else ()
            goal = home or tuple(situation.cells[foe.id] for foe in foes[:1])
        return Plan(goal, caution)

    def weigh_cells(self, figure: Sheet, plan: Plan, scores: dict[Cell, float]) -> None:
        situation, city, cells = self.situation, self.situation.city, list(scores)
        here = situation.cells[figure.id]
        others = situation.standing.keys() - {here}
        prospects = dict.fromkeys(cells, 0.0)
        gun = situation.gun(figure) if figure.in_hand and figure.in_hand.rounds else None
        for foe in situation.foes(figure):
            at, theirs = situation.cells[foe.id], situation.gun(foe)
            district, walk = city.tiles[at].district, situation.way_to((at,))
            threat = (
                theirs.accuracy / 100 * through_armour(theirs.damage, figure.armour)
                if theirs
                else 0
            )
            strike = foe.steps + (theirs.grey if theirs else 0)
            gain = (
                gun.accuracy / 100 * self.harm(foe, through_armour(gun.damage, foe.armour))
                if gun
                else 0
            )
            for cell in cells:
                danger = max(0.0, 1.5 - walk.get(cell, FAR) / max(1, strike))
                if city.tiles[cell].district != district:
                    danger /= 2
                elif gun and (band := ranges.band_of(city, gun, cell, at)):
                    is_ready = city.tiles[here].district == district  # a climb leaves no shot
                    if is_ready and ranges.sees(city, cell, at, others):
                        prospects[cell] = max(prospects[cell], gain if band == "grey" else gain / 2)
                scores[cell] -= _SHOT * plan.caution * threat * danger
        for cell in cells:
            scores[cell] += _SHOT * prospects[cell]

    def harm(self, victim: Sheet, damage: int) -> float:
        """A death is worth more than a wound, and a leader or a hero more than the rest."""
        harm = min(damage, victim.lives) * (1 + damage / max(damage, victim.lives))
        return harm * (0.9 if victim.is_leader or victim.hero else 0.6)

    def firepower(self, figure: Sheet, item: str) -> float:
        return shopping.firepower(self.situation.pack, figure, item)

    def purchases(self, hero: Sheet) -> Iterator[Command]:
        wishes = (self._wish(hero, shelf.seller) for shelf in self.situation.view.shelves)
        return filter(None, wishes)

    def _wish(self, hero: Sheet, seller: str) -> Command | None:
        if not (points := self.situation.view.spendable):
            return None
        flies = plans.next_tier(self.situation, hero) is not None
        return shopping.wish(self.situation, hero, seller, points, flies=flies)

    def _wants_to_shop(self, hero: Sheet, seller: str = HEADQUARTERS) -> bool:
        return self._wish(hero, seller) is not None

    def _errands(self, hero: Sheet) -> Iterator[Wish]:
        situation, view = self.situation, self.situation.view
        yield from plans.finds(situation, hero)
        if view.carried >= WORTH_HANDING_IN or self._wants_to_shop(hero):
            yield 6 + min(30, 1.5 * (view.carried + view.spendable)), situation.place(HEADQUARTERS)
        if view.trader and view.trader.cell and self._wants_to_shop(hero, TRADER):
            yield 8 + view.spendable, situation.city.on_or_beside(view.trader.cell)
        for seller in (it for it in situation.pack.sellers if it not in (HEADQUARTERS, TRADER)):
            is_near = situation.distance(hero, situation.place(seller)) < CONTACT
            if is_near and self._wants_to_shop(hero, seller):
                yield CONTACT, situation.place(seller)
