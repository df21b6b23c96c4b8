"""What a figure holds: the weapon in hand, its magazine, and things to use (K19, K25, K32)."""

from dataclasses import replace

from companion.engine.rules.protocol import Refusal, Unknown
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import fired_guns
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import ItemKind, Pack
from companion.games.squad.rules.events import ItemLost, Loaded, WeaponChanged
from companion.games.squad.rules.state import Figure, Magazine
from companion.games.squad.rules.transaction import Transaction

_TAKES: dict[type[do.Handling], tuple[ItemKind, ...]] = {
    do.ChangeAmmo: ("ammo",),
    do.ChangeWeapon: ("weapon",),
    do.UseItem: ("supply", "call"),
    do.Install: ("implant",),
}


def in_hand(pack: Pack, figure: Figure) -> str | None:
    return next((item for item in figure.items if pack.items[item].kind == "weapon"), None)


def magazine(pack: Pack, figure: Figure, weapon: str) -> Magazine:
    used = (each for each in figure.magazines if each.weapon == weapon)
    return next(used, None) or full_magazine(pack, weapon)


def full_magazine(pack: Pack, weapon: str) -> Magazine:
    """Give a weapon as it is when loaded. One with no magazine always has its next round."""
    sums = pack.items[weapon].weapon
    return Magazine(weapon, max(1, sums.magazine) if sums else 0)


def has_magazine(pack: Pack, item: str) -> bool:
    found = pack.items[item]
    return found.kind == "weapon" and bool(found.weapon and found.weapon.magazine)


def fit(tx: Transaction, figure: str, new: Magazine) -> None:
    others = [each for each in tx.figure(figure).magazines if each.weapon != new.weapon]
    is_plain = new == full_magazine(tx.pack, new.weapon)
    tx.alter(figure, magazines=tuple(others if is_plain else [*others, new]))


def load(tx: Transaction, figure: str, ammo: str | None) -> None:
    """Fill the magazine of the weapon in hand.

    Ordinary rounds never run out. A box of any other kind fills one magazine (K32).
    """
    weapon = in_hand(tx.pack, tx.figure(figure))
    assert weapon
    if ammo:
        remove(tx, figure, ammo)
    fit(tx, figure, replace(full_magazine(tx.pack, weapon), ammo=ammo))
    tx.tell(Loaded(figure, weapon, ammo))


def counts_rounds(config: Config, weapon: str) -> bool:
    """Say whether a magazine is counted: always with a map, and without one if the table wants."""
    is_wanted = config.city is not None or config.options.ammunition == "yes"
    return is_wanted and has_magazine(config.pack, weapon)


def spend_round(tx: Transaction, figure: str, weapon: str) -> None:
    """Use up what one shot takes.

    A grenade is used up. Rounds are counted only where every shot is entered (K39).
    """
    if tx.pack.items[weapon].kind == "grenade":
        remove(tx, figure, weapon)
        return
    fired_guns.note_shot(tx, figure, weapon)
    if counts_rounds(tx.config, weapon):
        loaded = magazine(tx.pack, tx.figure(figure), weapon)
        fit(tx, figure, replace(loaded, rounds=max(0, loaded.rounds - 1)))


def take_in_hand(tx: Transaction, figure: str, weapon: str) -> None:
    items = list(tx.figure(figure).items)
    items.remove(weapon)
    tx.alter(figure, items=(weapon, *items))
    tx.tell(WeaponChanged(figure, weapon))


def follow_shot(tx: Transaction, figure: str, weapon: str) -> None:
    """Take the gun that a figure fires to be in its hand, where changes are not entered (K39)."""
    is_a_gun = tx.pack.items[weapon].kind == "weapon"
    if tx.city is None and is_a_gun and in_hand(tx.pack, tx.figure(figure)) != weapon:
        take_in_hand(tx, figure, weapon)


def stow(tx: Transaction, figure: str, loaded: Magazine) -> None:
    """Note how a weapon that the figure has just been handed is loaded."""
    holder = tx.figure(figure)
    if holder.items.count(loaded.weapon) == 1:
        fit(tx, figure, loaded)
    elif loaded != full_magazine(tx.pack, loaded.weapon):
        tx.alter(figure, spares=(*holder.spares, loaded))


def remove(tx: Transaction, figure: str, item: str) -> Magazine:
    """Take an item away, and say how it was loaded. Of two alike, the spare goes first."""
    holder = tx.figure(figure)
    items = list(reversed(holder.items))
    items.remove(item)
    tx.alter(figure, items=tuple(reversed(items)))
    loaded, spares = full_magazine(tx.pack, item), list(holder.spares)
    if item not in items:
        fit(tx, figure, loaded)
        loaded = magazine(tx.pack, holder, item)
    elif used := [each for each in spares if each.weapon == item]:
        spares.remove(loaded := used[-1])
        tx.alter(figure, spares=tuple(spares))
    if holder.installed.count(item) > items.count(item):
        tx.alter(figure, installed=tuple(each for each in holder.installed if each != item))
    return loaded


def take(tx: Transaction, figure: str, item: str) -> None:
    fired_guns.part_with(tx, figure, item, None)
    remove(tx, figure, item)
    tx.tell(ItemLost(figure, item))


def is_loose(figure: Figure, item: str) -> bool:
    """Say whether a figure can part with an item. An implant can never be taken out (K19)."""
    return figure.items.count(item) > figure.installed.count(item)


def loose_items(figure: Figure) -> tuple[str, ...]:
    return tuple(item for item in dict.fromkeys(figure.items) if is_loose(figure, item))


def why_not_held(tx: Transaction, figure: Figure, item: str) -> Refusal | None:
    if item not in tx.pack.items:
        return Unknown(item)
    return None if item in figure.items else no.NotHeld(figure.id, item)


def why_not_part(tx: Transaction, figure: Figure, item: str) -> Refusal | None:
    stays = None if is_loose(figure, item) else no.ImplantStays()
    return why_not_held(tx, figure, item) or stays


def why_not_handle(tx: Transaction, figure: Figure, command: do.Handling) -> Refusal | None:
    if not isinstance(command, do.Reload):
        if refusal := why_not_held(tx, figure, command.item):
            return refusal
        if tx.pack.items[command.item].kind not in _TAKES[type(command)]:
            return no.NotUsable(command.item)
    weapon = in_hand(tx.pack, figure)
    match command:
        case do.Reload() | do.ChangeAmmo() if weapon is None:
            return no.Unarmed(figure.id)
        case do.Reload() | do.ChangeAmmo() if weapon and not has_magazine(tx.pack, weapon):
            return no.NoMagazine(weapon)
        case do.Reload() if weapon and all(each.weapon != weapon for each in figure.magazines):
            return no.MagazineFull(weapon)
        case do.ChangeWeapon(_, item) if item == weapon:
            return no.AlreadyInHand(item)
        case do.Install(_, item) if item in figure.installed:
            return no.AlreadyInstalled()
    return None
