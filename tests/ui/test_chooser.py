"""Giving cards their effects and goals by choosing, with real touches."""

import pytest

from companion.engine import games
from companion.engine.rules.house_rules import Term
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules import goals
from tests.ui.packs_tour import CURFEW, judged

SLOW = pytest.mark.slow


@pytest.fixture
def saved(tablet):
    """Opens a copy of the pack. Saves the open card, and gives the pack as it is on disk."""
    tablet.tap("Packs", "Make a copy")
    tablet.type("Ours")
    tablet.tap("Copy")

    def saved():
        judged(tablet)
        tablet.tap("Save")
        return games.game_named("squad").read_pack(
            games.find_pack(str(tablet.folder / "packs/Ours"))
        )

    return saved


def test_a_typed_effect_opens_as_a_sentence_whose_parts_are_changed_by_touch(tablet, saved):
    tablet.tap("Events", "Curfew", "Compose…")
    assert tablet.shows("Shops are closed for 6 h")
    tablet.tap("Shops", "Hatches", "6 h", "Until midnight")
    tablet.tap("Add", "Wound", "Heroes", "2", "Anywhere", "Sewers")
    assert tablet.shows("Heroes (Sewers): 2 wounds")
    tablet.tap("Done")
    assert tablet.field(
        "close hatches until midnight; close transport for 6h; wound heroes 2 in Sewers"
    )
    assert [it.effect for it in saved().events[1].clauses] == [
        fx.Close("hatches", fx.UNTIL_MIDNIGHT),
        fx.Close("transport", 6),
        fx.Within("d", fx.Hurt("heroes", 2)),
    ]


@SLOW
def test_a_die_and_a_choice_stand_inside_a_condition(tablet, saved):
    tablet.tap("Events", "Add")
    tablet.retype("English", "A wager")
    tablet.tap("Opener", "Compose…", "If the squad opens it", "Add here", "Roll a die")
    for nth, choices in (
        (1, ["Experience", "Another number…", "−", "7", "OK"]),
        (2, ["The player chooses"]),
        (3, ["Trophy"]),
        (4, ["Miss turn"]),
    ):
        tablet.tap("Add here", nth=nth)
        tablet.tap(*choices)
    tablet.tap("1–3", "1–2", "Done")
    choice = fx.Choice(((fx.DrawTrophy(),), (fx.MissTurn(),)))
    die = fx.Roll((fx.Branch(1, 2, (fx.Experience(-7),)), fx.Branch(4, 6, (choice,))))
    assert saved().events[37].clauses == (fx.Clause(die, "squad"),)


@SLOW
def test_a_task_is_given_a_goal_with_a_deadline(tablet, saved):
    tablet.tap("Tasks", "The quota", "Compose…", "icon:delete", "Add")
    assert not tablet.shows("Reach a place")  # the task repeats, and so would for ever
    tablet.tap("Open chests", "3", "Add", "Deadline", "2", "18:00", "Done")
    task = saved().tasks["bounty"]
    assert (task.goal, task.limit) == (goals.Chests(3), goals.Hour(42))


@SLOW
def test_nothing_is_lost_to_a_slip_or_kept_from_a_question_that_was_closed(tablet, saved):
    tablet.tap("Events", "Curfew")
    tablet.retype(CURFEW, "Close  shops for 6 hours")
    tablet.tap("Compose…", "icon:delete", "Undo", "Add", "Give", "Heroes", "icon:close")
    tablet.tap("Add", "Clock", "Another number…", "3", "0", "OK")
    assert tablet.shows("by less than a day")
    tablet.tap("icon:close", "Done")
    assert tablet.field("Close  shops for 6 hours")


@SLOW
def test_a_house_rule_is_put_together_without_typing_any_of_it(tablet, saved):
    tablet.tap("House rules", "Add")
    tablet.retype("English", "Vengeance")
    for nth, choices in enumerate(
        (["Killed", "A hero"], ["Night", "It is so", "It is not so"], ["Heal", "Heroes", "2"])
    ):
        tablet.tap("Compose…", nth=nth)
        tablet.tap(*choices, "Done")
    (rule,) = [it for it in saved().house_rules.values() if it.name.en == "Vengeance"]
    assert rule.when == Term("killed", ("hero",))
    assert rule.conditions == (Term("night", is_negated=True),)
    assert rule.effects == (fx.Heal("heroes", 2),)


@SLOW
def test_what_is_chosen_after_the_tablet_is_turned_reaches_the_cell(tablet, saved):
    tablet.tap("Events", "Curfew", "Compose…", "Shops")
    before = tablet.front()
    tablet.shell.size = 800, 1280
    tablet.wait_for(lambda: tablet.front() is not before)
    tablet.tap("Hatches", "Done")
    assert tablet.field("close hatches for 6h; close transport for 6h")
