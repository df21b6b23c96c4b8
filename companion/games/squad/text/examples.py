"""A worked example of each rule, by the usual options.

Whatever a pack decides is taken from the pack in use. Any other number is supposed, and the tests
play its example through the rules.
"""

from companion.engine.text.language import Language
from companion.engine.text.words import Example
from companion.games.squad.rules import stats
from companion.games.squad.rules.content import TRADER, Pack
from companion.games.squad.text import trophies
from companion.games.squad.text.diagrams import drawn_examples
from companion.games.squad.text.streets import Street


def examples(t: Language, pack: Pack) -> dict[str, Example]:
    told = _supposed(t) | _from_the_pack(t, pack)
    return {number: Example(text) for number, text in told.items()} | drawn_examples(t, pack)


def _from_the_pack(t: Language, pack: Pack) -> dict[str, str]:
    street = Street(pack)
    numbers, hero = pack.numbers, street.attributes
    level = max(1, min(hero.speed, numbers.highest_attribute - 1))
    return {
        "K1": t(
            "Before you set up, agree on one storyline, and play it to its end. Your pack has: "
            "{storylines}.",
            storylines="; ".join(t.of(each.name) for each in pack.storylines.values()),
        ),
        "K4": t(
            "Your budget is {budget}, and no attribute starts above {most}. Give strength "
            "{strength} and speed {speed}, and that leaves {intellect} for intellect.",
            budget=numbers.attribute_budget,
            most=numbers.highest_at_start,
            strength=hero.strength,
            speed=hero.speed,
            intellect=hero.intellect,
        ),
        "K14": _a_rare_good(t, pack),
        "K17": t(
            "At headquarters, raising speed from {level} to {raised} costs {price}, and "
            "recharging a skill {recharge}. If you are one point short, it has to wait.",
            level=level,
            raised=level + 1,
            price=numbers.price_of_raising(level),
            recharge=numbers.recharge_price,
        ),
        "K18": _what_attributes_give(t, street),
        "K25": t(
            "Opening a chest costs {chest}, and reloading {reload}. You roll {chest} and open "
            "the chest. No points are left, so reloading waits for another turn.",
            chest=pack.costs["open"],
            reload=pack.costs["reload"],
        ),
        "K35": trophies.example(t, pack),
    }


def _what_attributes_give(t: Language, street: Street) -> str:
    pack, hero, sheet = street.pack, street.attributes, stats.of(street, street.hero)
    sums = t(
        "Strength {strength}, speed {speed} and intellect {intellect} come to: lives {lives}, "
        "steps {steps}, accuracy +{aim}.",
        strength=hero.strength,
        speed=hero.speed,
        intellect=hero.intellect,
        lives=sheet.full_lives,
        steps=sheet.steps,
        aim=sheet.aim,
    )
    if own := next((it for it in pack.heroes.values() if it.has_own_numbers), None):
        sums = t(
            "{who} starts with lives {lives} and steps {steps}. Each further level of strength "
            "adds {per_strength} to the lives, and each of speed {per_speed} to the steps.",
            who=t.of(own.name),
            lives=pack.numbers.lives(own.attributes.strength, own),
            steps=pack.numbers.steps(own.attributes.speed, own),
            per_strength=pack.numbers.lives_per_strength,
            per_speed=pack.numbers.steps_per_speed,
        )
    classes = t(
        "Reach all that a class asks for, by training or with implants, and its skills are yours "
        "at once. A hero can have several classes."
    )
    return " ".join([sums, classes if pack.classes else t("Your pack has no classes.")])


def _a_rare_good(t: Language, pack: Pack) -> str:
    trader = pack.sellers.get(TRADER)
    if not (trader and trader.goods):
        return t("In your pack the trader has nothing to sell.")
    item = pack.items[trader.goods[0]]
    return t(
        "You like the look of one of his goods: {item}. It costs {price}, and you pay with "
        "experience that you have handed in.",
        item=t.of(item.name),
        price=item.price,
    )


