"""Shots whose dice the table reads for itself, and what else a tracker without a map keeps."""

import random
from collections import Counter

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import OK, Unknown
from companion.engine.table import codec
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules import steps
from companion.games.squad.rules.shooting import BANDS
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import by_hand, of_kind

PISTOL = "katie", "service-pistol", "razor"


def skirmish(dice, with_map):
    """A hero with any weapon and gear, amid wounded figures. On a map, a move is still open."""
    options = {
        "friendly_fire": dice.choice(["no", "yes"]),
        "ammunition": dice.choice(["no", "yes"]),
    }
    table = ground(**options) if with_map else by_hand(**options)
    items, shooter = table.pack.items.values(), dice.choice(["katie", "boris", "mira"])
    weapon = dice.choice([item for item in items if item.weapon])
    table.do(do.DropItem(shooter, table.sheet(shooter).items[0]), do.GiveItem(shooter, weapon.id))
    table.do(do.SetAttribute(shooter, "strength", 4))
    table.do(do.GiveItem("tengu", dice.choice([it.id for it in items if it.kind == "armour"])))
    cells = dice.sample([f"{x}{y}" for x in "HIJKL" for y in range(2, 7)], 12)
    for sheet, cell in zip(table.view.figures(), cells, strict=False):
        table.do(do.SetLives(sheet.id, dice.randint(1, sheet.full_lives)))
        if with_map:
            table.do(do.PlaceFigure(sheet.id, cell))
    target = dice.choice(table.view.enemies_of(table.sheet(shooter)))
    if with_map:
        table.do(do.Move("tengu", dice.choice(sorted(table.reach("tengu")))))
    if with_map and weapon.kind == "grenade":
        return table, do.Throw, (shooter, weapon.id, target.cell)
    return table, do.Shoot, (shooter, weapon.id, target.id)


def roll_for(table, is_hit, dice):
    """Answer with any band and dice that hit, or miss. Says whether there are such dice."""
    if table.question and isinstance(table.question.about, steps.ChooseBand):
        table.answer(dice.choice(BANDS))
    if not (table.question and isinstance(table.question.about, steps.RollTens)):
        return is_hit
    needed = table.view.aim.needed(table.question.about.band)
    tens, units = divmod(dice.randint(0, needed) if is_hit else dice.randint(needed + 1, 99), 10)
    events = [*table.answer(tens)]
    if table.question and isinstance(table.question.about, steps.RollUnits):
        events += table.answer(units)
    table.events = events
    return True


def after_the_dice(events):
    (result,) = of_kind(events, ev.Hit, ev.Missed)
    return type(result), events[events.index(result) + 1 :]


@pytest.mark.parametrize("with_map", [True, False])
def test_k26_a_shot_with_hit_does_exactly_what_it_does_with_such_dice(with_map):
    met = Counter()
    for seed in range(120):
        dice = random.Random(seed)
        table, kind, shot = skirmish(dice, with_map)
        start, is_hit = table.state, dice.random() < 0.6
        table.do(kind(*shot), anyway=True)
        if not roll_for(table, is_hit, dice):
            continue
        rolled, scatter, caught = [*table.events], [], []
        while asked := table.question:
            answer = dice.choice([*asked.options, *asked.options[:1] * 3])
            (scatter if isinstance(asked.about, steps.RollScatter) else caught).append(answer)
            rolled += table.answer(answer)
        by_dice, named = table.state, tuple(each for each in caught if each != OK)

        ways = [(kind(*shot, hit=is_hit), scatter + caught)]
        if not with_map:
            ways.append((kind(*shot, hit=is_hit, caught=named), []))
        for command, answers in ways:
            table.state = start
            told = [*table.do(command, anyway=True), *table.answer(*answers)]
            assert table.state == by_dice, seed
            assert after_the_dice(told) == after_the_dice(rolled), seed
        met[is_hit, min(2, len(of_kind(rolled, ev.Wounded)))] += 1
    assert {(True, 1), (True, 2), (False, 0), (False, 1)} <= set(met)


def test_k26_the_units_are_asked_for_only_when_they_could_matter():
    table = by_hand()
    for needed in (0, 9, 55, 59, 60, 98):
        table.do(do.SetStat("katie", "accuracy", needed))
        start = table.state
        for tens in range(10):
            table.state = start
            table.do(do.Shoot(*PISTOL, band="grey"))
            hit = of_kind(table.answer(tens), ev.Hit)
            results = {tens * 10 + units <= needed for units in range(10)}
            assert results == ({True, False} if table.question else {bool(hit)})
        table.state = start


@pytest.mark.parametrize(
    ("accuracy", "band", "asked"),
    [
        (0, None, steps.RollTens),
        (99, None, steps.ChooseBand),
        (99, "grey", None),
        (198, None, None),
    ],
)
def test_k27_nor_is_a_band_or_a_die_asked_for_that_changes_nothing(accuracy, band, asked):
    table = by_hand()
    table.do(do.SetStat("katie", "accuracy", accuracy), do.Shoot(*PISTOL, band=band))
    assert (table.question and type(table.question.about)) == asked
    assert table.sheet("razor").lives == (5 if asked else 4)


