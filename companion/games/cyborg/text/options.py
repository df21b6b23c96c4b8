"""The options of set-up: a title for each, a label for each of its values, and what it does."""

from companion.engine.text.language import Language
from companion.engine.text.words import OptionText, OptionWords


def option_words(t: Language) -> OptionWords:
    no_yes = {"no": t("No"), "yes": t("Yes")}
    return {
        "tracking": OptionText(
            t("The cards are"),
            {"light": t("A printed deck"), "full": t("Dealt by the app")},
            t("With your own deck, the app follows only the installed parts."),
        ),
        "stored_cards": OptionText(
            t("Stored cards lie"),
            {"hidden": t("Face down"), "open": t("Face up")},
            t("Whether players see each other's backpack and trunk, when the app deals."),
        ),
        "storing": OptionText(
            t("A new card is stored"),
            {"auto": t("Trunk first"), "ask": t("Where we choose")},
            t("Whether the app asks where a card goes, while both stores have room."),
        ),
        "base": OptionText(
            t("Base is"),
            {"own": t("A place of its own"), "zone": t("The respawn zone")},
            t("Where a player with a full set of parts must drive to win."),
        ),
        "deck": OptionText(
            t("The deck holds the cards of"),
            {"seated": t("Those seated"), "all": t("All")},
            t("With all, the parts of absent characters are in the deck too."),
        ),
        "push_out": OptionText(
            t("An own part pushes out a foreign one"),
            no_yes,
            t("An own part may take the slot of an installed foreign one."),
        ),
        "stores": OptionText(
            t("Parts are stored"),
            {"any": t("Anywhere"), "sorted": t("Car in trunk, rest in backpack")},
            t("Whether the kind of a part decides where it may be stored."),
        ),
        "stop_short": OptionText(
            t("A move may stop short"),
            no_yes,
            t("A pawn may stop before it has gone the whole roll."),
        ),
        "police": OptionText(
            t("Cyberpolice takes back"),
            {"installed": t("All parts"), "stored": t("Only stored ones")},
            t("Whether your own parts come back even after a rival has installed them."),
        ),
    }
