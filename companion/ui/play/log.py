"""The log: every step, newest first, with a way back to each."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Correction
from companion.engine.table.steps import Entry, Source
from companion.engine.text.language import capitalised
from companion.media import theme
from companion.session.news import by_command
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Unrolling
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption

_ICONS = {Source.PIECE: "camera_outline", Source.PERSON: "gesture_tap", Source.BOT: "robot"}


def log_page(play: PlayContext, rewind: Callable[[int], object]) -> Page:
    t = play.t
    rows = (
        _row(play, entries, partial(rewind, entries[-1].id) if index else None)
        for index, entries in enumerate(by_command(play.history()))
    )
    note = t("The arrow rewinds to just after that step. Redo leads forward again.")
    rest = Unrolling(rows, t("Earlier"))
    return Page(t("Log"), rest, icon="history", note=note, close=play.close_page)


def _row(play: PlayContext, entries: list[Entry], rewind: Callable[[], object] | None) -> Widget:
    t, first = play.t, entries[0]
    events = (event for entry in entries for event in entry.events if event.is_heard_by(None))
    lines = [play.words.event(event) for event in events]
    if not lines and first.command:
        lines = [capitalised(play.words.command(first.command))]
    mark = None
    if any(entry.overruled for entry in entries):
        mark = caption(t("Allowed anyway"), theme.WARNING)
    elif isinstance(first.command, Correction):
        mark = caption(t("Correction"), theme.WARNING)
    return Row(
        Icon(_ICONS.get(first.source, "flag"), skin.muted, 20),
        Column(mark, Text("\n".join(lines)), spacing=0),
        Button("", rewind, "backup_restore") if rewind else None,
        fill=skin.raised,
        padding=(fit.sizes.margin, fit.dp(3), fit.dp(3), fit.dp(3)),
        least=fit.sizes.touch,
    )
