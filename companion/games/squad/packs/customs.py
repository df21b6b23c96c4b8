"""What designers call things in their own sheets, and what those sheets leave unsaid."""

import re
from itertools import cycle, islice
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    Cells,
    Customs,
    ListDraft,
    Surroundings,
    new_id,
    stem_of,
    text_in,
)
from companion.engine.packs.vocabulary import Vocabulary
from companion.games.squad.packs.forms import FORMS
from companion.games.squad.rules.content import ItemKind

_FACES = 6
_NOT_ARMS = {*FORMS["heroes"].columns, *FORMS["figures"].columns}
_AMPLE_MAGAZINE = "99"
_TEXT = "description, card text, flavour, flavor, flavour text, текст карты, текст карточки"
_ARMS = "weapon, weapons, gun, gear, equipment, оружие, вооружение, снаряжение, экипировка"
_BAND = "range {0}, {0} range, {0} band, дальность {1}, {1} дальность, {1} зона"
_HEADINGS = {
    "events": {
        "title": "name, card, card name, event, daily event, имя, карта, карточка, событие, "
        "название карты, название события, ежедневное событие",
        "text": f"{_TEXT}, текст события, описание события, что происходит",
        "target": "who, affects, applies to, кого касается, на кого действует, для кого",
        "copies": "count, qty, quantity, in deck, копий, копии, количество, кол-во, штук, шт, "
        "в колоде, кол-во в колоде, количество в колоде",
    },
    "trophies": {
        "number": "roll, die, бросок, кубик",
        "title": "name, trophy, prize, loot, трофей, приз, находка",
    },
    "items": {
        "name": "title, item, weapon, goods, наименование, предмет, товар, оружие",
        "text": f"{_TEXT}, special, особое, особенности, свойства, что даёт",
        "kind": "type, category, категория",
        "grade": "colour, color, class, rarity, tier, редкость",
        "accuracy": "acc, hit chance, to hit, шанс попадания",
        "damage": "dmg, повреждения",
        "magazine": "rounds, ammo, clip, mag, shots, патроны, патронов, выстрелов, боезапас",
        "grey": f"{_BAND.format('grey', 'серая')}, range gray, gray range, range, дальность",
        "green": _BAND.format("green", "зелёная"),
        "blue": _BAND.format("blue", "синяя"),
    },
    "heroes": {
        "name": "hero, character, герой, персонаж, имя героя",
        "text": f"{_TEXT}, bio, story, биография, история",
        "strength": "str",
        "speed": "spd",
        "intellect": "int, intelligence, ум",
        "weapon": f"{_ARMS}, starting weapon, стартовое оружие, начальное оружие",
    },
    "figures": {
        "name": "fighter, figure, unit, боец, фигура, фишка, юнит, имя бойца",
        "side": "faction, gang, team, фракция, банда, группировка",
        "hits": "hp, lives, health, wounds, попадания, попаданий, жизней, здоровье, раны",
        "steps": "move, movement, speed, шагов, ход, скорость, передвижение",
        "items": _ARMS,
        "worth": "xp, experience, points, reward, опыт, опыт за убийство, очки, награда",
        "faces": "roll, die, d6, кубик, бросок, на кубике, выпадает на кубике",
    },
    "sides": {
        "name": "side, faction, сторона, фракция",
        "recruits": "reinforcements, подкрепления",
    },
    "classes": {"name": "class, класс"},
    "skills": {"name": "skill, навык, умение"},
    "sellers": {"name": "seller, shop, продавец, магазин"},
    "places": {"name": "place, location, место, локация"},
    "tasks": {
        "title": "name, task, quest, задание",
        "text": _TEXT,
        "goal": "objective, что сделать",
        "main": "main task, основное задание",
        "repeatable": "repeats, повторяющееся",
    },
    "story": {"title": "name, card, карта, карточка", "text": _TEXT},
}
_VALUES = {
    "kind": {
        "weapon": "gun, pistol, rifle, shotgun, smg, melee, пистолет, винтовка, дробовик, автомат",
        "grenade": "grenades, thrown, гранаты, метательное",
        "ammo": "ammunition, боеприпасы",
        "supply": "consumable, supplies, припасы, расходник",
    },
    "phase": {"move": "передвижение", "shoot": "выстрел", "extra": "extra action, доп. действие"},
    "target": {
        "everyone": "everybody, all players, на всех игроков, общее",
        "opener": "self, player, drawer, игрок, на игрока, на себя, личное",
    },
}


def _complete(draft: ListDraft, pack: Surroundings) -> None:
    rows = list(draft.rows.values())
    for column in _VALUES.keys() & FORMS[draft.name].columns:
        words = Vocabulary(_VALUES[column])
        for cells in rows:
            if word := words.find(text_in(cells, column), _VALUES[column]):
                cells[column] = word
    match draft.name:
        case "events" if "target" not in draft.given:
            draft.assume("target", "everyone", rows)
        case "items":
            _complete_items(draft, pack, rows)
        case "heroes":
            _read_arms(draft, pack, "weapon")
            weapons = [key for key, it in pack.ids("items").items() if _is(pack, it, "weapon")]
            if weapons and "weapon" not in draft.columns:
                draft.assume("weapon", weapons[0], rows)
        case "figures":
            _read_arms(draft, pack, "items")
            _make_sides(draft, pack, rows)


