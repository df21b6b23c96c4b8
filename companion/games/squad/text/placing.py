"""What to put on the board at the start of a game without a map (K5, K6)."""

from collections import defaultdict

from companion.games.squad.rules.view import View
from companion.games.squad.text.names import SquadNames


def figures_to_place(names: SquadNames, view: View) -> tuple[str, ...]:
    """List each side's figures, with their entry if the pack has a map that could be printed."""
    story, groups = names.config.story, defaultdict(list)
    for figure in (figure for side in view.sides for figure in side.figures):
        entries = story.entries_for(figure.side, figure.id) if names.pack.map else ()
        groups[figure.side, entries].append(figure.id)
    return tuple(_line(names, *group, figures) for group, figures in groups.items())


def _line(names: SquadNames, side: str, entries: tuple[str, ...], figures: list[str]) -> str:
    t, plan = names.t, names.pack.map
    line = f"{names.side(side)}: {', '.join(map(names.figure, figures))}."
    if plan is None:
        return line
    cells = [cell for entry in entries for cell in plan.entries[entry]][: len(figures)]
    districts = dict.fromkeys(plan.districts[plan.tiles[cell].district] for cell in cells)
    where = t(
        "Entry: {district} ({cells} on the printed map).",
        district=", ".join(t.of(each.name) for each in districts),
        cells=", ".join(cells),
    )
    return f"{line} {where}"
