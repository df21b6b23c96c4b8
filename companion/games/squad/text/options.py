"""The options of set-up: a title for each, a label for each of its values, and what it does."""

from companion.engine.text.language import Language
from companion.engine.text.words import OptionText, OptionWords


def option_words(t: Language) -> OptionWords:
    return {
        "event_draw": OptionText(
            t("Daily events are drawn"),
            {"app": t("By the app"), "table": t("From our deck")},
            t("With your own deck, you draw midnight's card and tap its number."),
        ),
        "event_effects": OptionText(
            t("Their effects are applied"),
            {"auto": t("By the app"), "manual": t("By us")},
            t("If you apply them, the app only shows each card."),
        ),
        "opener": OptionText(
            t("The card is opened"),
            {"rotate": t("In turn"), "crossing": t("By the last to move")},
            t("Some cards act only on the player who opens them."),
        ),
        "midnight_lines": OptionText(
            t("Midnight brings"),
            {
                "both": t("Everything"),
                "event": t("The event"),
                "reinforce": t("Figures and healing"),
                "none": t("Nothing"),
            },
            t("Everything is a daily event, a new figure for each faction, and healing."),
        ),
        "reinforcements": OptionText(
            t("Reinforcements are rolled"),
            {"app": t("By the app"), "dice": t("With our dice")},
            t("A d6 decides which figure joins a faction."),
        ),
        "starting_figures": OptionText(
            t("Factions' first figures"),
            {"story": t("By the storyline"), "rolled": t("Rolled")},
            t("Rolled figures come from each faction's table of reinforcements."),
        ),
        "spend_carried": OptionText(
            t("Carried points can be spent"),
            {"no": t("No"), "yes": t("Yes")},
            t("Usually experience must first be handed in at headquarters."),
        ),
        "lives": OptionText(
            t("The app counts lives"),
            {"yes": t("Yes"), "no": t("No")},
            t("If not, the app tells of each wound, and you keep lives on paper."),
        ),
        "ammunition": OptionText(
            t("Rounds are counted without a map"),
            {"no": t("No"), "yes": t("Yes")},
            t("If so, each shot spends a round, and a miss must be entered too."),
        ),
        "figures_a_turn": OptionText(
            t("Figures that act in a turn"),
            {"all": t("All"), "one": t("One")},
            t("With one, a player picks a single figure each turn. It is checked on the map."),
        ),
        "extra_actions": OptionText(
            t("Extra actions"),
            {"die": t("By the die"), "one": t("One, no die")},
            t("A d6 gives the points for reloading, healing, opening a chest and the like."),
        ),
        "heights": OptionText(
            t("Heights count"),
            {"yes": t("Yes"), "no": t("No")},
            t("A figure that stands higher shoots further, and is harder to hit."),
        ),
        "friendly_fire": OptionText(
            t("Friendly fire"),
            {"no": t("No"), "yes": t("Yes")},
            t("With it, spreads and grenades also hurt the shooter's own side."),
        ),
        "clinical_death": OptionText(
            t("Lives after clinical death"),
            {"half": t("Half"), "one": t("One"), "full": t("All")},
            t("What a hero gets back on losing the token in place of dying."),
        ),
        "line_three": OptionText(
            t("Midnight's third line"),
            {},
            t("A rule of your own, which the app reads out at every midnight."),
        ),
    }
