"""What stands beside the roads: the locations, base, the zone, the scrap and the game's name."""

import math

from companion.games.cyborg.art import style
from companion.games.cyborg.art.free_space import SITE_RADIUS, FreeSpace, between, towards
from companion.games.cyborg.rules.content import BASE, LOCATIONS, ZONE
from companion.games.cyborg.text.names import PrintedNames
from companion.media.drawing.pen import Box, Pen, grown
from companion.media.theme import Colour
from vision import Point

_SCRAP_MM = (66, 58)
"""Room for a pile of cards, whatever the scale of the map."""
_TITLE = (132, 62)
_STRIPES = 32


def draw_sites(pen: Pen, space: FreeSpace, names: PrintedNames) -> None:
    t = names.t
    offers: dict[str, str] = {
        **{location: names.offer(location) for location in LOCATIONS},
        BASE: t("Bring a full body, car and pet here to win."),
        ZONE: t("Roll for a cell beside it."),
    }
    for site in space.sites:
        centre, radius = space.centres[site], space.radius_of(site)
        colour, unit = style.colour_of_place(site), radius / SITE_RADIUS
        (_draw_compound if site in LOCATIONS else _draw_pad)(pen, centre, radius, colour)
        x, y = centre
        pen.icon((x, y - 17 * unit), style.icon_of_place(site), 23 * unit, colour)
        name = names.place(site).upper()
        pen.text((x, y + unit), name, 8.6 * unit, colour, bold=True, room=59 * unit)
        pen.paragraph(
            (x, y + 8 * unit), offers[site], 4.5 * unit, style.BONE, (50 * unit, 18 * unit)
        )


def claim_scrap(space: FreeSpace) -> Box | None:
    """Take the ground for the scrap pile. It has first pick, so it always lies in one place."""
    return space.claim(_SCRAP_MM, space.centres["scrapyard"])


def draw_scrap(pen: Pen, space: FreeSpace, names: PrintedNames) -> None:
    """Draw the place for the scrap pile, near the Scrapyard.

    A map with no room for it leaves the scrap to lie beside the board.
    """
    if (box := claim_scrap(space)) is None:
        return
    (x, y), colour = _middle(box), style.colour_of_place("scrapyard")
    pen.box(box, style.SOOT.faded(0.72), 4)
    pen.outline(grown(box, -2), colour.faded(0.8), 0.7, 2.5)
    pen.icon((x, y - 13), style.icon_of_place("scrapyard"), 20, colour)
    pen.text((x, y + 3), names.t("The scrap").upper(), 8, colour, bold=True, room=56)
    about = names.t("Parts with no room lie here, face up.")
    pen.paragraph((x, y + 9), about, 4.5, style.BONE, (50, 14))


def draw_title(pen: Pen, space: FreeSpace, title: str) -> None:
    """Draw the title as a rusty road sign, in the open ground nearest the top left corner."""
    unit = space.unit
    if (box := space.claim((_TITLE[0] * unit, _TITLE[1] * unit), (0, 0))) is None:
        return
    left, top, right, bottom = box
    pen.box((left + unit, top + 2 * unit, right + unit, bottom + 2 * unit), style.SOOT.faded(0.5))
    pen.box(box, style.SOOT, unit)
    for edge in (top + 2 * unit, bottom - 7 * unit):
        _draw_tape(pen, (left + 2 * unit, edge, right - 2 * unit, edge + 5 * unit))
    room = right - left - 14 * unit, bottom - top - 18 * unit
    at = (left + right) / 2, top + 9 * unit
    pen.paragraph(at, title.upper(), 24 * unit, style.BONE, room, bold=True)


def _draw_compound(pen: Pen, centre: Point, radius: float, colour: Colour) -> None:
    """Draw a location's outline, a riveted octagon."""

    def corners(share: float) -> list[Point]:
        return [towards(centre, (n + 0.5) * math.tau / 8, radius * share) for n in range(8)]

    pen.polygon(corners(1.12), style.SOOT.faded(0.55))
    pen.polygon(corners(1.05), colour)
    pen.polygon(corners(1.0), style.SOOT)
    pen.polygon(corners(0.96), colour.mixed(style.SOOT, 0.86))
    for rivet in corners(0.9):
        pen.disc(rivet, radius / 45, colour.mixed(style.SOOT, 0.35))


def _draw_pad(pen: Pen, centre: Point, radius: float, colour: Colour) -> None:
    """Draw the outline of base or the zone, a disc with a striped rim."""
    pen.disc(centre, radius * 1.04, style.SOOT)
    for stripe in range(_STRIPES):
        turns = ((0, 1), (0.5, 1), (0.8, 0.91), (0.3, 0.91))
        corners = [
            towards(centre, (stripe + on) * math.tau / _STRIPES, radius * out) for on, out in turns
        ]
        pen.polygon(corners, colour)
    pen.disc(centre, radius * 0.89, colour.mixed(style.SOOT, 0.86))


def _draw_tape(pen: Pen, box: Box) -> None:
    left, top, right, bottom = box
    stripes = round((right - left) / (bottom - top) / 2)
    width = (right - left) / stripes / 2
    for x in (left + 2 * n * width for n in range(stripes)):
        corners = [(x, bottom), (x + width, top), (x + 2 * width, top), (x + width, bottom)]
        with pen.true_colours():
            pen.polygon(corners, style.HAZARD)


def _middle(box: Box) -> Point:
    return between(box[:2], box[2:], 0.5)
