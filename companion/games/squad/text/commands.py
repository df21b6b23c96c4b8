"""Commands in a few words, for the undo button and the log."""

from companion.engine.rules.protocol import Answer
from companion.engine.text.language import signed
from companion.games.squad.rules import commands as do
from companion.games.squad.text.names import SquadNames

Deed = do.Handling | do.Climb | do.Open | do.Pass | do.UseSkill
"""What a figure does with one tap."""


def deed(names: SquadNames, deed: Deed) -> str:
    t = names.t
    match deed:
        case do.Climb():
            return t("climb the hatch")
        case do.Reload():
            return t("reload")
        case do.ChangeAmmo(_, item):
            return t("load: {item}", item=names.item(item))
        case do.ChangeWeapon(_, item):
            return t("take in hand: {item}", item=names.item(item))
        case do.Install(_, item):
            return t("install: {item}", item=names.item(item))
        case do.UseItem(_, item):
            return names.item(item)
        case do.UseSkill(_, skill):
            return names.skill(skill)
        case do.Open():
            return t("open a chest")
        case do.Pass(_, item, to):
            return t("pass {item} to {who}", item=names.item(item), who=names.figure(to))


def command(names: SquadNames, command: do.SquadCommand) -> str:
    t, who = names.t, names.figure
    match command:
        case Answer():
            return t("answer")
        case do.EndTurn():
            return t("end of turn")
        case do.MoveClock(hours) | do.ShiftClock(hours):
            return t("clock {hours} h", hours=signed(hours))
        case do.SummonTrader():
            return t("summon the trader")
        case do.Award(points):
            return t("{points} experience", points=signed(points))
        case do.HandIn():
            return t("hand in")
        case do.Buy(_, item):
            return t("buy {item}", item=names.item(item))
        case do.RaiseAttribute(hero, attribute):
            return f"{who(hero)}, {names.stat(attribute)} +1"
        case do.Recharge(_, skill):
            return t("recharge {skill}", skill=names.skill(skill))
        case do.UseSkill(hero, skill):
            return f"{who(hero)}, {names.skill(skill)}"
        case do.UseItem(hero, item) | do.GiveItem(hero, item) | do.DropItem(hero, item):
            return f"{who(hero)}, {names.item(item)}"
        case do.FinishTask(task):
            return t("task {task}", task=names.task(task))
        case do.Shoot(shooter) | do.Throw(shooter):
            return t("shot by {who}", who=who(shooter))
        case do.MarkActed(figure, True):
            return t("tick for {who}", who=who(figure))
        case do.MarkActed(figure):
            return t("no tick for {who}", who=who(figure))
        case do.Move(figure, cell) | do.PlaceFigure(figure, cell):
            return t("{who} to {cell}", who=who(figure), cell=cell)
        case do.Climb() | do.Reload() | do.ChangeAmmo() | do.ChangeWeapon() | do.Install():
            actor = command.hero if isinstance(command, do.Install) else command.figure
            return f"{who(actor)}, {deed(names, command)}"
        case do.Open(hero) | do.Pass(hero):
            return f"{who(hero)}, {deed(names, command)}"
        case do.TellStory(card):
            return names.story_card(card)
        case do.EndGame():
            return t("end of the game")
        case do.Remind() | do.RemindDaily():
            return t("new reminder")
        case do.DropReminder():
            return t("remove a reminder")
        case do.SetRounds(figure, rounds):
            return t("{who}, rounds = {n}", who=who(figure), n=rounds)
        case do.SetTickets(hero, tickets):
            return t("{who}, flights = {n}", who=who(hero), n=tickets)
        case do.Wound(figure):
            return t("wound {who}", who=who(figure))
        case do.Kill(figure):
            return t("kill {who}", who=who(figure))
        case do.SetTurn(player):
            return t("turn to {player}", player=names.player(player))
        case do.SetBalance("carried", points):
            return t("carried = {n}", n=points)
        case do.SetBalance(_, points):
            return t("banked = {n}", n=points)
        case do.SetLives(figure, lives):
            return t("{who}, lives = {n}", who=who(figure), n=lives)
        case do.SetAttribute(figure, stat, value) | do.SetStat(figure, stat, value):
            return f"{who(figure)}, {names.stat(stat)} = {value}"
        case do.SetToken(hero):
            return t("{who}, clinical-death token", who=who(hero))
        case do.SetTraderHours(hours):
            return t("trader's hours = {n}", n=hours)
        case do.SetTimer(_, hours):
            return t("effect's hours = {n}", n=hours)
        case do.AddFigure(kind):
            return t("add {who}", who=who(kind))
