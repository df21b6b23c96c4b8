"""The rulebook's opening, its chapters in playing order, and the options that bear on each rule."""

from companion.engine.text.house_rules import with_house_rules
from companion.engine.text.language import Language
from companion.engine.text.words import Chapter, Rulebook, bind_rulebook
from companion.games.cyborg.rules.config import Options
from companion.games.cyborg.rules.content import Pack
from companion.games.cyborg.text.examples import examples
from companion.games.cyborg.text.house_rules import statement
from companion.games.cyborg.text.names import PrintedNames
from companion.games.cyborg.text.options import option_words
from companion.games.cyborg.text.rulebook import rulebook

_OPTIONS_OF = {
    "C1": ("base",),
    "C2": ("deck",),
    "C7": ("push_out", "stores", "storing"),
    "C12": ("stop_short",),
    "C13": ("stop_short",),
    "C18": ("stored_cards",),
    "C25": ("police",),
    "C27": ("tracking", "stored_cards"),
}
_SYNONYMS = (
    "dying dead death",
    "cyberpolice police",
    "авто машина автомобиль",
    "киберполиция полиция",
)


def table_rulebook(t: Language, pack: Pack, options: Options) -> Rulebook:
    texts, words = rulebook(t, pack), option_words(t)
    book = bind_rulebook(
        _opening(t), _chapters(t), texts, examples(t, pack), options, _OPTIONS_OF, words, _SYNONYMS
    )
    names, rules = PrintedNames(pack, t), pack.house_rules.values()
    return with_house_rules(t, book, ((rule, statement(names, rule)) for rule in rules))


def _opening(t: Language) -> tuple[str, ...]:
    return (
        t(
            "You are a cyborg in pieces. Your body, car and pet are scattered through the "
            "deck and your rivals' hands. Put a whole set together and be the first to drive "
            "it to base."
        ),
        t(
            "Each turn everyone draws a card, and then one player rolls and drives, or "
            "teleports. The better the car, the further it goes."
        ),
        t(
            "Win cards from rivals in fights and races, and visit locations to install "
            "foreign parts or search the scrap. After a visit or a defeat, you start again "
            "from the respawn zone."
        ),
    )


def _chapters(t: Language) -> tuple[Chapter, ...]:
    return (
        Chapter(
            t("Getting ready to play"),
            "flag_checkered",
            {
                "C1": t("How to win"),
                "C2": t("Characters and their parts"),
                "C3": t("Who goes first"),
                "C4": t("Getting a character"),
                "C5": t("Starting cells"),
                "C6": t("The first cards"),
            },
        ),
        Chapter(
            t("Keeping cards"),
            "bag_personal",
            {
                "C7": t("Backpack and trunk"),
                "C8": t("No room: the scrap"),
            },
        ),
        Chapter(
            t("Taking a turn"),
            "car_side",
            {
                "C9": t("Drawing cards"),
                "C10": t("What comes before the roll"),
                "C11": t("Move or teleport"),
                "C12": t("How far a move goes"),
                "C13": t("Meetings on the road"),
                "C14": t("Teleporting"),
                "C15": t("Respawning"),
            },
        ),
        Chapter(
            t("Fighting and racing"),
            "sword_cross",
            {
                "C16": t("Rolling for a fight or race"),
                "C17": t("What parts are worth"),
                "C18": t("The winner's prize"),
                "C19": t("Handcuffs, shackles and virus"),
                "C20": t("Cancelling a fight"),
            },
        ),
        Chapter(
            t("Visiting locations"),
            "map_marker",
            {
                "C21": t("Laboratory, Arena, Autodrome and Scrapyard"),
                "C22": t("The Armoury and its weapons"),
                "C23": t("Visiting the Lair"),
            },
        ),
        Chapter(
            t("Single-use cards"),
            "cards",
            {
                "C24": t("Teleports and repair kits"),
                "C25": t("Calling the cyberpolice"),
            },
        ),
        Chapter(
            t("Playing with the app"),
            "tablet",
            {
                "C26": t("When nobody can finish"),
                "C27": t("Your deck or the app's"),
                "C28": t("Playing with no map"),
            },
        ),
    )
