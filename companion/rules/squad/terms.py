"""The terms of one game: its storyline, options and seats, checked against the pack (K2, K3)."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_type_hints

from companion.rules.game import Setup
from companion.rules.record import Record
from companion.rules.squad.content import SQUAD, Pack, Storyline
from companion.trouble import Trouble

LONGEST_NAME = 24
LONGEST_LINE = 300


class Options(Record):
    """Where tables disagree. Each default is our reading of the rules."""

    event_draw: Literal["app", "table"] = "app"  # K11
    event_effects: Literal["auto", "manual"] = "auto"  # K12
    opener: Literal["rotate", "crossing"] = "rotate"  # K11
    midnight_lines: Literal["both", "event", "reinforce", "none"] = "both"  # K10
    reinforcements: Literal["app", "dice"] = "app"  # K10
    starting_figures: Literal["story", "rolled"] = "story"  # K5
    spend_carried: Literal["no", "yes"] = "no"  # K16
    lives: Literal["yes", "no"] = "yes"  # K39
    clinical_death: Literal["half", "one", "full"] = "half"  # K34
    line_three: str = ""  # K10
    factions: str = ""  # K3: ids between commas, dealt round the seats from the second


OPTION_VALUES: Mapping[str, tuple[str, ...]] = {
    key: get_args(kind)
    for key, kind in get_type_hints(Options).items()
    if key not in get_type_hints(Record)
}
"""The values of each option, the default first. One that takes any text has none."""


class Terms(Record):
    """`seats` holds the sides that each player runs."""

    pack: Pack
    story: Storyline
    options: Options
    seats: tuple[tuple[str, ...], ...]
    names: tuple[str, ...]


def agree_terms(pack: Pack, setup: Setup) -> Terms:
    story = _storyline(pack, setup.story)
    options = _options(setup.options)
    if not story.fewest_players <= setup.players <= story.most_players:
        raise Trouble(
            "This storyline is for {least} to {most} players.",
            least=story.fewest_players,
            most=story.most_players,
        )
    if len(setup.names) > setup.players:
        raise Trouble("There are more names than players.")
    if any(len(name) > LONGEST_NAME for name in setup.names):
        raise Trouble("A player's name can have {most} letters at most.", most=LONGEST_NAME)
    names = setup.names + ("",) * (setup.players - len(setup.names))
    return Terms(pack, story, options, _seats(story, options, setup.players), names)


def _storyline(pack: Pack, name: str | None) -> Storyline:
    if name is None:
        return next(iter(pack.storylines.values()))
    if name not in pack.storylines:
        raise Trouble(
            "There is no storyline '{name}'; the pack has: {known}.",
            name=name,
            known=", ".join(pack.storylines),
        )
    return pack.storylines[name]


def _options(chosen: Mapping[str, Any]) -> Options:
    for key, value in chosen.items():
        if key not in OPTION_VALUES:
            raise Trouble(
                "There is no option '{key}'; there are: {known}.",
                key=key,
                known=", ".join(OPTION_VALUES),
            )
        if (values := OPTION_VALUES[key]) and value not in values:
            raise Trouble(
                "The option {key} cannot be '{value}'; it takes: {known}.",
                key=key,
                value=value,
                known=", ".join(values),
            )
        if len(value) > LONGEST_LINE:
            raise Trouble(
                "The option {key} can have {most} letters at most.", key=key, most=LONGEST_LINE
            )
    return Options(**chosen)


def _seats(story: Storyline, options: Options, players: int) -> tuple[tuple[str, ...], ...]:
    """One player runs the squad, and the others share out the factions (K3)."""
    rivals = players - 1
    named = [name.strip() for name in options.factions.split(",") if name.strip()]
    factions = list(dict.fromkeys(named)) or list(story.figures)[:rivals]
    for faction in factions:
        if faction not in story.figures:
            raise Trouble(
                "There is no faction '{name}' in this storyline; it has: {known}.",
                name=faction,
                known=", ".join(story.figures),
            )
    if len(factions) < rivals:
        raise Trouble("Every player but the squad's needs a faction: choose {n} or more.", n=rivals)
    return ((SQUAD,), *(tuple(factions[seat::rivals]) for seat in range(rivals)))
