"""What stands by the map apart from a figure's orders: the idle bar, and a small screen's rail."""

from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.screens.actions import FIGURE
from companion.games.squad.ui import action_bar, ledger
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.sheets import open_sheets
from companion.games.squad.ui.shops import open_shop
from companion.games.squad.ui.tasks import main_task, open_tasks
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit


def idle_bar(cx: Context, zoom: Widget | None) -> Widget:
    """Build the bar for when no figure is chosen: the figures to choose from, and the main task.

    Beside a rail there is room only for the squad's experience.
    """
    if fit.compact and not fit.portrait:
        has_squad = cx.story.has_squad
        return Row(ledger.balances(cx, "body"), ledger.hand_in_button(cx)) if has_squad else Row()
    on_the_map = [action for action in cx.actions(FIGURE) if action.place]
    figures = Row(action_bar.figure_tiles(cx, on_the_map), zoom)
    return Column(
        figures, None if fit.compact or on_the_map[4:] else main_task(cx), spacing=fit.dp(6)
    )


def rail(cx: Context, zoom: Widget) -> Widget:
    """Build the column that stands in for the sidebar on a small screen that lies on its side."""
    return Column(
        Button("", partial(open_tasks, cx), "clipboard_check"),
        Button("", partial(open_shop, cx), "storefront") if cx.story.has_squad else None,
        Button("", partial(open_sheets, cx), "account_group"),
        zoom,
        width=fit.sizes.touch,
    )
