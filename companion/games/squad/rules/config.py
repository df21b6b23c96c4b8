"""One game's configuration: its storyline, options and seats, as the pack allows (K2, K3)."""

from dataclasses import dataclass
from typing import Literal

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Record
from companion.engine.rules.seating import chosen_options, option_values, seated_names
from companion.games.squad.rules.city import City
from companion.games.squad.rules.content import FACTIONS, SQUAD, Pack, Storyline


class Options(Record):
    """The options of set-up, for the points on which tables disagree.

    Each default is our reading of the rules.
    """

    event_draw: Literal["app", "table"] = "app"  # K11
    event_effects: Literal["auto", "manual"] = "auto"  # K12
    opener: Literal["rotate", "crossing"] = "rotate"  # K11
    midnight_lines: Literal["both", "event", "reinforce", "none"] = "both"  # K10
    reinforcements: Literal["app", "dice"] = "app"  # K10
    starting_figures: Literal["story", "rolled"] = "story"  # K5
    spend_carried: Literal["no", "yes"] = "no"  # K16
    lives: Literal["yes", "no"] = "yes"  # K39
    ammunition: Literal["no", "yes"] = "no"  # K32, K39
    clinical_death: Literal["half", "one", "full"] = "half"  # K34
    figures_a_turn: Literal["all", "one"] = "all"  # K20
    extra_actions: Literal["die", "one"] = "die"  # K25
    heights: Literal["yes", "no"] = "yes"  # K29
    friendly_fire: Literal["no", "yes"] = "no"  # K30, K31
    line_three: str = ""  # K10
    factions: str = ""  # K3: ids between commas, dealt round their seats


OPTION_VALUES = option_values(Options)
FIXED_OPTIONS = {
    "starting_figures": UserError("The first figures are chosen at the start."),
    "factions": UserError("The factions are dealt to the players at the start."),
}
"""The options that cannot change in mid-game, each with the reason."""


@dataclass(frozen=True, eq=False)
class Config:
    """What the rules take from the pack and the set-up.

    `seats` holds the sides that each player runs. A game without a map has no `city` (K39).
    """

    pack: Pack
    story: Storyline
    options: Options
    seats: tuple[tuple[str, ...], ...]
    names: tuple[str, ...]
    bots: tuple[int, ...]
    city: City | None

    @property
    def camps(self) -> tuple[int | str, ...]:
        """Who can win: the squad or the factions, or with no squad, each seat for itself."""
        return (SQUAD, FACTIONS) if self.story.has_squad else tuple(range(1, len(self.seats) + 1))

    def sides_in(self, camp: int | str) -> tuple[str, ...]:
        """List the sides of a camp, in seat order."""
        if isinstance(camp, int):
            return self.seats[camp - 1]
        sides = (side for seat in self.seats for side in seat)
        return tuple(side for side in sides if (side == SQUAD) == (camp == SQUAD))


def configure(pack: Pack, setup: Setup) -> Config:
    story = _storyline(pack, setup)
    options = chosen_options(Options, setup.options)
    players = story.usual_players if setup.players is None else setup.players
    if not story.fewest_players <= players <= story.most_players:
        raise UserError(
            "This storyline is for {least} to {most} players.",
            least=story.fewest_players,
            most=story.most_players,
        )
    names = seated_names(setup, players)
    city = City(pack.map, heights=options.heights == "yes") if pack.map and setup.with_map else None
    if setup.bots and city is None:
        raise UserError("A bot needs the map.")
    return Config(pack, story, options, _seats(story, options, players), names, setup.bots, city)


def named_factions(option: str) -> list[str]:
    """List the ids in the option `factions`, each once."""
    return list(dict.fromkeys(name.strip() for name in option.split(",") if name.strip()))


def _storyline(pack: Pack, setup: Setup) -> Storyline:
    """Choose the storyline to play.

    Unless one is named it is the pack's first, or for bots, the first with an ending to play for.
    """
    if (name := setup.story) is None:
        return min(
            pack.storylines.values(), key=lambda each: bool(setup.bots and not each.last_day)
        )
    if name not in pack.storylines:
        raise UserError(
            "There is no storyline '{name}'; the pack has: {known}.",
            name=name,
            known=", ".join(pack.storylines),
        )
    return pack.storylines[name]


def _seats(story: Storyline, options: Options, players: int) -> tuple[tuple[str, ...], ...]:
    """Deal the sides round the seats.

    One player runs the squad, and the others share out the factions (K3).
    """
    squad = ((SQUAD,),) if story.has_squad else ()
    rivals = players - len(squad)
    fewest = story.factions_needed(players)
    factions = named_factions(options.factions) or list(story.figures)[:fewest]
    for faction in factions:
        if faction not in story.figures:
            raise UserError(
                "There is no faction '{name}' in this storyline; it has: {known}.",
                name=faction,
                known=", ".join(story.figures),
            )
    for faction in list(story.figures)[: story.fewest_factions]:
        if faction not in factions:
            raise UserError("This storyline cannot do without '{name}'.", name=faction)
    if len(factions) < fewest:
        raise UserError("This table needs more factions: choose {n} or more.", n=fewest)
    return (*squad, *(tuple(factions[seat::rivals]) for seat in range(rivals)))
