"""A bot decides what to do, and a finger does it: nothing here reaches past the screen."""

import pytest

from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Answer, Form, Setup
from companion.engine.text.language import capitalised
from companion.games.squad.rules import commands as do
from companion.games.squad.screens.focus import Pick
from companion.games.squad.text.commands import deed
from tests.games.squad.fixtures import PACK_FILES


def choose(tablet, figure):
    if tablet.shell.screen.screen().news:  # it lies over the map
        tablet.tap("icon:close", within=tablet.shell.screen._banners)
    if tablet.board.pick != Pick(figure):
        tablet.touch(figure)


def act(tablet, label):
    tablet.tap("icon:dots_horizontal", label)


def answer(tablet, value):
    asked, words = tablet.session.table.question, tablet.shell.screen.words
    if asked.form is Form.DIE:
        tablet.tap(
            f"icon:dice_{value}" if len(asked.options) == 6 else str(value),
            nth=0,
            within=tablet.board,
        )
    else:
        tablet.tap(words.question(asked, tablet.view).labels[value], within=tablet.stage)


def on_the_heros_page(tablet, names, command):
    tablet.tap(names.figure(command.hero), nth=-1)
    match command:
        case do.RaiseAttribute(_, attribute):
            tablet.tap_beside(capitalised(attribute), "+1 for")
        case do.Recharge(_, skill):
            tablet.tap_beside(names.skill(skill), "Recharge")
        case do.Pass(_, item, to):
            tablet.tap_beside(names.item(item), "icon:swap_horizontal")
            tablet.tap(names.figure(to))


def by_touch(tablet, command):
    names = tablet.shell.screen.words.names
    match command:
        case Answer(value):
            answer(tablet, value)
        case do.EndTurn():
            tablet.tap("END TURN")
        case do.HandIn():
            tablet.tap("Hand in")
        case do.Move(figure, place) | do.Shoot(figure, _, place):
            choose(tablet, figure)
            tablet.touch(place)
        case do.Throw(figure, grenade, cell):
            choose(tablet, figure)
            held = [
                i for i in tablet.view.sheet(figure).items if names.pack.items[i].kind == "grenade"
            ]
            tablet.tap("icon:bomb", nth=list(dict.fromkeys(held)).index(grenade))
            tablet.touch(cell)
        case do.Buy(seller, item, hero):
            choose(tablet, hero)
            act(tablet, f"Buy: {names.place(seller)}")
            is_buyer_known = tablet.shows("A tap buys.")
            tablet.tap(names.item(item), *([] if is_buyer_known else [names.figure(hero)]))
        case do.RaiseAttribute() | do.Recharge() | do.Pass():
            on_the_heros_page(tablet, names, command)
        case _:
            choose(tablet, getattr(command, "figure", None) or command.hero)
            act(tablet, capitalised(deed(names, command)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("story", "seed"),
    [
        ("catch-the-deserter", 4),
        pytest.param("full-force", 0, marks=pytest.mark.campaign),
        pytest.param("protect-the-commander", 2, marks=pytest.mark.campaign),
    ],
)
def test_a_whole_storyline_is_played_to_its_ending_by_touches(tablet, story, seed):
    tablet.shell.start_game(PACK_FILES, Setup(2, seed, story))
    tablet.settle()
    table, bot = tablet.session.table, tablet.shell.game.open_save.bot()
    while seat := seat_to_act(table.rules, table.state):
        command = next_command(table.rules, table.state, seat, bot, seed)
        if not table.question and not tablet.board.parent:
            tablet.tap("icon:close")
        by_touch(tablet, command)
        assert next(e for e in table.history() if e.source == "person").command == command
    assert tablet.shows("VICTORY")
