"""What building and training a hero promise, and that the rules then deliver it."""

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.setup import CUSTOM
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.training import ATTRIBUTES, CLASSES
from tests.games.squad.fixtures import Tabletop
from tests.games.squad.screens.seat import screen


def training(table, hero, kind):
    sections = screen(table, SquadFocus(Pick(hero), "training")).sections
    return {it.label: it.detail for each in sections if each.kind == kind for it in each.items}


def test_a_point_is_promised_in_real_numbers_with_every_bonus_counted():
    table = Tabletop(3, story="catch-the-deserter", with_map=True)
    table.put(shade="C13", katie="C14")
    assert training(table, "katie", ATTRIBUTES) == {
        "Strength": "Lives from 4 to 5",
        "Speed": "Steps from 6 to 7",
        "Intellect": "Accuracy from 72 to 76 · class Hacker",
    }
    table.do(do.SetAttribute("katie", "intellect", 4))
    assert {it.needed("grey") for it in table.view.aims if it.shot.shooter == "katie"} == {76}


def test_strength_names_a_weapon_that_it_frees_and_the_highest_level_buys_nothing():
    table = Tabletop()
    table.do(do.GiveItem("katie", "riot-gun"), do.SetAttribute("katie", "speed", 6))
    gains = training(table, "katie", ATTRIBUTES)
    assert gains["Strength"] == "Lives from 4 to 5 · can use: Riot gun · class Commander"
    assert gains["Speed"] == "At its highest"


def test_the_classes_come_nearest_first_with_what_each_lacks():
    classes = training(Tabletop(), "boris", CLASSES)
    assert [(name, it.partition("\n")[0]) for name, it in classes.items()] == [
        ("Bulwark", "Earned"),
        ("Hacker", "Needs intellect +2"),
        ("Runner", "Needs speed +3"),
        ("Commander", "Needs speed +2, intellect +1"),
    ]


def test_each_answer_in_building_says_what_it_makes_of_the_hero():
    table = Tabletop(auto=False)
    table.do(Answer(CUSTOM), Answer("shotgun"))
    notes = [it.note for it in screen(table).answers]
    assert (notes[0], notes[-1]) == ("Lives 3\nToo heavy: Shotgun", "Lives 6\nClass Bulwark")
    table.do(Answer(2))
    note = screen(table).answers[1].note
    assert note == "Steps 5\nIntellect 3\nAccuracy 57\nHacker needs intellect +1"
    table.do(Answer(2))
    assert (table.sheet("katie").lives, table.sheet("katie").steps) == (4, 5)
