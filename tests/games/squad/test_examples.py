"""The rulebook's examples say what the rules do, with whichever pack is in use."""

import re
from dataclasses import replace

import pytest

from companion.engine.rules.record import Text
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import ranges, stats
from companion.games.squad.rules.config import Options
from companion.games.squad.rules.content import Attributes, HeroClass
from companion.games.squad.rules.transaction import Transaction
from companion.games.squad.text.contents import table_rulebook
from tests.games.squad.arena import ground, proving_pack
from tests.games.squad.fixtures import Tabletop, of_kind, pack_with_cards, pinned_pack, quiet


def rule(number, pack=None):
    return table_rulebook(Language("en"), pack or pinned_pack(), Options()).rules[number]


def numbers_in(number, pack=None):
    return [int(each) for each in re.findall(r"\b(\d+)(?::00)?", rule(number, pack).example)]


def labels(number, pack=None):
    """A diagram's labels, row by row, with a dot where there is none."""
    rows = rule(number, pack).diagram.rows
    return [" ".join(square.label or "." for square in row) for row in rows]


def shaded(number, shade, pack=None):
    return {at for at, it in rule(number, pack).diagram.squares().items() if it.shade == shade}


def with_numbers(**changes):
    return replace(pinned_pack(), numbers=replace(pinned_pack().numbers, **changes))


def with_weapon(name, **changes):
    pack = pinned_pack()
    item = replace(pack.items[name], weapon=replace(pack.items[name].weapon, **changes))
    return replace(pack, items={**pack.items, name: item})


def test_k21_the_reach_passes_a_friend_stops_at_an_enemy_and_follows_the_packs_steps():
    assert labels("K21", with_numbers(base_steps=2)) == [
        ". . . 3 2 3 4 . .",
        ". . . 2 1 . . . .",
        ". . . 1 . . 2 3 4",
        ". . . 2 1 . . . .",
        ". . 4 3 2 . . . .",
    ]
    slow = with_numbers(base_steps=1, steps_per_speed=0)
    assert shaded("K21", "reach", slow) == {(4, 1), (3, 2), (4, 3)}
    assert "your hero 1 step." in rule("K21", slow).example


def test_k27_the_bands_follow_the_weapon_and_the_roll_follows_the_pack():
    assert labels("K27")[2] == ". 68 68 68 34 34 34 34 ."
    assert {(6, 2), (7, 2)} <= shaded("K27", "blue")
    assert numbers_in("K27") == [60, 8, 68, 34]
    assert labels("K27", with_weapon("service-pistol", accuracy=31, grey=4, blue=8))[2] == (
        ". 39 39 39 39 19 19 19 19"
    )
    assert numbers_in("K27", with_numbers(accuracy_per_intellect=1)) == [60, 2, 62, 31]


def test_k28_the_lines_are_those_that_the_example_names_and_are_the_rules_own(monkeypatch):
    def clear():
        diagram = rule("K28").diagram
        return [int(diagram.squares()[it.end].label) for it in diagram.strokes if it.is_clear]

    assert clear() == numbers_in("K28")[:3] == [1, 3, 5]
    monkeypatch.setattr(ranges, "sees", lambda city, start, end, *_: bool(city.line(start, end)))
    assert clear() == [1, 3, 4, 5]


def test_k29_cover_follows_the_pack_and_the_street_has_no_blue_band():
    pack = with_numbers(cover_per_level=25)
    assert labels("K29", pack)[:2] == ["68 43 43 21 21 . . . .", ". 68 68 68 34 34 . . ."]
    assert numbers_in("K29", pack) == [68, 25, 43, 21]


def test_k30_the_spread_follows_the_weapon():
    def hurt(pack):
        return {at: it.label for at, it in rule("K30", pack).diagram.squares().items() if it.label}

    assert hurt(pinned_pack()) == {(5, 2): "−4", (6, 0): "−2"}
    wide = with_weapon("machine-gun", spread=100, damage=5)
    assert hurt(wide) == {(5, 2): "−5", (6, 0): "−3", (2, 4): "−3"}
    assert numbers_in("K30", wide) == [100, 5, 3]


def test_k31_the_fragments_follow_the_pattern_and_miss_who_the_example_says():
    pack = with_weapon("plasma-charge", damage=7, fragments=((-2, -2), (2, -2), (0, 1), (-1, 1)))
    assert shaded("K31", "harm", pack) == {(3, 0), (4, 3)}  # the second is a friend's
    assert "".join(labels("K31", pack)).replace(".", "").split() == ["−7"]
    assert numbers_in("K31", pack) == [7]


def test_a_pack_with_no_weapon_to_show_and_nothing_to_sell_still_has_true_examples():
    bare = replace(pinned_pack(), items={}, sellers={}, classes={}, map=None)
    rules = table_rulebook(Language("en"), bare, Options()).rules
    assert all(rules[it].example.startswith("A made-up g") for it in ("K27", "K29", "K30", "K31"))
    assert "nothing to sell" in rules["K14"].example
    assert labels("K30", bare)[2] == ". . . . . −3 . . ."


