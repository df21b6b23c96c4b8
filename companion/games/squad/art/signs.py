"""What the rules need marked on the map: lines, entries, stops, pads, hatches, places and loot."""

from companion.engine.text.language import Language
from companion.games.squad.art import colours
from companion.games.squad.art.icons import ITEM_ICONS, chest_icon
from companion.games.squad.art.map_geometry import MapGeometry
from companion.games.squad.rules.citymap import Cell, column_name
from companion.games.squad.rules.content import HEADQUARTERS, Pack
from companion.media import theme
from companion.media.drawing.pen import around
from companion.media.theme import Colour
from vision import Point

_RULER_OFFSETS = (0.22, 0.14, -0.2, -0.5, -0.8)
"""How far outside the map a letter or number may stand, in cells, from the best to the worst."""


def draw_signs(geometry: MapGeometry, pack: Pack, t: Language) -> None:
    _draw_lines(geometry, t)
    _draw_routes(geometry)
    _draw_loot(geometry, pack)
    for place, cells in geometry.plan.places.items():
        is_seller = place in pack.sellers
        name = t.of(pack.sellers[place].name if is_seller else pack.places[place])
        icon = (
            "police_badge" if place == HEADQUARTERS else "storefront" if is_seller else "map_marker"
        )
        _draw_place(geometry, cells, name, icon, theme.GOLD if is_seller else theme.EFFECT)
    _draw_rulers(geometry)


def _draw_lines(geometry: MapGeometry, t: Language) -> None:
    """Draw each district's name, and its own colour along the inside of its edge (K22)."""
    pen, unit, tiles = geometry.pen, geometry.unit, geometry.plan.tiles
    for tile in tiles.values():
        neon = geometry.neon(tile.district)
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (near := geometry.beside(tile, right, down)) and near.district == tile.district:
                continue
            for inset, width, colour in (
                (0.08, 3, neon.faded(0.12)),
                (0.04, 1, neon),
                (0, 1, theme.GROUND),
            ):
                x, y = tile.x + 0.5 + right * (0.5 - inset), tile.y + 0.5 + down * (0.5 - inset)
                ends = (geometry.point(x + way * down / 2, y + way * right / 2) for way in (-1, 1))
                pen.line(next(ends), next(ends), colour, width * unit)
    in_use = dict.fromkeys(geometry.plan.districts[tile.district] for tile in tiles.values())
    for district in in_use if len(in_use) > 1 else ():
        left, top, right_edge, _ = geometry.box(
            c for c in tiles if tiles[c].district == district.id
        )
        at = (left + right_edge) / 2, top + 1.5 * unit
        _label(
            geometry, at, t.of(district.name).upper(), geometry.neon(district.id), right_edge - left
        )


def _draw_routes(geometry: MapGeometry) -> None:
    pen, unit, plan = geometry.pen, geometry.unit, geometry.plan
    for cell in (cell for cells in plan.entries.values() for cell in cells):
        pen.outline(geometry.box([cell], 7), theme.INK.faded(0.35), 0.7 * unit, unit)
        pen.icon(
            geometry.centre(cell), "arrow_up_bold", 9 * unit, theme.EDGE.mixed(theme.INK, 0.35)
        )
    for block in geometry.blocks(plan.pads):
        left, top, right, bottom = box = geometry.box(block, 2)
        middle, size = ((left + right) / 2, (top + bottom) / 2), min(right - left, bottom - top)
        pen.box(box, theme.ACCENT.faded(0.1), 3 * unit)
        pen.ring(middle, size * 0.42, theme.ACCENT.faded(0.8), unit)
        pen.icon(middle, "helicopter", size * 0.5, theme.ACCENT.mixed(colours.ASPHALT, 0.4))
    for stop in (stop for line in plan.lines for stop in line):
        pen.box(geometry.box([stop], 3), theme.WARNING.mixed(theme.GROUND, 0.75), 3 * unit)
        pen.outline(geometry.box([stop], 3), theme.WARNING, 0.7 * unit, 3 * unit)
        pen.icon(geometry.centre(stop), "tram", 14 * unit, theme.WARNING)
    pairs = dict.fromkeys(frozenset(ends) for ends in plan.hatches.items())
    for number, pair in enumerate(pairs, 1):
        for centre in map(geometry.centre, sorted(pair)):
            pen.disc(centre, 9.5 * unit, theme.GROUND)
            pen.ring(centre, 9 * unit, colours.UNDERGROUND, 1.1 * unit)
            pen.ring(centre, 6.6 * unit, colours.UNDERGROUND.faded(0.45), 0.6 * unit)
            pen.text(centre, str(number), 9 * unit, colours.UNDERGROUND, bold=True)


