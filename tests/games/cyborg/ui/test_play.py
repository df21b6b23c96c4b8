import math
from dataclasses import replace

import pytest

from companion.engine.rules.protocol import Answer
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.text.cards import card_text
from companion.media.sound.cues import Cue
from companion.session.seat_screen import Highlight
from tests.games.cyborg.ui.finger import Finger
from tests.ui.phones_tour import join, scan


@pytest.fixture
def seated(tablet):
    return lambda *players, **how: Finger.seated(tablet, *players, **how)


def parts(tablet, seat):
    return {slot: part.card for slot, part in tablet.view.sheet(seat).parts.items()}


def hold(tablet, *trunks):
    table = tablet.session.table
    hands = zip(table.state.players, trunks, strict=True)
    players = tuple(replace(it, backpack=(), trunk=trunk) for it, trunk in hands)
    table.state = replace(table.state, players=players)


def picture(tablet):
    """Every word and icon on the screen with its ink, and which tiles would answer a tap."""
    from companion.ui.widgets.buttons import Tile
    from companion.ui.widgets.text import Icon, Text

    labels = [(each.text, tuple(each.color), each.bold) for each in tablet.all(Text | Icon)]
    return labels, [(bool(each.tap), each.opacity) for each in tablet.all(Tile)]


def test_a_new_game_of_the_other_kind_is_three_taps_and_the_choice_is_remembered(tablet):
    tablet.tap("Cyborg War", "New game", "Start")
    assert tablet.shows("Player 1, roll to go first")
    tablet.restart()
    tablet.tap("New game")
    assert tablet.shows("The app's wasteland")


def test_a_game_that_the_settings_name_and_the_app_lacks_gives_the_first(tablet):
    tablet.shell.change_settings(game="chess")
    tablet.restart()
    tablet.tap("New game")
    assert tablet.shows("Katie's Squad")


def test_a_bot_brings_full_tracking_whatever_was_chosen_before(tablet):
    tablet.tap("Cyborg War", "New game", "A printed deck")
    tablet.tap("Bot", nth=1)
    tablet.tap("Start")
    setup = tablet.session.table.setup
    assert (setup.bots, setup.options["tracking"]) == ((2,), "full")


@pytest.mark.parametrize("with_map", [True, False])
def test_an_ordinary_turn_is_the_die_and_one_more_tap(tablet, seated, with_map):
    finger = seated(with_map=with_map)
    finger.roll(2)
    finger.do(do.Move(tablet.view.reach.cells[0]) if with_map else Answer("road"))
    assert (tablet.view.player, tablet.session.table.question, tablet.taps) == (2, None, 2)


def test_roll_for_me_is_one_tap_and_one_undo(tablet, seated):
    seated()
    tablet.tap("Roll for me")
    assert tablet.view.roll
    tablet.tap("Undo")
    assert (tablet.view.roll, tablet.view.asking) == (None, None)


def test_fitting_a_part_is_two_taps_for_any_player(tablet, seated):
    finger = seated()
    tablet.tap_at(finger.socket("engine"))
    tablet.tap("Engine (Anvil)")
    finger.do(do.Fit("anvil-head", 2))
    assert parts(tablet, 1) == {"engine": "anvil-engine"}
    assert parts(tablet, 2) == {"head": "anvil-head"}
    assert tablet.taps == 4
    assert tablet.shows("Player 1, roll to move")


def test_one_tap_confirms_a_fight_and_names_the_part_that_was_taken(tablet, seated):
    finger = seated()
    finger.arrange(do.SetPart(2, "head", "anvil-head"), do.Roll(1))
    finger.do(do.Fight(2))
    finger.roll(6, 1)
    assert tablet.shows("die 1 + head 1 = 2")
    assert tablet.shows("As it stands, Player 1 wins.")
    tablet.tap("Head (Anvil)")
    assert parts(tablet, 1) == {"head": "anvil-head"}
    assert tablet.view.asking == steps.RollStart(2)


