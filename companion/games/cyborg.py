"""The parts of Cyborg War. Whatever plain play can do without is imported when it is called."""

from typing import TYPE_CHECKING, Any

from companion.games.game import Game
from companion.packs.cyborg import FORMAT
from companion.rules.cyborg.commands import CyborgCommand
from companion.rules.cyborg.events import CyborgEvent
from companion.rules.cyborg.rules import CyborgRules
from companion.rules.cyborg.state import State
from companion.rules.cyborg.terms import agree_terms
from companion.rules.cyborg.view import View
from companion.table.table import Stored, Table
from companion.text.cyborg.words import CyborgWords
from companion.text.language import Language

if TYPE_CHECKING:
    from companion.art.board import MapArt
    from companion.bots.bot import Bot
    from companion.printing.parts import Kit
    from companion.reports.recap import Recap
    from companion.reports.study import Study


def _bot(rules: CyborgRules, seed: int) -> "Bot":
    from companion.bots.cyborg import CyborgBot

    return CyborgBot(rules, seed)


def _study(rules: CyborgRules) -> "Study":
    from companion.reports.cyborg.study import CyborgStudy

    return CyborgStudy(rules)


def _recap(table: Table[View], t: Language) -> "Recap":
    from companion.reports.cyborg.recap import recap

    return recap(table, t)


def _map_art(pack: Any, t: Language) -> "MapArt | None":
    from companion.art.cyborg.wasteland import map_art

    return map_art(pack, t)


def _kit(pack: Any, t: Language, _cell_mm: float) -> "Kit":
    from companion.printing.cyborg import kit

    return kit(pack, t)


GAME = Game(
    name="cyborg",
    packs=FORMAT,
    bind=lambda pack, setup: CyborgRules(agree_terms(pack, setup)),
    stored=Stored(state=State, command=CyborgCommand, events=tuple[CyborgEvent, ...]),
    words=CyborgWords,
    status=View.status,
    bot=_bot,
    study=_study,
    recap=_recap,
    map_art=_map_art,
    kit=_kit,
)
