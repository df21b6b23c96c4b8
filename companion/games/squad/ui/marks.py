"""What is drawn over the city: figures, loot, reach, bands and shots."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.engine.text.language import signed
from companion.games.squad.art.emblems import item_emblem, portrait_or
from companion.games.squad.art.icons import chest_icon
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Band, split_figure_id
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.tasks import next_place
from companion.games.squad.screens.targets import aimed_cell, chance, movers
from companion.games.squad.ui.brush import CityBrush
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.slides import Slides
from companion.media import theme
from companion.media.pictures import picture_in
from companion.ui.widgets.skin import skin

_RIM = 0.39, 0.3
"""Where a pawn with a picture has its side's shape, in cells from its middle."""


class Marks(NamedTuple):
    """What the map lights for the chosen figure.

    `shots` are those that a tap would take, by the target's cell. The cell that is `pointed_at` is
    being asked about, or has a figure held over it.
    """

    chosen: Sheet | None = None
    reach: tuple[Cell, ...] = ()
    bands: Mapping[Cell, Band] = {}
    shots: Mapping[Cell, Aim] = {}
    pointed_at: Cell | None = None
    is_carried: bool = False


def draw_marks(cx: Context, brush: CityBrush, marks: Marks, slides: Slides) -> None:
    view = cx.view
    for cell, band in marks.bands.items():
        brush.wash(cell, theme.GRADES[band].faded(0.36))
    if marks.chosen:
        lit = cx.colour(marks.chosen.side).mixed(theme.INK, 0.4)  # paler than any building
        for cell in marks.reach:
            brush.wash(cell, lit.faded(0.28))
            brush.disc(brush.at(cell), 0.07, lit)
    for cell in view.covered:
        brush.wash(cell, theme.ROSE.faded(0.45))
    _draw_things(cx, brush)
    if view.aim:
        _draw_line_of_fire(cx, brush, view.aim)
    for cell, aim in marks.shots.items():
        if start := _cell_of(cx, aim.shot.shooter):
            brush.line(brush.at(start), brush.at(cell), theme.GRADES[aim.band or "grey"].faded(0.6))
    if cx.play.is_free:
        for sheet in movers(view):
            if sheet.cell and sheet.id not in view.doings:
                brush.disc(brush.at(sheet.cell), 0.72, cx.colour(sheet.side).faded(0.4))
    for sheet in view.figures():
        with slides.sliding(sheet.id):
            _draw_figure(cx, brush, sheet, is_chosen=sheet == marks.chosen)
    if marks.pointed_at:
        brush.frame(marks.pointed_at, theme.INK)
    if marks.is_carried and marks.chosen and marks.pointed_at:
        _draw_figure(cx, brush, replace(marks.chosen, cell=marks.pointed_at), is_chosen=True)
        brush.badge(brush.at(marks.pointed_at, (0, -1.6)), marks.pointed_at, skin.tone(theme.INK))
    for cell, aim in marks.shots.items():
        _tag(brush, cell, f"{chance(aim)}%", theme.INK)
    for victim in view.aim.victims if view.aim else ():
        _tag(brush, _cell_of(cx, victim.figure), signed(-victim.damage), theme.ROSE)


def _cell_of(cx: Context, figure: str) -> Cell | None:
    sheet = cx.view.sheet(figure)
    return sheet.cell if sheet else None


def _draw_things(cx: Context, brush: CityBrush) -> None:
    assert cx.city
    plan, view = cx.city.map, cx.view
    for cell, intellect in view.chests.items():
        if cell not in view.opened and cx.story.has_squad:
            brush.icon(brush.at(cell), chest_icon(intellect), 0.54, theme.GOLD)
    for cell, item in ((cell, cx.pack.items[item]) for cell, item in view.pickups.items()):
        if cell not in view.picked_up and cx.story.has_squad:
            brush.icon(
                brush.at(cell), item_emblem(cx.pack, item.id), 0.46, theme.GRADES[item.grade]
            )
    for task in view.progress:
        if place := next_place(cx.pack.tasks[task.id].goal, task):
            cell = plan.places[cx.story.stand_in(place)][-1]
            colour = theme.GOLD if cx.pack.tasks[task.id].is_main else theme.INK
            brush.icon(brush.at(cell, (0.2, -0.26)), "flag_variant", 0.56, colour)
    if view.trader and (stall := view.trader.cell):
        over_the_name = brush.at(stall, (0, -0.26))
        brush.disc(over_the_name, 0.38, theme.GOLD)
        brush.icon(over_the_name, "incognito", 0.56, theme.GROUND)


