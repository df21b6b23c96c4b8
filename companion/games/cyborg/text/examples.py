"""A worked example of each rule, by the usual options.

Whatever a pack decides is taken from the pack in use. Any other number is supposed, and the tests
play its example through the rules.
"""

from companion.engine.text.language import Language
from companion.engine.text.words import Example
from companion.games.cyborg.rules.content import Pack
from companion.games.cyborg.text.diagrams import drawn_examples


def examples(t: Language, pack: Pack) -> dict[str, Example]:
    told = _supposed(t) | _from_the_pack(t, pack)
    return {number: Example(text) for number, text in told.items()} | drawn_examples(t, pack)


def _from_the_pack(t: Language, pack: Pack) -> dict[str, str]:
    first, second, *_ = (t.of(each.name) for each in pack.characters.values())
    return {
        "C2": t(
            "Two of you play, as {first} and {second}. The deck has both characters' cards and "
            "those that are nobody's. Slots for each of you to fill: {slots}.",
            first=first,
            second=second,
            slots=len(pack.slots),
        ),
        "C4": t(
            "You roll 1, but character 1, {first}, is taken. You get the next: {second}.",
            first=first,
            second=second,
        ),
        "C6": t(
            "With your pack, the first hand is {hand}. Put your own parts straight on your mat, "
            "and the rest in the backpack and trunk, which hold {room} between them.",
            hand=pack.first_hand,
            room=sum(pack.room.values()),
        ),
        "C7": t(
            "You draw a part of your own, and its slot is empty: on it goes. Next you draw a "
            "rival's part, and have to store it. With your pack, the backpack holds {backpack} "
            "and the trunk {trunk}.",
            backpack=pack.room["backpack"],
            trunk=pack.room["trunk"],
        ),
        "C16": t(
            "In a fight you roll 1, which picks this slot: {slot}. Your part there is worth 3 "
            "and your pet 1, so you have 5. Your rival rolls 4, with that slot empty and no "
            "pet, and has just 4.",
            slot=next(t.of(slot.name).lower() for slot in pack.slots.values() if slot.face == 1),
        ),
    }


def _supposed(t: Language) -> dict[str, str]:
    return {
        "C1": t(
            "Every slot of yours is filled, one of them with a foreign part. Base is 5 cells "
            "away and your move is 10. Drive in, and you have won."
        ),
        "C3": t(
            "Three of you roll 5, 5 and 2. The two with 5 roll again, and get 3 and 6. The one "
            "with 6 starts."
        ),
        "C5": t(
            "You roll 4, but a rival is already on starting cell 4. Stand on the nearest free "
            "cell. If two are as near, pick the one that suits you."
        ),
        "C8": t(
            "Your backpack and trunk are full, and you draw a teleport. To keep it, you put a "
            "stored part in the scrap. Or let the teleport go, and it leaves the game."
        ),
        "C9": t(
            "Three of you play, and two cards are left as your turn begins. You draw one, and "
            "the player on your left the other. Nobody draws again in this game."
        ),
        "C10": t(
            "A foreign part fills the slot where your own should go. Before the die is rolled, "
            "even on a rival's turn, scrap it and install yours."
        ),
        "C11": t(
            "You hold a teleport, and it is your turn. Decide before you roll: once the die is "
            "down, you drive."
        ),
        "C14": t(
            "The Laboratory is across the map. Spend a teleport that goes anywhere, and you are "
            "there with no roll, ready to install a foreign body part."
        ),
        "C15": t(
            "You win a fight on the road: you stay, and your rival respawns. You go to the "
            "Arena, challenge a rival and win: both of you respawn."
        ),
        "C17": t(
            "Your green part is worth 3 to you. If a rival takes it and installs it, it is "
            "worth only 2 there. A red one falls from 2 to 1."
        ),
        "C18": t(
            "You win a fight by 5 to 4. Take a part that you can see on your rival's body, or a "
            "card from the backpack, blind. The car and the trunk are safe."
        ),
        "C19": t(
            "Your rival leads by 6 to 5, and 3 of those points come from an arm. You play "
            "handcuffs, and now you lead by 5 to 3."
        ),
        "C20": t(
            "Your handcuffs have put you ahead, but your rival cancels the fight. Nobody takes a "
            "card, and you both respawn. You keep the handcuffs, and the cancel card is gone."
        ),
        "C21": t(
            "You bring two foreign body parts to the Laboratory, with a free slot for each. "
            "Install one and respawn. The other needs a second visit."
        ),
        "C22": t(
            "You reach the Armoury with a laser and a mine. The mine knocks a part off a "
            "rival's car, into the scrap. You keep the laser for another visit."
        ),
        "C23": t(
            "You have drawn a rival's cyberpolice, which does nothing on the road. Take it to "
            "the Lair, and it fetches your parts as your own card would."
        ),
        "C24": t(
            "Before the roll you spend a repair kit, and install a foreign body part without "
            "going to the Laboratory. You still have your move."
        ),
        "C25": t(
            "Of your parts, one is installed on a rival, one is in a rival's trunk and one is "
            "in the scrap. Your cyberpolice brings back the first two."
        ),
        "C26": t(
            "Each of you lacks a pet part, and the cards that could move one are all spent. "
            "Either add up your installed parts, and the highest wins, or agree to fight for "
            "pet parts and play on."
        ),
        "C27": t(
            "With your own deck, you draw a laser and tell the app nothing. You install a part, "
            "and do tell it, so that it can work out your moves and fights."
        ),
        "C28": t(
            "You roll 4 with a multiplier of 3, and the app says 12 cells. Count them on your "
            "own board, then tell it if you stopped on the road, at a location or to fight."
        ),
    }
