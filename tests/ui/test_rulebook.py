import pytest

from companion.engine.rules.protocol import Setup
from tests.games.squad.fixtures import PACK_FILES
from tests.ui.rulebook_tour import rulebook_tour


def numbers(tablet):
    return [text for text in tablet.texts() if text[:1] in "KC" and text[1:].isdigit()]


def test_a_newcomer_reads_the_opening_and_goes_from_chapter_to_chapter(tablet):
    tablet.tap("Rulebook")
    assert tablet.shows("One player leads a squad")
    tablet.tap("Damage and wounds")
    assert numbers(tablet) == ["K32", "K33", "K34"]
    tablet.tap("Next: The clock and midnight")
    assert numbers(tablet) == ["K8", "K9", "K10", "K11", "K12"]
    assert tablet.front().page.scroll.scroll_y == 1
    tablet.tap("icon:format_list_bulleted")
    assert tablet.shows("One player leads a squad")


def test_typing_opens_the_best_rule_and_lists_the_others(switch_on):
    tablet = switch_on(language="ru")
    tablet.tap("Правила")
    tablet.type("торг")
    tablet.press_keys("овца")
    assert numbers(tablet) == ["K13", "K14", "K15", "K12"]
    assert not tablet.shows("Покупатель стоит")
    tablet.tap("K15", "Ещё 2 правила")
    assert tablet.shows("Покупатель стоит")
    assert numbers(tablet)[-2:] == ["K39", "K1"]


def test_the_query_outlasts_a_rebuild_and_stays_text(tablet):
    tablet.tap("Rulebook")
    tablet.type("[b]grenade")
    tablet.shell.change_settings(theme="light")
    tablet.settle()
    tablet.press_keys("s")
    assert numbers(tablet)[0] == "K31"
    tablet.retype("[b]grenades", "xyzzy")
    assert tablet.shows("No rule has that")
    tablet.tap("Back to the chapters")
    assert tablet.field("Search by word or number").text == ""


def test_in_a_game_it_tells_the_authors_rule_from_ours_and_the_tables(tablet):
    setup = Setup(2, story="free-play", options={"clinical_death": "one"})
    tablet.shell.start_game(PACK_FILES, setup)
    tablet.settle()
    tablet.tap("icon:dots_vertical", "Rulebook")
    tablet.type("34")
    texts = tablet.texts()
    assert texts[texts.index("THE AUTHOR'S RULE") + 1].startswith("A hero at zero lives")
    assert texts[texts.index("OUR READING") + 1].startswith("The hero stays in place")
    assert texts[texts.index("THIS TABLE'S OWN") + 1] == "Lives after clinical death: One."
    assert texts[texts.index("EXAMPLE, BY THE USUAL RULE") + 1].startswith("A hero with 5 lives")


@pytest.mark.slow
def test_every_page_fits_the_smallest_screen_at_the_largest_text(switch_on):
    tablet = switch_on(size=(800, 480), language="ru", text_size="largest")
    assert {name: faults for name in rulebook_tour(tablet) if (faults := tablet.misfits())} == {}


def test_a_class_is_found_by_its_name_with_what_earns_it_and_what_it_gives(tablet):
    tablet.tap("Rulebook")
    tablet.type("runner")
    texts = tablet.texts()
    assert texts[texts.index("Runner") + 1] == "Earned with speed 5+"
    assert texts[texts.index("Runner") + 2].startswith("Sprint")


@pytest.mark.parametrize("look", ["dark", "light"])
def test_a_refusals_rule_shows_its_example_and_its_diagram_in_either_theme(switch_on, look):
    from companion.media.drawing.diagram import Inks
    from companion.ui.widgets.diagram_view import DiagramView
    from companion.ui.widgets.skin import skin

    tablet = switch_on(theme=look)
    tablet.shell.start_game(PACK_FILES, Setup(2, story="free-play"))
    tablet.settle()
    tablet.tap("Ready-made squad")
    tablet.touch("katie", "K13")
    tablet.tap("Move here")
    link = tablet.tile("Rule K21")
    tablet.tap_at(link.to_window(*link.center))
    assert tablet.front().page.scroll.scroll_y == 1  # Allow anyway is still in sight
    assert tablet.shows("A friend in the alley")
    assert tablet.shows("You can stop here")
    view = tablet.all(DiagramView)[0]
    tablet.reach(view)
    side, (left, foot) = view.height / 5, view.to_window(*view.pos)
    wall = round(left + 2.12 * side), round(tablet.size[1] - foot - 4.5 * side)
    fill = Inks(skin.panel, skin.ink).fill("wall")
    assert tablet.picture().getpixel(wall)[:3] == pytest.approx(fill.bytes[:3], abs=3)
