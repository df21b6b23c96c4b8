"""Both games' house rules can be put together by choosing."""

import pytest

from companion.engine import games
from companion.engine.plugins import game_names
from companion.engine.text.language import LANGUAGES, Language
from companion.workshop.packs.choosing import PHRASEBOOK, Chooser
from companion.workshop.packs.row_editing import OpenList


def chooser_for(game, column, language="en", **cells):
    rows = OpenList(games.game_named(game).packs, games.find_pack(game), "house_rules")
    find, cells = PHRASEBOOK.of(game), rows.draft(0) | {column: ""} | cells
    book = find(rows.reading, "house_rules", column, cells, Language(language))
    return Chooser(book, cells[column])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "column"),
    [*((game, column) for game in game_names() for column in ("when", "if")), ("cyborg", "do")],
)
def test_every_word_is_offered_with_every_value_and_has_a_sentence(game, column, language):
    chooser = chooser_for(game, column, language)
    additions = list(chooser.additions(()))
    assert [it.phrase.verb for it in additions] == list(chooser.book.verbs)
    for addition in additions:
        chooser.add(addition)
        for key, blank in chooser.wording((0,)).blanks.items():
            assert list(chooser.options((0,), key)) == list(blank.options), (chooser.cell, key)
        assert chooser.book.say(addition.phrase)
        chooser.undo()


@pytest.mark.parametrize(("when", "has_rival"), [("wins", True), ("turn", False)])
def test_a_rival_is_offered_only_where_the_event_has_one(when, has_rival):
    chooser = chooser_for("cyborg", "do", when=when, do="draw 2")
    assert ("rival" in chooser.options((0,), "whom")) == has_rival
