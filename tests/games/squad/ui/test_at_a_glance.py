"""Goals, countdowns, shops and midnight by touch: what shows unasked, and in how few taps."""

import pytest

from companion.engine.rules.protocol import Answer, Setup
from companion.games.squad.rules import commands as do
from tests.games.squad.fixtures import PACK_FILES, built_in_pack
from tests.games.squad.ui.trader import first_good
from tests.sessions import send

both_ways = pytest.mark.parametrize("with_map", [True, False], ids=["map", "no-map"])


def begin(tablet, with_map, story="free-play", players=2, **options):
    tablet.shell.start_game(PACK_FILES, Setup(players, 1, story, options, with_map=with_map))
    while asked := tablet.session.table.question:
        send(tablet.session, Answer(asked.options[0]))
    arrange(tablet)


def arrange(tablet, *commands):
    for command in commands:
        assert not send(tablet.session, command).refusal
    tablet.wait_while_busy()
    tablet.taps = 0


def in_sight(tablet, words):
    """Whether a label with these words lies whole inside the view that scrolls it."""
    from tests.ui.tablet import ScrollView, enclosing

    label = next(each for each in tablet.labels() if words in each.text)
    view = enclosing(label, ScrollView)
    return label.to_window(*label.pos)[1] >= view.to_window(*view.pos)[1]


@pytest.mark.slow
@both_ways
def test_the_smallest_screen_shows_the_movers_goal_and_the_barge_unasked(switch_on, with_map):
    tablet = switch_on(size=(800, 480))
    begin(tablet, with_map, "catch-the-deserter")
    assert all(in_sight(tablet, it) for it in ("Shade dies", "Next wave", "The barge"))
    tablet.tap("END TURN")
    assert not tablet.shows("Shade dies")
    assert all(in_sight(tablet, it) for it in ("Shade reaches the docks", "The barge"))


@both_ways
def test_handing_in_is_one_tap_buying_from_the_trader_three_and_midnight_two(tablet, with_map):
    begin(tablet, with_map, event_effects="manual")
    arrange(tablet, do.Award(20), do.SummonTrader())
    city = tablet.session.table.rules.config.city
    if with_map:
        arrange(tablet, do.PlaceFigure("katie", city.map.places["headquarters"][0]))
    tablet.tap("Hand in")
    assert (tablet.taps, tablet.view.banked) == (1, 20)

    arrange(tablet, *([do.PlaceFigure("mira", tablet.view.trader.cell)] if with_map else []))
    good, name = first_good(tablet)
    tablet.tap("Shops", name, *([] if with_map else ["Mira"]))  # a map knows who is there
    assert good.id in tablet.view.sheet("mira").items
    assert tablet.taps == (2 if with_map else 3)

    arrange(tablet, do.ShiftClock(23), do.EndTurn())
    tablet.tap("Next", "Done")
    assert (tablet.taps, tablet.view.day, tablet.session.table.question) == (2, 2, None)


def test_on_a_map_only_those_who_are_there_are_offered_as_buyers(tablet):
    begin(tablet, with_map=True)
    first, second = tablet.session.table.rules.config.city.map.places["headquarters"][:2]
    arrange(tablet, do.PlaceFigure("mira", first), do.PlaceFigure("boris", second))
    tablet.tap("Shops", "Long rifle")
    assert {"Katie", "Boris", "Mira", "Tengu"} & {*tablet.texts()} == {"Boris", "Mira"}


@pytest.mark.slow
def test_a_long_press_corrects_one_of_the_effects_that_share_a_row(tablet):
    begin(tablet, False, "catch-the-deserter", players=3)
    tablet.long_press("No expense spared")
    tablet.tap("Heroes: steps +1", "5", "OK")
    assert [each.hours_left for each in tablet.view.countdowns] == [96, 5]


@pytest.mark.slow
def test_without_a_map_training_and_recharging_are_one_tap_each(tablet):
    from companion.games.squad.ui.hero import open_hero

    begin(tablet, with_map=False)
    numbers = built_in_pack().numbers
    price = 5 * numbers.price_per_level
    arrange(tablet, do.SetAttribute("boris", "speed", 5), do.UseSkill("boris", "sprint"))
    arrange(tablet, do.SetBalance("banked", price + numbers.recharge_price))
    open_hero(tablet.shell.screen._panels._cx, "boris")
    tablet.settle()
    assert tablet.shows("Lives from 7 to 8")
    tablet.tap(f"+1 for {price} points", "Recharge")
    assert (tablet.view.banked, tablet.shows("Lives from 8 to 9")) == (0, True)


def test_russian_goods_line_up_in_rows(switch_on):
    tablet = switch_on(size=(800, 480), language="ru")
    begin(tablet, with_map=False)
    tablet.tap("icon:storefront")
    short, long = (tablet.tile(name) for name in ("Карабин", "Штурмовой дробовик"))
    assert (short.y, short.top) == (long.y, long.top)
    assert short.minimum_height < long.minimum_height == long.height
