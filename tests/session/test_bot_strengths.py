"""A bot's strength is chosen for a seat, kept in the save, and played."""

import pytest

from companion.engine import games
from companion.engine.bots.harness import play_out
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.rules.setup_changes import SetBot
from companion.engine.text.language import Language
from companion.session.session import Session
from tests.cli.terminal import companion, play


def test_each_seat_plays_at_its_own_strength(tmp_path):
    setup = Setup(2, 3, "betrayal", bots=(1, 2), strengths={1: "hard", 2: "easy"})
    save = games.new_game(tmp_path / "a.save", games.find_pack("squad"), setup, auto=True)
    session, table = Session(save), save.table
    while table.state.turns < 6:
        session.bots.play_step()

    def after_six_turns(first, second):
        bots = [save.game.bot(table.rules, 3, strength) for strength in (first, second)]
        steps = play_out(table.rules, bots[0], 3, {2: bots[1]})
        return next(outcome.state for _, outcome in steps if outcome.state.turns == 6).figures

    assert table.state.figures == after_six_turns("hard", "easy")
    assert table.state.figures != after_six_turns("hard", "hard")
    assert table.state.figures != after_six_turns("easy", "easy")
    table.close()


def test_a_seat_keeps_its_strength_until_it_is_changed_or_undone(sit_down):
    table = sit_down(with_map=True)
    for change in SetBot(2, strength="hard"), SetBot(2, bot=False), SetBot(2):
        assert not table.do(change).refusal
    assert table.setup.strengths == {2: "hard"}
    table.do(SetBot(2, strength="easy"))
    assert table.setup.strengths == {2: "easy"}
    table.undo()
    assert table.setup.strengths == {2: "hard"}


@pytest.mark.parametrize(
    ("game", "strengths", "why"),
    [
        ("cyborg", {1: "hard"}, "no bot of the strength 'hard'; it has: normal."),
        ("squad", {1: "brutal"}, "it has: easy, normal, hard."),
        ("squad", {7: "hard"}, "seat must be from 1 to 2."),
    ],
)
def test_a_strength_or_a_seat_that_the_game_lacks_is_refused(tmp_path, game, strengths, why):
    setup = Setup(2, bots=(1,), strengths=strengths)
    with pytest.raises(UserError) as refused:
        games.new_game(tmp_path / "a.save", games.find_pack(game), setup)
    assert why in Language("en").explain(refused.value)
    assert not (tmp_path / "a.save").exists()


@pytest.mark.slow
def test_the_terminal_sets_a_strength_and_the_save_keeps_it(tmp_path):
    save = tmp_path / "a.save"
    flags = "--new", "squad", "--players", "3", "--bot", "2=easy"
    said = companion("play", save, *flags, lines=[b"set-bot 3 yes hard"]).stdout.decode()
    assert "A bot now plays for Player 3. Its strength: Hard." in said
    (reply,) = play(save, lines=[{"do": "set-bot", "player": 2, "strength": "brutal"}])
    assert (reply["ok"], "it has: easy, normal, hard." in reply["reason"]) == (False, True)
    table = games.open_game(save).table
    assert (table.setup.bots, table.setup.strengths) == ((2, 3), {2: "easy", 3: "hard"})
    table.close()
