"""What things are called at one table."""

from companion.rules.squad.content import HEADQUARTERS, split_figure_id
from companion.rules.squad.effects import Cause
from companion.rules.squad.state import day_and_hour
from companion.rules.squad.terms import Terms
from companion.text.language import Language, o_clock


class Names:
    def __init__(self, terms: Terms, t: Language) -> None:
        self.terms = terms
        self.pack = terms.pack
        self.t = t

    def player(self, seat: int) -> str:
        return self.terms.names[seat - 1] or self.t("Player {seat}", seat=seat)

    def side(self, side: str) -> str:
        return self.t.of(self.pack.sides[side].name)

    def sides(self, seat: int) -> str:
        return ", ".join(map(self.side, self.terms.seats[seat - 1]))

    def figure(self, figure: str) -> str:
        if figure in self.pack.heroes:
            return self.t.of(self.pack.heroes[figure].name)
        kind, number = split_figure_id(figure)
        name = self.t.of(self.pack.kinds[kind].name)
        return f"{name} {number}" if number else name

    def side_of(self, figure: str) -> str:
        return self.side(self.pack.kinds[split_figure_id(figure)[0]].side)

    def item(self, item: str) -> str:
        return self.t.of(self.pack.items[item].name)

    def skill(self, skill: str) -> str:
        return self.t.of(self.pack.skills[skill].name)

    def hero_class(self, hero_class: str) -> str:
        return self.t.of(self.pack.classes[hero_class].name)

    def task(self, task: str) -> str:
        return self.t.of(self.pack.tasks[task].title)

    def card(self, card: int) -> str:
        return self.t.of(self.pack.events[card].title)

    def trader_place(self, place: str) -> str:
        return self.t.of(self.pack.trader_places[place])

    def seller(self, seller: str) -> str:
        stand_in = self.t.of(self.terms.story.headquarters) if seller == HEADQUARTERS else ""
        return stand_in or self.t.of(self.pack.sellers[seller].name)

    def time(self, time: int) -> str:
        day, hour = day_and_hour(time)
        return self.t("Day {day}, {time}", day=day, time=o_clock(hour))

    def stat(self, stat: str) -> str:
        t = self.t
        return {
            "strength": t("strength"),
            "speed": t("speed"),
            "intellect": t("intellect"),
            "accuracy": t("accuracy"),
            "steps": t("steps"),
            "armour": t("armour"),
            "damage": t("damage"),
        }[stat]

    def band(self, band: str) -> str:
        return {"grey": self.t("Grey"), "green": self.t("Green"), "blue": self.t("Blue")}[band]

    def source(self, cause: Cause) -> str:
        """The card, item, skill or task behind something."""
        if cause.kind == "card":
            return self.card(int(cause.id))
        return {"item": self.item, "skill": self.skill, "task": self.task}[cause.kind](cause.id)

    def reason(self, cause: Cause) -> str:
        """Why a line stands in the ledger (K17)."""
        t, hero = self.t, self.figure(cause.figure) if cause.figure else ""
        match cause.kind:
            case "award":
                return t("Awarded")
            case "valuable":
                return t("A valuable found")
            case "kill" if cause.id:
                return t("Enemy killed: {figure}", figure=self.figure(cause.id))
            case "kill":
                return t("Enemy killed")
            case "task" if cause.id:
                return t("Task done: {task}", task=self.task(cause.id))
            case "task":
                return t("Task done")
            case "hand-in":
                return t("Handed in")
            case "correction":
                return t("Correction")
            case "attribute":
                return f"{hero}: {self.stat(cause.id)} +1"
            case "recharge":
                return t("{hero}: recharge of {skill}", hero=hero, skill=self.skill(cause.id))
            case "card":
                return t("Daily event: {card}", card=self.source(cause))
            case "item" | "skill":
                return f"{hero}: {self.source(cause)}"