def test_k18_the_classes_are_the_packs_with_what_earns_each_and_what_it_gives():
    classes = {
        "scout": HeroClass("scout", Text("Scout"), Attributes(0, 5, 2), ("sprint",)),
        "cop": HeroClass("cop", Text("Cop"), Attributes(0, 0, 0), ()),
    }
    scout, cop = rule("K18", replace(pinned_pack(), classes=classes)).entries
    assert (scout.name, scout.about) == ("Scout", "Earned with speed 5+, intellect 2+")
    assert scout.lines == ("Sprint (phase: move). Steps +4 for 1 h.",)
    assert (cop.about, cop.lines) == ("Every hero has this class", ())


def test_k4_k17_k18_k25_the_numbers_are_the_packs():
    pack = with_numbers(attribute_budget=12, price_per_level=3, recharge_price=5, base_lives=10)
    pack = replace(pack, costs={**pack.costs, "open": 6, "reload": 2})
    assert numbers_in("K4", pack) == [12, 4, 4, 4, 4]
    assert numbers_in("K17", pack) == [4, 5, 15, 5]
    assert numbers_in("K18", pack) == [4, 4, 4, 14, 7, 16]
    assert numbers_in("K25", pack) == [6, 2, 6]


def test_k7_k8_the_hours_are_as_told():
    start, second, day = numbers_in("K8")
    table = quiet()
    assert table.clock == (1, start)
    table.turns(1)
    assert table.clock == (1, second)
    table.turns(day - 1)
    assert table.state.midnights == 1
    before, after = numbers_in("K7")
    table.turns(before)
    assert table.view.player == 1
    table.do(do.Kill(table.pack.sides[table.rules.config.seats[1][0]].leader), do.EndTurn())
    assert (table.view.player, table.view.hour) == (3, after)


def test_k9_the_shifts_are_as_told():
    start, on, then, back, last = numbers_in("K9")
    table = quiet()
    table.do(do.ShiftClock(start), do.ShiftClock(on))
    assert (table.view.hour, table.state.midnights) == (then, 1)
    table.do(do.ShiftClock(-back))
    assert table.view.hour == last
    table.turns(2)
    assert table.state.midnights == 1


def test_k12_the_effect_lasts_as_told():
    by, hours, usual, lowered, until, again = numbers_in("K12")
    table = Tabletop(pack=pack_with_cards(f"accuracy all -{by} for {hours}h"))
    seen = []
    for shift in (24, until - 1, 1):
        table.do(do.ShiftClock(shift))
        tx = Transaction(table.rules.config, table.state)
        seen.append(usual + stats.of(tx, tx.figure("katie")).accuracy)
    assert seen == [lowered, lowered, again]


def test_k15_the_trader_leaves_as_told():
    comes, goes = numbers_in("K15")
    table = quiet()
    table.do(do.ShiftClock(comes), do.SummonTrader(), do.ShiftClock(24 - comes + goes - 1))
    assert table.view.trader
    table.turns(1)
    assert not table.view.trader


def test_k16_handing_in_is_as_told():
    carried, banked, _, *after = numbers_in("K16")
    table = quiet()
    table.do(do.SetBalance("carried", carried), do.SetBalance("banked", banked), do.HandIn())
    assert list(table.balances) == after


@pytest.mark.parametrize(("at", "outcome"), [(1, ev.Hit), (4, ev.Missed)])
def test_k26_the_dice_are_read_as_told(at, outcome):
    accuracy, (tens, units, roll) = numbers_in("K26")[0], numbers_in("K26")[at : at + 3]
    pack = with_weapon("service-pistol", accuracy=accuracy - 3 * 4)  # Katie's intellect is 3
    table = ground(proving_pack(pack)).put(katie="B2", biker_3="C2")
    table.do(do.Shoot("katie", "service-pistol", "biker-3"))
    assert of_kind(table.answer(tens, units), ev.Hit, ev.Missed) == [outcome(roll, accuracy)]


@pytest.mark.parametrize("at", [1, 3])
def test_k32_armour_works_as_told(at):
    damage, (armour, taken) = numbers_in("K32")[0], numbers_in("K32")[at : at + 2]
    pack = with_weapon("service-pistol", damage=damage, accuracy=100)
    pack = replace(pack, kinds={**pack.kinds, "biker": replace(pack.kinds["biker"], armour=armour)})
    table = ground(proving_pack(pack)).put(katie="B2", biker_3="C2")
    table.auto = True
    events = table.do(do.Shoot("katie", "service-pistol", "biker-3"))
    assert of_kind(events, ev.Wounded) == [ev.Wounded("biker-3", taken)]


def test_k33_k34_wounds_are_as_told():
    (hits, damage, left), (lives, revived) = numbers_in("K33"), numbers_in("K34")
    table = ground()
    table.do(do.SetLives("biker-3", hits), do.Wound("biker-3", damage), anyway=True)
    table.do(do.SetLives("katie", lives), do.Wound("katie", lives), anyway=True)
    assert (table.sheet("biker-3").lives, table.sheet("katie").lives) == (left, revived)


def test_k35_the_dice_pick_the_trophy_that_is_named():
    d6, d10, trophy = numbers_in("K35")
    table = ground().put(katie="B3")
    table.do(do.Open("katie"))
    assert of_kind(table.answer(6, d6, d10), ev.TrophyWon) == [ev.TrophyWon("katie", trophy)]
    assert table.pack.trophies[trophy].title.en in rule("K35").example
