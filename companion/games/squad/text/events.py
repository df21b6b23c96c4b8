"""What happened, a sentence each."""

from companion.engine.rules.protocol import Event
from companion.engine.text.house_rules import stopped
from companion.engine.text.language import capitalised
from companion.engine.text.phrases import quoted, the
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.content import split_figure_id
from companion.games.squad.rules.effects import UNTIL_MIDNIGHT, Cause, Timed
from companion.games.squad.text import effects, house_rules
from companion.games.squad.text.names import SquadNames


def event(names: SquadNames, event: ev.SquadEvent) -> str:
    t, who = names.t, names.figure

    def thing(item: str) -> str:
        return the(t, names.item(item))

    match event:
        case ev.GameBegan(story):
            return t(
                "The storyline {story} begins.",
                story=quoted(t, t.of(names.pack.storylines[story].name)),
            )
        case ev.TurnPassed(player, time):
            return t(
                "{time}: {player} to move.", time=names.time(time), player=names.player(player)
            )
        case ev.ClockShifted(hours) if hours < 0:
            return t.plural(
                "The clock piece goes back {n} hour.",
                "The clock piece goes back {n} hours.",
                -hours,
            )
        case ev.ClockShifted(hours):
            return t.plural(
                "The clock piece goes forward {n} hour.",
                "The clock piece goes forward {n} hours.",
                hours,
            )
        case ev.Midnight(day):
            return t("Midnight. Day {day} begins.", day=day)
        case ev.CardDrawn(card):
            return t(
                "The daily event is number {number}, {title}.",
                number=card,
                title=quoted(t, names.card(card)),
            )
        case ev.DeckShuffled():
            return t("The daily events are all drawn, and go back into the deck.")
        case ev.AllHealed():
            return t("Every wounded figure heals fully.")
        case ev.ThirdLine(text):
            return text
        case ev.RuleApplied():
            return house_rules.applied(names, event)
        case ev.RuleStopped(rule):
            return stopped(t, names.pack.house_rules[rule])
        case ev.TraderCame(place):
            return t("The black trader is here for a day, at {place}.", place=names.mention(place))
        case ev.TraderPacking(hours):
            return t.plural(
                "The black trader leaves in {n} hour.",
                "The black trader leaves in {n} hours.",
                hours,
            )
        case ev.TraderLeft():
            return t("The black trader has gone.")
        case ev.EffectBegan(effect, cause) if effect.hours == UNTIL_MIDNIGHT:
            about = _about(names, effect, cause)
            return t("{source} takes effect until midnight ({effect}).", **about)
        case ev.EffectBegan(effect, cause):
            return t.plural(
                "{source} takes effect for {n} hour ({effect}).",
                "{source} takes effect for {n} hours ({effect}).",
                effect.hours or 0,
                **_about(names, effect, cause),
            )
        case ev.EffectEnded(effect, cause):
            return t("{source} wears off ({effect}).", **_about(names, effect, cause))
        case ev.ReminderSet(text, due, is_daily):
            return _with_text(t("Reminder set ({time})", time=names.due(due, is_daily)), text)
        case ev.ReminderRang(text):
            return _with_text(t("Reminder"), text)
        case ev.ReminderDropped(text):
            return _with_text(t("Reminder removed"), text)
        case ev.ExperienceChanged(carried, banked, cause) if cause.kind == "hand-in":
            return t.plural(
                "The squad hands in {n} point.", "The squad hands in {n} points.", banked
            )
        case ev.ExperienceChanged(carried, banked, cause):
            return _experience(names, carried + banked, cause)
        case ev.ItemGained(figure, item):
            return t("{who} gets {item}.", who=who(figure), item=thing(item))
        case ev.ItemLost(figure, item):
            return t("{who} parts with {item}.", who=who(figure), item=thing(item))
        case ev.CruiserReady():
            return t("The cruiser is ready: each hero has a flight from a landing pad, and back.")
        case ev.AttributeSet(hero, attribute, value):
            return t(
                "{who} now has {stat} {n}.", who=who(hero), stat=names.stat(attribute), n=value
            )
        case ev.ClassGained(hero, gained):
            return t(
                "{who} gains the class {name}.",
                who=who(hero),
                name=quoted(t, names.hero_class(gained)),
            )
        case ev.SkillUsed(hero, skill):
            return t("{who} uses {skill}.", who=who(hero), skill=quoted(t, names.skill(skill)))
        case ev.SkillCharged(hero, skill):
            return t("{who} recharges {skill}.", who=who(hero), skill=quoted(t, names.skill(skill)))
        case ev.TaskOffered(task):
            return t("There is a new task, {task}.", task=quoted(t, names.task(task)))
        case ev.TaskFinished(task):
            return t("The task {task} is done.", task=quoted(t, names.task(task)))
        case ev.TaskExpired(task):
            return t("Time has run out for the task {task}.", task=quoted(t, names.task(task)))
        case ev.Fetched(figure, task):
            return t(
                "{who} collects what is needed for {task}.",
                who=who(figure),
                task=quoted(t, names.task(task)),
            )
        case ev.StoryTold(card):
            return t("The story goes on with {title}.", title=quoted(t, names.story_card(card)))
        case ev.GameEnded(winner):
            if winner is None:
                return t("The game is over, with no winner.")
            return t("The game is over, and victory goes to {winner}.", winner=names.camp(winner))
        case ev.Moved(figure, cell, way):
            return _moved(names, who(figure), cell, way)
        case ev.MoveTakenBack(figure):
            return t("{who} starts the move again.", who=who(figure))
        case ev.PickedUp(hero, item):
            return t("{who} picks up {item}.", who=who(hero), item=thing(item))
        case ev.PointsRolled(figure, n):
            return t.plural(
                "{who} has {n} action point.", "{who} has {n} action points.", n, who=who(figure)
            )
        case ev.ActionFailed(figure, cost, left, action):
            return t.plural(
                "{who} needs {n} action point to {act}, and has {left}.",
                "{who} needs {n} action points to {act}, and has {left}.",
                cost,
                who=who(figure),
                act=names.action(action) if action else t("do that"),
                left=left,
            )
        case ev.Loaded(figure, weapon, None):
            return t("{who} reloads {weapon}.", who=who(figure), weapon=thing(weapon))
        case ev.Loaded(figure, _, ammo):
            return t("{who} loads {item}.", who=who(figure), item=thing(ammo or ""))
        case ev.WeaponChanged(figure, weapon):
            return t("{who} switches to {item}.", who=who(figure), item=thing(weapon))
        case ev.Installed(hero, item):
            return t("{who} installs {item}.", who=who(hero), item=thing(item))
        case ev.TrophyWon(hero, number):
            title = quoted(t, names.trophy(number))
            return t(
                "{who} finds trophy {number}, {title}.", who=who(hero), number=number, title=title
            )
        case ev.Fired(shooter, weapon, target):
            return t(
                "{who} shoots at {target} with {weapon}.",
                who=who(shooter),
                target=who(target),
                weapon=thing(weapon),
            )
        case ev.Thrown(shooter, weapon, cell):
            return t(
                "{who} throws {weapon} at {cell}.",
                who=who(shooter),
                cell=cell,
                weapon=thing(weapon),
            )
        case ev.Burst(cell):
            return t("It bursts on {cell}.", cell=cell)
        case ev.FigureEntered(figure, str(cell)) if split_figure_id(figure)[1]:
            kind, token = split_figure_id(figure)
            return t(
                "{who} ({side}) enters on {cell} as token {n}.",
                side=names.side_of(figure),
                n=token,
                cell=cell,
                who=who(kind),
            )
        case ev.FigureEntered(figure, str(cell)):
            return t("{who} enters on {cell}.", who=who(figure), cell=cell)
        case ev.FigureEntered(figure):
            return t("{who} ({side}) enters.", side=names.side_of(figure), who=who(figure))
        case ev.FigureWaits(kind):
            return t("{who} ({side}) waits in reserve.", side=names.side_of(kind), who=who(kind))
        case ev.Hit(int(), int(needed)):
            return t(
                "A roll of {roll} hits, as it took {needed} or less.",
                roll=rolled(event),
                needed=needed,
            )
        case ev.Hit():
            return t("It is a hit.")
        case ev.Missed(int(), int(needed)):
            return t(
                "A roll of {roll} misses, as it took {needed} or less.",
                roll=rolled(event),
                needed=needed,
            )
        case ev.Missed():
            return t("It is a miss.")
        case ev.Wounded(figure, n):
            return t.plural("{who} takes {n} wound.", "{who} takes {n} wounds.", n, who=who(figure))
        case ev.Healed(figure, int(n)):
            return t.plural("{who} heals {n} life.", "{who} heals {n} lives.", n, who=who(figure))
        case ev.Healed(figure):
            return t("{who} heals fully.", who=who(figure))
        case ev.ClinicalDeath(hero, n):
            return t.plural(
                "{who} gives up the clinical-death token and rises with {n} life.",
                "{who} gives up the clinical-death token and rises with {n} lives.",
                n,
                who=who(hero),
            )
        case ev.TokenReturned(hero):
            return t("{who} takes back the clinical-death token.", who=who(hero))
        case ev.Died(figure):
            return t("{who} dies.", who=who(figure))
        case ev.Branched(outcome, cause, face):
            what = effects.describe_outcome(names, outcome, cause)
            if face is None:
                return t("The choice is made ({outcome}).", outcome=what)
            return t("The die shows {n} ({outcome}).", n=face, outcome=what)
        case ev.SkillsDrained(hero):
            return t("{who} loses the charge of every skill.", who=who(hero))
        case ev.LootPlaced(scatter, None):
            return f"{capitalised(effects.loot(names, scatter))}."
        case ev.LootPlaced(scatter, cell) if scatter.item:
            return t("Put {item} on {cell}.", item=thing(scatter.item), cell=cell)
        case ev.LootPlaced(_, cell):
            return t("Put a new chest on {cell}.", cell=cell)
        case ev.Defected(figure, becomes):
            return t(
                "{who} ({old}) goes over to the side {side}: swap its token for their number {n}.",
                who=who(figure),
                old=names.side_of(figure),
                side=quoted(t, names.side_of(becomes)),
                n=split_figure_id(becomes)[1],
            )
        case ev.TurnForfeited(player):
            return t("{player} will miss the next turn.", player=names.player(player))
        case ev.TurnMissed(player):
            return t("{player} misses this turn.", player=names.player(player))
        case ev.SideOut(side):
            return t(
                "The side {side} is out of the game, and all its figures leave.",
                side=quoted(t, names.side(side)),
            )


