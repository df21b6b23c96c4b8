"""What an effect's outcomes are worth to the player who must choose one, counted in lives."""

from companion.games.squad.bots.situation import Situation
from companion.games.squad.rules import areas, stats
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.state import Figure, State
from companion.games.squad.rules.transaction import Transaction

_FACES = 6
_FIGURE = 3
"""What it is worth to have one more figure, beyond its lives. A turn is worth as much."""
_POINT = 0.5
"""What a point of experience is worth, in hand or spent on an item."""


class Appraiser:
    """Weighs effects for one seat: what helps its camp counts for, and what helps a foe against."""

    def __init__(self, situation: Situation, seat: int, cause: fx.Cause) -> None:
        self._config, self._view = situation.config, situation.view
        self._seat, self._cause = seat, cause

    def worth(self, outcome: fx.Outcome) -> float:
        return sum(map(self._of_effect, outcome))

    def _sign(self, side: str) -> int:
        if self._config.story.has_squad:
            return 1 if (side == SQUAD) == (self._seat == 1) else -1
        return 1 if side in self._config.seats[self._seat - 1] else -1

    def _of_effect(self, effect: fx.Effect) -> float:
        match effect:
            case fx.Roll(branches):
                shares = ((it.high - it.low + 1) * self.worth(it.effects) for it in branches)
                return sum(shares) / _FACES
            case fx.Choice(ways):
                return max(map(self.worth, ways))
            case fx.Within(where, inner):
                cells = set(areas.cells_in(Transaction(self._config, State()), where))
                return self._to_figures(inner, [f for f in self._meant(inner) if f.cell in cells])
            case fx.Add(count=count, kind=kind):
                sides = {figure.side for figure in self._meant(effect)}
                sides &= {self._config.pack.kinds[kind].side} if kind else sides
                return count * _FIGURE * sum(map(self._sign, sides))
            case fx.MissTurn("own"):
                return -_FIGURE
            case fx.MissTurn():
                sides = {figure.side for figure in self._meant(effect)}
                seats = (seat for seat in self._config.seats if sides.intersection(seat))
                return -_FIGURE * sum(self._sign(seat[0]) for seat in seats)
        if isinstance(effect, fx.FigureEffect):
            return self._to_figures(effect, self._meant(effect))
        return self._sign(SQUAD) * self._to_the_squad(effect) * self._config.story.has_squad

    def _meant(self, effect: fx.Targeted) -> list[Sheet]:
        def is_meant(it: Sheet) -> bool:
            figure = Figure(it.id, it.side, (), attributes=it.hero.attributes if it.hero else None)
            return stats.is_meant(self._config.pack, effect.who, self._cause, figure)

        return [each for each in self._view.figures() if each.lives and is_meant(each)]

    def _to_the_squad(self, effect: fx.Effect) -> float:
        match effect:
            case fx.Experience(points):
                return _POINT * max(points, -self._view.carried - self._view.banked)
            case fx.Prices(percent):
                return -_POINT * self._view.spendable * percent / 100
            case fx.Scatter(count):
                return count
            case fx.OfferTask() | fx.Cruiser() | fx.BringTrader():
                return 1
            case fx.Close():
                return -1
        return 0

    def _to_figures(self, effect: fx.FigureEffect, figures: list[Sheet]) -> float:
        """Add up what an effect does to figures. One that is yet to be picked is an average one."""
        total = sum(self._sign(it.side) * self._to_figure(effect, it) for it in figures)
        return total / len(figures) if figures and effect.who in fx.CHOSEN else total

    def _to_figure(self, effect: fx.FigureEffect, figure: Sheet) -> float:
        """Weigh an effect as the figure's own player would."""
        hero, wounds = figure.hero, figure.full_lives - figure.lives
        match effect:
            case fx.Hurt(lives=lives):
                return -lives if lives < figure.lives else -figure.lives - _FIGURE
            case fx.Heal(lives=lives):
                return min(wounds, lives or wounds)
            case fx.Give(item=item):
                return self._of_item(item)
            case fx.Take(item=item) if item in figure.items:
                return -self._of_item(item)
            case fx.Discard():
                return -min(map(self._of_item, figure.items), default=0)
            case fx.Modify(stat=stat, amount=amount):
                return amount / (20 if stat == "accuracy" else 2)
            case fx.Defect(side=side) if not (hero or figure.is_leader):
                to = self._cause.sides if side == "own" else (side,)
                is_lost = any(self._sign(it) != self._sign(figure.side) for it in to)
                return -2 * (figure.lives + _FIGURE) * is_lost
            case fx.Charge() if hero:
                return len(hero.spent_skills)
            case fx.Drain() if hero:
                return -len({*hero.skills} - {*hero.spent_skills})
            case fx.Suspend() if hero:
                return -len(hero.installed)
            case fx.ReturnToken() if hero and not hero.has_token:
                return _FIGURE
            case fx.DrawTrophy() if hero:
                return _FIGURE * _POINT
        return 0

    def _of_item(self, item: str) -> float:
        return _POINT * max(1, self._config.pack.items[item].price)
