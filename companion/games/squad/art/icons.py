"""The names of the icons for items and chests."""

ITEM_ICONS = {
    "weapon": "pistol",
    "grenade": "bomb",
    "ammo": "ammunition",
    "armour": "shield_half_full",
    "implant": "chip",
    "supply": "medical_bag",
    "call": "radio_handheld",
    "service": "helicopter",
}


def chest_icon(intellect: int) -> str:
    return "lock" if intellect else "treasure_chest"