def test_the_challenged_player_can_cancel_the_fight(tablet, seated):
    seated().arrange(do.Fight(2), Answer(6), Answer(1))
    tablet.tap("Cancel the fight", nth=1)
    assert tablet.session.table.to_undo() == do.PlayCard("cancel", 2)


def test_every_end_of_a_long_move_has_a_button_of_48_dp_on_a_small_screen(switch_on):
    tablet = switch_on(size=(800, 480))
    finger = Finger.seated(tablet)
    finger.arrange(do.SetPart(1, "engine", "anvil-engine"), do.Roll(6))
    reach, names = tablet.view.reach, finger.names
    tablet.tap("icon:dots_horizontal")
    for label in [*map(names.place, reach.locations), "Fight: Player 2"]:
        assert min(tablet.tile(label).size) >= 48
    labels = [names.place(cell).removeprefix("Road ") for cell in reach.cells]
    assert all(min(tablet.tile(label).size) >= 48 for label in labels)
    tablet.tap(labels[-1])
    assert tablet.view.sheet(1).place == reach.cells[-1]


def test_a_tap_between_two_small_lights_closes_in_and_moves_nobody(switch_on):
    tablet = switch_on(size=(800, 480))
    finger = Finger.seated(tablet, stop_short="yes")
    finger.arrange(do.SetPart(1, "engine", "anvil-engine"), do.Roll(6))
    at = tablet.board.map.at
    (x, y), (next_x, next_y) = at("road-4"), at("road-5")
    tablet.tap_at(((x + next_x) / 2, (y + next_y) / 2))
    assert tablet.view.player == 1
    assert math.dist(at("road-4"), at("road-5")) >= 48
    tablet.tap_at(at("road-5"))
    assert tablet.view.sheet(1).place == "road-5"


def test_a_cell_out_of_reach_is_refused_and_can_be_allowed_anyway(tablet, seated):
    finger = seated()
    finger.roll(1)
    finger.do(do.Move("road-30"))
    tablet.tap("End the move here", "Allow anyway")
    assert tablet.view.sheet(1).place == "road-30"


def test_a_long_press_corrects_a_part_a_pawn_and_the_turn(tablet, seated):
    finger = seated()
    tablet.long_press_at(finger.socket("wheels"))
    tablet.tap("Wheels (Spark)")
    tablet.long_press_at(tablet.board.map.at("road-9"))
    tablet.tap("Player 2")
    tablet.long_press("Player 2")
    tablet.tap("It is this player's turn")
    assert parts(tablet, 1) == {"wheels": "spark-wheels"}
    assert (tablet.view.sheet(2).place, tablet.view.player) == ("road-9", 2)


def test_a_hand_is_handed_over_shown_with_its_texts_and_hidden_again(tablet, seated):
    finger = seated(tracking="full", seed=1)
    board = picture(tablet)
    tablet.tap("Cards")
    assert tablet.shows("Pass to Player 1")
    assert not finger.cards
    tablet.tap("Back")
    assert picture(tablet) == board
    tablet.tap("Cards", "Show my cards")
    sheet = tablet.session.table.view(1).sheet(1)
    assert len(finger.cards) == len(sheet.trunk + sheet.backpack) > 0
    for card in sheet.trunk + sheet.backpack:
        assert tablet.shows(finger.names.card(card))
        assert tablet.shows(card_text(finger.names, card))
    tablet.tap("Hide the cards")
    assert picture(tablet) == board


def test_a_hand_is_hidden_when_the_game_moves_on_and_undo_does_not_bring_it_back(tablet, seated):
    finger = seated(tracking="full", seed=1)
    tablet.tap("Cards", "Show my cards")
    finger.arrange(do.Move("arena", 1))
    assert not finger.cards
    tablet.tap("Undo")
    assert not finger.cards


