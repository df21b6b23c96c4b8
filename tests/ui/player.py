"""Someone who walks up to the tablet, in whatever state it is, and wants to finish the turn."""

from companion.ui.play.screen import PlayScreen
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.pages import Dialog, Page
from tests.ui.tablet import enclosing, says

MOST_TAPS = 150
ONWARD = "Play on from here", "Roll for me", "Draw for me", "Ready-made squad"
SHUNNED = "Allow anyway", "Undo"


class Stuck(AssertionError):
    pass


class Player:
    """They touch only what is on the screen, and overrule nothing."""

    def __init__(self, tablet, luck, wait):
        self.tablet, self.luck, self.wait = tablet, luck, wait

    def return_to_play(self):
        tablet = self.tablet
        for _ in range(12):
            self.wait(0.5)
            shell, t = tablet.shell, tablet.shell.t
            is_playing = isinstance(shell.screen, PlayScreen)
            if is_playing and shell.game.sensors and not tablet.all(Dialog):
                return
            ways = (
                t("Start"),
                t("Continue"),
                t("The last game"),
                "icon:close",
                t("New game"),
                "icon:home",
            )
            if tablet.all(Dialog) or shell._open_screen:
                ways = ("icon:close",)
            if is_playing and not tablet.all(Dialog):
                ways = ("icon:home",)
            if not self._tap_first(*ways):
                break
        raise Stuck(f"there is no way back to a game from {tablet.texts()}")

    def move_on(self):
        """Until the turn has passed, or the ending is on the screen."""
        self.return_to_play()
        before = self._turn()
        for _ in range(MOST_TAPS):
            table = self.tablet.session.table
            if table.rules.result(table.state):
                return self._see_the_ending()
            if self._turn() != before:
                return "turns finished"
            self._try_something()
            self._tap_first(self.tablet.shell.t("Let it go"))
            self.wait(1)
            self.return_to_play()
        raise Stuck(f"{MOST_TAPS} taps did not finish the turn: {self.tablet.texts()}")

    def marked_points(self):
        """Where the map shows a lit spot or a figure."""
        tablet = self.tablet
        if not isinstance(tablet.shell.screen, PlayScreen):
            return []
        board = tablet.board
        if board not in tablet.all(type(board)):
            return []
        if roads := getattr(board, "map", None):
            asked = tablet.shell.screen.question
            spots = roads._ends or (asked.options if asked else ())
            return [roads.at(it) for it in spots if it in roads._centres]
        if viewport := getattr(board, "viewport", None):
            cells = [it.cell for side in tablet.view.sides for it in side.figures if it.cell]
            return [at for at in map(board.brush.at, cells) if viewport.collide_point(*at)]
        return []

    def _turn(self):
        table = self.tablet.session.table
        return table.rules.mover(table.state), self.tablet.shell.screen.words.moment(table.view())

    def _see_the_ending(self):
        tablet = self.tablet
        for _ in range(4):
            if tablet.shows(tablet.shell.t("Recap")):
                return "endings seen"
            self._tap_first("icon:close") or self._tap_first("icon:home")
            self.return_to_play()
        raise Stuck(f"the game is over, and no ending shows: {tablet.texts()}")

    def _try_something(self):
        tablet, t = self.tablet, self.tablet.shell.t
        if self._tap_first(*map(t, ONWARD)) or tablet.session.bots.has_the_go():
            return
        closable = [page for page in tablet.all(Page) if page.close]
        main = self._controls(tablet.shell.screen._bar.main)
        if main and self.luck.random() < 0.7:
            tablet.tap_at(tablet.reach(main[0]))
        elif closable and self.luck.random() < 0.7:
            self._tap_first("icon:close")
        else:
            # Back may take an answer back, but is also the only way to put one's cards away.
            shunned = SHUNNED if self.luck.random() < 0.3 else (*SHUNNED, "Back")
            choices = [
                tile
                for tile in self._controls(tablet.stage)
                if not is_labelled(tile, *map(t, shunned))
            ]
            points = self.marked_points() if hasattr(tablet.board, "map") else []
            if choices or points:
                choice = self.luck.choice([*choices, *points])
                tablet.tap_at(tablet.reach(choice) if isinstance(choice, Tile) else choice)

    def _controls(self, within):
        return [it for it in within.walk(restrict=True) if isinstance(it, Tile) and it.tap]

    def _tap_first(self, *labels):
        controls = self._controls(self.tablet.front())
        for label in labels:
            if found := [tile for tile in controls if is_labelled(tile, label)]:
                self.tablet.tap_at(self.tablet.reach(found[0]))
                return True
        return False


def is_labelled(tile, *labels):
    return any(
        says(each, label) and enclosing(each, Tile) is tile
        for each in tile.walk(restrict=True)
        for label in labels
    )
