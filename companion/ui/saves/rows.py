"""A saved game, as a row of the list."""

from datetime import date, datetime

from kivy.uix.widget import Widget

from companion.engine.text.language import Language
from companion.media import theme
from companion.storage.saves import Save, SaveSummary
from companion.ui.widgets.boxes import Column
from companion.ui.widgets.buttons import Action, Tile
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, one_line


def save_tile(t: Language, save: Save, seen: SaveSummary, tap: Action) -> Widget:
    where = [
        seen.title if save.name else "",
        seen.storyline,
        seen.moment,
        t("Finished") * seen.is_finished,
    ]
    words = Column(
        Text(save.name or seen.title, bold=True),
        Text(" · ".join(filter(None, where)), "small"),
        one_line(", ".join(seen.players), "small", skin.muted),
        Text(when(t, save.played, date.today()), "small", skin.muted),
        spacing=0,
    )
    icon = Icon("flag_checkered", theme.GOLD) if seen.is_finished else Icon("play", skin.accent)
    return Tile(icon, words, tap=tap)


def unreadable_tile(t: Language, save: Save, reason: str, tap: Action) -> Widget:
    words = Column(
        Text(save.name or t("Cannot be opened"), bold=True),
        Text(reason, "small", theme.WARNING),
        Text(when(t, save.played, date.today()), "small", skin.muted),
        spacing=0,
    )
    return Tile(Icon("alert", theme.WARNING), words, tap=tap)


def when(t: Language, played: float, today: date) -> str:
    then = datetime.fromtimestamp(played)
    time = f"{then:%H:%M}"
    match (today - then.date()).days:
        case 0:
            return t("Today, {time}", time=time)
        case 1:
            return t("Yesterday, {time}", time=time)
    from babel.dates import format_date  # slow to load

    return f"{format_date(then, 'd MMMM y', t.code)}, {time}"