def test_a_discard_is_two_taps_and_has_a_way_back_at_each(tablet, seated):
    finger = seated(tracking="full", seed=1)
    while not isinstance(tablet.view.asking, steps.PutAway):
        finger.arrange(Answer() if tablet.view.asking else do.EndTurn())
    table = tablet.session.table
    step, hand_over = table.step, picture(tablet)
    assert tablet.shows(f"Pass to Player {table.question.seat}")
    tablet.tap("Back")
    assert tablet.board.parent
    tablet.tap("Choose a card", "Show my cards", "Hide the cards")
    assert (table.step, picture(tablet)) == (step, hand_over)
    tablet.taps = 0
    finger.pick("new")
    assert (table.step > step, tablet.taps, finger.cards) == (True, 2, {})


@pytest.mark.slow
def test_the_tablet_is_not_passed_to_a_phone_and_does_not_wait_for_its_discard(tablet, seated):
    finger, session = seated(players=3, tracking="full", seed=1), tablet.session
    while not tablet.view.roller:
        finger.arrange(Answer() if tablet.view.asking else do.EndTurn())
    debtor = session.table.question.seat
    assert tablet.shows(f"Pass to Player {debtor}")
    tablet.tap("Invite phones", f"Player {debtor}")
    (link,) = scan(tablet)
    with join(tablet, link):
        tablet.wait_for(lambda: session.devices.seats_with_phones)
        tablet.tap("icon:close")
        assert not tablet.shows(f"Pass to Player {debtor}")
        assert not tablet.misfits()
        finger.open_player(debtor)
        assert tablet.shows(f"Player {debtor} has the cards on their phone.")
        assert not tablet.shows("Show my cards")
        tablet.tap("icon:close")
        finger.roll(2)
    assert (tablet.view.roll, tablet.view.sheet(debtor).in_hand) == (2, (None,))


def test_a_combat_card_is_played_after_a_hand_over(tablet, seated):
    finger = seated(tracking="full", seed=1)
    hold(tablet, (), ("spare-virus",))
    finger.arrange(do.Fight(2), Answer(6), Answer(1))
    tablet.tap("Cards", within=tablet.stage)
    assert tablet.shows("Pass to Player 2")
    tablet.tap("Show my cards")
    assert tablet.shows("As it stands, Player 1 wins.")
    tablet.tap("Play it")
    assert (tablet.view.contest.laid, finger.cards) == (((2, "virus"),), {})


def test_a_double_tap_on_a_hand_over_is_one_tap(tablet, seated):
    finger = seated(tracking="full", seed=1)
    tablet.tap("Cards")
    spot = tablet.reach(tablet.tile("Show my cards"))
    tablet.tap_at(spot)
    tablet.tap_at(spot, after=0.1)
    assert finger.cards


@pytest.mark.parametrize("size", [(800, 480), (1280, 800), (480, 800)])
def test_the_map_keeps_its_place_through_a_turn(switch_on, size):
    tablet = switch_on(size=size, language="ru")
    finger = Finger.seated(tablet)
    at = tablet.board.map.at
    places = {(at("zone"), at("base"))}
    for command in (do.SetPart(1, "engine", "anvil-engine"), do.Roll(4), do.Move("road-1")):
        finger.arrange(command)
        places.add((at("zone"), at("base")))
    finger.roll(1)
    assert places == {(at("zone"), at("base"))}


@pytest.mark.parametrize("size", [(800, 480), (1280, 800)])
def test_the_map_keeps_its_place_when_the_lesson_ends_and_a_banner_comes(switch_on, size):
    tablet = switch_on(size=size, taught=())
    finger = Finger.seated(tablet, bots=(2,))
    at = tablet.board.map.at
    place = at("zone"), at("base")
    tablet.tap("Skip")
    assert (at("zone"), at("base")) == place
    finger.arrange(do.Roll(4))
    moved = tablet.session.table.step + 1
    finger.arrange(do.Move("road-1"))
    tablet.session.bots.play_all()
    tablet.session.rewind(moved)
    tablet.settle()
    assert tablet.session.bots.is_waiting()
    assert tablet.board.notices.height
    assert (at("zone"), at("base")) == place


