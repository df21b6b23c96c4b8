"""Commands in a few words, for the undo button and the log."""

from companion.rules.game import Answer
from companion.rules.squad import commands as do
from companion.text.language import signed
from companion.text.squad.names import Names


def command(names: Names, command: do.SquadCommand) -> str:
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
        case do.Shoot(shooter):
            return t("shot by {who}", who=who(shooter))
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
        case do.SetAttribute(hero, attribute, value):
            return f"{who(hero)}, {names.stat(attribute)} = {value}"
        case do.SetToken(hero):
            return t("{who}, clinical-death token", who=who(hero))
        case do.SetTraderHours(hours):
            return t("trader's hours = {n}", n=hours)
        case do.SetTimer(_, hours):
            return t("effect's hours = {n}", n=hours)
        case do.AddFigure(kind):
            return t("add {who}", who=who(kind))
