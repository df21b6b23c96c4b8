"""The parts of Katie's Squad. Whatever plain play can do without is imported when it is called."""

from typing import TYPE_CHECKING, Any

from companion.games.game import Game
from companion.packs.squad import FORMAT
from companion.rules.squad.commands import SquadCommand
from companion.rules.squad.events import SquadEvent
from companion.rules.squad.rules import SquadRules
from companion.rules.squad.state import State
from companion.rules.squad.terms import agree_terms
from companion.rules.squad.view import View
from companion.table.table import Stored, Table
from companion.text.language import Language
from companion.text.squad.words import SquadWords

if TYPE_CHECKING:
    from companion.art.board import MapArt
    from companion.bots.bot import Bot
    from companion.printing.parts import Kit
    from companion.reports.recap import Recap
    from companion.reports.study import Study


def _bot(rules: SquadRules, seed: int) -> "Bot":
    from companion.bots.squad.bot import SquadBot

    return SquadBot(rules, seed)


def _study(rules: SquadRules) -> "Study":
    from companion.reports.squad.study import SquadStudy

    return SquadStudy(rules)


def _recap(table: Table[View], t: Language) -> "Recap":
    from companion.reports.squad.recap import recap

    return recap(table, t)


def _map_art(pack: Any, t: Language) -> "MapArt | None":
    from companion.art.squad.city import map_art

    return map_art(pack, t)


def _kit(pack: Any, t: Language, cell_mm: float) -> "Kit":
    from companion.printing.squad import kit

    return kit(pack, t, cell_mm)


GAME = Game(
    name="squad",
    packs=FORMAT,
    bind=lambda pack, setup: SquadRules(agree_terms(pack, setup)),
    stored=Stored(state=State, command=SquadCommand, events=tuple[SquadEvent, ...]),
    words=SquadWords,
    status=View.status,
    bot=_bot,
    study=_study,
    recap=_recap,
    map_art=_map_art,
    kit=_kit,
)
