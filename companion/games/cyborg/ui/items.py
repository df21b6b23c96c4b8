"""A line of a section that is only there to be read."""

from kivy.uix.widget import Widget

from companion.session.seat_screen import Item
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, emblem_of


def item_row(item: Item) -> Widget:
    detail = Text(item.detail, "small" if fit.compact else "body", skin.muted)
    words = Column(Text(item.label, bold=True), detail if item.detail else None, spacing=0)
    return Row(emblem_of(item.icon, skin.accent), words)
