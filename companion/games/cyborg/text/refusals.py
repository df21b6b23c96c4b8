"""Refusals as sentences."""

from companion.games.cyborg.rules import refusals as no
from companion.games.cyborg.text.names import CyborgNames


def refusal(names: CyborgNames, refusal: no.CyborgRefusal) -> str:
    t, who = names.t, names.player
    match refusal:
        case no.SetIncomplete(missing):
            return t("Base takes only a full set. Missing: {slots}.", slots=names.slots(missing))
        case no.NotHeld(seat):
            return t("{who} does not hold that card.", who=who(seat))
        case no.SlotTaken(slot):
            return t("The slot for the {slot} is taken.", slot=names.slot(slot).lower())
        case no.AlreadyFitted(seat):
            return t("{who} has already installed that part.", who=who(seat))
        case no.WrongSlot():
            return t("That card does not go in that slot.")
        case no.NotAPart():
            return t("That card is not a part.")
        case no.OnlyBeforeTheRoll():
            return t("That can be done only before the roll.")
        case no.OutOfTurn(seat):
            return t("It is not that player's turn: {who} is to move.", who=who(seat))
        case no.AlreadyRolled():
            return t("The die has already been rolled this turn.")
        case no.RollFirst():
            return t("Enter the die first.")
        case no.OutOfReach(cells):
            return t.plural(
                "A move of {n} cell cannot end there.",
                "A move of {n} cells cannot end there.",
                cells,
            )
        case no.NoPlaceToStop():
            return t("A pawn cannot stay there.")
        case no.CellTaken(seat):
            return t("{who} already stands on that cell.", who=who(seat))
        case no.NoRival():
            return t("A fight needs another player.")
        case no.NotInAContest():
            return t("That card is played in one's own fight or race, after the dice.")
        case no.NoUseInARace():
            return t("Handcuffs and shackles do nothing in a race.")
        case no.NotFittedHere("body"):
            return t("A foreign body part needs the Laboratory, or a repair kit before the roll.")
        case no.NotFittedHere("car"):
            return t("A foreign car part needs the Autodrome.")
        case no.NotFittedHere(pets_unlocked=True):
            return t("A foreign pet part needs the Laboratory, or a repair kit before the roll.")
        case no.NotFittedHere():
            return t("A foreign pet part needs a repair kit before the roll.")
        case no.OnlyAtTheScrapyard():
            return t("Parts are taken from the scrap only at the Scrapyard.")
        case no.NotInTheScrap():
            return t("That part is not in the scrap.")
        case no.NoRoom():
            return t("There is no room for that part.")
        case no.OnlyAtTheArmoury():
            return t("Weapons are played only at the Armoury.")
        case no.NothingToHit():
            return t("Nobody has a card that this weapon could hit.")
        case no.NoRepairKit():
            return t("Installing a foreign part here takes a repair kit.")
        case no.NotPlayedAlone():
            return t("Install the part instead. A foreign one uses up the repair kit.")
        case no.PoliceNotNow():
            return t(
                "Your own cyberpolice works on your turn before the roll, "
                "and another's in the Lair."
            )
        case no.SomeoneCanFinish():
            return t("Someone can still finish.")
        case no.NoMap():
            return t("This game has no map in the app.")
