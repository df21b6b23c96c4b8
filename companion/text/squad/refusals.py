"""Why not, a sentence each."""

from companion.rules.squad import refusals as no
from companion.text.squad.names import Names


def refusal(names: Names, refusal: no.SquadRefusal) -> str:
    t, who = names.t, names.figure
    match refusal:
        case no.PlayerIsOut():
            return t("That player has nothing left in the game.")
        case no.OneStepATurn():
            return t("The clock piece moves one step a turn.")
        case no.CardIsOut(card):
            return t("Card {number} has been drawn already.", number=card)
        case no.ShopsClosed():
            return t("The shops are closed.")
        case no.TraderAway() | no.NoTraderToTime():
            return t("The black trader is away.")
        case no.SoldOut(item):
            return t("{item}: already sold on this visit.", item=names.item(item))
        case no.NotBesideTrader(hero):
            return t("{who} is not beside the black trader.", who=who(hero))
        case no.NobodyAtHeadquarters():
            return t("No hero is at headquarters.")
        case no.NothingCarried():
            return t("The squad carries no experience.")
        case no.TooFewPoints(price, spendable):
            return t("It costs {price}, and the squad has {n} to spend.", price=price, n=spendable)
        case no.NotThere(hero, seller):
            return t("{who} must be there: {place}.", who=who(hero), place=names.seller(seller))
        case no.NotSoldHere(item):
            return t("{item}: not sold here.", item=names.item(item))
        case no.AtHighest(highest):
            return t("An attribute goes no higher than {n}.", n=highest)
        case no.NotLearned(hero):
            return t("{who} does not have the class for that skill.", who=who(hero))
        case no.SkillSpent():
            return t("That skill is spent until it is recharged.")
        case no.AlreadyCharged():
            return t("That skill is already charged.")
        case no.TooHeavy(strength):
            return t("That weapon needs strength {n}.", n=strength)
        case no.ImplantStays():
            return t("An implant can never be taken out.")
        case no.AlreadyImplanted(hero):
            return t("{who} already has that implant.", who=who(hero))
        case no.OwnSide():
            return t("That figure is on the shooter's own side.")
        case no.IsDead(hero):
            return t("{who} is dead.", who=who(hero))
        case no.TaskNotOpen():
            return t("That task is not open.")
        case no.NotHeld(figure, item):
            return t("{who} does not hold this: {item}.", who=who(figure), item=names.item(item))
        case no.NotUsable(item):
            return t("{item}: it cannot be used that way.", item=names.item(item))
        case no.SideNotPlaying(side):
            return t("{side}: not in the game.", side=names.side(side))
        case no.AlreadyInPlay(figure):
            return t("{who} is already in the game.", who=who(figure))
