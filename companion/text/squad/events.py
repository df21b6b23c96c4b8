"""What happened, a sentence each."""

from companion.rules.squad import events as ev
from companion.text.language import signed
from companion.text.squad import effects
from companion.text.squad.names import Names


def event(names: Names, event: ev.SquadEvent) -> str:
    t, who = names.t, names.figure
    match event:
        case ev.GameBegan(story):
            return t("The game begins: {story}.", story=t.of(names.pack.storylines[story].name))
        case ev.TurnPassed(player, time):
            return t(
                "{time}: {player} to move.", time=names.time(time), player=names.player(player)
            )
        case ev.ClockShifted(hours) if hours < 0:
            return t("The clock piece goes back {n} h.", n=-hours)
        case ev.ClockShifted(hours):
            return t("The clock piece goes forward {n} h.", n=hours)
        case ev.Midnight(day):
            return t("Midnight. Day {day} begins.", day=day)
        case ev.CardDrawn(card):
            return t("Daily event {number}: {title}.", number=card, title=names.card(card))
        case ev.DeckShuffled():
            return t("The daily events are all drawn, and go back into the deck.")
        case ev.AllHealed():
            return t("Every wounded figure heals fully.")
        case ev.ThirdLine(text):
            return text
        case ev.TraderCame(place):
            return t(
                "The black trader is here for a day: {place}.", place=names.trader_place(place)
            )
        case ev.TraderPacking(hours):
            return t("The black trader leaves in {n} h.", n=hours)
        case ev.TraderLeft():
            return t("The black trader has gone.")
        case ev.EffectBegan(effect, cause):
            return f"{effects.describe(names, effect, cause)}."
        case ev.EffectEnded(effect, cause):
            gist = effects.without_hours(names, effect, cause)
            return t("Over: {source} ({effect}).", source=names.source(cause), effect=gist)
        case ev.ExperienceChanged(carried, banked, cause) if cause.kind == "hand-in":
            return t.plural("{n} point handed in.", "{n} points handed in.", banked)
        case ev.ExperienceChanged(carried, banked, cause):
            points = signed(carried + banked)
            return t("Experience {points}. {reason}.", points=points, reason=names.reason(cause))
        case ev.ItemGained(figure, item):
            return t("{who} takes: {item}.", who=who(figure), item=names.item(item))
        case ev.ItemLost(figure, item):
            return t("{who} discards: {item}.", who=who(figure), item=names.item(item))
        case ev.CruiserReady():
            return t("The cruiser is ready: fly between landing pads, and back.")
        case ev.AttributeSet(hero, attribute, value):
            return f"{who(hero)}: {names.stat(attribute)} {value}."
        case ev.ClassGained(hero, gained):
            return t("{who} gains a class: {name}.", who=who(hero), name=names.hero_class(gained))
        case ev.SkillUsed(hero, skill):
            return t("{who} uses a skill: {skill}.", who=who(hero), skill=names.skill(skill))
        case ev.SkillCharged(hero, skill):
            return t("{who} recharges a skill: {skill}.", who=who(hero), skill=names.skill(skill))
        case ev.TaskOffered(task):
            return t("New task: {task}.", task=names.task(task))
        case ev.TaskFinished(task):
            return t("Task done: {task}.", task=names.task(task))
        case ev.FigureEntered(figure):
            return t("{side}: {who} enters.", side=names.side_of(figure), who=who(figure))
        case ev.FigureWaits(kind):
            return t("{side}: {who} waits in reserve.", side=names.side_of(kind), who=who(kind))
        case ev.Hit(roll, needed):
            return t("Hit: {roll}, needing {needed} or less.", roll=roll, needed=needed)
        case ev.Missed(roll, needed):
            return t("Miss: {roll}, needing {needed} or less.", roll=roll, needed=needed)
        case ev.Wounded(figure, n):
            return t.plural("{who} takes {n} wound.", "{who} takes {n} wounds.", n, who=who(figure))
        case ev.Healed(figure, int(n)):
            return t.plural("{who} heals {n} life.", "{who} heals {n} lives.", n, who=who(figure))
        case ev.Healed(figure):
            return t("{who} heals fully.", who=who(figure))
        case ev.ClinicalDeath(hero, n):
            return t.plural(
                "{who} loses the clinical-death token and has {n} life.",
                "{who} loses the clinical-death token and has {n} lives.",
                n,
                who=who(hero),
            )
        case ev.TokenReturned(hero):
            return t("{who} takes back the clinical-death token.", who=who(hero))
        case ev.Died(figure):
            return t("{who} dies.", who=who(figure))
        case ev.SideOut(side):
            return t("{side}: out of the game. All its figures leave.", side=names.side(side))
