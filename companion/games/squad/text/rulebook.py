"""The rules in our own words, by number: to read, to cite in a refusal and to print."""

from companion.engine.text.language import Language
from companion.engine.text.words import RuleText
from companion.games.squad.rules.content import Pack
from companion.games.squad.text import pack_rules


def rulebook(t: Language, pack: Pack) -> dict[str, RuleText]:
    return {
        "K1": pack_rules.storylines(t, pack),
        "K2": RuleText(
            reading=t(
                "The storyline's endings say who wins. The squad loses with its last hero. A "
                "storyline may have a last day, and the table may stop sooner and name the result."
            )
        ),
        "K3": pack_rules.seats(t, pack),
        "K4": RuleText(
            t("Each hero takes a grey weapon and sets strength, speed and intellect."),
            t("The three share a budget. The sheets show a ready-made squad."),
        ),
        "K5": RuleText(t("Dice or the storyline decide which figures a faction starts with.")),
        "K6": RuleText(
            t("Heroes come onto the map only by the cells that show an arrow."),
            t("So does every side, by its own. With none free, a figure waits for a later turn."),
        ),
        "K7": RuleText(
            t("The squad moves first."),
            t(
                "Play then goes in seat order. A faction is out when its leader dies, or when it "
                "has nobody left and nobody to come. A player with nothing left is skipped and "
                "spends no hour."
            ),
        ),
        "K8": RuleText(
            t("A turn takes one of the day's 24 hours, and ends with one step of the clock piece."),
            t("Play starts on the red triangle, and that start is not a midnight."),
        ),
        "K9": RuleText(
            t("A card may shift the clock."),
            t(
                "Each midnight that is crossed happens once. A shift back takes nothing back, and "
                "stops at the game's start. The turn stays with the same player."
            ),
        ),
        "K10": RuleText(
            t(
                "Midnight comes when the clock piece reaches or passes the red triangle. It "
                "brings a daily event, then a new faction figure and full healing for all."
            ),
            t(
                "Each faction rolls on its own table of reinforcements. Heroes heal too. The dead "
                "stay dead, and a lost clinical-death token stays lost."
            ),
        ),
        "K11": RuleText(
            pack_rules.daily_events(t, pack),
            t(
                "Players open them in turn. An opener's card acts once, for one side that the "
                "opener chooses. What only the squad can have, such as experience, does nothing "
                "when a faction opens it. A drawn card stays out until the deck is empty."
            ),
        ),
        "K12": RuleText(
            reading=t(
                "A card can shift the clock, bring the trader, give or take experience and items, "
                "heal, wound, add figures or offer a task. It can also change accuracy, steps or "
                "prices, or close hatches or transport, for some hours."
            )
        ),
        "K13": RuleText(
            t("Only an event or the story brings the black trader, to a random place, for a day.")
        ),
        "K14": RuleText(
            t("The trader's goods are the rare ones, blue and red, and are paid for in experience.")
        ),
        "K15": RuleText(
            reading=t(
                "The trader stays exactly 24 game hours. A buyer stands on his cell or beside it, "
                "and each item sells once a visit. If he is called again meanwhile, he moves and "
                "his hours start afresh."
            )
        ),
        "K16": RuleText(
            t("Tasks, valuables and kills give experience, which is handed in at headquarters."),
            t(
                "The squad's points are carried until any living hero there hands in all of them, "
                "free. Only banked points can be spent. Factions earn none."
            ),
        ),
        "K17": RuleText(
            t(
                "Points raise attributes, recharge skills and buy things. Headquarters has "
                "weapons, armour, implants, reinforcements and the cruiser. Shops sell weapons."
            ),
            t("Training and recharging are free actions at headquarters. There is no credit."),
        ),
        "K18": RuleText(
            t("High attributes give a class and its skills. A used skill needs recharging."),
            t(
                "Strength gives lives and heavy weapons, speed gives steps, and intellect gives "
                "accuracy and opens locks. Each skill belongs to one phase of the turn."
            ),
        ),
        "K19": RuleText(
            t("An implant improves a hero and stays in for good."),
            t(
                "Heroes who stand side by side may pass other items, free. A weapon fires once a "
                "turn, whoever holds it."
            ),
        ),
        "K20": RuleText(
            t("A turn has four phases, in order: move, ride, shoot or throw, extra action."),
            t(
                "Each figure goes through them once, and may skip any. Figures may act in any "
                "order, or by turns."
            ),
        ),
        "K21": RuleText(
            t("A figure moves up to its steps where the map allows, and never diagonally."),
            t(
                "One figure stands on a cell. It may pass through friends, and not enemies. "
                "Setting it down again amends its move, until it does something else or any die "
                "is rolled."
            ),
        ),
        "K22": pack_rules.tiers(t, pack),
        "K23": RuleText(
            reading=t(
                "Transport runs between the stops of a line. The cruiser flies heroes from a pad "
                "to one in another tier. It is paid for at headquarters; the way back is free."
            )
        ),
        "K24": RuleText(
            t("Hatches lead to the sewers and side locations. Climbing is an extra action."),
            t("If someone stands on the far end, the climber comes out on the nearest free cell."),
        ),
        "K25": RuleText(
            t(
                "A die decides which of these a figure can do: reload, heal, change ammunition or "
                "weapon, climb, open a chest, buy, install an implant, call reinforcements."
            ),
            t("A d6 gives points for the figure's turn, and each action has its cost."),
        ),
        "K26": RuleText(
            t(
                "Roll a d10 for tens and another for units. The shot hits if that number is no "
                "more than the weapon's accuracy. So 7 and 3 make 73, a miss at accuracy 45."
            ),
            t(
                "Faces count from 0 to 9, so two noughts are zero. The table may read its own "
                "dice, and tell the app only whether the shot hit."
            ),
        ),
        "K27": RuleText(
            t(
                "Each weapon has a ruler of ranges. Grey has full accuracy and green half. Blue "
                "needs the advantage of height, and red is not used."
            ),
            t(
                "Measure between the centres of cells; a band includes its far end. Blue is "
                "halved too, and halves round down."
            ),
        ),
        "K28": RuleText(
            t("A shot may go in any direction that the map does not forbid."),
            t(
                "Its line must cross no wall or figure. It may touch one corner, but cannot slip "
                "between two that meet."
            ),
        ),
        "K29": RuleText(
            t("Height lets a figure shoot further, and gives it cover."),
            t(
                "Only a shooter above the target may use the blue band. A higher target lowers "
                "accuracy for each level, before any halving."
            ),
        ),
        "K30": RuleText(
            t(
                "A weapon with a spread, such as a machine gun, hits several targets, except "
                "those who are behind another."
            ),
            t(
                "There is one roll. The aimed target takes full damage, and other enemies in the "
                "cone take half, rounded up."
            ),
        ),
        "K31": RuleText(
            t("A grenade hurts every enemy in its pattern who is on the same level."),
            t(
                "It is thrown at a cell, over figures, and rolled for like a shot. A miss lands "
                "two cells off in a rolled direction, or as far as that way is open. Walls stop "
                "fragments."
            ),
        ),
        "K32": pack_rules.ammunition(t, pack),
        "K33": RuleText(
            t(
                "Damage takes a hero's lives, or a faction figure's hits. With no hits left, that "
                "figure dies."
            )
        ),
        "K34": RuleText(
            t(
                "A hero at zero lives loses the clinical-death token, and next time dies for "
                "good. Only the story gives the token back, and never a daily event."
            ),
            t("The hero stays in place with half of full lives, rounded up."),
        ),
        "K35": pack_rules.trophies(t, pack),
        "K36": RuleText(
            t("There are tokens for ammunition and first aid."),
            t("They lie on the map, and a hero who ends a move on one takes it."),
        ),
        "K37": RuleText(
            t(
                "The squad is given tasks, one-off or repeatable, each with a reward. The main "
                "ones move the story on, and others turn up along the way."
            ),
            t("The app notices most tasks being done. The table can always tick one by hand."),
        ),
        "K38": RuleText(
            t("Story cards carry the storyline on."),
            t("Each is read once, when its hour, task, place or death comes about."),
        ),
        "K39": RuleText(
            reading=t(
                "With no map, the app keeps the clock, the trader, experience, purchases and "
                "tasks. A turn is one tap, and it asks where figures stand when that matters. "
                "The table reads its own dice and enters the hits. If it chooses to count "
                "ammunition, it enters the misses too."
            )
        ),
    }
