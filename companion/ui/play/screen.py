"""The play screen: the frame that any game's panels stand in."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import OK, Answer, Command, Event
from companion.engine.table.steps import Entry
from companion.engine.table.table import Reply
from companion.media import theme
from companion.session.news import last_event
from companion.session.referee.sentences import (
    difference_sentence,
)
from companion.session.seat_screen import Focus, SeatScreen
from companion.session.session import TABLE, Session
from companion.ui.app.game_parts import PANELS
from companion.ui.app.host import Host
from companion.ui.home.preferences import open_menu
from companion.ui.play import notices
from companion.ui.play.banners import Banners
from companion.ui.play.bar import Bar, BarActions
from companion.ui.play.game_panels import NOTICES, READ_DICE, PageMaker
from companion.ui.play.log import log_page
from companion.ui.play.prompts import prompt_page
from companion.ui.play.spotlight import Spotlight
from companion.ui.play.turn_guide import TurnGuide
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.keypads import DiePad, NumberPad
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.status import Status
from companion.ui.widgets.text import Text


class SensorFeed(Protocol):
    """Whatever watches the table for this game: its sensors, the demo's camera, or nothing."""

    def status(self) -> Status: ...

    def open(self) -> None:
        """The status was tapped."""

    def panel(self) -> Widget | None:
        """Something to show beside the game."""

    def caption(self) -> str:
        """Something to say in place of the hint."""

    def tick(self) -> None: ...

    def players_acted(self) -> None: ...

    def close(self) -> None: ...


