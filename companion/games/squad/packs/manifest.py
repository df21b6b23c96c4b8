"""The numbers of pack.toml, in a designer's words."""

from companion.engine.packs.rows import LARGEST_NUMBER
from companion.engine.text.language import Language
from companion.games.squad.packs.reader import MOST_STOCK
from companion.workshop.packs.manifest import Key, Number, NumberGroups


def numbers(t: Language) -> NumberGroups:
    return {
        t("Making and training heroes"): _training(t),
        t("Lives and steps"): _bodies(t),
        t("Shooting and figures"): _fighting(t),
        t("What extra actions cost, in points of the d6"): _costs(t),
    }


def _number(
    name: str, title: str, about: str, least: int = 0, most: int = LARGEST_NUMBER
) -> Number:
    return Number(Key("numbers", name), title, about, least, most)


def _training(t: Language) -> list[Number]:
    return [
        _number(
            "attribute_budget",
            t("Points for a new hero"),
            t("Strength, speed and intellect add up to this."),
            least=3,
        ),
        _number(
            "highest_at_start",
            t("Highest attribute at the start"),
            t("Three times this must cover the points for a new hero."),
            least=1,
        ),
        _number(
            "highest_attribute", t("Highest attribute ever"), t("Training stops at this level.")
        ),
        _number(
            "price_per_level",
            t("Price of training"),
            t("Raising an attribute costs its new level times this, in experience."),
        ),
        _number(
            "recharge_price",
            t("Price of a recharge"),
            t("The experience that it takes to recharge a skill."),
        ),
        Number(
            Key("numbers", "trader_stock"),
            t("The trader's stock"),
            t("How many of his goods he brings, drawn anew for each visit. With 0, he brings all."),
            most=MOST_STOCK,
            default=0,
        ),
    ]


def _bodies(t: Language) -> list[Number]:
    return [
        _number("base_lives", t("Basic lives"), t("A hero's lives, before strength is counted.")),
        _number(
            "lives_per_strength", t("Lives for strength"), t("Added for each point of strength.")
        ),
        _number("base_steps", t("Basic steps"), t("A hero's steps, before speed is counted.")),
        _number("steps_per_speed", t("Steps for speed"), t("Added for each point of speed.")),
    ]


def _fighting(t: Language) -> list[Number]:
    return [
        _number(
            "accuracy_per_intellect",
            t("Accuracy for intellect"),
            t("Added for each point of intellect."),
        ),
        _number(
            "cover_per_level",
            t("Cover from height"),
            t("Accuracy lost for each level that the target stands higher."),
        ),
        Number(
            Key("numbers", "red_band"),
            t("Length of the red band"),
            t("Cells of red on the ruler of a weapon that gives none. No shot reaches them."),
            most=20,
            default=1,
        ),
        _number(
            "pieces_per_side",
            t("Tokens for each side"),
            t("Any further figures wait in reserve. If you add tokens, print them."),
            least=1,
            most=99,
        ),
    ]


def _costs(t: Language) -> list[Number]:
    titles = {
        "reload": t("Reloading"),
        "climb": t("Climbing"),
        "buy": t("Buying"),
        "weapon": t("Changing weapons"),
        "ammo": t("Changing ammunition"),
        "heal": t("Using a supply"),
        "open": t("Opening a chest"),
        "install": t("Installing an implant"),
        "call": t("Making a call"),
    }
    return [Number(Key("costs", name), title, "", 1, 6) for name, title in titles.items()]
