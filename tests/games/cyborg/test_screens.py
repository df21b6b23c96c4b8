"""What each seat and the table see and can do in Cyborg War, with no window."""

import random
from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.rules.protocol import OK, Answer, Setup
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.screens.focus import (
    HandOver,
    OnTheMap,
    OtherPage,
    OwnCards,
    PlayersPage,
    PlayingACard,
    TheDeal,
    TheScrap,
)
from companion.media.sound.cues import Cue
from companion.session.session import TABLE, Session
from tests.games.cyborg.fixtures import PACK_FILES, full_set, midgame

t = Language("en")


@pytest.fixture
def new_game(tmp_path):
    sessions = []

    def new_game(players=2, with_map=True, bots=(), **options):
        setup = Setup(players, 1, options=options, with_map=with_map, bots=bots)
        sessions.append(Session(games.new_game(tmp_path / str(len(sessions)), PACK_FILES, setup)))
        return sessions[-1]

    yield new_game
    for session in sessions:
        session.close()


@pytest.fixture
def seated(new_game):
    """Anvil is to move against Spark. With a `trunk` for Anvil, the app deals."""

    def seated(*commands, trunk=None, **how):
        how["tracking"] = "light" if trunk is None else "full"
        session = new_game(**how)
        session.table.state = midgame(2, **how).give(1, trunk=trunk or ()).state
        arrange(session, *commands)
        return session

    return seated


def arrange(session, *commands):
    for command in commands:
        assert not session.table.do(command, anyway=True).refusal


def section(screen, kind):
    return {item.key: item for it in screen.sections if it.kind == kind for item in it.items}


def buttons(actions, *kinds):
    return {it.label: it.commands for it in actions if not kinds or it.kind in kinds}


# Hints


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize("tracking", ["light", "full"])
def test_the_lessons_of_a_first_turn_are_numbered_in_order(new_game, tracking, with_map):
    session, met = new_game(tracking=tracking, with_map=with_map), []
    for faces in [(6, 1), (1, 2), *[(1, 2)] * with_map]:
        met.append(session.screen(TABLE, t).hint)
        arrange(session, *map(Answer, faces))
    while session.table.question:
        arrange(session, Answer())
    met.append(session.screen(TABLE, t).hint)
    arrange(session, do.Roll(1))
    met.append(session.screen(TABLE, t).hint)
    assert [(it.step, it.steps) for it in met] == [(n + 1, len(met)) for n in range(len(met))]
    cards = "cards" if tracking == "full" else "mat"
    assert [it.points_at for it in met] == ["main", "mat", *["die"] * with_map, cards, "ends"]
    assert all(it.lesson for it in met)


def test_the_hint_follows_a_turn_to_the_win(seated):
    session = seated(*(do.SetPart(1, it.partition("-")[2], it) for it in full_set("anvil")))
    assert session.screen(1, t).hint.line == "A full set! Roll, and head for base."
    assert session.screen(2, t).hint.line == "To play: Player 1."
    assert session.screen(TABLE, t, OtherPage()).hint.line == "Close this page to go on."
    arrange(session, do.Roll(6))
    assert session.screen(1, t).hint.line == "Base is in reach. Tap it to win!"
    assert not session.submit(1, None, *session.screen(1, t).actions[0].commands).refusal
    assert session.screen(1, t).hint.line.startswith("The game is over.")


def test_only_a_secret_on_the_shared_screen_is_handed_over(seated):
    def way(session, seat):
        return next(it.focus for it in session.screen(seat, t).actions if it.label == "Cards")

    session = seated(trunk=["anvil-mine"])
    assert (way(session, TABLE), way(session, 1)) == (HandOver(1), OwnCards(1))
    (hand_over,) = session.screen(TABLE, t, HandOver(1)).sections
    assert hand_over.title == "Pass to Player 1"
    assert hand_over.items[0].actions[0].focus == OwnCards(1)
    for how in ({"stored_cards": "open"}, {"bots": (2,)}):
        assert way(seated(trunk=["anvil-mine"], **how), TABLE) == OwnCards(1)
    assert way(seated(trunk=[]), TABLE) == OwnCards(1)


# Hands


def test_a_hand_is_face_up_on_its_own_screen_and_face_down_on_every_other(seated):
    session = seated(trunk=["anvil-head"])
    own = section(session.screen(1, t), "hand")
    assert list(own) == ["backpack-1", "backpack-2", "trunk-1", "trunk-2", "trunk-3", "trunk-4"]
    assert [key for key, it in own.items() if it.is_filled] == ["trunk-1"]
    assert own["trunk-1"].label == "Head (Anvil)"
    assert buttons(own["trunk-1"].actions) == {
        "Install it": (do.Fit("anvil-head", 1),),
        "Scrap it": (do.Scrap("anvil-head", 1),),
    }
    for seat in (TABLE, 2):
        it = section(session.screen(seat, t, PlayersPage(1)), "hand")["trunk-1"]
        assert (it.label, it.is_filled, it.card, it.actions) == ("Trunk 1", True, None, ())


