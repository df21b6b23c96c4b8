"""A visit to every screen and dialog of Cyborg War, by touch, in any language."""

from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import D6
from tests.games.cyborg.fixtures import PACK_FILES, full_set
from tests.games.cyborg.ui.finger import Finger


def wearing(seat, *cards):
    return [do.SetPart(seat, card.partition("-")[2], card) for card in cards]


def light_tour(tablet):
    t, tap, finger = tablet.shell.t, tablet.tap, Finger(tablet)
    tap(t("Cyborg War"))
    yield "home"
    tap(t("New game"), "6")
    yield "setup"
    tap(t("Start"))
    finger.roll(6, 6, 3, 1, 2, 4, 5)
    yield "first"
    finger.roll(2, 1, 2, 2)
    yield "characters"
    finger.arrange(*map(Answer, (4, 5, 6, 1, 2, 3, 4)))
    finger.roll(4)
    yield "start-cell"
    finger.arrange(Answer("start-5"), Answer(6))
    yield "deal"
    finger.arrange(*wearing(1, "anvil-head", "anvil-torso", "spark-left-arm", "anvil-right-leg"))
    finger.arrange(*wearing(1, "anvil-engine", "viper-wheels", "anvil-jaws"))
    finger.arrange(*wearing(2, "spark-head", "frost-torso", "spark-right-arm", "spark-paws"))
    names = finger.names
    yield "turn"
    tablet.tap_at(finger.socket("right-arm"))
    yield "slot"
    tap("icon:close", t("Play a card"))
    yield "play-a-card"
    tap("icon:close")
    finger.open_player(3)
    yield "player"
    tap("icon:close")
    finger.roll(3)
    yield "reach"
    tablet.tap_at(tablet.board.map.at("base"))
    yield "spot"
    tap("icon:close")
    tap("icon:road_variant" if tablet.shows(t("Arena")) else "icon:dots_horizontal")
    yield "cells"
    tap("icon:close")
    finger.do(do.Fight(2))
    finger.roll(3)
    yield "fight-roll"
    finger.roll(2)
    tap(names.kind("shackles"))
    yield "fight"
    tap(t("Confirm"))
    finger.skip_questions()
    finger.arrange(do.Move("autodrome", 2))
    yield "autodrome"
    finger.skip_questions()
    finger.arrange(do.Move("armoury", 3))
    yield "armoury"
    tap(names.kind("turret"))
    yield "target"
    finger.skip_questions()
    tap(t("Dead end?"))
    yield "dead-end"
    tap(t("End on points"))
    yield "points"


def full_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    finger = Finger.seated(tablet, 3, seed=1, bots=(3,), tracking="full")
    yield "turn"
    tap(t("Cards"))
    yield "hand-over"
    tap(t("Show my cards"))
    yield "hand"
    tap(t("Hide the cards"))
    finger.open_player(2)
    yield "player"
    finger.arrange(do.Fight(2, 1), Answer(6), Answer(1))
    yield "fight"
    tap(t("Confirm"))
    yield "loot"
    seen = set()
    while not {steps.PutAway, steps.Anyone} <= seen:
        asking = type(tablet.view.asking)
        if asking in {steps.PutAway, steps.Anyone} - seen and tablet.shell.screen.question:
            seen.add(asking)
            yield asking.tag
            if asking is steps.PutAway:
                tap(t("Show my cards"))
                yield "discard"
                tap(t("Hide the cards"), t("Back"))
                yield "put-off"
        finger.arrange(Answer() if tablet.view.asking else do.EndTurn())
    finger.skip_questions()
    finger.arrange(do.Move("laboratory", 1))
    yield "laboratory"
    finger.skip_questions()
    finger.arrange(do.Move("scrapyard", 1))
    yield "scrapyard"
    finger.skip_questions()
    finger.arrange(*wearing(1, *full_set("anvil")), do.Move("base", 1))
    yield "win"
    tap(t("Recap"))
    yield "recap"


def first_turn_tour(tablet):
    """Guided, and alone among five bots: the least room that the screen ever has."""
    t, tap, finger = tablet.shell.t, tablet.tap, Finger(tablet)
    tablet.shell.change_settings(taught=())
    tablet.shell.start_game(PACK_FILES, Setup(6, seed=1, bots=(2, 3, 4, 5, 6)))
    tablet.settle()
    yield "first"
    finger.arrange(*map(Answer, (6, 1, 1, 1, 1, 1)))
    yield "character"
    finger.arrange(*map(Answer, D6))
    yield "start-cell"
    finger.arrange(*map(Answer, D6))
    finger.skip_questions()
    yield "turn"
    tap(t("Cards"))
    yield "hand"
    tap(t("Back"))
    finger.roll(6)
    yield "reach"
    finger.arrange(do.Fight(2))
    yield "fight-roll"
    finger.arrange(Answer(6), Answer(1))
    yield "fight"
    for asking in (steps.Anyone, steps.PutAway):
        while not (isinstance(tablet.view.asking, asking) and tablet.shell.screen.question):
            finger.arrange(Answer() if tablet.view.asking else do.EndTurn())
        tablet.shell.change_settings(taught=())
        tablet.restart()
        tablet.shell.continue_game()
        tablet.settle()
        yield asking.tag


def mapless_tour(tablet):
    tablet.shell.change_settings(taught=())
    finger = Finger.seated(tablet, 4, with_map=False)
    yield "turn"
    finger.roll(4)
    yield "ends"
    tablet.tap(finger.names.place("laboratory"))
    yield "laboratory"
