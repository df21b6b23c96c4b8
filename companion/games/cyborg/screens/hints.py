"""The line that says what to do next, and the lessons of a first turn.

A lesson points at "main", "die", "mat", "cards", "ends" or "hand". One that only some first turns
come to has no step.
"""

from collections.abc import Collection

from companion.engine.rules.protocol import Question, Value
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import Location
from companion.games.cyborg.rules.hands import NEW
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.focus import HandOver, OtherPage, OwnCards, PlayersPage, TheDeal
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Focus, Hint, SeatKnowledge


def hint(names: CyborgNames, now: SeatKnowledge, focus: Focus) -> Hint | None:
    """Give the hint for a person who is to act, or None if the usual one will do."""
    view, asked = now.view, now.question
    if view.ended:
        return None
    if not (asked or now.is_free):
        return _side_by_side(names, now)
    if on_a_page := _on_a_page(names, now, focus):
        return on_a_page
    if asked is None:
        return _to_move(names, view) if view.roll else _to_roll(names, view)
    match asked.about:
        case steps.ChooseEnd():
            return _to_move(names, view)
        case steps.RollForFirst() | steps.RollCharacter() | steps.RollStart() as step:
            return _to_sit_down(names, step)
        case steps.Visit(has_installed=True):
            return Hint(names.t("Tap a part, or “Done” to leave."))
        case steps.Visit(_, location):
            return _to_visit(names, location)
    return _to_answer(names, now, asked)


def putting_away(names: CyborgNames, seat: int) -> str:
    return names.t("{who} is putting a card away.", who=names.player(seat))


def _side_by_side(names: CyborgNames, now: SeatKnowledge) -> Hint | None:
    """Give the hint for a seat that is not the one being asked."""
    t, view = names.t, now.view
    if view.ways_to_put_away:
        return _to_put_away(names, view.ways_to_put_away)
    if view.seat and view.roller == view.seat:
        respawn = steps.RollStart(view.seat)
        return _to_sit_down(names, respawn) if view.is_respawn_next else _to_roll(names, view)
    match view.asking:
        case steps.CardMoment(waiting) if view.seat in waiting:
            return Hint(t("Play a combat card, or tap “Confirm”."))
        case steps.PutAway(seat) if seat in names.config.people:
            return Hint(putting_away(names, seat))
    return None


def _to_put_away(names: CyborgNames, ways: Collection[Value]) -> Hint:
    t = names.t
    how = t("Everyone draws at every turn, and stores are small. Choose what to keep.")
    line = t("Choose the card that goes.") if NEW in ways else t("Tap the backpack or the trunk.")
    return Hint(line, how, points_at="hand")


def _lessons_in_all(names: CyborgNames) -> int:
    """Count a first turn's lessons. With no map, nobody rolls for a start cell."""
    return 5 if names.config.roads else 4


def _on_a_page(names: CyborgNames, now: SeatKnowledge, page: Focus) -> Hint | None:
    t, config = names.t, names.config
    match page:
        case HandOver():
            line = t("Pass the tablet, then tap “Show my cards”.")
            return Hint(line, line)
        case OwnCards(seat) if now.view.asking != steps.PutAway(seat):
            how = t("These are your stored cards. Each says what it does, and when.")
            return Hint(t("Use a card, or go back."), how, points_at="hand")
        case TheDeal():
            return Hint(t("Get the table ready, then tap “Done”."))
        case PlayersPage(seat) if not config.deals and now.seat in (None, seat):
            return Hint(t("Tap a part's slot or emblem to install it, or close this page."))
        case PlayersPage() | OtherPage():
            return Hint(t("Close this page to go on."))
        case None if isinstance(now.view.asking, steps.PutAway):
            if config.hides_hands and now.seat is None:
                return Hint(putting_away(names, now.view.asking.seat))
    return None


