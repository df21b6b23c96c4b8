"""The names of the icons for items, attributes and chests."""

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
STAT_ICONS = {"strength": "arm_flex", "speed": "run_fast", "intellect": "head_cog"}


def chest_icon(intellect: int) -> str:
    return "lock" if intellect else "treasure_chest"
