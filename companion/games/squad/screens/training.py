"""The lists of a hero's training: what a point in each attribute buys, and the classes."""

from companion.engine.text.language import capitalised
from companion.games.squad.rules.sheets import HeroSheet
from companion.games.squad.rules.training import lacking
from companion.games.squad.rules.view import View
from companion.games.squad.screens.focus import SquadFocus
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.training import describe_gain, describe_levels
from companion.session.seat_screen import Item, Section

ATTRIBUTES, CLASSES = "attributes", "classes"
"""The kinds of section."""


def training_sections(names: SquadNames, view: View, focus: SquadFocus) -> tuple[Section, ...]:
    """Make the sections of a hero's training page, and none for any other page."""
    sheet = view.sheet(focus.pick.figure) if focus.pick and focus.page == "training" else None
    if not (sheet and sheet.hero and sheet.lives):
        return ()
    t = names.t
    found = (
        Section(ATTRIBUTES, t("What a point buys"), gains(names, view, sheet.id)),
        Section(CLASSES, t("Classes"), classes(names, sheet.hero)),
    )
    return tuple(section for section in found if section.items)


def gains(names: SquadNames, view: View, hero: str) -> tuple[Item, ...]:
    """List the attributes, each with what one more point buys."""
    return tuple(
        Item(capitalised(names.stat(each)), describe_gain(names, view, hero, each), key=each)
        for each in (gain.attribute for gain in view.gains[hero])
    )


def classes(names: SquadNames, hero: HeroSheet) -> tuple[Item, ...]:
    """List the classes, nearest first. A detail says what is lacking, and then names the skills."""
    t, known = names.t, names.pack.classes
    gaps = {each.id: lacking(each, hero.attributes) for each in known.values()}

    def item(name: str, gap: str) -> Item:
        state = t("Needs {levels}", levels=gap) if gap else t("Earned")
        detail = "\n".join(filter(None, [state, ", ".join(map(names.skill, known[name].skills))]))
        return Item(names.hero_class(name), detail, "lock_outline" if gap else "check_circle", name)

    nearest_first = sorted(gaps, key=lambda each: sum(gaps[each].values()))
    return tuple(item(each, describe_levels(names, gaps[each])) for each in nearest_first)