class PlayScreen(Column):
    """Draws the table's `SeatScreen` and a game's panels, and sends their commands to the session.

    The stage in the middle shows an open question, else an open page, else the board.
    """

    def __init__(
        self, host: Host, session: Session, sensor_feed: SensorFeed, *, is_demo: bool
    ) -> None:
        super().__init__(grow=True, padding=fit.sizes.gap)
        self.t, self.words, self.files = host.t, session.maker(host.t).words, session.save.pack
        self._host, self._session, self._sensor_feed = host, session, sensor_feed
        self._table = session.table
        self._look()
        self._page_over_question = False
        self._on_stage: tuple[object, Widget] | None = None
        self._moving = ""
        self._marked: int | None = None
        self._panels = PANELS.of(session.save.game.name)(self)
        self._page: PageMaker | None = self._panels.ending
        self._stage, self._advice = Column(grow=True), Slot()
        actions = BarActions(
            home=host.go_home,
            menu=partial(open_menu, host),
            undo=self.undo,
            redo=partial(self._act, session.redo),
            log=partial(self.open_page, self._log),
            sensors=sensor_feed.open,
            main=lambda: self.do(*self.screen().main.commands),
        )
        self._bar = Bar(host.t, actions)
        self._middle = Column(self._stage, grow=True)
        self.spotlight = Spotlight(self, self._bar)
        self._hint_soon = Clock.create_trigger(lambda _: self._show_hint(), -1)
        panels = self._panels.arrange(self._middle, sensor_feed.panel(), self._advice)
        beside_board = self._panels.control(READ_DICE)
        self._banners = Banners(self, session, self._act, self._dismiss_news, beside_board)
        is_steady = self._panels.control(NOTICES) is not None
        self._turn_guide = TurnGuide(
            host, session, self.spotlight, is_demo=is_demo, is_steady=is_steady
        )
        self.hold(panels, self._turn_guide.line, self._bar)
        self._show()

    def screen(self, focus: Focus = None, seat: int | None = TABLE) -> SeatScreen:
        if (seat, focus) not in self._screens:
            self._screens[seat, focus] = self._session.screen(seat, self.t, focus)
        return self._screens[seat, focus]

    def do(self, *commands: Command, vouched: bool = False) -> None:
        submit = partial(self._session.submit, TABLE)
        reply = self._act(partial(submit, self._step, *commands, vouched=vouched))
        if reply and reply.refusal:
            allow = partial(self._act, partial(submit, None, *commands, anyway=True))
            notices.show_refusal(self, reply.refusal, allow)

    def do_instead(self, *commands: Command) -> None:
        anyway = next(entry for entry in self.history() if entry.begins).overruled

        def replace() -> Reply:
            undone = self._session.undo()
            if undone.refusal:
                return undone
            return self._session.submit(TABLE, None, *commands, anyway=anyway)

        self._act(replace)

    def back_button(self) -> Widget | None:
        answer = self._table.last_answer()
        if answer is None or answer.command == Answer(OK):
            return None
        step_back = partial(self._act, self._session.step_back)
        return Button(self.t("Back"), step_back, "arrow_left", snug=True)

    def undo(self) -> None:
        self._act(self._session.undo)

    def history(self, holding: type[Event] | None = None) -> Iterator[Entry]:
        return self._table.history(holding)

    def open_page(self, make: PageMaker) -> None:
        self._host.close_dialog()
        self._page, self._page_over_question = make, True
        self._forget_news()
        self._show_stage()

    def close_page(self) -> None:
        self._host.close_dialog()
        self._page = None
        self._forget_news()
        self._show_stage()

    def open_dialog(
        self, title: str, *content: Widget | None, icon: Emblem, note: str = ""
    ) -> None:
        self._host.open_dialog(title, *content, icon=icon, note=note)

    def ask_number(self, title: str, present: int, command: Callable[[int], Command]) -> None:
        pad = NumberPad(present, self.t("OK"), lambda number: self.do(command(number)))
        self.open_dialog(title, pad, icon="pencil")

    def show_recap(self) -> None:
        from companion.ui.saves.recap import recap_sheet

        self._host.open_sheet(partial(recap_sheet, self._host, self._session.save))

    def has_phone(self, seat: int) -> bool:
        return seat in self._seats_with_phones

    def invite_button(self) -> Widget | None:
        if not self._host.is_at_table:
            return None
        return Button(self.t("Invite phones"), self._host.go_to_phones, "qrcode", snug=True)

    def on_touch_up(self, touch: MotionEvent) -> bool:
        """A tap may choose a figure or a card, which changes what comes next and not the game."""
        self._hint_soon()
        return bool(super().on_touch_up(touch))

    def tick(self) -> None:
        if self._seats_with_phones != self._session.devices.seats_with_phones:
            self._look()
            self._show()
        self._show_sensors()
        self._turn_guide.tick(self._sensor_feed.caption())

    def hear(self, reply: Reply) -> None:
        """Follow a change to the game, or to what its sensors say."""
        if self._table.step == self._step:
            is_marked_anew = self._marked != self._session.dice.marked
            if reply.is_repeat or is_marked_anew:
                self._screens.clear()
            if is_marked_anew and self._page and self._session.dice.marked is not None:
                self.close_page()  # it would hide the pad
            self._show_banners()
            if is_marked_anew or self._moving or self._session.referee.moving():
                self._hint_soon()
            return
        self._look()
        self._turn_guide.follow([event for event in reply.events if event.is_heard_by(TABLE)])
        self._page_over_question = False
        if self._table.rules.result(self._table.state):
            self._page = self._panels.ending
        self._show()

    def _look(self) -> None:
        self._step, now = self._table.step, self._session.knowledge(TABLE)
        self.view, self.question, self.is_free = now.view, now.question, now.is_free
        self._seats_with_phones = self._session.devices.seats_with_phones
        self._screens: dict[tuple[int | None, Focus], SeatScreen] = {}

    def _show_sensors(self) -> None:
        status = self._sensor_feed.status()
        self._bar.show_sensors(status)
        advice = status.advice
        self._advice.show(advice, lambda: Text(advice, "small", theme.WARNING) if advice else None)

    def _act(self, act: Callable[[], Reply]) -> Reply | None:
        self._host.close_dialog()
        self._sensor_feed.players_acted()
        with self._host.reporting_errors():
            return act()
        return None

    def _show(self) -> None:
        command = self._table.to_undo()
        last = last_event(self.words, self.history())
        undone = self.words.command(command) if command else None
        self._bar.show_history(undone, self._table.can_redo(), last)
        self._panels.show()
        self._show_stage()
        if self._host.is_at_table and self._table.rules.result(self._table.state):
            self._bar.show_play_again(self._host.play_again)
        else:
            self._bar.show_main(self.screen(self._panels.focus()).main, self._panels.main_colour())
        self._show_sensors()

    def _show_stage(self) -> None:
        asked, page = self.question, None
        shown: object = None
        if self._page and (self._page_over_question or not asked):
            shown, page = self._page, self._page()
            self._page = self._page if page else None
        if page is None and asked and not self._panels.is_asked_on_board(asked):
            shown, page = asked, self._panels.prompt(asked) or prompt_page(self, asked)
        if page and self._on_stage and self._on_stage[0] == shown:
            page.scroll.scroll_y = self._on_stage[1].scroll.scroll_y
        if page or self._on_stage or not self._stage.children:
            self._stage.hold(page or self._panels.board)
        self._on_stage = (shown, page) if page else None
        self._show_banners()
        self._hint_soon()

    def _show_hint(self) -> None:
        """Show the hint. A piece on its way is told of in its line, where it shifts nothing."""
        moving = (
            difference_sentence(self.t, self.words, it) for it in self._session.referee.moving()[:1]
        )
        self._moving = "".join(moving)
        hint = self.screen(self._panels.focus()).hint
        target = (
            self._bar.main if hint.points_at == "main" else self._panels.control(hint.points_at)
        )
        self._marked = self._session.dice.marked
        self._turn_guide.show_hint(hint, target, self._moving)
        self._turn_guide.line.mark(self._marked_key())

    def _marked_key(self) -> Widget | None:
        """Find the key of the face that a camera was unsure of, on whichever pad is showing."""
        if self._marked is None:
            return None
        pads = (it for it in self.walk(restrict=True) if isinstance(it, DiePad))
        return next((pad.keys.get(self._marked) for pad in pads), None)

    def _show_banners(self) -> None:
        has_room = not self.question and self._page != self._panels.ending
        news = self.screen().news if has_room else ()
        has_any = self._banners.refresh(news, is_board_shown=not self._on_stage)
        over_the_board = None if self._on_stage else self._panels.control(NOTICES)
        holder = (over_the_board or self._middle) if has_any else None
        if self._banners.parent is not holder:
            if self._banners.parent:
                self._banners.parent.remove_widget(self._banners)
            if holder:
                holder.add_widget(self._banners)

    def _forget_news(self) -> None:
        if self.screen().news:
            self._session.news.dismiss(TABLE)
            self._screens.clear()

    def _dismiss_news(self) -> None:
        self._forget_news()
        self._show_banners()

    def _log(self) -> Page:
        return log_page(self, lambda step: self._act(partial(self._session.rewind, step)))
