"""What things are called: in the printed game, and at one table."""

from functools import cached_property

from companion.engine.text.language import Language
from companion.engine.text.phrases import quoted
from companion.engine.text.words import player_name
from companion.games.cyborg.rules.config import Config
from companion.games.cyborg.rules.content import BASE, LOCATIONS, STARTS, ZONE, Kind, Location, Pack
from companion.games.cyborg.rules.events import Total
from companion.games.cyborg.rules.steps import Visit
from companion.games.cyborg.text.cards import told_apart


class PrintedNames:
    """Names what a pack prints: its characters, slots, cards and places."""

    def __init__(self, pack: Pack, t: Language) -> None:
        self.pack = pack
        self.t = t

    def character(self, character: str) -> str:
        return self.t.of(self.pack.characters[character].name)

    def slot(self, slot: str) -> str:
        return self._slots[slot]

    @cached_property
    def _slots(self) -> dict[str, str]:
        return {key: self.t.of(slot.name) for key, slot in self.pack.slots.items()}

    def slots(self, slots: tuple[str, ...]) -> str:
        return ", ".join(self.slot(slot).lower() for slot in slots)

    def title(self, card: str) -> str:
        """Return the title at the top of a card. One with no name goes by its slot or kind."""
        it = self.pack.cards[card]
        return self.t.of(it.name) or (self.slot(it.slot) if it.slot else self.kind(it.kind))

    def card(self, card: str) -> str:
        """Name a card, so that no different card has the same name."""
        return self._card_names[card]

    @cached_property
    def _card_names(self) -> dict[str, str]:
        return told_apart(self, self.plain_card)

    def plain_card(self, card: str) -> str:
        """Name a card, with its owner where that matters to the rules."""
        it = self.pack.cards[card]
        if it.owner is None or it.kind not in ("part", "police"):
            return self.title(card)
        return f"{self.slot(it.slot) if it.slot else self.title(card)} ({self.character(it.owner)})"

    def mention(self, card: str) -> str:
        """Name a card as the object of a sentence: "Viper's wheels"."""
        t, it = self.t, self.pack.cards[card]
        if it.slot and it.owner:
            slot, owner = self.slot(it.slot).lower(), self.character(it.owner)
            return t("{owner}'s {slot}", owner=owner, slot=slot)
        return t("the card {title}", title=quoted(t, self.card(card)))

    def kind(self, kind: Kind) -> str:
        return self._kinds[kind][0]

    def effect(self, kind: Kind) -> str:
        return self._kinds[kind][1]

    def section(self, section: str) -> str:
        """Name a section of a player's mat, stores included."""
        return self._sections[section]

    @cached_property
    def _sections(self) -> dict[str, str]:
        t = self.t
        return {
            "body": t("Body"),
            "car": t("Car"),
            "pet": t("Pet"),
            "backpack": t("Backpack"),
            "trunk": t("Trunk"),
        }

    def colour(self, colour: str) -> str:
        return self.t("green part") if colour == "green" else self.t("red part")

    def place(self, place: str) -> str:
        t, (kind, _, number) = self.t, place.partition("-")
        if place in LOCATIONS:
            return self._locations[LOCATIONS[LOCATIONS.index(place)]][0]
        if place in STARTS:
            return t("Start {n}", n=number)
        if kind == "road" and number:
            return t("Road {n}", n=number)
        return {BASE: t("Base"), ZONE: t("Respawn zone")}.get(place, place)

    def towards(self, place: str) -> str:
        """Say where a pawn goes: "to the Arena"."""
        t = self.t
        ways = {
            "laboratory": t("to the Laboratory"),
            "arena": t("to the Arena"),
            "autodrome": t("to the Autodrome"),
            "scrapyard": t("to the Scrapyard"),
            "armoury": t("to the Armoury"),
            "lair": t("to the Lair"),
            BASE: t("to base"),
            ZONE: t("to the respawn zone"),
        }
        return ways.get(place) or t("to {cell}", cell=self.place(place))

    def offer(self, location: Location, pets_unlocked: bool = False) -> str:
        """Say what can be done at a location."""
        if location == "laboratory" and pets_unlocked:
            return self.t("Install one foreign body or pet part.")
        return self._locations[location][1]

    def offer_of(self, visit: Visit, pets_unlocked: bool) -> str:
        """Say what can still be done on this visit."""
        if visit.has_installed:
            return self.t("Install another foreign car part, if you have one.")
        if visit.installs_several:
            return self.t("Install any foreign car parts, or challenge anyone to a race.")
        return self.offer(visit.location, pets_unlocked)

    def total(self, total: Total) -> str:
        """Spell out a contestant's total as a sum."""
        addends = [self.t("die {n}", n=total.die)]
        for slot, worth in total.points:
            name = self.slot(slot).lower()
            is_lost = worth and slot in total.cancelled
            addends.append(
                self.t("{slot} 0 (cancelled)", slot=name) if is_lost else f"{name} {worth}"
            )
        return f"{' + '.join(addends)} = {total.sum}" if total.points else addends[0]

    @cached_property
    def _locations(self) -> dict[Location, tuple[str, str]]:
        t = self.t
        return {
            "laboratory": (t("Laboratory"), t("Install one foreign body part.")),
            "arena": (t("Arena"), t("Challenge anyone to a fight.")),
            "autodrome": (
                t("Autodrome"),
                t("Install one foreign car part, or challenge anyone to a race."),
            ),
            "scrapyard": (t("Scrapyard"), t("Take as many parts from the scrap as fit.")),
            "armoury": (t("Armoury"), t("Play your weapons: each knocks a card off a player.")),
            "lair": (t("Lair"), t("Play another character's cyberpolice.")),
        }

    @cached_property
    def _kinds(self) -> dict[Kind, tuple[str, str]]:
        t = self.t
        return {
            "part": (t("Part"), t("Fills a slot of body, car or pet.")),
            "repair": (
                t("Repair kit"),
                t("Before the roll: install a foreign part on body or pet."),
            ),
            "police": (
                t("Cyberpolice"),
                t(
                    "Take your own parts back from everyone. Your own card works on your turn "
                    "before the roll, and another's in the Lair."
                ),
            ),
            "laser": (t("Laser"), t("At the Armoury: knock a card off a body, backpack or pet.")),
            "mine": (t("Mine"), t("At the Armoury: knock a card off a car or trunk.")),
            "turret": (t("Turret"), t("At the Armoury: knock off any one card.")),
            "handcuffs": (t("Handcuffs"), t("After a fight's dice: the rival's arms give 0.")),
            "shackles": (t("Shackles"), t("After a fight's dice: the rival's legs give 0.")),
            "virus": (t("Virus"), t("After the dice: all of the rival's parts give 0.")),
            "cancel": (t("Cancel the fight"), t("After the totals: the fight or race is a tie.")),
            "teleport": (t("Teleport"), t("In place of a move: go to any location.")),
            "teleport-arena": (t("Teleport to a fight"), t("In place of a move: go to the Arena.")),
            "teleport-autodrome": (
                t("Teleport to the Autodrome"),
                t("In place of a move: go to the Autodrome, to race or to install several parts."),
            ),
        }


class CyborgNames(PrintedNames):
    """Names the things of one game, its players included."""

    def __init__(self, config: Config, t: Language) -> None:
        super().__init__(config.pack, t)
        self.config = config

    def player(self, seat: int) -> str:
        return player_name(self.t, self.config.names, self.config.bots, seat)
