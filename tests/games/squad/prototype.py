"""A blank pack, with lists of a designer's own in place of its placeholders."""

from companion.engine import games
from companion.games.squad.packs import read_pack
from tests.games.squad.fixtures import Tabletop

BLANK = games.blank_pack("squad")


def files_with(**lists):
    return {**BLANK, **{f"{name}.csv": text.encode() for name, text in lists.items()}}


def pack_with(**lists):
    return read_pack(files_with(**lists))


def table_with(options=None, **lists):
    """A table that is set up, and answers its own questions."""
    table = Tabletop(2, pack=pack_with(**lists), story="story", **options or {})
    table.auto = False
    return table


def trophies(count):
    return "number,title\n" + "".join(f"{n},Prize {n}\n" for n in range(1, count + 1))


def fighters(count):
    rows = (f"thug{n},Thug {n},faction,1,3\n" for n in range(1, count + 1))
    return "id,name,side,hits,steps\n" + "".join(rows)
