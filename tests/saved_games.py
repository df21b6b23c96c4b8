"""Real saves, played by bots."""

from contextlib import closing

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Setup
from companion.engine.table.steps import Source
from companion.storage.settings import new_save_path

TO_THE_END = 50_000
SETUPS = {
    "squad": Setup(3, 5, "full-force", names=("Аня", "[b]Max", "")),
    "cyborg": Setup(3, 5, names=("Аня", "[b]Max", ""), bots=(3,)),
}


def played(folder, game, commands=0, setup=None):
    """The path of a new save in that data folder, so many commands in, or else at its end."""
    setup, path = setup or SETUPS[game], new_save_path(folder, game)
    open_save = games.new_game(path, games.find_pack(game), setup, auto=True)
    with closing(open_save.table) as table:
        table.auto, bot = False, open_save.bot()
        for _ in range(commands):
            if (seat := seat_to_act(table.rules, table.state)) is None:
                break
            source = Source.BOT if seat in setup.bots else Source.PERSON
            command = next_command(table.rules, table.state, seat, bot, setup.seed)
            assert not table.do(command, source).refusal
    return path
