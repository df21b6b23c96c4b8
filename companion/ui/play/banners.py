"""The banners under the stage: dice, news, unsaved steps, a waiting bot, doubts and differences."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.table.errors import without_folder
from companion.engine.table.table import Reply
from companion.session.session import TABLE, Session
from companion.ui.play import notices
from companion.ui.play.doubts import doubt_banner
from companion.ui.play.game_panels import PlayContext
from companion.ui.play.read_dice import dice_banner, narrow_dice_banner
from companion.ui.widgets.boxes import Column, Slot


class Banners(Slot):
    """`act` does something to the game on a person's behalf.

    `beside_board` is the game's own place for the dice that were read, if it has one.
    """

    def __init__(
        self,
        play: PlayContext,
        session: Session,
        act: Callable[[Callable[[], Reply]], object],
        dismiss_news: Callable[[], object],
        beside_board: Slot | None,
    ) -> None:
        super().__init__()
        self._play, self._session, self._act, self._dismiss_news = play, session, act, dismiss_news
        self._beside_board = beside_board

    def refresh(self, news: Sequence[str], *, is_board_shown: bool) -> bool:
        """Show whatever there is to tell, and say whether any of it is among these banners."""
        play, session, referee = self._play, self._session, self._session.referee
        differences, doubts = referee.differences(), referee.doubts()
        bot_waits, pending = session.bots.is_waiting(), session.pending_step
        unsaved = play.t.explain(without_folder(pending.error)) if pending else ""

        dice = session.dice
        aside, here = (dice.read, ()) if self._beside_board and is_board_shown else ((), dice.read)

        def acting(do: Callable[..., Reply]) -> Callable[[object], object]:
            return lambda what: self._act(partial(do, what))

        correct = acting(partial(dice.correct, TABLE))
        if self._beside_board:
            narrow = partial(narrow_dice_banner, play.t, aside, correct, dice.dismiss)
            self._beside_board.show(aside, lambda: narrow() if aside else None)

        def build() -> Widget:
            answer = session.table.last_answer()
            was_a_die = answer and isinstance(getattr(answer.command, "value", None), int)
            back = play.back_button() if was_a_die and not dice.read else None
            believe, take_word = acting(referee.believe), acting(referee.take_boards_word)
            return Column(
                dice_banner(play.t, here, correct, dice.dismiss) if here else None,
                notices.unsaved_banner(play, unsaved) if unsaved else None,
                notices.news_banner(news, back, self._dismiss_news) if news else None,
                notices.bot_banner(play, session.bots.play_step) if bot_waits else None,
                doubt_banner(play, session.table, doubts, believe) if doubts else None,
                *notices.difference_banners(play, differences, take_word, referee.dismiss),
            )

        shown = differences, doubts, news, bot_waits, unsaved, here
        self.show((shown, aside, session.table.step if doubts else None), build)
        return any(shown)