def test_k31_those_named_before_a_roll_are_caught_by_a_hit_and_asked_about_after_a_miss():
    table = by_hand()
    table.do(do.GiveItem("katie", "firebomb"))
    table.do(do.Shoot("katie", "firebomb", "razor", band="grey", caught=("biker-3",)))
    start = table.state
    assert {it.figure for it in of_kind(table.answer(0), ev.Wounded)} == {"razor", "biker-3"}
    table.state = start
    assert not of_kind(table.answer(9), ev.Wounded)
    assert isinstance(table.question.about, steps.ChooseCaught)


@pytest.mark.parametrize(
    ("weapon", "hit", "caught", "refusal"),
    [
        ("shotgun", True, "biker-3", no.CannotBeCaught("biker-3", "no spread")),
        ("machine-gun", False, "biker-3", no.CannotBeCaught("biker-3", "missed")),
        ("machine-gun", True, "katie", no.CannotBeCaught("katie", "own side")),
        ("machine-gun", True, "razor", no.CannotBeCaught("razor", "target")),
        ("machine-gun", True, "boris", no.CannotBeCaught("boris", "shooter")),
        ("machine-gun", True, "nobody", Unknown("nobody")),
    ],
)
def test_k30_only_those_whom_a_shot_could_reach_can_be_named(weapon, hit, caught, refusal):
    table = by_hand()
    table.do(do.GiveItem("boris", "machine-gun"))
    assert table.objection(do.Shoot("boris", weapon, "razor", hit, caught=(caught,))) == refusal


def test_k39_a_map_is_not_told_what_it_sees():
    told = do.Shoot(*PISTOL, band="grey"), do.Shoot(*PISTOL, caught=()), do.MarkActed("katie")
    assert set(map(ground().objection, told)) == {no.MapKnows()}


def test_k39_a_shot_or_a_hand_ticks_a_figure_until_the_turn_ends():
    table = by_hand()
    table.do(do.Shoot(*PISTOL, hit=False), do.MarkActed("mira"), do.MarkActed("tengu"))
    table.do(do.MarkActed("tengu", acted=False))
    assert (table.view.acted, table.view.yet_to_act) == (("katie", "mira"), ("boris", "tengu"))
    table.turns(1)
    assert table.view.acted == ()


@pytest.mark.parametrize(("counted", "left"), [("yes", 0), ("no", 2)])
def test_k32_without_a_map_rounds_are_counted_if_the_table_wants(counted, left):
    table, shot = by_hand(ammunition=counted), ("boris", "shotgun", "razor")
    table.do(do.Shoot(*shot, hit=True), do.Shoot(*shot, hit=False))
    assert table.sheet("boris").in_hand.rounds == left
    assert table.objection(do.Shoot(*shot)) == (None if left else no.MagazineEmpty("shotgun"))


def test_k39_the_gun_that_was_fired_last_is_the_one_in_hand():
    table = by_hand()
    table.do(do.GiveItem("katie", "whisper"), do.GiveItem("katie", "firebomb"))
    table.do(do.Shoot("katie", "whisper", "razor", hit=False))
    arms = [arm.weapon for arm in table.sheet("katie").arms]
    assert arms == ["whisper", "service-pistol", "firebomb"]


def test_a_corrected_number_is_shown_and_is_used():
    table = by_hand()
    for figure, stat, value in [
        ("katie", "damage", 4),
        ("razor", "armour", 1),
        ("mira", "steps", 0),
    ]:
        table.do(do.SetStat(figure, stat, 9), do.SetStat(figure, stat, value))
        assert table.sheet(figure).number(stat) == value
    assert ev.Wounded("razor", 3) in table.do(do.Shoot(*PISTOL, hit=True))
    table.do(do.DropItem("katie", "service-pistol"))
    assert table.objection(do.SetStat("katie", "damage", 1)) == no.Unarmed("katie")


def read(**more):
    shot = dict(zip(("shooter", "weapon", "target"), PISTOL, strict=True), do="shoot")
    return codec.read_command(shot | more, games.game_named("squad").stored.command)


def test_a_program_can_tell_all_of_a_shot_or_none():
    assert read() == read(hit=None, band=None, caught=None) == do.Shoot(*PISTOL)
    assert list(codec.to_data(read())) == ["do", "shooter", "weapon", "target"]
    assert read(hit=True, band="blue", caught=["a"]) == do.Shoot(*PISTOL, True, "blue", ("a",))


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"hit": 1}, "true or false"),
        ({"band": "red"}, "one of"),
        ({"caught": "razor"}, "list of names"),
        ({"caught": [1]}, "list of names"),
    ],
)
def test_a_wrong_value_is_named(wrong, words):
    with pytest.raises(UserError, match=words):
        read(**wrong)
