"""A figure's real numbers, with every bonus counted."""

from companion.engine.text.language import capitalised
from companion.games.squad.rules.arms import Arm
from companion.games.squad.rules.gear import counts_rounds, full_magazine
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.text.names import SquadNames


def of(names: SquadNames, sheet: Sheet, weapon: str | None = None) -> dict[str, str]:
    """Give a figure's numbers by name, with those of the named weapon, or else of its first."""
    lives = {"lives": f"{sheet.lives}/{sheet.full_lives}"}
    own = {"steps": str(sheet.steps), "armour": str(sheet.armour)}
    armed = _of_arm(names, arm) if (arm := sheet.arm(weapon)) else {}
    return (lives if names.config.options.lives == "yes" else {}) | own | armed


def name(names: SquadNames, number: str) -> str:
    t = names.t
    others = {"lives": t("lives"), "range": t("range"), "rounds": t("rounds")}
    return others.get(number) or names.stat(number)


def in_words(names: SquadNames, sheet: Sheet, weapon: str | None = None) -> str:
    return _listed(names, of(names, sheet, weapon))


def of_weapon(names: SquadNames, arm: Arm) -> str:
    """Word a weapon's numbers in its holder's hands."""
    return _listed(names, _of_arm(names, arm))


def _of_arm(names: SquadNames, arm: Arm) -> dict[str, str]:
    weapon = names.pack.items[arm.weapon].weapon
    assert weapon
    found = {
        "accuracy": str(arm.accuracy),
        "damage": str(arm.damage_to(0, is_target=True)),
        "range": f"{weapon.grey}/{weapon.green}/{weapon.blue}",
    }
    if counts_rounds(names.config, arm.weapon):
        found["rounds"] = f"{arm.loaded.rounds}/{full_magazine(names.pack, arm.weapon).rounds}"
    return found


def _listed(names: SquadNames, numbers: dict[str, str]) -> str:
    return capitalised(" · ".join(f"{name(names, key)} {n}" for key, n in numbers.items()))
