"""Takes the manual's pictures of the real app: `python -m tests.ui.screenshots [FOLDER]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.table.backups import Backups
from companion.games.cyborg.rules import commands as cyborg
from companion.games.squad.rules import commands as squad
from tests.games.cyborg import fixtures as cyborg_fixtures
from tests.games.squad import fixtures as squad_fixtures
from tests.sessions import send
from tests.ui.tablet import Tablet

DOCS = Path(__file__).parents[2] / "docs"


def play_until(tablet, pack, setup, is_the_moment):
    """Bots play the people's seats."""
    path = tablet.folder / "game.save"
    open_save = games.new_game(path, pack, setup, backups=Backups(tablet.folder, path))
    table, bot = open_save.table, open_save.bot()
    while not is_the_moment(table):
        seat = seat_to_act(table.rules, table.state)
        assert seat, "the game ended before its moment came"
        table.do(next_command(table.rules, table.state, seat, bot, setup.seed))
    table.close()
    tablet.shell.open_save(path)
    tablet.settle()


def targets(table):
    """For each figure of the first player, those that it could shoot at."""
    found = {}
    for choice in () if table.question else table.rules.choices(table.state, 1):
        if isinstance(choice, squad.Shoot):
            found.setdefault(choice.shooter, set()).add(choice.target)
    return found


def a_firefight(tablet):
    def is_the_moment(table):
        return table.view().time > 8 and any(len(it) > 1 for it in targets(table).values())

    play_until(tablet, squad_fixtures.PACK_FILES, Setup(2, 2, "full-force"), is_the_moment)
    shots = targets(tablet.session.table)
    tablet.touch(max(shots, key=lambda figure: len(shots[figure])))


def a_shot_without_a_map(tablet):
    setup = Setup(2, 2, "full-force", with_map=False)
    play_until(tablet, squad_fixtures.PACK_FILES, setup, lambda _: True)
    tablet.tap("Ready-made squad")
    tablet.tap("Katie", within=tablet.board)


def a_midnight(tablet):
    setup = Setup(2, 2, "full-force", {"event_draw": "table"})
    play_until(tablet, squad_fixtures.PACK_FILES, setup, lambda it: it.view().time >= 24)
    send(tablet.session, Answer(12))


def a_drive(tablet):
    def is_the_moment(table):
        view = table.view()
        if table.question or min(len(sheet.parts) for sheet in view.sheets) < 4:
            return False
        choices = table.rules.choices(table.state, view.player)
        ends = [it for it in choices if isinstance(it, cyborg.Travel)]
        return 3 < len(ends) < 7 and any(isinstance(it, cyborg.Fight) for it in ends)

    setup = Setup(4, 3, options={"tracking": "full"})
    play_until(tablet, cyborg_fixtures.PACK_FILES, setup, is_the_moment)


PICTURES = {
    "squad": (a_firefight, {}),
    "tracker": (a_shot_without_a_map, {}),
    "midnight": (a_midnight, {}),
    "cyborg": (a_drive, {}),
    "small-light": (a_firefight, {"size": (800, 480), "language": "ru", "theme": "light"}),
}


def main(album):
    for name, (scene, settings) in PICTURES.items():
        with TemporaryDirectory() as folder:
            tablet = Tablet(Path(folder), muted=True, **settings)
            scene(tablet)
            tablet.picture().save(path := album / f"{name}.webp", quality=82, method=6)
            tablet.switch_off()
        print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
