"""Whether an effect makes sense where it is written."""

from typing import Literal

from companion.engine.errors import UserError
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.state import DAY

Home = Literal["worn", "hero", "trophy", "task", "everyone", "opener"]
"""Gear that works by itself; what a figure uses; a trophy; a reward or story card; an event."""


def check_fit(clauses: tuple[fx.Clause, ...], home: Home) -> None:
    if home != "opener" and any(clause.opener for clause in clauses):
        raise UserError("'if squad' and 'if faction' belong on a card for the opener.")
    for effect in fx.possible(clauses):
        is_lasting = isinstance(effect, fx.Modify) and effect.hours is None
        is_own = isinstance(effect, fx.Targeted) and effect.who == "self"
        if home == "trophy" and isinstance(effect, fx.DrawTrophy):
            raise UserError("a trophy cannot draw another, or the drawing might never stop.")
        if isinstance(effect, fx.Add | fx.MissTurn) and effect.who in (fx.ALLY, fx.FIGHTER):
            raise UserError("this effect is for a whole side, not for one figure.")
        if home == "worn" and not (is_lasting and is_own):
            raise UserError("armour and implants can only change their wearer: 'armour self +1'.")
        if home != "worn" and is_lasting:
            raise UserError("say how long the change lasts, like 'for 6h'.")
        if is_own and home not in ("worn", "hero", "trophy"):
            raise UserError("'self' means nothing here: no figure uses this.")
    effects = tuple(clause.effect for clause in clauses)
    if home in ("everyone", "opener") and _longest_shift(effects) >= DAY:
        raise UserError("a daily event must shift the clock by less than a day, or it never stops.")


def _longest_shift(effects: fx.Outcome) -> int:
    """Count the most hours that these effects can move the clock, whatever is rolled or chosen."""
    return sum(
        abs(it.hours)
        if isinstance(it, fx.Shift)
        else max(map(_longest_shift, fx.outcomes(it)), default=0)
        for it in effects
    )
