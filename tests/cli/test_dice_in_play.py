"""Dice that a camera reads, as the terminal shows and corrects them."""

from companion.cli.play.consoles import PlainConsole
from companion.engine.rules.protocol import Answer
from companion.engine.text.language import Language
from tests.games.cyborg.fixtures import PACK_FILES
from tests.sessions import session_at
from tests.throws import die, throw


def test_a_face_is_drawn_large_and_one_command_corrects_it(sit_down, capsys):
    table = sit_down(pack=PACK_FILES, story=None, with_map=True, auto=False)
    for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
        table.do(Answer(face))
    console = PlainConsole(session := session_at(table), Language("en"))
    console.answer(b"misread 5")
    throw(session, die(2, sure=False))
    throw(session, die(4))
    said = capsys.readouterr().out
    assert "There is no die of the camera's to correct." in said
    assert "Is it 2?\n  > roll 2\n" in said
    assert "  |_|\n    |\nThe camera read 4. If that is wrong:\n  > misread FACE\n" in said
    for wrong in (b"misread 9", b"misread five", b"misread 5 2", b"misread"):
        console.answer(wrong)
        assert table.view().roll == 4
    console.answer(b"misread 5")
    assert table.view().roll == 5