def _draw_line_of_fire(cx: Context, brush: CityBrush, aim: Aim) -> None:
    if (start := _cell_of(cx, aim.shot.shooter)) and (end := aimed_cell(cx.view, aim.shot)):
        brush.line(brush.at(start), brush.at(end), theme.GRADES[aim.band or "grey"])
        brush.icon(brush.at(end), "crosshairs", 1.35, theme.ROSE)


def _draw_figure(cx: Context, brush: CityBrush, sheet: Sheet, *, is_chosen: bool) -> None:
    """Draw a figure in its side's shape and colour, with its token's number or its initial.

    If it has a picture, those shrink onto its rim, where a portrait needs no initial.
    """
    if sheet.cell is None:
        return
    (colour, shape), at = side_look(cx.pack, sheet.side), brush.at(sheet.cell)
    if is_chosen:
        brush.disc(at, 0.6, theme.INK)
    brush.disc(at, 0.52 if is_chosen else 0.48, theme.GROUND)
    number = split_figure_id(sheet.id)[1]
    if portrait := picture_in(portrait_or(cx.pack, sheet.id, shape)):
        brush.disc(at, 0.48, colour)
        brush.disc(at, 0.42, theme.GROUND)
        brush.illustration(at, portrait, 0.84)
        scale = 0.46 if number else 0.28
        brush.disc(brush.at(sheet.cell, _RIM), scale * 0.48, theme.GROUND)
        _draw_token(brush, sheet.cell, _RIM, scale, str(number or ""), (colour, shape))
    else:
        label = str(number or cx.names.figure(sheet.id)[0])
        _draw_token(brush, sheet.cell, (0, 0), 1, label, (colour, shape))
    if sheet.is_leader:
        brush.disc(brush.at(sheet.cell, (-0.39, -0.39)), 0.17, theme.GROUND)
        brush.icon(brush.at(sheet.cell, (-0.39, -0.4)), "crown", 0.28, theme.GOLD)
    if sheet.id in cx.view.doings:
        brush.disc(brush.at(sheet.cell, (0.39, -0.39)), 0.17, theme.GROUND)
        brush.icon(brush.at(sheet.cell, (0.39, -0.39)), "check_bold", 0.27, theme.INK)
    if sheet.lives < sheet.full_lives:
        share = sheet.lives / sheet.full_lives
        left, full = -0.4, 0.56 if portrait else 0.8  # it stops short of a number on the rim
        brush.bar(brush.at(sheet.cell, (left + full / 2, 0.43)), full + 0.08, 0.18, theme.GROUND)
        width = full * share
        brush.bar(brush.at(sheet.cell, (left + width / 2, 0.43)), width, 0.1, theme.ROSE)


def _draw_token(
    brush: CityBrush,
    cell: Cell,
    offset: tuple[float, float],
    scale: float,
    label: str,
    look: tuple[theme.Colour, str],
) -> None:
    (colour, shape), (x, y) = look, offset
    size, drop = 0.98 if shape != "square" else 0.9, 0.12 if shape == "triangle" else 0
    brush.icon(brush.at(cell, offset), shape, size * scale, colour)
    if label:
        brush.text(brush.at(cell, (x, y + drop * scale)), label, 0.46 * scale**0.6, theme.GROUND)


def _tag(brush: CityBrush, cell: Cell | None, text: str, colour: theme.Colour) -> None:
    if cell:
        brush.badge(brush.at(cell, (0, -0.4)), text, skin.tone(colour))
