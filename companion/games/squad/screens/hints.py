"""What happens next, in a line, and at more length during the guided first turn."""

from companion.engine.rules.protocol import Form, Question
from companion.games.squad.rules import steps
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.screens.countdowns import main_tasks
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Hint, SeatKnowledge

WAY_ON, MAP, SQUADS_SHEET = "way on", "map", "squad's sheet"
"""The controls that a lesson points at. The first is the button that answers a card."""

_STEPS_WITH_MAP, _STEPS_WITHOUT = 5, 3


class Hints:
    """Words the hints and lessons of one table."""

    def __init__(self, names: SquadNames) -> None:
        self._names, self._t, self._has_map = names, names.t, names.config.city is not None
        self._steps = _STEPS_WITH_MAP if self._has_map else _STEPS_WITHOUT

    def hint(self, now: SeatKnowledge, focus: SquadFocus) -> Hint | None:
        """Say what comes next. None leaves it to the hints that all games share."""
        if focus.is_card_covered:
            return Hint(self._t("A card is waiting. The cross closes this page."))
        if now.question:
            return self._of_question(now.question, now.view)
        if not now.is_free:
            return None
        if focus.page:
            return self._of_page()
        if not self._has_map:
            return self._of_sheets(now.view, focus)
        if pick := focus.pick and focus.pick.still_in(now.view):
            return self._of_figure(now, pick)
        return self._of_map(now.view, focus)

    def _of_question(self, asked: Question, view: View) -> Hint | None:
        t = self._t
        match asked.about:
            case steps.ChooseSquad():
                line = t("Choose the squad, and the first turn begins.")
                lesson = t("The ready-made squad is best for a first game.")
                if self._has_map:
                    lesson = " ".join([t("Stand the figures on the cells listed."), lesson])
                return Hint(line, lesson, 1, self._steps, WAY_ON)
            case steps.ChooseWeapon() | steps.ChooseStrength() | steps.ChooseSpeed():
                line = t("Build each hero in turn. Back changes the last answer.")
                lesson = t("Strength gives lives, speed gives steps, and intellect accuracy.")
                return Hint(line, lesson, 1, self._steps)
            case steps.ReadChecklist():
                line = t("Do these things on the board, and tap Done.")
                return Hint(line, line if view.time == 0 else "", 1, self._steps, WAY_ON)
            case steps.ReadStory() if asked.form is Form.CHOICE:
                return Hint(t("Read the card out, and choose how the story goes on."))
            case steps.RollTens() | steps.RollUnits():
                lesson = t("A shot is two d10, tens and then units. Roll yours and tap each face.")
                line = t("Roll, and tap what the die shows.")
                return Hint(line, lesson, self._steps - 1, self._steps)
        return None

    def _of_page(self) -> Hint:
        line = self._t("The turn goes on. The cross closes this page.")
        lesson = self._t("Enter what happens at the table; a long press corrects a number.")
        return Hint(line, "" if self._has_map else f"{lesson} {line}", 2, self._steps)

    def _of_sheets(self, view: View, focus: SquadFocus) -> Hint:
        t = self._t
        if focus.pick:
            line = t("Roll, and tap Hit on the target's row. Or tap its name to enter each die.")
            return Hint(line, line, 2, self._steps)
        line = t("Play on the board. To shoot, tap the shooter. Then end the turn.")
        if focus.was_opened or not view.is_squads_turn:
            return self._to_end_turn(line)
        lesson = t("Play on your own board: the app keeps the books. Tap a hero to take aim.")
        return Hint(line, lesson, 2, self._steps, SQUADS_SHEET)

    def _of_map(self, view: View, focus: SquadFocus) -> Hint:
        t, names = self._t, self._names
        if _have_acted(view):
            return self._to_end_turn(self._who_is_left(view))
        line = t("Tap one of your figures.")
        if focus.is_narrow and (view.is_squads_turn or not names.config.story.has_squad):
            for task in main_tasks(names, view)[:1]:  # there is no room for it under the map
                line += " " + t("Main task. {goal}.", goal=task.detail)
        lesson = t(
            "{sides}: it is your turn. Tap one of the glowing figures on the map.",
            sides=names.sides(view.player),
        )
        return Hint(line, lesson, 2, self._steps, MAP)

    def _of_figure(self, now: SeatKnowledge, pick: Pick) -> Hint:
        t, view = self._t, now.view
        if pick.is_misplaced:
            return Hint(t("Tap the cell where it stands."))
        if pick.weapon and self._names.pack.items[pick.weapon].kind == "grenade":
            return Hint(t("Tap a cell to throw at it."))
        if view.sheet(pick.figure) not in targets.movers(view):
            line = t("This figure is another player's. Tap one of your own.")
            return Hint(line, line, 2, self._steps)
        moves, aims = targets.moves(now, pick), targets.aims(view, pick)
        is_yet_to_move = bool(moves) and pick.figure not in view.doings
        if aims and moves:
            line = t("Tap a lit cell to move, or an enemy to shoot.")
        elif aims:
            line = t("Tap an enemy to shoot.")
        elif pick.weapon:
            line = t("There is nobody to shoot at. Tap the weapon again to hide its range.")
        else:
            line = t("Tap a lit cell to move.") if is_yet_to_move else self._who_is_left(view)
        if is_yet_to_move:
            lesson = t("The lit cells are within reach. Tap one, and move the piece there too.")
            return Hint(line, lesson, 3, self._steps)
        if aims:
            lesson = t("An enemy in range shows the chance to hit. Tap it to shoot.")
        elif _have_acted(view) > 1 or not view.yet_to_act:
            return self._to_end_turn(line)
        else:
            lesson = t("After moving, a figure may shoot, but nobody is in range. Move another.")
        return Hint(line, lesson, 4, self._steps)

    def _who_is_left(self, view: View) -> str:
        if count := len(view.yet_to_act):
            return self._t.plural(
                "{n} figure has yet to act. Tap it, or end the turn.",
                "{n} figures have yet to act. Tap one, or end the turn.",
                count,
            )
        return self._t("Every figure that may act has done so. End the turn.")

    def _to_end_turn(self, line: str) -> Hint:
        lesson = self._t("When you are done, end the turn: an hour passes. Undo mends any slip.")
        return Hint(line, lesson, self._steps, self._steps, "main")


def _have_acted(view: View) -> int:
    """Count the figures of the player to move that have acted this turn."""
    return sum(sheet.id in view.doings for sheet in targets.movers(view))
