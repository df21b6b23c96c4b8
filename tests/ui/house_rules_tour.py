"""House rules as players meet them: midnight's third line, the news and the rulebook."""

from companion.engine import games
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules.commands import Roll
from companion.games.squad.rules.commands import ShiftClock, Wound
from tests.sessions import send

HEADER = "id,name_en,name_ru,text_en,text_ru,when,if,do\n"
SQUAD = """\
shutters,Shutters down,Ставни закрыты,Sirens wail.,Воют сирены.,midnight,,close shops for 6h
rage,Rage,Ярость,,,a leader is wounded,night,damage self +1 for 3h
"""
CYBORG = "luck,Lucky six,Счастливая шестёрка,,,rolls 6,not leading,draw 2; others miss a turn\n"


def start(tablet, game, rules, setup):
    files = {**games.find_pack(game), "house_rules.csv": (HEADER + rules).encode()}
    tablet.shell.start_game(files, setup)
    tablet.settle()


def do(tablet, command):
    send(tablet.session, command)
    tablet.settle()


def house_rules_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    options = {"midnight_lines": "none"}
    start(tablet, "squad", SQUAD, Setup(3, story="free-play", options=options, with_map=False))
    tap(t("Ready-made squad"))
    do(tablet, ShiftClock(24))
    yield "the third line"
    tap(t("Done"))
    do(tablet, Wound("razor", 1))
    yield "a rule in the news"
    tap("icon:dots_vertical", t("Rulebook"), t("House rules"))
    yield "squad's chapter"
    tap("icon:close")
    start(tablet, "cyborg", CYBORG, Setup(2, with_map=False))
    for face in (6, 1, 1, 2):
        do(tablet, Answer(face))
    do(tablet, Roll(6))
    yield "a rule on the road"
    tap(t("Done"))
    tap("icon:dots_vertical", t("Rulebook"), t("House rules"))
    yield "cyborg's chapter"
