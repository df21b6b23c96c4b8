"""What stands for a figure or an item: the pack's picture of it, or else an icon."""

from companion.engine.rules.pictures import Emblem, Picture, pictured
from companion.games.squad.art.icons import ITEM_ICONS
from companion.games.squad.rules.content import Pack, split_figure_id


def portrait_of(pack: Pack, figure: str) -> Picture | None:
    """Give the picture of a hero, a figure or a kind of figure, if the pack has one."""
    return pack.pictures.of(*_row_of(pack, figure))


def portrait_or(pack: Pack, figure: str, icon: str) -> Emblem:
    return pictured(portrait_of(pack, figure), icon)


def printed_emblem(pack: Pack, figure: str, usual: str = "account") -> Emblem:
    """Give a figure's emblem on paper, where the icon that its row names is used too."""
    return pack.pictures.emblem(*_row_of(pack, figure), usual)


def item_emblem(pack: Pack, item: str) -> Emblem:
    return pack.pictures.emblem("items", item, ITEM_ICONS[pack.items[item].kind])


def _row_of(pack: Pack, figure: str) -> tuple[str, str]:
    return ("heroes", figure) if figure in pack.heroes else ("figures", split_figure_id(figure)[0])
