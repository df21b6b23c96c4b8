"""The lists on a screen: the countdowns, the main tasks, a shot's sums and the sides' sheets."""

from collections.abc import Iterator

from companion.games.squad.rules.gear import full_magazine, has_magazine
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.state import Magazine
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.screens.countdowns import countdowns, main_tasks
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.tracker import SIDE, Tracker
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.placing import figures_to_place
from companion.games.squad.text.questions import needs
from companion.session.seat_screen import Item, SeatKnowledge, Section

COUNTDOWNS, MAIN_TASKS, SUMS, SET_UP = "countdowns", "main tasks", "sums", "set-up"
"""The kinds of section, besides the tracker's."""


def sections(names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> tuple[Section, ...]:
    """Make a screen's sections, leaving out any that is empty.

    Without a map the tracker leads, since it is all the board that there is.
    """
    t, view, pick = names.t, now.view, focus.pick
    coming = (
        Section(COUNTDOWNS, t("The clock"), tuple(countdowns(names, view))),
        Section(MAIN_TASKS, t("Tasks"), main_tasks(names, view)),
    )
    if names.config.city:
        sums = Section(SUMS, t("At whom?"), tuple(_sums(names, view, pick)) if pick else ())
        sides = (
            Section(SIDE, names.side(side.id), tuple(_sheet(names, it) for it in side.figures))
            for side in view.sides
            if not focus.is_in_browser  # whose roster is drawn from the view
        )
        found = [sums, *coming, *sides]
    else:
        set_up = Section(SET_UP, t("On the board"), _yet_to_place(names, view))
        found = [*Tracker(names, now, focus).sections(), set_up, *coming]
    return tuple(section for section in found if section.items)


def _yet_to_place(names: SquadNames, view: View) -> tuple[Item, ...]:
    """List the first figures during the first turn, unless the choice of a squad listed them."""
    config = names.config
    were_listed = config.story.has_squad and config.options.starting_figures == "story"
    return () if view.time or were_listed else tuple(map(Item, figures_to_place(names, view)))


def mobility(names: SquadNames, sheet: Sheet) -> str:
    """Word a figure's steps and armour."""
    return names.t("Steps {steps} · armour {armour}", steps=sheet.steps, armour=sheet.armour)


def rounds(names: SquadNames, loaded: Magazine) -> str:
    """Word what is left in a magazine, and of which ammunition."""
    if not has_magazine(names.pack, loaded.weapon):
        return ""
    count = f"{loaded.rounds}/{full_magazine(names.pack, loaded.weapon).rounds}"
    return f"{count} · {names.item(loaded.ammo)}" if loaded.ammo else count


def _sheet(names: SquadNames, sheet: Sheet) -> Item:
    """Make a figure's short sheet: its cell, lives, steps and armour."""
    t, name = names.t, names.figure(sheet.id)
    if not sheet.lives:
        return Item(name, t("{who} is dead.", who=name), "skull", sheet.id)
    lives = t("Lives {lives}/{full}", lives=sheet.lives, full=sheet.full_lives)
    parts = sheet.cell, "" if names.config.options.lives == "no" else lives, mobility(names, sheet)
    return Item(name, " · ".join(filter(None, parts)), "crown" if sheet.is_leader else "", sheet.id)


def _sums(names: SquadNames, view: View, pick: Pick) -> Iterator[Item]:
    """List what a shot at each target needs, and why, once a weapon is chosen."""
    for aim in targets.aims(view, pick) if pick.weapon else ():
        if aim.band:
            target = aim.victims[0].figure
            yield Item(names.figure(target), needs(names, aim, aim.band), key=target)