def _draw_loot(geometry: MapGeometry, pack: Pack) -> None:
    """Mark where the tokens of loot go. The tokens themselves are taken off as they are found."""
    pen, unit, plan = geometry.pen, geometry.unit, geometry.plan
    faint = theme.EDGE.mixed(theme.MUTED, 0.6) if pen.light else theme.EDGE
    for cell, item in plan.pickups.items():
        pen.icon(geometry.centre(cell), ITEM_ICONS[pack.items[item].kind], 11 * unit, faint)
    for cell, intellect in plan.chests.items():
        x, y = geometry.centre(cell)
        pen.icon((x, y), chest_icon(intellect), 13 * unit, faint)
        if intellect:
            pen.text(
                (x + 8 * unit, y + 7.5 * unit), str(intellect), 7 * unit, theme.GOLD, bold=True
            )


def _draw_place(
    geometry: MapGeometry, cells: tuple[Cell, ...], name: str, icon: str, colour: Colour
) -> None:
    pen, unit = geometry.pen, geometry.unit
    for block in geometry.blocks(cells):
        pen.box(geometry.box(block, 1.5), colour.faded(0.14), 3 * unit)
        pen.outline(geometry.box(block, 1.5), colour.faded(0.8), 0.6 * unit, 3 * unit)
    left, top, right, bottom = geometry.box(cells)
    x, y = (left + right) / 2, (top + bottom) / 2
    pen.icon((x, y - 4 * unit), icon, (bottom - top) * 0.42, colour)
    _label(geometry, (x, bottom - 6.5 * unit), name, colour, right - left + 8 * unit)


def _label(geometry: MapGeometry, at: Point, text: str, colour: Colour, room: float) -> None:
    pen, unit = geometry.pen, geometry.unit
    size = 7 * unit * min(1, room / max(room, 1.12 * pen.width_of(text, 7 * unit)))
    half = pen.width_of(text, size) * 0.53 + 1.5 * unit
    spots = ((at[0], at[1] + down * unit) for down in sorted(range(-40, 41), key=abs))
    at = next((spot for spot in spots if geometry.is_clear(spot, half, size * 0.62)), at)
    _, top, _, bottom = around(at, size * 0.62)
    pen.box((at[0] - half, top, at[0] + half, bottom), theme.GROUND.faded(0.85), 2 * unit)
    pen.text(at, text, size, colour, bold=True)


def _draw_rulers(geometry: MapGeometry) -> None:
    """Draw the columns' letters and the rows' numbers, nearer the map where an anchor is."""
    plan, size = geometry.plan, 7.5 * geometry.unit

    def draw(text: str, spots: list[Point]) -> None:
        half = geometry.pen.width_of(text, size) / 2
        at = next((at for at in spots if geometry.is_clear(at, half, size * 0.42)), spots[0])
        geometry.pen.text(at, text, size, theme.MUTED)

    for x in range(plan.columns):
        draw(column_name(x), [geometry.point(x + 0.5, plan.rows + out) for out in _RULER_OFFSETS])
    for y in range(plan.rows):
        draw(str(y + 1), [geometry.point(-0.02 - out, y + 0.5) for out in _RULER_OFFSETS])
