"""Cyborg War's part of the play screen."""

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Question
from companion.games.cyborg.rules import steps
from companion.games.cyborg.screens.focus import HandOver, OtherPage, OwnCards, TheDeal
from companion.games.cyborg.ui import cards, hand, opening, players
from companion.games.cyborg.ui.contest import contest_page
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.ending import ending_page
from companion.games.cyborg.ui.map_board import ASKED_HERE, MapBoard
from companion.games.cyborg.ui.roster import Roster
from companion.games.cyborg.ui.visits import visit_page
from companion.media.theme import Colour
from companion.session.seat_screen import Focus
from companion.ui.app.game_parts import MakePanels
from companion.ui.play.game_panels import NOTICES, READ_DICE, PlayContext
from companion.ui.widgets.boxes import Box, Card, Column, Row, Scroll, Slot
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin


class CyborgPanels:
    """Arranges the mats and the board, and picks the page for each question."""

    def __init__(self, play: PlayContext) -> None:
        self._cx = cx = Context(play, self._follow_the_stage)
        self._mat, self._buttons = players.LargeMat(cx), players.StandingButtons(cx)
        self._roster, self.board = Roster(cx), MapBoard(cx, self._take_up)
        self._read_dice = Slot() if self.board.map and not fit.portrait else None
        self._was_sitting_down = False
        self._is_put_off = False
        """Whether the players have left a question about a card, to see the board."""

    def arrange(self, stage: Widget, sensor_feed: Widget | None, advice: Widget) -> Widget:
        self._stage = stage
        mat, padding = self._mat, fit.dp(6) if fit.compact else fit.sizes.margin
        if fit.portrait:
            beside = Column(mat.heading, Scroll(mat.missing), self._buttons, grow=True)
            self._card = Card(Row(mat.picture, beside), advice, padding=padding)
            camera = sensor_feed and Column(sensor_feed, width=fit.dp(130 if fit.compact else 220))
            self._usual = [self._card, Row(self._roster, camera), stage]
            self._whole: Box = Column(*self._usual, grow=True)
            return self._whole
        whole = Column(
            mat.heading, mat.picture, mat.missing, spacing=fit.dp(0 if fit.compact else 8)
        )
        self._card = Card(
            Scroll(sensor_feed, whole, advice),
            Column(self._read_dice, self._buttons, spacing=0),
            grow=True,
            width=fit.dp(216 if fit.compact else 292),
            padding=padding,
        )
        self._usual = [self._card, stage, self._roster]
        self._whole = Row(*self._usual, grow=True)
        return self._whole

    def show(self) -> None:
        view, asked = self._cx.view, self._cx.play.question
        self._cx.forget_page()
        self._is_put_off = False
        self._show_mat()
        self._buttons.show()
        self._roster.show()
        if not asked or self.is_asked_on_board(asked):
            self.board.show()
        was_sitting_down, self._was_sitting_down = self._was_sitting_down, view.is_sitting_down
        if was_sitting_down and self._cx.play.is_free and self._cx.is_dealing:
            opening.open_deal(self._cx)

    def main_colour(self) -> Colour:
        cx, asked = self._cx, self._cx.play.question
        if cx.view.ended or (asked and isinstance(asked.about, steps.CardMoment | steps.Anyone)):
            return skin.accent
        return cx.colour(asked.seat if asked else cx.view.player)

    def focus(self) -> Focus:
        asked = self._cx.play.question
        if self._cx.focus:
            return self._cx.focus
        is_covered = self.board.parent is None and (not asked or self.is_asked_on_board(asked))
        return OtherPage() if is_covered else None

    def control(self, name: str) -> Widget | None:
        return {
            "die": self.board.die,
            "ends": self.board.places,
            "mat": self._card,
            "cards": self._buttons.cards,
            "hand": self._cx.hand,
            NOTICES: self.board.notices,
            READ_DICE: self._read_dice,
        }.get(name)

    def prompt(self, question: Question) -> Page | None:
        cx, prompt = self._cx, self._cx.play.screen().prompt
        assert prompt, "the table is being asked"
        match question.about:
            case steps.RollForFirst() as step:
                return opening.first_page(cx, step, prompt)
            case steps.RollCharacter():
                return opening.character_page(cx, prompt)
            case steps.PutAway(seat) if cx.is_secret(seat):
                return cx.about(HandOver(seat), hand.hand_over_page(cx, seat, self._put_off))
            case steps.PutAway(seat):
                return cx.about(OwnCards(seat), hand.cards_page(cx, seat, self._put_off))
            case steps.Visit() as visit:
                return visit_page(cx, visit, prompt)
            case steps.RollContest() | steps.CardMoment() if cx.view.contest:
                return contest_page(cx, cx.view.contest, prompt)
            case steps.TakeLoot() | steps.ChooseTarget():
                targets, note = cards.target_buttons(cx, prompt), " ".join(prompt.lines)
                return Page(prompt.title, targets, icon="target", note=note, edge=skin.accent)
        return None

    def is_asked_on_board(self, question: Question) -> bool:
        is_elsewhere = self._is_put_off or self._cx.awaits_a_phone
        return is_elsewhere or isinstance(question.about, ASKED_HERE)

    def ending(self) -> Page | None:
        ended = self._cx.view.ended
        return ending_page(self._cx, ended) if ended else None

    def _put_off(self) -> None:
        self._is_put_off = True
        self._cx.play.close_page()

    def _take_up(self) -> None:
        self._is_put_off = False
        self._cx.play.close_page()

    def _show_mat(self) -> None:
        """Show the mat of whoever has the tablet in their hands, or else the mover's."""
        cx, view, asked = self._cx, self._cx.view, self._cx.play.question
        if isinstance(cx.focus, HandOver | OwnCards):
            self._mat.show(cx.focus.seat)
        else:
            is_discarding_here = isinstance(view.asking, steps.PutAway) and not cx.awaits_a_phone
            is_about_own_mat = view.is_sitting_down or is_discarding_here
            self._mat.show(asked.seat if asked and is_about_own_mat else view.player)

    def _follow_the_stage(self) -> None:
        """On a small screen, give all the room to a page that is a long read."""
        is_alone = fit.compact and isinstance(self._cx.focus, OwnCards | TheDeal)
        wanted = [self._stage] if is_alone else self._usual
        if self._whole.children[::-1] != wanted:
            self._whole.hold(*wanted)
        self._show_mat()


make_panels: MakePanels = CyborgPanels
