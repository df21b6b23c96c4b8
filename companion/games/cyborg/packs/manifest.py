"""The numbers of pack.toml, in a designer's words."""

from companion.engine.text.language import Language
from companion.games.cyborg.packs.reader import LARGEST_HAND
from companion.workshop.packs.manifest import Key, Number, NumberGroups


def numbers(t: Language) -> NumberGroups:
    def number(name: str, title: str, about: str, least: int) -> Number:
        return Number(Key("numbers", name), title, about, least, LARGEST_HAND)

    return {
        t("A player's cards"): [
            number("first_hand", t("First hand"), t("Cards that each player is dealt."), 0),
            number("backpack", t("Room in the backpack"), t("Cards that it holds."), 1),
            number("trunk", t("Room in the trunk"), t("Cards that it holds."), 1),
        ]
    }
