"""The rules in our own words, by number: to read, to cite in a refusal and to print."""

from companion.engine.text.language import Language
from companion.engine.text.words import RuleText
from companion.games.cyborg.rules.content import Pack


def rulebook(t: Language, pack: Pack) -> dict[str, RuleText]:
    sections = [slot.section for slot in pack.slots.values()]
    return {
        "C1": RuleText(
            t(
                "Whoever first brings a full body, car and pet to base wins. A foreign part "
                "counts once it is installed, though it scores less."
            ),
            t("Base is a place of its own. An ordinary move reaches it, with no exact count."),
        ),
        "C2": RuleText(
            reading=t(
                "There can be as many players as characters: {characters}. A body has six slots, "
                "one for each face of the die, a car has {car} and a pet {pet}. Every part has an "
                "owner, a slot and a colour. The deck holds the cards of the seated characters, "
                "and those that are nobody's.",
                characters=len(pack.characters),
                car=sections.count("car"),
                pet=sections.count("pet"),
            )
        ),
        "C3": RuleText(
            t("Everyone rolls, and the highest starts. A tie is rolled again."),
            t("Only those who tied roll again."),
        ),
        "C4": RuleText(
            t(
                "Going clockwise, each rolls for a character's number. If that one is taken, they "
                "get the next that is free."
            ),
            t("After 6 comes 1."),
        ),
        "C5": RuleText(
            t(
                "Each rolls for a numbered cell beside the respawn zone, or takes the nearest "
                "free cell if someone is there. Nobody stands on the zone."
            ),
            t("Between two that are equally near, the player chooses."),
        ),
        "C6": RuleText(
            t(
                "Cards that each begins with: {n}. They are put away as any others are.",
                n=pack.first_hand,
            )
        ),
        "C7": RuleText(
            t(
                "An own part is installed at once if its slot is free. Every other card goes in "
                "the backpack, which holds {backpack}, or the trunk, which holds {trunk}.",
                backpack=pack.room["backpack"],
                trunk=pack.room["trunk"],
            ),
            t("A stored card never moves from one to the other."),
        ),
        "C8": RuleText(
            t(
                "With no room, one card has to go: a part to the scrap, where anyone can fetch "
                "it, and anything else out of the game, face up."
            ),
            t("The player chooses which."),
        ),
        "C9": RuleText(
            t("Every turn begins with every player drawing a card, for as long as the deck lasts."),
            t("They draw clockwise from whoever's turn it is. Nothing is shuffled back."),
        ),
        "C10": RuleText(
            t(
                "Until the die is rolled, anyone may install an own part, scrap parts or use a "
                "repair kit."
            ),
            t("Installed parts can be scrapped too."),
        ),
        "C11": RuleText(t("Then the player whose turn it is either moves or teleports.")),
        "C12": RuleText(
            t(
                "A move is one die times the multiplier: 1, plus 2 for each own car part, plus 1 "
                "for each foreign one."
            ),
            t(
                "Only installed parts count. The player picks the way, goes the whole distance, "
                "and turns straight back only at a dead end."
            ),
        ),
        "C13": RuleText(
            t(
                "On meeting a player, one may stop and fight, or drive past. On reaching a "
                "location, its effect applies."
            ),
            t(
                "A location needs no exact count, and ends the move. A move that would end on a "
                "player, with no fight, stops on the last free cell before."
            ),
        ),
        "C14": RuleText(
            t("A teleport card takes its player straight to a location, whose effect applies.")
        ),
        "C15": RuleText(
            t(
                "A player respawns after a location, and after losing a fight or race, by rolling "
                "for a cell as at the start. The winner of a road fight stays."
            ),
            t(
                "Every stop at a location counts, so a challenger there respawns even after "
                "winning; a challenged winner stays. Nobody respawns twice for one contest."
            ),
        ),
        "C16": RuleText(
            t(
                "A fight starts on the road or at the Arena, and a race at the Autodrome. Both "
                "roll. A fight counts the die, the body part rolled and the pet. A race counts "
                "the die and the car."
            ),
            t("The same die picks the body part. An empty slot gives 0."),
        ),
        "C17": RuleText(
            t("An own part is worth 3 if green and 2 if red. A foreign one is worth 2 and 1.")
        ),
        "C18": RuleText(
            t(
                "The higher total takes one card: from body or backpack after a fight, from car "
                "or trunk after a race. On a tie both respawn."
            ),
            t("The winner chooses, and takes a hidden card blind."),
        ),
        "C19": RuleText(
            t(
                "Handcuffs cancel the defence of arms, shackles that of legs, and a virus that of "
                "every part and the pet. Each is used once."
            ),
            t(
                "Defence is a part's points. These cards are played after the dice, against the "
                "rival. In a race only the virus applies."
            ),
        ),
        "C20": RuleText(
            t(
                "Cancel the fight is played once the totals are known, and makes it a tie. The "
                "defence cards are then kept."
            ),
            t(
                "So a result stands only when both have passed. The cancel card is spent, and "
                "works in a race too."
            ),
        ),
        "C21": RuleText(
            t(
                "The Laboratory installs a foreign body part. The Arena offers a fight with "
                "anyone. The Autodrome installs a foreign car part or offers a race. The "
                "Scrapyard gives out the scrap."
            ),
            t("One installation a visit, and as much scrap as fits."),
        ),
        "C22": RuleText(
            t(
                "At the Armoury each weapon knocks one card off any player, and is spent. A laser "
                "reaches body, backpack and pet; a mine, car and trunk; a turret, everything."
            ),
            t("Weapons may be kept back. The card goes to the scrap, or out of the game."),
        ),
        "C23": RuleText(t("In the Lair, another character's cyberpolice can be played.")),
        "C24": RuleText(
            t(
                "Teleports lead to any location, to a fight or to the Autodrome. A repair kit "
                "installs a foreign part on body or pet before the roll. Each is used once."
            ),
            t(
                "The teleport to a fight is a visit to the Arena. The one to the Autodrome may "
                "install several car parts, in place of a race."
            ),
        ),
        "C25": RuleText(
            t(
                "Cyberpolice, used once, brings all of a player's own parts back from the others. "
                "One's own card works on one's turn before the roll, and another's in the Lair."
            ),
            t("Installed parts go back too. The scrap is not searched."),
        ),
        "C26": RuleText(
            reading=t(
                "Pet parts change hands only through cards that are used once, so a game can "
                "reach a point where nobody can finish. The table then ends it on the points of "
                "installed parts, or lets fights take pet parts and the Laboratory install them."
            )
        ),
        "C27": RuleText(
            reading=t(
                "With your own deck, the app follows only installed parts, pawns and turns, and "
                "never asks for a card. Or it deals the cards itself, and shows a hand only to "
                "its owner."
            )
        ),
        "C28": RuleText(
            reading=t(
                "With no map, the app gives the number of cells, and the players say where the "
                "move ended."
            )
        ),
    }
