"""Why not, a sentence each."""

from companion.games.squad.rules import refusals as no
from companion.games.squad.text.names import SquadNames


def refusal(names: SquadNames, refusal: no.SquadRefusal) -> str:
    t, who = names.t, names.figure
    match refusal:
        case no.PlayerIsOut():
            return t("That player has nothing left in the game.")
        case no.OneStepATurn():
            return t("The clock piece moves one step a turn.")
        case no.NoHoursToShift():
            return t("A shift of 0 hours would change nothing.")
        case no.CardIsOut(card):
            return t("Card {number} has been drawn already.", number=card)
        case no.Closed(what):
            return {
                "shops": t("The shops are closed."),
                "hatches": t("The hatches are shut."),
                "transport": t("Transport is stopped."),
            }[what]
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
            return t("{who} must be there: {place}.", who=who(hero), place=names.place(seller))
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
        case no.OutOfTurn(figure):
            return t("{who} cannot act: it is another player's turn.", who=who(figure))
        case no.NobodyInSight():
            return t("No enemy is in sight.")
        case no.AlreadyInstalled():
            return t("That implant is already installed.")
        case no.NotAdjacent(hero, other):
            return t("{who} and {other} must stand side by side.", who=who(hero), other=who(other))
        case no.AlreadyFired(weapon):
            return t("{item}: already fired this turn.", item=names.item(weapon))
        case no.MoveIsFinal(figure):
            return t(
                "{who} cannot move again. A move is final once the figure does something else, "
                "or any die is rolled.",
                who=who(figure),
            )
        case no.MoreThanFullLives(figure, full):
            return t("That is more than full lives: {who} has {n}.", who=who(figure), n=full)
        case no.PhaseOver(figure, phase):
            return t(
                "{who}: the '{phase}' phase is over for this turn.",
                who=who(figure),
                phase=names.phase(phase),
            )
        case no.OneFigureATurn(figure):
            return t("One figure acts in a turn, and this turn it is {who}.", who=who(figure))
        case no.NoFooting(cell):
            return t("{cell} is a wall or water.", cell=cell)
        case no.Occupied(cell, figure):
            return t("{who} already stands on {cell}.", who=who(figure), cell=cell)
        case no.TooFar():
            return _too_far(names, refusal)
        case no.TierLine():
            return t("Nothing crosses a tier line but the cruiser, from pad to pad.")
        case no.NoTicket():
            return t("The cruiser must first be paid for at headquarters.")
        case no.OnlyByHatch():
            return t("The only way there is by a hatch, and a climb ends at its far end.")
        case no.NoHatchHere(figure):
            return t("{who} is not standing on a hatch.", who=who(figure))
        case no.TooFewActionPoints(cost, left):
            return t("Too few: that action costs {cost}, with {n} left.", cost=cost, n=left)
        case no.OneActionATurn():
            return t("A figure has one extra action a turn.")
        case no.NotInHand(item):
            return t("{item}: not in hand. Changing weapon is an action.", item=names.item(item))
        case no.AlreadyInHand(item):
            return t("{item}: already in hand.", item=names.item(item))
        case no.BeyondRange(from_above=True):
            return t("That is in the blue band, which needs the advantage of height.")
        case no.BeyondRange():
            return t("That is out of range.")
        case no.NoLineOfFire(str(figure)):
            return t("{who} is in the line of fire.", who=who(figure))
        case no.NoLineOfFire():
            return t("A wall is in the line of fire.")
        case no.MagazineEmpty(weapon):
            return t("{item}: empty. It needs reloading.", item=names.item(weapon))
        case no.MagazineFull(weapon):
            return t("{item}: already fully loaded.", item=names.item(weapon))
        case no.Unarmed(figure):
            return t("{who} has no weapon.", who=who(figure))
        case no.NothingToOpen(hero):
            return t("{who} is not on or beside a chest.", who=who(hero))
        case no.AlreadyOpened():
            return t("That chest has been opened already.")
        case no.LockTooHard(intellect):
            return t("That lock needs intellect {n}.", n=intellect)
        case no.AlreadyTold():
            return t("That story card has been read already.")
        case no.AlreadyPast():
            return t("That hour has already come. Choose a later one.")
        case no.TooManyReminders(most):
            return t("There can be {most} reminders at most. Remove one first.", most=most)
        case no.TextTooLong(most):
            return t("A reminder can have {most} letters at most.", most=most)
        case no.NotPlainText():
            return t("A reminder must be plain text, with no control codes.")
        case no.MapKnows():
            return t(
                "With a map, the app sees for itself the band, who is caught and who has acted."
            )
        case no.CannotBeCaught(figure):
            return t("{who} cannot also be caught by that shot.", who=who(figure))
        case no.NoMap():
            return t("This game is played without a map.")


def _too_far(names: SquadNames, refusal: no.TooFar) -> str:
    t, who = names.t, names.figure(refusal.figure)
    obstacle = {"walls": t("A wall is in the way."), "enemies": t("An enemy is in the way.")}
    why = obstacle[refusal.round] if refusal.round else t("That is too far.")
    if refusal.needed is None:
        return " ".join([why, t("There is no way round.")])
    sums = t.plural(
        "It takes {n} step, and {who} has {steps}.",
        "It takes {n} steps, and {who} has {steps}.",
        refusal.needed,
        who=who,
        steps=refusal.steps,
    )
    return f"{why} {sums}"