def test_a_moment_hides_no_part_of_the_die_that_is_asked_for(tablet, seated):
    seated()
    spotlight = tablet.shell.screen.spotlight
    spotlight.show(Highlight(cue=Cue.FIND, icon="trophy", title="A prize", line="A card."))
    tablet.settle()
    assert not spotlight.band.collide_widget(tablet.board.die)


def test_a_tap_on_the_map_says_what_is_there(tablet, seated):
    seated()
    for spot, words in [
        ("base", "full set wins"),
        ("start-2", "Player 2 · Spark"),
        ("road-2", "Player 1 is 3 cells away."),
    ]:
        tablet.tap_at(tablet.board.map.at(spot))
        assert tablet.shows(words)
        tablet.tap("icon:close")


def test_no_screen_changes_with_what_the_hidden_cards_are(tablet, seated):
    finger = seated(3, tracking="full", seed=1, bots=(3,))
    table = tablet.session.table
    dealt, pictures = table.state, []
    for card in ("anvil-mine", "anvil-repair", "spark-head"):
        hands = [replace(it, backpack=(), trunk=(card,)) for it in dealt.players]
        table.state = replace(dealt, players=tuple(hands))
        seen = []
        for commands in ([do.Roll(1)], [do.Move("armoury", 1)]):
            finger.arrange(*commands)
            seen.append(picture(tablet))
            for seat in (1, 3):
                finger.open_player(seat)
                seen.append(picture(tablet))
            assert not tablet.shows("Show my cards"), "a bot's hand cannot be looked at"
            tablet.tap("icon:close")
        pictures.append(seen)
        tablet.tap("Undo", "Undo")
    assert pictures[0] == pictures[1] == pictures[2]


def test_a_card_that_cannot_be_used_says_why_and_can_be_allowed_anyway(tablet, seated):
    finger = seated(tracking="full", seed=1)
    hold(tablet, ("anvil-mine",), ())
    finger.arrange(do.Roll(1))
    tablet.tap("Cards", "Show my cards", "Why not now?")
    assert tablet.shows("Weapons are played only at the Armoury.")
    assert tablet.shows("Allow anyway")


def test_the_scrap_keeps_its_places_while_parts_are_taken(tablet, seated):
    finger = seated(tracking="full", seed=1)
    table = tablet.session.table
    hold(tablet, (), ())
    table.state = replace(table.state, scrap=("spark-paws", "spark-head"))
    finger.arrange(do.Move("scrapyard", 1))
    place = tablet.reach(tablet.tile("Paws (Spark)"))
    tablet.tap("Head (Spark)")
    assert (tablet.view.scrap, tablet.reach(tablet.tile("Paws (Spark)"))) == (
        ("spark-paws",),
        place,
    )


def test_a_game_dealt_by_the_app_needs_no_map(tablet, seated):
    finger = seated(tracking="full", with_map=False, seed=1)
    finger.roll(3)
    tablet.tap("Scrapyard")
    assert tablet.shows("The scrap is empty.")
    tablet.tap("Done")
    assert tablet.view.player == 2


def test_one_person_among_bots_has_their_cards_face_up_even_on_a_bots_turn(tablet, seated):
    finger = seated(seed=1, bots=(2,))
    finger.arrange(do.Roll(1))
    finger.arrange(do.Move(tablet.view.reach.cells[0]))
    while not isinstance(tablet.view.asking, steps.Anyone):
        finger.arrange(Answer())
    tablet.tap("Cards")
    assert tablet.shows(finger.names.card(tablet.session.table.view(1).sheet(1).trunk[0]))
    finger.open_player(2)
    assert tablet.view.sheet(2).holds_cards
    assert not finger.cards


def test_an_installed_part_is_read_and_scrapped_from_its_socket(tablet, seated):
    finger = seated()
    finger.arrange(do.SetPart(2, "head", "spark-head"))
    finger.open_player(2)
    tablet.tap_at(finger.socket("head"))
    assert tablet.shows("Head (Spark)")
    tablet.tap("Scrap it")
    assert parts(tablet, 2) == {}
