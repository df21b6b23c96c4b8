"""Why not, a sentence each."""

from companion.engine.text.phrases import quoted, the
from companion.games.squad.rules import refusals as no
from companion.games.squad.text.names import SquadNames


def refusal(names: SquadNames, refusal: no.SquadRefusal) -> str:
    t, who = names.t, names.figure

    def thing(item: str) -> str:
        return the(t, names.item(item))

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
            return t("The trader has already sold {item} on this visit.", item=thing(item))
        case no.NotBesideTrader(hero):
            return t("{who} is not beside the black trader.", who=who(hero))
        case no.NobodyAtHeadquarters():
            return t("No hero is at headquarters.")
        case no.NothingCarried():
            return t("The squad carries no experience.")
        case no.TooFewPoints(price, spendable):
            return t("It costs {price}, and the squad has {n} to spend.", price=price, n=spendable)
        case no.NotThere(hero, seller):
            return t("{who} must be at {place}.", who=who(hero), place=names.mention(seller))
        case no.NotSoldHere(item):
            return t("Nobody sells {item} here.", item=thing(item))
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
            return t("{who} does not have {item}.", who=who(figure), item=thing(item))
        case no.NotUsable(item):
            return t("That is no way to use {item}.", item=thing(item))
        case no.SideNotPlaying(side):
            return t("The side {side} is not in the game.", side=quoted(t, names.side(side)))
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
            return t("A shot has already been fired from {item} this turn.", item=thing(weapon))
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
                "{who} is past the '{phase}' phase for this turn.",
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
            return t("That action costs {cost}, and the die leaves only {n}.", cost=cost, n=left)
        case no.OneActionATurn():
            return t("A figure has one extra action a turn.")
        case no.NotInHand(item):
            return t("Switch to {item} first, which is an action.", item=thing(item))
        case no.AlreadyInHand(item):
            return t("That figure already has {item} in hand.", item=thing(item))
        case no.BeyondRange(from_above=True):
            return t("That is in the blue band, which needs the advantage of height.")
        case no.BeyondRange():
            return t("That is out of range.")
        case no.NoLineOfFire(str(figure)):
            return t("{who} is in the line of fire.", who=who(figure))
        case no.NoLineOfFire():
            return t("A wall is in the line of fire.")
        case no.MagazineEmpty(weapon):
            return t("There are no rounds left in {item}. Reload first.", item=thing(weapon))
        case no.NoMagazine(weapon):
            return t("{item} has no magazine, and is never loaded.", item=names.item(weapon))
        case no.MagazineFull(weapon):
            return t("There is no room for more rounds in {item}.", item=thing(weapon))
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
        case no.CannotBeCaught(figure, why):
            cause = {
                "no spread": t("that weapon has no spread"),
                "missed": t("a spread catches others only when the shot hits"),
                "target": t("that figure is the target"),
                "shooter": t("that figure is the shooter"),
                "own side": t("friendly fire is off"),
            }[why]
            return t("{who} cannot also be caught: {cause}.", who=who(figure), cause=cause)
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
