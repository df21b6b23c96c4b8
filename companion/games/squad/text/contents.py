"""The rulebook's opening, its chapters in playing order, and the options that bear on each rule."""

from dataclasses import replace

from companion.engine.rules.protocol import Setup
from companion.engine.text.house_rules import with_house_rules
from companion.engine.text.language import Language
from companion.engine.text.phrases import quoted
from companion.engine.text.words import Chapter, Rulebook, bind_rulebook
from companion.games.squad.rules.config import Options, configure
from companion.games.squad.rules.content import Pack
from companion.games.squad.text.classes import class_entries
from companion.games.squad.text.examples import examples
from companion.games.squad.text.house_rules import statement
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.options import option_words
from companion.games.squad.text.rulebook import rulebook

_OPTIONS_OF = {
    "K5": ("starting_figures",),
    "K10": ("midnight_lines", "reinforcements"),
    "K11": ("event_draw", "opener"),
    "K12": ("event_effects",),
    "K14": ("spend_carried",),
    "K16": ("spend_carried",),
    "K20": ("figures_a_turn",),
    "K25": ("extra_actions",),
    "K27": ("heights",),
    "K29": ("heights",),
    "K30": ("friendly_fire",),
    "K31": ("friendly_fire", "heights"),
    "K34": ("clinical_death",),
    "K32": ("ammunition",),
    "K39": ("lives", "ammunition"),
}
_SYNONYMS = (
    "shoot shot",
    "dying dead death",
    "experience xp",
    "cyberpolice police",
    "trader merchant",
    "headquarters hq",
    "полночь полуночь",
    "стрелять стрельба выстрел",
    "опыт экспа",
    "лечение лечить лечиться вылечить",
    "перезарядка перезарядить",
    "киберполиция полиция",
    "управление штаб",
    "покупка купить",
    "передвижение движение двигаться",
)


def table_rulebook(t: Language, pack: Pack, options: Options) -> Rulebook:
    texts = rulebook(t, pack)
    names, rules = (
        SquadNames(configure(pack, Setup(None, with_map=False)), t),
        pack.house_rules.values(),
    )
    texts["K18"] = replace(texts["K18"], entries=class_entries(names))
    at_midnight = (quoted(t, t.of(it.name)) for it in rules if it.when.word == "midnight")
    if line := ", ".join(filter(None, [options.line_three, *at_midnight])):
        own = t("Midnight also brings: {line}", line=line)
        texts["K10"] = replace(texts["K10"], house=own)
    words = option_words(t)
    book = bind_rulebook(
        _opening(t), _chapters(t), texts, examples(t, pack), options, _OPTIONS_OF, words, _SYNONYMS
    )
    return with_house_rules(t, book, ((rule, statement(names, rule)) for rule in rules))


def _opening(t: Language) -> tuple[str, ...]:
    return (
        t(
            "One player leads a squad of heroes through the city, and the others run the factions "
            "that stand in its way. The storyline says what each side must do to win."
        ),
        t(
            "On your turn, each of your figures may move, ride, shoot and take an extra "
            "action. Then the clock goes on an hour. Every midnight brings an event, new "
            "enemies and healing."
        ),
        t(
            "Heroes earn experience by tasks and fights, hand it in at headquarters, and "
            "spend it on training and gear."
        ),
    )


def _chapters(t: Language) -> tuple[Chapter, ...]:
    return (
        Chapter(
            t("Getting ready to play"),
            "flag_checkered",
            {
                "K1": t("Choosing a storyline"),
                "K2": t("Winning and losing"),
                "K3": t("Who plays whom"),
                "K4": t("Making the heroes"),
                "K5": t("A faction's starting figures"),
                "K6": t("Coming onto the map"),
            },
        ),
        Chapter(
            t("Taking a turn"),
            "walk",
            {
                "K7": t("The order of play"),
                "K20": t("The four phases"),
                "K21": t("Moving a figure"),
                "K22": t("The city's tiers"),
                "K23": t("Transport and the cruiser"),
                "K25": t("Taking an extra action"),
                "K24": t("Hatches and sewers"),
            },
        ),
        Chapter(
            t("Weapons in action"),
            "pistol",
            {
                "K26": t("Shooting: hit or miss"),
                "K27": t("Range and distance"),
                "K28": t("The line of fire"),
                "K29": t("Height and cover"),
                "K30": t("A weapon's spread"),
                "K31": t("Throwing a grenade"),
            },
        ),
        Chapter(
            t("Damage and wounds"),
            "heart_pulse",
            {
                "K32": t("Ammunition and armour"),
                "K33": t("Lives and hits"),
                "K34": t("A hero's clinical death"),
            },
        ),
        Chapter(
            t("The clock and midnight"),
            "clock_outline",
            {
                "K8": t("An hour a turn"),
                "K9": t("Shifting the clock"),
                "K10": t("What midnight brings"),
                "K11": t("The daily event"),
                "K12": t("What a card can do"),
            },
        ),
        Chapter(
            t("Experience, classes and gear"),
            "star_four_points",
            {
                "K16": t("Earning and banking experience"),
                "K17": t("Spending experience"),
                "K18": t("Attributes, classes and skills"),
                "K19": t("Implants, and passing items"),
            },
        ),
        Chapter(
            t("The black trader's visits"),
            "incognito",
            {
                "K13": t("When the trader comes"),
                "K14": t("What the trader sells"),
                "K15": t("Buying from the trader"),
            },
        ),
        Chapter(
            t("Loot, tasks and story"),
            "treasure_chest",
            {
                "K35": t("Chests and locks"),
                "K36": t("Tokens on the map"),
                "K37": t("The squad's tasks"),
                "K38": t("Reading story cards"),
            },
        ),
        Chapter(
            t("With your own board"),
            "tablet",
            {
                "K39": t("Playing with no map"),
            },
        ),
    )