def _to_sit_down(
    names: CyborgNames, step: steps.RollForFirst | steps.RollCharacter | steps.RollStart
) -> Hint:
    t, in_all = names.t, _lessons_in_all(names)
    line = t("Roll, and tap what the die shows.")
    match step:
        case steps.RollForFirst():
            how = t("Roll a real die and tap its face. With no die to hand, tap “Roll for me”.")
            return Hint(line, how, 1, in_all, points_at="main")
        case steps.RollCharacter():
            goal = t(
                "Your cyborg has lost its parts. The first to fill every slot and reach base wins."
            )
            return Hint(line, goal, 2, in_all, "mat")
        case steps.RollStart(again=False):
            where = t(
                "The die gives your start cell. The magnifier zooms the map, "
                "and a tap on a location says what it is."
            )
            return Hint(line, where, 3, in_all, points_at="die")
    why = t("After a location or a lost fight you start again, on the cell that the die gives.")
    return Hint(t("Roll for the start cell to come back on."), why, points_at="die")


def _to_roll(names: CyborgNames, view: View) -> Hint:
    t, in_all = names.t, _lessons_in_all(names)
    if names.config.deals:
        line = t("Use a card if you wish, then roll to move.")
        lesson = t(
            "Everyone has drawn, and own parts went on by themselves. "
            "The rest are in “Cards”. Now roll."
        )
    else:
        line = t("Everyone draws a card and installs own parts. Then roll to move.")
        lesson = t(
            "Start with {n} cards, and all draw one more each turn. For an own part, "
            "tap its slot. Then roll.",
            n=names.pack.first_hand,
        )
    if not view.sheet(view.player).missing:
        line = t("A full set! Roll, and head for base.")
    return Hint(line, lesson, in_all - 1, in_all, "cards" if names.config.deals else "mat")


def _to_move(names: CyborgNames, view: View) -> Hint:
    t, in_all = names.t, _lessons_in_all(names)
    if names.config.roads:
        line = t("Tap the light where the move ends, or its button.")
        lesson = t(
            "Tap a light to end the move there. A location gets you parts, and a sword is a fight."
        )
    else:
        line = t("Move your pawn, then tap where it stopped.")
        lesson = t(
            "Move your pawn that far, and tap the location or fight it came to, "
            "or else “On the road”."
        )
    if view.reach.base and names.config.roads:
        line = t("Base is in reach. Tap it to win!")
    return Hint(line, lesson, in_all, in_all, "ends")


def _to_visit(names: CyborgNames, location: Location) -> Hint:
    t = names.t
    line = {
        "arena": t("Tap a rival, or “Done” to leave."),
        "autodrome": t("Tap a rival or a car part, or “Done” to leave."),
        "laboratory": t("Tap a part, or “Done” to leave."),
        "scrapyard": t("Tap the parts that you take, then “Done”."),
    }.get(location, t("Tap the cards that you play, then “Done”."))
    return Hint(
        line,
        t("Take what this location offers, if you can. “Done” ends the visit."),
        points_at="main",
    )


def _to_answer(names: CyborgNames, now: SeatKnowledge, asked: Question) -> Hint | None:
    t = names.t
    match asked.about:
        case steps.ChooseStart() | steps.ChooseLocation():
            return Hint(t("Tap where the pawn goes."))
        case steps.PutAway():
            return _to_put_away(names, asked.options)
        case steps.Anyone():
            why = t(
                "Before any roll you may install or scrap parts. With nothing to do, tap “Go on”."
            )
            return Hint(t("Install or scrap parts now, or tap “Go on”."), why, points_at="main")
        case steps.RollContest():
            how = t("Each side rolls a die, and its parts add to it. The winner takes a card.")
            return Hint(t("Roll, and tap what the die shows."), how, points_at="main")
        case steps.CardMoment():
            how = t(
                "A combat card can still turn the result. When nobody has one to play, "
                "tap “Confirm”."
            )
            return Hint(t("Play a combat card, or tap “Confirm”."), how, points_at="main")
        case steps.TakeLoot():
            return Hint(t("Tap the card that the winner takes."))
        case steps.ChooseTarget():
            return Hint(t("Tap the card that the weapon hits."))
        case steps.DeadEnd() if not names.config.deals:
            return Hint(t("If a set can still be completed, undo this. Otherwise choose."))
    return None