def rolled(shot: ev.Hit | ev.Missed) -> str:
    """Give a shot's roll, or the range of it where the first die decided."""
    lowest = shot.roll or 0
    return f"{lowest}–{lowest + 9}" if shot.is_tens_only else str(lowest)


def card_text(names: SquadNames, news: Event) -> str:
    """Return what is read aloud of a card that comes with no question to show it."""
    t, pack = names.t, names.pack
    match news:
        case ev.TaskOffered(task):
            return f"{event(names, news)} {t.of(pack.tasks[task].text)}"
        case ev.GameEnded(_, int(ending)):
            return t.of(names.config.story.endings[ending].text)
    return ""


def _about(names: SquadNames, effect: Timed, cause: Cause) -> dict[str, str]:
    source = quoted(names.t, names.source(cause))
    return {"source": source, "effect": effects.without_hours(names, effect, cause)}


def _experience(names: SquadNames, change: int, cause: Cause) -> str:
    t, points = names.t, names.t.plural("{n} experience", "{n} experience", abs(change))
    match cause.kind:
        case "kill":
            return t("The squad earns {points} for a kill.", points=points)
        case "valuable":
            return t("The squad earns {points} for a find.", points=points)
        case "task" if change > 0:
            return t("The squad earns {points} for a task.", points=points)
        case "attribute":
            return t("The squad spends {points} on training.", points=points)
        case "recharge":
            return t("The squad spends {points} on a recharge.", points=points)
        case "item" if change < 0:
            item = the(t, names.item(cause.id))
            return t("The squad spends {points} on {item}.", points=points, item=item)
    if change < 0:
        return t("The squad loses {points}.", points=points)
    return t("The squad earns {points}.", points=points)


def _with_text(news: str, text: str) -> str:
    return f"{news}: {text}" if text else f"{news}."


def _moved(names: SquadNames, who: str, cell: str, way: ev.Way) -> str:
    t = names.t
    match way:
        case "foot":
            return t("{who} goes to {cell}.", who=who, cell=cell)
        case "transport":
            return t("{who} rides to {cell}.", who=who, cell=cell)
        case "cruiser":
            return t("{who} flies to {cell}.", who=who, cell=cell)
        case "hatch":
            return t("{who} climbs through to {cell}.", who=who, cell=cell)
        case "hand":
            return t("{who} is put on {cell}.", who=who, cell=cell)
