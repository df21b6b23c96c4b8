"""What guns do to figures, and which figures are worth the shots."""

from functools import cached_property

from companion.games.squad.bots.situation import Situation
from companion.games.squad.rules import arms
from companion.games.squad.rules.arms import Arm
from companion.games.squad.rules.content import Band
from companion.games.squad.rules.sheets import Sheet

_HERO = 11.0
_LEADER = 12.0
"""What a leader's death is worth beyond the figures that leave the map with it."""
_WOUND = 0.75
"""What wounds are worth, against the same share of a death."""


def chance(arm: Arm, band: Band, cover: int = 0) -> float:
    return min(100, arms.needed(arm.accuracy - cover, band) + 1) / 100


class Targets:
    """Prices wounds. One is worth its share of a death, if the death can come before midnight.

    A share is of the lives that are left, so fire gathers on whoever is already hurt.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._worths: dict[str, float] = {}
        self._prospects: dict[str, float] = {}

    @cached_property
    def turns_to_healing(self) -> int:
        """Count a seat's turns until all wounds heal, this one included."""
        situation = self._situation
        heals = situation.config.options.midnight_lines in ("both", "reinforce")
        return situation.turns_in(situation.view.midnight_in if heals else 48)

    def harm(self, victim: Sheet, damage: int) -> float:
        if damage >= victim.lives:
            return self.worth(victim)
        return self.worth(victim) * damage / victim.lives * _WOUND * self.prospect(victim)

    def worth(self, figure: Sheet) -> float:
        """Say what a figure's death is worth to its foes."""
        if figure.id not in self._worths:
            self._worths[figure.id] = self._worth(figure)
        return self._worths[figure.id]

    def prospect(self, victim: Sheet) -> float:
        """Rate, from 0 to 1, the hope of felling a figure before it heals.

        It is 0 where every shot that can be brought to bear could hit, and still not be enough.
        """
        if victim.id not in self._prospects:
            self._prospects[victim.id] = self._prospect(victim)
        return self._prospects[victim.id]

    def firepower(self, figure: Sheet, item: str) -> float:
        """Rate a gun in a figure's hands against the foes' armour, with something for its reach."""
        pack = self._situation.pack
        gun = pack.items[item].weapon
        if gun is None or pack.items[item].kind != "weapon":
            return 0
        if figure.hero and gun.is_too_heavy_for(figure.hero.attributes):
            return 0
        own = figure.hero.attributes.intellect if figure.hero else 0
        accuracy = min(100, gun.accuracy + own * pack.numbers.accuracy_per_intellect)
        shares = self._armour_of_foes.items()
        damage = sum(share * arms.through_armour(gun.damage, armour) for armour, share in shares)
        return accuracy / 100 * damage * (1 + gun.grey / 8 + gun.spread / 200)

    @cached_property
    def _armour_of_foes(self) -> dict[int, float]:
        """Map each thickness of armour to its share of the lives of the mover's foes."""
        situation = self._situation
        foes = situation.foes(situation.own[0])
        shares: dict[int, float] = {}
        lives = sum(foe.full_lives for foe in foes)
        for foe in foes:
            shares[foe.armour] = shares.get(foe.armour, 0) + foe.full_lives / lives
        return shares or {0: 1}

    def _worth(self, figure: Sheet) -> float:
        arm = figure.arm()
        menace = 2.5 * chance(arm, "grey") * arm.damage if arm else 0
        if figure.hero:
            return _HERO + menace
        worth = 1.2 + menace + 0.2 * figure.worth
        if figure.is_leader:
            side = (each for each in self._situation.standing.values() if each.side == figure.side)
            return worth + _LEADER + sum(self.worth(it) for it in side if it is not figure) / 2
        return worth

    def _prospect(self, victim: Sheet) -> float:
        situation, at_best, expected = self._situation, 0, 0.0
        for foe in situation.foes_in_tier(victim):
            if (arm := foe.arm()) and (gun := situation.pack.items[arm.weapon].weapon):
                walk = max(0, situation.between(foe, victim) - gun.green - foe.steps)
                turns = max(0, self.turns_to_healing - int(-(-walk // max(1, foe.steps))))
                damage = turns * arm.damage_to(victim.armour, is_target=True)
                at_best, expected = at_best + damage, expected + damage * chance(arm, "grey")
        return min(1, expected / victim.lives / 1.5) if at_best >= victim.lives else 0