def _is(pack: Surroundings, item: Cells, kind: str) -> bool:
    return pack.words.find(text_in(item, "kind"), [kind]) is not None


def _complete_items(draft: ListDraft, pack: Surroundings, rows: list[Cells]) -> None:
    """Take whatever does damage for a weapon, unless its kind is one of ours or looks like one."""
    kinds = get_args(ItemKind)
    for cells in rows:
        if (accuracy := text_in(cells, "accuracy")).endswith("%"):
            cells["accuracy"] = accuracy[:-1].strip()
        kind = text_in(cells, "kind")
        if cells.get("damage") and not (
            pack.words.find(kind, kinds) or pack.words.guess(kind, kinds)
        ):
            cells["kind"] = ""
    draft.assume("kind", "weapon", [it for it in rows if it.get("damage")])
    draft.assume("magazine", _AMPLE_MAGAZINE, [it for it in rows if _is(pack, it, "weapon")])
    if "grade" not in draft.given:
        draft.assume("grade", "grey", rows)
    if "fragments" not in draft.given:
        draft.assume("fragments", ".x./xxx/.x.", [it for it in rows if _is(pack, it, "grenade")])


def _read_arms(draft: ListDraft, pack: Surroundings, column: str) -> None:
    """Find the column of weapons, and turn their names into ids.

    A sheet with no ids may name weapons that are still to be imported. They are awaited under the
    ids that they will get.
    """
    items, taken = pack.named("items"), pack.taken()
    for own in [it for it in draft.columns if it.partition("_")[0] not in _NOT_ARMS]:
        named = [stem_of(text_in(it, own)) in items for it in draft.rows.values() if it.get(own)]
        if column not in draft.columns and 2 * sum(named) > len(named):
            draft.take_as(own, column)
    if "id" in draft.given:
        return
    for cells in (it for it in draft.rows.values() if text_in(it, column)):
        found = []
        for name in filter(stem_of, re.split(r"[,;+\n]", text_in(cells, column))):
            if stem_of(name) in items or all(stem_of(it) in items for it in name.split()):
                found.append(items.get(stem_of(name), name))
            else:
                found.append(new_id(name, taken))
                draft.awaited.add(found[-1])
        cells[column] = " ".join(found)


def _make_sides(draft: ListDraft, pack: Surroundings, rows: list[Cells]) -> None:
    """Make each side that is named and new, and recruit for any whose old figures are gone."""
    members: dict[str, list[Cells]] = {}
    sides = pack.named("sides")
    for cells in (it for it in rows if text_in(it, "side")):
        name = text_in(cells, "side")
        side = sides.get(stem_of(name)) or pack.words.find(name, pack.ids("sides"))
        if not side and pack.words.guess(name, pack.ids("sides"), cutoff=0.85):
            continue  # misspelt, as the reader will say
        if not side:
            side = sides[stem_of(name)] = new_id(name, pack.taken())
            pack.lists.setdefault("sides", []).append({"id": side, "name": name})
            draft.note(UserError("the side '{name}' is new, and is added.", name=name))
        cells["side"] = side
        members.setdefault(side, []).append(cells)
    for side, figures in members.items():
        _recruit(draft, pack, side, figures)
    draft.columns.pop("faces", None)


def _recruit(draft: ListDraft, pack: Surroundings, side: str, figures: list[Cells]) -> None:
    row, ids = pack.ids("sides")[side], [text_in(it, "id").lower() for it in figures]
    faces = {
        face: key
        for key, cells in zip(ids, figures, strict=True)
        for low, high in re.findall(r"(\d)(?:\s*[-–—]\s*(\d))?", str(cells.pop("faces", "")))
        for face in range(int(low), int(high or low) + 1)
    }
    rolled = [faces.get(face, "") for face in range(1, _FACES + 1)]
    if faces and not all(rolled):
        draft.fault(UserError("'recruits' needs six figures, one for each face of a die."))
    recruits = re.split(r"[\s,;]+", text_in(row, "recruits").lower())
    is_recast = "id" not in draft.given and not {*recruits} & {*ids}
    if faces or is_recast or not row.get("recruits"):
        if (leader := text_in(row, "leader").lower()) not in ids or leader in rolled:
            row["leader"] = leader = ""
        in_turn = islice(cycle(it for it in ids if it != leader), _FACES)
        row["recruits"] = " ".join(rolled if faces else in_turn)
        pack.changed.add("sides")


CUSTOMS = Customs(_HEADINGS, grouping={"figures": "side"}, complete=_complete)
