"""Puts the panels of Katie's Squad together for the play screen."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Form, Question
from companion.games.squad.rules import steps
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.screens import hints
from companion.games.squad.screens.focus import SquadFocus
from companion.games.squad.ui import cards, midnight, reminders, sidebar
from companion.games.squad.ui.clock_hand import ClockHand
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.countdowns import Countdowns, correct_clock
from companion.games.squad.ui.dial import Dial
from companion.games.squad.ui.map_board import MapBoard
from companion.games.squad.ui.squad_choice import squad_choice_page
from companion.games.squad.ui.tracker import Tracker
from companion.media.theme import Colour
from companion.session.seat_screen import Focus
from companion.ui.app.game_parts import MakePanels
from companion.ui.play import game_panels
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.boxes import Card, Column, Row, Scroll, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.motion import turn_over
from companion.ui.widgets.pages import Page

_CARDS = steps.ReadCard | steps.ReadStory | steps.ReadReminders


class SquadPanels:
    """The `Panels` of Katie's Squad: the dial, the map or the sheets, and the sidebar."""

    def __init__(self, play: PlayContext) -> None:
        self._cx = cx = Context(play)
        self._heroes, self._turn_order, self._purse = sidebar.Heroes(cx), Slot(), Slot()
        self._hand = ClockHand(cx.view.time)
        self._dial = Dial(play.t, self._hand, partial(correct_clock, cx), small=True)
        self._countdowns, self._strip = Countdowns(cx), Slot()
        self._under_dial = Scroll()
        self._sidebar = Column(self._heroes, self._purse, self._turn_order)
        self._centre = MapBoard(cx, cx.city, self._hand) if cx.city else Tracker(cx)
        has_strip = not cx.city and (fit.compact or fit.portrait)
        self.board = Column(self._strip, self._centre, grow=True) if has_strip else self._centre
        self._is_centre_stale = True
        self.board.bind(parent=self._show_centre)
        self._was_page_opened = False
        self._card: tuple[Question, Page] | None = None

    def arrange(self, stage: Widget, sensor_feed: Widget | None, advice: Widget) -> Widget:
        clock_width = width = fit.sizes.beside_map
        if fit.portrait:
            self._dial.size_hint_x, self._dial.width = None, clock_width
            self._under_dial.column.hold(self._countdowns, advice, sensor_feed)
            clock = Card(Row(self._dial, self._under_dial))
            return Column(clock, stage, grow=True)
        self._under_dial.column.hold(sensor_feed, self._countdowns, advice)
        clock = Card(self._dial, self._under_dial, grow=True, width=clock_width)
        if fit.compact:
            return Row(clock, stage, grow=True)
        return Row(clock, stage, Column(Scroll(self._sidebar), grow=True, width=width), grow=True)

    def show(self) -> None:
        cx, view = self._cx, self._cx.view
        if self._card and self._card[0] != cx.play.question:
            self._card = None
        self._hand.sweep_to(view.time)
        self._dial.show(view)
        self._is_centre_stale = True
        self._show_centre()
        self._countdowns.show()
        self._under_dial.scroll_y = 1  # midnight's countdown is not left out of sight
        purse = sidebar.purse_contents(cx)
        if self._sidebar.parent:
            self._purse.show(purse, partial(sidebar.purse, cx))
            order = view.player, [side.is_out for side in view.sides]
            self._turn_order.show(order, partial(sidebar.turn_order, cx))
            if cx.city:
                self._heroes.follow()
        elif self._strip.parent:
            self._strip.show(purse, partial(sidebar.strip, cx))

    def _show_centre(self, *_: object) -> None:
        """Update the map or the sheets, unless a page covers them.

        What moved meanwhile then slides where it can be seen.
        """
        if self._is_centre_stale and self.board.parent:
            self._is_centre_stale = False
            self._centre.show()

    def main_colour(self) -> Colour:
        cx = self._cx
        return cx.colour(cx.names.config.seats[cx.view.player - 1][0])

    def focus(self) -> Focus:
        """Give what is chosen or open. Without a map, it also notes that a page has been opened."""
        cx, centre, is_covered = self._cx, self._centre, self.board.parent is None
        self._was_page_opened |= (
            (is_covered or bool(centre.pick)) and cx.play.is_free and not cx.city
        )
        return SquadFocus(
            pick=None if is_covered else centre.pick,
            page="other" if is_covered else None,
            is_card_covered=self._card is not None and self._card[1].parent is None,
            was_opened=self._was_page_opened,
            is_narrow=fit.compact,
        )

    def control(self, name: str) -> Widget | None:
        match name, self._centre:
            case hints.MAP, MapBoard() as board:
                return board.viewport
            case game_panels.NOTICES, MapBoard() as board:
                return board.notices
            case hints.SQUADS_SHEET, Tracker() as sheets:
                return sheets.of(SQUAD)
            case hints.WAY_ON, _ if self._card:
                parts = list(self._card[1].walk(restrict=True))
                return next((it for it in reversed(parts) if isinstance(it, Button)), None)
        return None

    def prompt(self, question: Question) -> Page | None:
        """Build the page of a card or of the squad's choice. A card turns over only when drawn."""
        page = self._page_of(question)
        if page and self._card is None and isinstance(question.about, _CARDS):
            turn_over(page)
        self._card = (question, page) if page else None
        return page

    def _page_of(self, question: Question) -> Page | None:
        cx = self._cx
        prompt = cx.play.words.question(question, cx.view)
        match question.about:
            case steps.ChooseSquad():
                return squad_choice_page(cx, prompt)
            case steps.ReadCard() as card:
                return midnight.card_page(cx, card, prompt)
            case steps.ReadChecklist() as checklist:
                return midnight.checklist_page(cx, checklist, prompt)
            case steps.ReadStory() as story:
                return cards.story_page(cx, story, prompt)
            case steps.ChooseBand():
                return cards.band_page(cx, prompt)
            case steps.ReadReminders():
                return reminders.due_page(cx, prompt)
        return None

    def is_asked_on_board(self, question: Question) -> bool:
        return self._cx.city is not None and question.form is Form.DIE

    def ending(self) -> Page | None:
        ended = self._cx.view.ended
        return cards.ending_page(self._cx, ended) if ended else None


make_panels: MakePanels = SquadPanels
