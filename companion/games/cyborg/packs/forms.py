"""The lists of a pack, and the Russian for their names, columns and keywords."""

from companion.engine.packs import house_rules
from companion.engine.packs.drafts import Customs
from companion.engine.packs.lists import Form

FORMS = {
    "deck": Form.of("id name text kind owner slot colour copies picture"),
    "characters": Form.of("id name text picture"),
    "slots": Form.of("id name section face limb picture"),
    house_rules.LIST: house_rules.FORM,
}

_TEXT = "description, card text, flavour, flavor, текст карты"
CUSTOMS = Customs(
    headings={
        "deck": {
            "name": "title, card, card name, карта, карточка, название карты",
            "text": _TEXT,
            "kind": "type, card type, тип карты",
            "owner": "character, чья",
            "copies": "quantity, штук, шт, в колоде, кол-во в колоде",
        },
        "characters": {"name": "character, персонаж, герой", "text": f"{_TEXT}, bio, биография"},
        "slots": {"name": "slot, слот", "face": "die, roll, кубик"},
    },
    grouping={"slots": "section"},
)

RUSSIAN = house_rules.RUSSIAN | {
    "all": "everyone, всё, все, всем",
    "deck": "колода",
    "characters": "персонажи",
    "slots": "слоты",
    "owner": "хозяин, владелец, персонаж",
    "slot": "слот",
    "colour": "color, цвет",
    "copies": "count, qty, копий, количество, кол-во",
    "section": "часть",
    "face": "грань",
    "limb": "конечность",
    "body": "тело",
    "car": "авто",
    "pet": "питомец",
    "arm": "рука",
    "leg": "нога",
    "part": "деталь, запчасть",
    "repair": "repair kit, ремкомплект",
    "police": "cyberpolice, киберполиция",
    "laser": "лазер",
    "mine": "мина",
    "turret": "турель",
    "handcuffs": "наручники",
    "shackles": "кандалы",
    "virus": "вирус",
    "cancel": "отмена боя",
    "teleport": "телепорт",
    "teleport-arena": "телепорт в бой",
    "teleport-autodrome": "телепорт на автодром",
    "fight": "бой, бою",
    "race": "гонка, гонку, гонке",
    "laboratory": "lab, лаборатория, лабораторию",
    "arena": "арена, арену",
    "autodrome": "автодром",
    "scrapyard": "свалка, свалку",
    "armoury": "armory, оружейная, оружейную",
    "lair": "логово",
    "self": "they, себе, себя, он",
    "rival": "соперник, соперника, сопернику",
    "leader": "лидер, лидера, лидеру",
    "last": "отстающий, отстающего, отстающему",
    "others": "остальные, остальных, остальным",
}