def test_no_other_screen_changes_with_what_a_hidden_card_is(seated):
    def screens(card):
        session = seated(do.Roll(1), do.Move("armoury", 1), trunk=[card])
        foci = None, PlayersPage(1), HandOver(1), OwnCards(1), TheScrap(1)
        return [session.screen(seat, t, focus) for seat in (TABLE, 2) for focus in foci]

    assert screens("anvil-mine") == screens("anvil-repair") == screens("spark-head")


def test_a_card_of_no_use_now_is_greyed(seated):
    (way,) = section(seated(trunk=["anvil-mine"]).screen(1, t), "hand")["trunk-1"].actions
    assert (way.commands, way.command) == ((), do.PlayCard("anvil-mine", 1))


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("anvil-head", "Welding mask · red part · worth 2. It goes on before any roll."),
        (
            "spark-head",
            "Arc visor · green part · worth 2. It needs the Laboratory or a repair kit.",
        ),
        ("spark-engine", "Tram motor · red part · worth 1. It goes on at the Autodrome."),
        ("spark-paws", "Ferret springs · red part · worth 1. It needs a repair kit."),
        ("anvil-mine", "At the Armoury: knock a card off a car or trunk."),
    ],
)
def test_a_held_card_says_what_it_is_good_for(seated, card, text):
    assert section(seated(trunk=[card]).screen(1, t), "hand")["trunk-1"].detail == text


def test_an_open_hand_can_be_read_by_a_rival_and_not_used(seated):
    session = seated(trunk=["anvil-head"], stored_cards="open")
    it = section(session.screen(2, t, PlayersPage(1)), "hand")["trunk-1"]
    assert (it.label, it.actions) == ("Head (Anvil)", ())


def test_with_no_room_any_card_can_go_and_a_waiting_part_can_push_a_foreign_one_out(seated):
    session = seated(push_out="yes", trunk=[])
    foreign = full_set("spark")
    bare = midgame(2).give(1, "spark-head", backpack=foreign[1:3], trunk=foreign[3:7])
    first, second = bare.state.players
    first = replace(first, in_hand=("anvil-mine", "anvil-head"))
    session.table.state = replace(bare.state, players=(first, second), agenda=(steps.PutAway(1),))
    screen = session.screen(1, t)
    hand = section(screen, "hand")
    assert buttons(hand["trunk-2"].actions) == {"Let it go": (do.PutAway("trunk-2", 1),)}
    assert buttons(hand["new"].actions) == {"Let it go": (do.PutAway("new", 1),)}
    assert buttons(screen.actions, "fit") == {"Head (Anvil)": (do.Fit("anvil-head", 1),)}


# Actions and sheets


def test_only_the_mover_and_the_table_can_roll(seated):
    session = seated()
    for seat in (TABLE, 1):
        screen = session.screen(seat, t)
        assert screen.main.commands == (do.Roll(), Answer())
        assert buttons(screen.actions)["4"] == (do.Roll(4),)
    others = {type(it.commands[0]) for it in session.screen(2, t).every_action() if it.commands}
    assert others == {do.Fit}


def test_every_end_of_a_move_names_its_place_and_plain_cells_come_last(seated):
    session = seated(do.Roll(6))
    ends = [it for it in session.screen(1, t).actions if it.kind == "destination"]
    travels = [it for it in session.table.choices(1) if isinstance(it, do.Travel)]
    assert {it.commands: it.place for it in ends} == {
        (it,): it.to if isinstance(it, do.Move) else "start-1" for it in travels
    }
    plain = [it.is_plain for it in ends]
    assert plain == sorted(plain)
    assert (ends[-1].label, plain[0]) == (f"Road {ends[-1].number}", False)


def test_with_a_real_deck_both_sides_of_a_race_have_the_combat_cards_that_work_in_it(seated):
    session = seated(do.Move("autodrome", 1), Answer(2), Answer(6), Answer(1))
    for seat in (1, 2):
        assert buttons(session.screen(seat, t).actions, "play") == {
            "Virus": (do.PlayCard("virus", seat),),
            "Cancel the fight": (do.PlayCard("cancel", seat),),
        }
    assert buttons(session.screen(1, t, PlayingACard(1)).actions)["Shackles"] == ()
    assert session.screen(2, t, PlayingACard(1)).actions == ()


def test_a_visit_offers_the_foreign_parts_that_go_on_there(seated):
    parts = buttons(seated(do.Move("autodrome", 1)).screen(1, t).actions, "fit")
    assert parts["Engine (Spark)"] == (do.Fit("spark-engine", 1),)
    assert not {"Engine (Anvil)", "Head (Spark)"} & set(parts)


def test_the_scrap_can_be_read_at_any_time_and_taken_at_the_scrapyard(seated):
    session = seated(do.Scrap("spark-head", 1), trunk=["spark-head"])
    assert buttons(session.screen(1, t, TheScrap(1)).actions) == {"Head (Spark)": ()}
    arrange(session, do.Move("scrapyard", 1))
    assert buttons(session.screen(1, t).actions)["Head (Spark)"] == (do.Fetch("spark-head", 1),)


