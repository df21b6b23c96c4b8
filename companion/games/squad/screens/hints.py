"""What happens next, in a line, and at more length during the guided first turn."""

from companion.engine.rules.protocol import Form, Question
from companion.games.squad.rules import steps
from companion.games.squad.rules.aiming import can_catch
from companion.games.squad.rules.view import View
from companion.games.squad.screens import map_turn, targets
from companion.games.squad.screens.countdowns import main_tasks
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Hint, SeatKnowledge

WAY_ON, MAP, SQUADS_SHEET = "way on", "map", "squad's sheet"
"""The controls that a lesson points at. The first is the button that answers a card."""

_STEPS_WITH_MAP, _STEPS_WITHOUT = 5, 3
_MOST_REMINDERS = 2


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
            return self._of_question(now.question, now.view, focus)
        if not now.is_free:
            return None
        if focus.page:
            return self._of_page()
        if not self._has_map:
            return self._of_sheets(now.view, focus)
        if pick := focus.pick and focus.pick.still_in(now.view):
            if focus.cell in targets.on_show(now.view, pick) | targets.throws(now.view, pick):
                return Hint(self._t("Roll two d10, and tap Hit or Miss."))
            if pick.is_suggested:
                return self._of_suggestion(now, pick, focus)
            return self._of_figure(now, pick)
        return self._of_map(now, focus)

    def _of_question(self, asked: Question, view: View, focus: SquadFocus) -> Hint | None:
        t = self._t
        match asked.about:
            case steps.ChooseSquad():
                line = t("Choose the squad, and the first turn begins.")
                lesson = t("The ready-made squad is best for a first game.")
                if self._has_map:
                    lesson = " ".join(
                        [t("If you have a board, stand the figures on the cells listed."), lesson]
                    )
                return Hint(line, lesson, 1, self._steps, WAY_ON)
            case steps.ChooseWeapon() | steps.ChooseStrength() | steps.ChooseSpeed():
                line = t("Build each hero in turn. Back changes the last answer.")
                lesson = t("Strength gives lives, speed gives steps, and intellect accuracy.")
                return Hint(lesson if focus.is_in_browser else line, lesson, 1, self._steps)
            case steps.ReadChecklist():
                line = t("Do these things on the board, and tap Done.")
                return Hint(line, line if view.time == 0 else "", 1, self._steps, WAY_ON)
            case steps.ReadStory() if asked.form is Form.CHOICE:
                return Hint(t("Read the card out, and choose how the story goes on."))
            case steps.RollTens() if self._has_map and not focus.is_in_browser:
                line = t("Roll two d10, and tap Hit or Miss.")
                lesson = t("Roll two d10, tens and units, and tap Hit or Miss. Or tap each face.")
                return Hint(line, lesson, self._steps - 1, self._steps)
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
            if focus.is_in_browser:
                line = t("Roll, and tap Hit or Miss on the target's row.")
            if self._can_catch_others(view, focus.pick):
                line = t("Roll, tick who else is caught, and tap Hit on the target's row.")
            return Hint(line, line, 2, self._steps)
        line = t("Play on the board. To shoot, tap the shooter. Then end the turn.")
        if focus.was_opened or not view.is_squads_turn:
            return self._to_end_turn(line)
        lesson = t("Play on your own board: the app keeps the books. Tap a hero to take aim.")
        return Hint(line, lesson, 2, self._steps, SQUADS_SHEET)

    def _can_catch_others(self, view: View, pick: Pick) -> bool:
        shooter = view.sheet(pick.figure)
        arm = shooter.arm(pick.weapon) if shooter else None
        weapon = self._names.pack.items[arm.weapon].weapon if arm else None
        if shooter is None or weapon is None:
            return False
        options, enemies = self._names.config.options, view.enemies_of(shooter)
        return any(can_catch(options, weapon, shooter, enemy) for enemy in enemies)

    def _of_map(self, now: SeatKnowledge, focus: SquadFocus) -> Hint:
        t, names, view = self._t, self._names, now.view
        if targets.have_acted(view):
            return self._to_end_turn(self._what_is_left(now))
        line = self._with_main_task(t("Tap one of your figures."), view, focus)
        lesson = t(
            "{sides}: it is your turn. Tap one of the glowing figures on the map.",
            sides=names.sides(view.player),
        )
        return Hint(line, lesson, 2, self._steps, MAP)

    def _with_main_task(self, line: str, view: View, focus: SquadFocus) -> str:
        """Add the main task to a turn's first hint, where there is no room for it under the map."""
        names = self._names
        if focus.is_narrow and (view.is_squads_turn or not names.config.story.has_squad):
            for task in main_tasks(names, view)[:1]:
                line += " " + self._t("Main task. {goal}.", goal=task.detail)
        return line

    def _of_suggestion(self, now: SeatKnowledge, pick: Pick, focus: SquadFocus) -> Hint:
        t, view, who = self._t, now.view, self._names.figure(pick.figure)
        acted, is_to_move = targets.have_acted(view), map_turn.is_yet_to_move(view, pick.figure)
        if is_to_move:
            line = t("{who} is next: tap a lit cell, or drag any of your figures.", who=who)
            if focus.is_in_browser:
                line = t("{who} is next: tap a lit cell.", who=who)
            line = " ".join([*self._reminders(now)[:1], line])
        else:
            line = self._what_is_left(now)
        if not acted:
            lesson = t("{who} is next. Tap a lit cell. If you have pieces, move one too.", who=who)
            return Hint(self._with_main_task(line, view, focus), lesson, 2, self._steps, MAP)
        if targets.on_show(view, pick):
            lesson = t("An enemy in range shows the chance to hit. Tap it to shoot.")
            return Hint(line, lesson, 4, self._steps)
        if is_to_move and not acted[1:]:
            lesson = t(
                "Move {who}, or drag another figure. Tap anything to learn what it is.", who=who
            )
            return Hint(line, lesson, 3, self._steps, MAP)
        return self._to_end_turn(line)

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
        elif is_yet_to_move:
            line = t("Tap a lit cell to move.")
        else:
            first = self._reminders(now)[:1] if view.yet_to_act else []
            line = " ".join([*first, self._what_is_left(now)])
        if is_yet_to_move:
            lesson = t("The lit cells are within reach. Tap one. If you have pieces, move one too.")
            return Hint(line, lesson, 3, self._steps)
        if aims:
            lesson = t("An enemy in range shows the chance to hit. Tap it to shoot.")
        elif targets.have_acted(view)[1:] or not view.yet_to_act:
            return self._to_end_turn(line)
        elif reminders := self._reminders(now):
            lesson = reminders[0]
        else:
            lesson = t("After moving, a figure may shoot, but nobody is in range. Move another.")
        return Hint(line, lesson, 4, self._steps)

    def _reminders(self, now: SeatKnowledge) -> list[str]:
        """Say, for each figure that has acted, the first thing that it can still usefully do."""
        first: dict[str, str] = {}
        for figure, command in map_turn.worth_doing(now, self._names):
            if figure not in first:
                first[figure] = map_turn.reminder(self._names, figure, command)
        return list(first.values())

    def _what_is_left(self, now: SeatKnowledge) -> str:
        t, view = self._t, now.view
        if count := len(view.yet_to_act):
            return self._t.plural(
                "{n} figure has yet to act. Tap it, or end the turn.",
                "{n} figures have yet to act. Tap one, or end the turn.",
                count,
            )
        left = self._reminders(now)[:_MOST_REMINDERS]
        if view.can_hand_in and view.is_squads_turn:
            left.append(t("The squad can still hand in its experience."))
        return " ".join(left) or t("Every figure that may act has done so. End the turn.")

    def _to_end_turn(self, line: str) -> Hint:
        lesson = self._t("When you are done, end the turn: an hour passes. Undo mends any slip.")
        return Hint(line, lesson, self._steps, self._steps, "main")
