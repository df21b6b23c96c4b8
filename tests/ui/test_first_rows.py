"""A designer's first taps in a blank pack."""

from tests.ui.first_rows_tour import open_a_blank_pack
from tests.ui.packs_tour import judged


def test_an_empty_list_has_a_hint_and_a_new_event_needs_only_a_title(tablet):
    open_a_blank_pack(tablet, "squad")
    tablet.tap("Events")
    assert tablet.shows("Nothing is here yet")
    tablet.tap("Add")
    tablet.type("Fog", nth=1)
    judged(tablet)
    tablet.tap("Save")
    assert tablet.shows("1 · everyone")
    tablet.tap("icon:close", "House rules", "Add")
    assert tablet.field("rule1")


def test_balance_with_no_map_leads_to_drawing_one(tablet):
    open_a_blank_pack(tablet, "squad")
    tablet.tap("Balance")
    assert tablet.shows("this pack has none yet")
    tablet.tap("Draw a map")
    assert tablet.shows("On an empty sheet")


def test_a_nameless_card_is_listed_as_the_game_calls_it(tablet):
    open_a_blank_pack(tablet, "cyborg")
    tablet.tap("Deck")
    assert tablet.shows("Head (First cyborg)")
    assert tablet.shows("Part · Red")