def test_a_bots_part_can_be_read_and_not_scrapped(seated):
    session = seated(do.SetPart(2, "head", "spark-head"), trunk=[], bots=(2,))
    for seat in (TABLE, 1, 2):
        head = section(session.screen(seat, t, PlayersPage(2)), "mat")["head"]
        assert (head.detail.split(" · ")[0], head.actions) == ("Head (Spark)", ())


def test_each_player_has_a_sheet_that_leads_to_their_mat(seated):
    worn = full_set("spark", but=["head"])
    session = seated(*(do.SetPart(2, it.partition("-")[2], it) for it in worn))
    first, second = session.screen(TABLE, t).sections
    who, missing, _ = second.items
    assert (first.title, first.items[0].label) == ("Player 1", "Anvil · ×1 · 0 points")
    assert (missing.label, missing.detail) == ("1 part is missing.", "Still missing: head.")
    assert who.actions[0].focus == PlayersPage(2)


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"with_map": False, "push_out": "yes"},
        {"tracking": "full", "push_out": "yes", "storing": "ask"},
        {"tracking": "full", "stored_cards": "open", "with_map": False},
        {"players": 3, "bots": (3,)},
    ],
    ids=str,
)
def test_a_seats_screens_offer_exactly_its_choices(new_game, how):
    session, luck = new_game(**how), random.Random(1)
    table, maker = session.table, session.maker(t)
    for _ in range(40):
        session.play_bots()
        if table.view().ended:
            break
        offers = []
        for seat in table.rules.config.seats:
            actions = [it for it in maker.every_action(session.knowledge(seat)) if it.commands]
            offered = {it.commands[0].as_offered() for it in actions}
            assert offered - {Answer()} == set(table.choices(seat))
            offers += [(seat, it) for it in actions]
        kind = luck.choice(sorted({it.kind for _, it in offers}))
        seat, action = luck.choice([(seat, it) for seat, it in offers if it.kind == kind])
        assert not session.submit(seat, table.step, *action.commands).refusal


def test_a_seats_own_screen_holds_all_that_its_player_needs(seated):
    screen = seated(do.Fight(2, 1), Answer(6), Answer(1), trunk=["anvil-mine"]).screen(2, t)
    kinds = [it.kind for it in screen.sections]
    assert kinds == ["contest", "hand", "mat", "goal", "sheet", "sheet"]
    assert screen.sections[0].items[-1].label == "As it stands, Player 1 wins."
    assert screen.sections[4].items[-1].label == "Backpack: 0 of 2 · Trunk: 1 of 4"


@pytest.mark.parametrize(
    ("deck", "out", "size"),
    [
        ("seated", "Take out the cards of: Viper, Frost, Moth, Rook.", 52),
        ("all", "Use the whole deck.", 120),
    ],
)
def test_a_table_with_its_own_deck_is_told_what_to_deal_until_it_rolls(seated, deck, out, size):
    session = seated(deck=deck)
    assert "What to deal" in buttons(session.screen(TABLE, t).actions)
    cards, deal, *_, pawns = session.screen(TABLE, t, TheDeal()).sections[0].items
    assert (cards.label, cards.detail) == (out, f"Shuffle the {size} cards in play.")
    assert deal.label == "Deal 6 cards each."
    assert pawns.detail == "Player 1 (Anvil): Start 3 · Player 2 (Spark): Start 1"
    arrange(session, do.Roll(1))
    for other in (session, seated(trunk=[])):
        assert "What to deal" not in buttons(other.screen(TABLE, t).actions)


@pytest.mark.parametrize(
    ("base", "spot", "words"),
    [
        ("own", "zone", "Pawns come back"),
        ("zone", "zone", "full set wins"),
        ("zone", "base", "not used"),
        ("own", "start-4", "on a roll of 4"),
        ("own", "arena", "Challenge anyone"),
    ],
)
def test_a_spot_says_what_it_is_for_in_this_game(seated, base, spot, words):
    assert words in seated(base=base).screen(TABLE, t, OnTheMap(spot)).sections[0].items[0].label


# Sounds


@pytest.mark.parametrize(
    ("bots", "dice", "cue"),
    [((), (6, 1), Cue.HIT), ((), (1, 6), Cue.MISS), ((1,), (1, 6), Cue.HIT)],
)
def test_a_contest_sounds_as_its_challenger_or_its_one_person_sees_it(seated, bots, dice, cue):
    session = seated(do.Fight(2, 1), trunk=[], bots=bots)
    table = session.table
    heard = [event for value in dice for event in table.do(Answer(value)).events]
    while table.view().contest:
        heard += table.do(Answer(OK)).events
    assert next(filter(None, map(session.maker(t).screens.cue, heard))) == cue


def test_only_a_card_that_was_played_is_read_aloud(new_game):
    session = new_game(tracking="full")
    table, screens = session.table, session.maker(t).screens
    while table.question:
        table.do(Answer())
    dealt = [event for entry in table.history() for event in entry.events]
    assert Cue.TURN in map(screens.cue, dealt)
    assert not any(map(screens.aloud, dealt))
    played = table.do(do.PlayCard("teleport"), anyway=True).events
    assert "".join(map(screens.aloud, played)).endswith("In place of a move: go to any location.")
