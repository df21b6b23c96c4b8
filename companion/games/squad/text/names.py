"""What things are called at one table."""

from companion.engine.text.language import Language, o_clock, signed
from companion.engine.text.phrases import the
from companion.engine.text.words import player_name
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import FACTIONS, JOINED, Action, split_figure_id
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.state import day_and_hour


class SquadNames:
    """Names the things of one game: its players, sides, figures, items, cards and places."""

    def __init__(self, config: Config, t: Language) -> None:
        self.config = config
        self.pack = config.pack
        self.t = t

    def player(self, seat: int) -> str:
        return player_name(self.t, self.config.names, self.config.bots, seat)

    def camp(self, camp: int | str) -> str:
        """Name a camp, which is a possible winner."""
        if isinstance(camp, int):
            return f"{self.player(camp)} ({self.sides(camp)})"
        factions = (side for seat in self.config.seats[1:] for side in seat)
        return ", ".join(map(self.side, factions)) if camp == FACTIONS else self.side(camp)

    def side(self, side: str) -> str:
        return self.t.of(self.pack.sides[side].name)

    def sides(self, seat: int) -> str:
        return ", ".join(map(self.side, self.config.seats[seat - 1]))

    def figure(self, figure: str) -> str:
        if figure in self.pack.heroes:
            return self.t.of(self.pack.heroes[figure].name)
        kind, number = split_figure_id(figure)
        name = self.t.of(self.pack.kinds[kind].name)
        if JOINED in figure:  # its old side may have another of its kind on that number
            side = self.pack.sides[self.pack.side_of(figure)]
            return f"{name} {number} ({self.t.of(side.short_name)})"
        return f"{name} {number}" if number else name

    def side_of(self, figure: str) -> str:
        return self.side(self.pack.side_of(figure))

    def token(self, token: str) -> str:
        owner, number = split_figure_id(token)
        if number and owner in self.pack.sides:
            return self.t("{side}, token {n}", side=self.side(owner), n=number)
        return self.figure(token) if token in (*self.pack.heroes, *self.pack.kinds) else token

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

    def story_card(self, card: str) -> str:
        return self.t.of(self.config.story.cards[card].title)

    def trophy(self, trophy: int) -> str:
        return self.t.of(self.pack.trophies[trophy].title)

    def place(self, place: str) -> str:
        """Name a place or a seller.

        A storyline may name another as headquarters (K16).
        """
        place = self.config.story.stand_in(place)
        return self.t.of(self.pack.places.get(place) or self.pack.sellers[place].name)

    def address(self, place: str) -> str:
        """Name a place, with its cell if there is a map."""
        return self.place(place) + self._cell_of(place)

    def mention(self, place: str) -> str:
        """Give a place's address as it stands in a sentence."""
        return the(self.t, self.place(place)) + self._cell_of(place)

    def points(self, change: int) -> str:
        """Say how experience has changed, as in "+2 experience"."""
        t = self.t
        return t.plural("{change} experience", "{change} experience", change, change=signed(change))

    def phase(self, phase: str) -> str:
        t = self.t
        return {
            "move": t("move"),
            "ride": t("ride"),
            "shoot": t("shoot"),
            "extra": t("extra action"),
        }[phase]

    def action(self, action: Action) -> str:
        """Name an extra action, as a verb."""
        t = self.t
        return {
            "reload": t("reload"),
            "climb": t("climb the hatch"),
            "buy": t("buy one thing"),
            "weapon": t("change weapon"),
            "ammo": t("change ammunition"),
            "heal": t("use a supply"),
            "open": t("open a chest"),
            "install": t("install an implant"),
            "call": t("call reinforcements"),
        }[action]

    def time(self, time: int) -> str:
        day, hour = day_and_hour(time)
        return self.t("Day {day}, {time}", day=day, time=o_clock(hour))

    def due(self, time: int, is_daily: bool) -> str:
        """Say when a reminder comes."""
        daily = self.t("Every day, {time}", time=o_clock(day_and_hour(time)[1]))
        return daily if is_daily else self.time(time)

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
        """Name the card, item, skill, task or house rule behind something."""
        if cause.kind in ("card", "trophy"):
            return (self.card if cause.kind == "card" else self.trophy)(int(cause.id))
        if cause.kind == "rule":
            return self.t.of(self.pack.house_rules[cause.id].name)
        named = {"item": self.item, "skill": self.skill, "task": self.task}
        return named.get(cause.kind, self.story_card)(cause.id)

    def reason(self, cause: Cause) -> str:
        """Say why a line stands in the ledger (K17)."""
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
            case "story" | "rule":
                return self.source(cause)
            case "item" | "skill" | "trophy":
                return f"{hero}: {self.source(cause)}"

    def _cell_of(self, place: str) -> str:
        city = self.config.city
        return f" ({city.map.places[self.config.story.stand_in(place)][0]})" if city else ""
