"""The options of set-up: a title for each, and a label for each of its values."""

from companion.engine.text.language import Language
from companion.engine.text.words import OptionWords


def option_words(t: Language) -> OptionWords:
    return {
        "event_draw": (
            t("Daily events are drawn"),
            {"app": t("By the app"), "table": t("From our deck")},
        ),
        "event_effects": (
            t("Their effects are applied"),
            {"auto": t("By the app"), "manual": t("By us")},
        ),
        "opener": (
            t("The card is opened"),
            {"rotate": t("In turn"), "crossing": t("By the last to move")},
        ),
        "midnight_lines": (
            t("Midnight brings"),
            {
                "both": t("Everything"),
                "event": t("The event"),
                "reinforce": t("Figures and healing"),
                "none": t("Nothing"),
            },
        ),
        "reinforcements": (
            t("Reinforcements are rolled"),
            {"app": t("By the app"), "dice": t("With our dice")},
        ),
        "starting_figures": (
            t("Factions' first figures"),
            {"story": t("By the storyline"), "rolled": t("Rolled")},
        ),
        "spend_carried": (t("Carried points can be spent"), {"no": t("No"), "yes": t("Yes")}),
        "lives": (t("The app counts lives"), {"yes": t("Yes"), "no": t("No")}),
        "ammunition": (t("Rounds are counted without a map"), {"no": t("No"), "yes": t("Yes")}),
        "figures_a_turn": (t("Figures that act in a turn"), {"all": t("All"), "one": t("One")}),
        "extra_actions": (t("Extra actions"), {"die": t("By the die"), "one": t("One, no die")}),
        "heights": (t("Heights count"), {"yes": t("Yes"), "no": t("No")}),
        "friendly_fire": (t("Friendly fire"), {"no": t("No"), "yes": t("Yes")}),
        "clinical_death": (
            t("Lives after clinical death"),
            {"half": t("Half"), "one": t("One"), "full": t("All")},
        ),
    }
