"""Whether an effect makes sense where it is written."""

from typing import Literal

from companion.rules.squad import effects as fx
from companion.rules.squad.state import DAY
from companion.trouble import Trouble

Home = Literal["worn", "hero", "task", "everyone", "opener"]
"""Gear that works by itself; something a figure uses; a reward or a story card; a daily event."""


def check_fit(clauses: tuple[fx.Clause, ...], home: Home) -> None:
    for clause in clauses:
        effect = clause.effect
        is_lasting = isinstance(effect, fx.Modify) and effect.hours is None
        is_own = isinstance(effect, fx.Targeted) and effect.who == "self"
        if clause.opener and home != "opener":
            raise Trouble("'if squad' and 'if faction' belong on a card for the opener.")
        if home == "worn" and not (is_lasting and is_own):
            raise Trouble("armour and implants can only change their wearer: 'armour self +1'.")
        if home != "worn" and is_lasting:
            raise Trouble("say how long the change lasts, like 'for 6h'.")
        if is_own and home not in ("worn", "hero"):
            raise Trouble("'self' means nothing here: no figure uses this.")
    shifts = (clause.effect for clause in clauses if isinstance(clause.effect, fx.Shift))
    if home in ("everyone", "opener") and sum(abs(shift.hours) for shift in shifts) >= DAY:
        raise Trouble("a daily event must shift the clock by less than a day, or it never stops.")
