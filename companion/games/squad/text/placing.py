"""What to put on the board at the start of a game without a map (K5, K6)."""

from companion.games.squad.rules.view import SideSheet, View
from companion.games.squad.text.names import SquadNames


def figures_to_place(names: SquadNames, view: View) -> tuple[str, ...]:
    """List each side's figures, with their entry if the pack has a map that could be printed."""
    return tuple(_of_side(names, side) for side in view.sides if side.figures)


def _of_side(names: SquadNames, side: SideSheet) -> str:
    t, plan = names.t, names.pack.map
    line = f"{names.side(side.id)}: {', '.join(names.figure(it.id) for it in side.figures)}."
    if plan is None:
        return line
    entries = [plan.entries[entry] for entry in names.config.story.entries[side.id]]
    cells = [cell for entry in entries for cell in entry][: len(side.figures)]
    districts = dict.fromkeys(plan.districts[plan.tiles[cell].district] for cell in cells)
    where = t(
        "Entry: {district} ({cells} on the printed map).",
        district=", ".join(t.of(each.name) for each in districts),
        cells=", ".join(cells),
    )
    return f"{line} {where}"
