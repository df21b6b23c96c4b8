import pytest

from companion.engine import games
from companion.engine.text.language import Language
from companion.workshop.printing.kit import print_kit


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "printed", "left_out"),
    [("squad", {"dial", "rules"}, {"cards"}), ("cyborg", {"cards", "rules"}, set())],
)
def test_a_blank_pack_prints_no_bare_board_and_no_empty_file(tmp_path, game, printed, left_out):
    notes, kit = [], tmp_path / "kit"
    list(print_kit(games.blank_pack(game), kit, "a4", Language("en"), tmp_path, note=notes.append))
    names = {path.stem for path in kit.glob("*.pdf")}
    assert printed <= names
    assert not names & {"board", "board-tiles", *left_out}
    assert notes == ["The pack has no map, so none is printed."]
