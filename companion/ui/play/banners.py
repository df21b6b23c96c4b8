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
from companion.ui.play.read_dice import dice_banner
from companion.ui.widgets.boxes import Column, Slot


class Banners(Slot):
    """`act` does something to the game on a person's behalf."""

    def __init__(
        self,
        play: PlayContext,
        session: Session,
        act: Callable[[Callable[[], Reply]], object],
        dismiss_news: Callable[[], object],
    ) -> None:
        super().__init__()
        self._play, self._session, self._act, self._dismiss_news = play, session, act, dismiss_news

    def refresh(self, news: Sequence[str]) -> bool:
        """Show whatever there is to tell, and say whether there is anything."""
        play, session, referee = self._play, self._session, self._session.referee
        differences, doubts = referee.differences(), referee.doubts()
        bot_waits, pending = session.bots.is_waiting(), session.pending_step
        unsaved = play.t.explain(without_folder(pending.error)) if pending else ""

        dice = session.dice

        def acting(do: Callable[..., Reply]) -> Callable[[object], object]:
            return lambda what: self._act(partial(do, what))

        def build() -> Widget:
            answer = session.table.last_answer()
            was_a_die = answer and isinstance(getattr(answer.command, "value", None), int)
            back = play.back_button() if was_a_die and not dice.read else None
            believe, take_word = acting(referee.believe), acting(referee.take_boards_word)
            correct = acting(partial(dice.correct, TABLE))
            return Column(
                dice_banner(play.t, dice.read, correct, dice.dismiss) if dice.read else None,
                notices.unsaved_banner(play, unsaved) if unsaved else None,
                notices.news_banner(news, back, self._dismiss_news) if news else None,
                notices.bot_banner(play, session.bots.play_step) if bot_waits else None,
                doubt_banner(play, session.table, doubts, believe) if doubts else None,
                *notices.difference_banners(play, differences, take_word, referee.dismiss),
            )

        shown = differences, doubts, news, bot_waits, unsaved, dice.read
        self.show((shown, session.table.step if doubts else None), build)
        return any(shown)
