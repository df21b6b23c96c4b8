"""What designers call their sheets, their columns and the values in them."""

_TEXT = (
    "description, card text, flavour, flavor, flavour text, flavor text, "
    "текст карты, текст карточки"
)
_ARMS = (
    "weapon, weapons, gun, gear, equipment, carries, armed with, loadout, "
    "оружие, вооружение, снаряжение, экипировка, вооружён, чем вооружён"
)
_EFFECT = "effects, what it does, ability, эффекты, действие, что делает"
_COUNT = "count, qty, quantity, amount, количество, кол-во, штук, шт"
_PICTURE = "portrait, image, art, icon, photo, портрет, изображение, иконка, фото, арт"
_LIVES = "hp, life, health, hit points, wounds, жизнь, жизней, здоровье, раны, хп, оз"
_STEPS = "move, moves, movement, шаг, шагов, ход, скорость хода, движение, передвижение"
_BAND = "range {0}, {0} range, {0} band, дальность {1}, {1} дальность, {1} зона"
HEADINGS = {
    "events": {
        "title": "name, card, card name, event, daily event, имя, карта, карточка, событие, "
        "название карты, название события, ежедневное событие",
        "text": f"{_TEXT}, what happens, текст события, описание события, что происходит",
        "target": "who, affects, applies to, scope, кого касается, на кого действует, для кого",
        "effect": f"{_EFFECT}, result, rules, rules text, результат, правило",
        "copies": f"{_COUNT}, in deck, # in deck, number in deck, copies in deck, копий, копии, "
        "в колоде, кол-во в колоде, количество в колоде",
    },
    "trophies": {
        "number": "roll, die, dice, d6, d8, d10, d12, d20, бросок, кубик, на кубике, к6, к10, к20",
        "title": "name, trophy, prize, loot, item, find, found, you find, treasure, contents, "
        "result, outcome, reward, результат, награда, что внутри, что найдено, "
        "трофей, приз, находка, предмет, добыча, содержимое, наименование",
        "effect": f"{_EFFECT}, что даёт",
        "count": _COUNT,
        "remark": f"{_TEXT}, text, details, note, notes, comment, текст, описание, примечание, "
        "примечания, комментарий",
    },
    "items": {
        "name": "title, item, item name, weapon, weapon name, gun, gear, goods, product, ware, "
        "наименование, предмет, товар, оружие, вещь, снаряжение",
        "text": f"{_TEXT}, special, special rules, traits, properties, особое, особенности, "
        "особенность, свойства, особые правила",
        "effect": f"{_EFFECT}, bonus, gives, что даёт, бонус",
        "price": "points, pts, xp, xp cost, value, очки, очков",
        "seller": "sold by, sold at, shop, store, vendor, продавец, где купить",
        "kind": "type, category, категория",
        "grade": "colour, color, class, rarity, tier, редкость",
        "accuracy": "acc, hit, hit chance, to hit, chance, шанс, шанс попадания, попадание",
        "damage": "dmg, повреждения",
        "magazine": "rounds, ammo, clip, mag, shots, патроны, патронов, выстрелов, боезапас",
        "grey": f"{_BAND.format('grey', 'серая')}, range gray, gray range, range, дальность, "
        "дистанция, " + _BAND.format("short", "ближняя") + ", short, close, ближняя",
        "green": f"{_BAND.format('green', 'зелёная')}, {_BAND.format('medium', 'средняя')}, "
        "medium, mid, средняя",
        "blue": f"{_BAND.format('blue', 'синяя')}, {_BAND.format('long', 'дальняя')}, "
        "long, дальняя",
        "red": _BAND.format("red", "красная"),
    },
    "heroes": {
        "name": "hero, character, герой, персонаж, имя героя",
        "text": f"{_TEXT}, bio, story, backstory, ability, special ability, special, "
        "биография, история, способность, особенность",
        "lives": f"{_LIVES}, hits, хиты",
        "steps": _STEPS,
        "picture": _PICTURE,
        "strength": "str, сил",
        "speed": "spd, agility, agi, ловкость, лов, скор, ск",
        "intellect": "int, intelligence, ум, инт",
        "weapon": f"{_ARMS}, starting weapon, starting gear, starting equipment, "
        "стартовое оружие, начальное оружие, стартовое снаряжение, начальное снаряжение",
    },
    "figures": {
        "name": "fighter, figure, unit, enemy, model, враг, противник, "
        "боец, фигура, фишка, юнит, имя бойца",
        "side": "faction, gang, team, фракция, банда, группировка",
        "hits": f"{_LIVES}, lives, hits to kill, попадания, попаданий",
        "steps": f"{_STEPS}, speed, скорость",
        "items": _ARMS,
        "worth": "xp, xp value, kill xp, bounty, experience, points, reward, опыт, "
        "опыт за убийство, очки, награда",
        "faces": "roll, die, d6, spawn, spawn roll, spawns on, appears on, кубик, бросок, "
        "на кубике, выпадает на кубике",
        "count": f"{_COUNT}, how many, starting count, at start, в начале, на старте",
        "leads": "leader, boss, главарь, лидер, босс",
        "picture": _PICTURE,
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
        "title": "name, task, quest, mission, job, contract, задание, квест, миссия, задача",
        "text": _TEXT,
        "goal": "objective, to do, what to do, condition, что сделать, что нужно сделать, условие",
        "reward": "rewards, payout, pay, prize, награды, приз",
        "sort": "type, kind, category, вид, тип, категория",
        "opens": "unlocks, leads to, next, then, открывает, далее, следующее",
        "after": "requires, prerequisite, unlocked by, после, требует, нужно выполнить",
        "main": "main task, main quest, основное задание",
        "repeatable": "repeats, repeat, повторяющееся, повторяемое",
    },
    "story": {"title": "name, card, карта, карточка", "text": _TEXT},
}
VALUES = {
    "kind": {
        "weapon": "gun, pistol, rifle, shotgun, smg, melee, пистолет, винтовка, дробовик, автомат",
        "grenade": "grenades, thrown, гранаты, метательное",
        "armour": "vest, доспех, защита",
        "implant": "implants, cyberware, augment, импланты, имплантат",
        "ammo": "ammunition, боеприпасы",
        "supply": "consumable, supplies, medical, припасы, расходник, медицина",
    },
    "grade": {
        "grey": "common, обычный, обычное, обычная",
        "green": "uncommon, необычный, необычное, необычная",
        "blue": "rare, редкий, редкое, редкая",
        "red": "epic, legendary, эпический, эпическое, легендарный, легендарное, легендарная",
    },
    "phase": {"move": "передвижение", "shoot": "выстрел", "extra": "extra action, доп. действие"},
    "target": {
        "everyone": "everybody, all players, global, table, на всех игроков, общее",
        "opener": "self, you, player, drawer, active player, current player, personal, "
        "игрок, на игрока, на себя, личное",
    },
}
TRADERS = "trader, merchant, dealer, black market, торговец, торговца, чёрный рынок, барыга"
SHOPS = "shop, store, price list, prices, магазин, лавка, прайс, цены"
TITLES = {
    "events": "event, event deck, событие",
    "trophies": "trophy, loot, chests, treasure, лут, добыча, сундуки, находки",
    "items": "weapons, guns, arsenal, armoury, armory, gear, equipment, armour, armor, implants, "
    f"оружие, арсенал, снаряжение, броня, импланты, вещи, {TRADERS}, {SHOPS}",
    "heroes": "characters, squad, персонажи, отряд",
    "figures": "factions, gangs, enemies, fighters, units, "
    "фракции, банды, враги, бойцы, противники",
    "tasks": "quests, missions, jobs, contracts, квесты, миссии",
    "places": "locations, локации",
}