def _supposed(t: Language) -> dict[str, str]:
    return {
        "K2": t(
            "The squad is down to its last hero, who does what the storyline asks: the squad "
            "wins. Had that hero died first, it would have lost."
        ),
        "K3": t(
            "Say three of you play, with the squad and three factions. The first takes the "
            "heroes, the second takes two factions, and the third takes one."
        ),
        "K5": t(
            "Say the storyline lists three figures for your faction, besides its leader. You "
            "take those three. If the table would rather roll, roll three times on your table "
            "of reinforcements."
        ),
        "K6": t(
            "You get a new figure, but someone stands on each of your arrows. It waits beside "
            "the map, and comes on at the start of a turn when one is free."
        ),
        "K7": t(
            "Three of you play, and the second player's only faction loses its leader. After "
            "the squad's turn at 09:00, the third player moves at 10:00."
        ),
        "K8": t(
            "The squad moves at 00:00 and steps the clock piece on, so the next player moves at "
            "01:00. The first midnight comes after 24 turns."
        ),
        "K9": t(
            "At 22:00 a card puts the clock on 5 hours: you play midnight, and it is 03:00. "
            "Another puts it back 4, to 23:00. That same midnight does not come again."
        ),
        "K10": t(
            "You end your turn at 23:00, and the clock piece lands on the red triangle. Read the "
            "daily event, give each faction its new figure and heal all the living. Then the "
            "next player moves."
        ),
        "K11": t(
            "The first player opened last night's card, so the second opens tonight's. Say it "
            "gives its opener 3 experience. That player runs a faction, so nobody gets any."
        ),
        "K12": t(
            "Say midnight's card lowers everyone's accuracy by 10 for 6 hours. A shot that "
            "needed 60 now needs 50. At 06:00 it needs 60 again."
        ),
        "K13": t(
            "Midnight's card brings the trader, and chance decides where he sets up. You have "
            "until the next midnight to get there."
        ),
        "K15": t(
            "The trader comes at 14:00, so he is gone at 14:00 tomorrow. One hero stands beside "
            "him and buys a gun. A second hero cannot buy the same gun on this visit."
        ),
        "K16": t(
            "The squad carries 5 points and has 2 banked, so it can spend only 2. Any hero "
            "reaches headquarters and hands in: now it carries 0, and can spend 7."
        ),
        "K19": t(
            "One hero fires a gun, and passes it to the hero in the next cell, who can fire it "
            "next turn. An implant that is already in cannot be passed at all."
        ),
        "K20": t(
            "One hero walks, skips the ride and shoots. Another takes a whole turn. The first "
            "may still reload, but can no longer walk."
        ),
        "K22": t(
            "An enemy stands on the very next cell, but across a tier line. You can neither "
            "step over it nor shoot across it, and nor can the enemy."
        ),
        "K23": t(
            "Walk to a stop, and in the same turn ride to any free stop of its line. For "
            "another tier, pay for the cruiser at headquarters, walk to a pad and fly. The "
            "flight home costs nothing."
        ),
        "K24": t(
            "You end your move on a hatch, and climb as an extra action. An enemy is standing "
            "on the far end, so you come out on the nearest free cell."
        ),
        "K26": t(
            "Say your weapon and your bonuses come to accuracy 68. A 6 and an 8 make 68, which "
            "just hits. A 6 and a 9 make 69, a miss. Two noughts always hit."
        ),
        "K32": t(
            "Your shot does 3 damage. An enemy with armour 1 takes 2, and one with armour 5 "
            "still takes 1. If that was your last round, reload before you shoot again."
        ),
        "K33": t(
            "An enemy with 4 hits takes 3 damage, and fights on with 1. Any wound now kills it, "
            "unless it is healed first."
        ),
        "K34": t(
            "A hero with 5 lives loses the last of them. Give up the token, and play on from "
            "the same cell with 3 lives. Lose those, and the hero is dead."
        ),
        "K36": t(
            "A first-aid token lies on your way. Run past, and it stays there. End your move on "
            "it, and it is yours, with no die and no action."
        ),
        "K37": t(
            "Say a task offers 4 experience for two kills. After the second, the app marks it "
            "done and adds the 4 to what you carry. You still have to hand them in."
        ),
        "K38": t(
            "Say a story card waits for a hero to reach a certain place. When one does, read it "
            "aloud and do as it says. Coming back tomorrow does not bring it again."
        ),
        "K39": t(
            "You move and roll on your own board. When a shot hits, tap the shooter, and then "
            "“{hit}” on the target's row. End the turn, and the app moves the clock on.",
            hit=t("Hit"),
        ),
    }
