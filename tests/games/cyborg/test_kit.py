"""The kit for Cyborg War, checked on the PDFs' own pixels and text."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from companion.engine.text.language import Language
from companion.games.cyborg.printing.deck import WORTH
from companion.games.cyborg.printing.kit import kit as contents
from companion.games.cyborg.rules.config import Options
from companion.games.cyborg.rules.parts import worth
from companion.games.cyborg.rules.transaction import Transaction
from companion.games.cyborg.text.contents import table_rulebook
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.paper import SIZES_MM, Paper
from tests.games.cyborg.fixtures import built_in_pack, midgame
from tests.media.markers import assert_anchors_true, markers_in
from tests.workshop.printing.printed import (
    Kit,
    assert_markers_true,
    assert_pages_fit,
    glued_together,
    needs_poppler,
    scanned_at_a_slant,
    text_of,
)

pytestmark = [pytest.mark.slow, needs_poppler]

PACK = built_in_pack()


@pytest.fixture(
    scope="module",
    params=[("a4", "en"), pytest.param(("letter", "ru", "--ink", "light"), marks=pytest.mark.slow)],
)
def kit(request, tmp_path_factory):
    return Kit("cyborg", tmp_path_factory.mktemp("kit"), *request.param)


def test_the_board_has_its_anchors_in_place(kit):
    assert_anchors_true(markers_in(kit.pages("board", 3)[0], 3), kit.layout)


@pytest.mark.parametrize("name", ["tokens", "caps"])
def test_every_pawn_is_read_back_once_at_its_true_size(kit, name):
    assert_markers_true(kit, name, kit.layout.tokens)


@pytest.mark.parametrize(
    "make",
    [lambda kit: kit.pages("board", 2)[0], pytest.param(glued_together, marks=pytest.mark.slow)],
)
def test_a_slanted_picture_of_the_printed_board_with_cut_out_pawns_scans_right(kit, make):
    spots = "start-6", "road-4", "road-31", "laboratory", "lair", "base"
    board, places = make(kit), dict(zip(PACK.characters, spots, strict=True))
    assert scanned_at_a_slant(kit, board, places) == places


@pytest.mark.parametrize("name", ["cards", "mats", "rules"])
def test_every_page_is_of_the_paper_with_a_100_mm_line_and_nothing_off_its_edge(kit, name):
    assert_pages_fit(kit, name)


def test_every_copy_of_every_card_is_printed_with_its_owner_and_what_it_does(kit):
    names = PrintedNames(PACK, kit.t)

    def words_on(card):
        owner = names.character(card.owner) if card.owner else kit.t("In every game")
        if card.kind != "part":
            return f"{owner} {names.title(card.id)} {names.effect(card.kind)}"
        own, foreign = WORTH[card.colour]
        points = f"{own} {kit.t('as own')} {foreign} {kit.t('as foreign')}"
        return " ".join(
            [owner, names.slot(card.slot), names.title(card.id), names.colour(card.colour), points]
        )

    printed = re.sub("[\U000f0000-\U000fffff ]", "", text_of(kit.pdf("cards")))  # icons and spaces
    wanted = Counter(words_on(card).replace(" ", "") for card in PACK.cards.values())
    assert {words: printed.count(words) for words in wanted} == wanted


def test_c17_a_card_says_the_worth_that_the_rules_give_it():
    table = midgame()
    play = Transaction(table.rules.config, table.state)
    for card in ("anvil-head", "anvil-torso"):
        assert WORTH[play.card(card).colour] == (worth(play, 1, card), worth(play, 2, card))


def test_each_character_has_one_page_with_every_slot(kit):
    printed = text_of(kit.pdf("mats"))
    assert len(kit.sizes_mm("mats")) == len(PACK.characters)
    assert all(kit.t.of(each.text) in printed for each in PACK.characters.values())
    assert {printed.count(kit.t.of(slot.name)) for slot in PACK.slots.values()} == {6}


def test_a_pack_with_larger_stores_gets_a_second_page_for_each_mat(tmp_path):
    pack, t = replace(PACK, room={"backpack": 3, "trunk": 7}), Language("en")
    paper = Paper(SIZES_MM["a4"], "", t)
    contents(pack, t, 25).documents["mats"](paper)
    (tmp_path / "mats.pdf").write_bytes(paper.finished())
    printed = text_of(tmp_path / "mats.pdf")
    assert (printed.count("lost in a race"), printed.count("100 mm")) == (6 * 7, 6 * 2)


def test_the_rules_sheet_has_every_rule_with_its_example(kit):
    printed = text_of(kit.pdf("rules"))
    rules = table_rulebook(kit.t, PACK, Options()).rules.values()
    texts = [text for rule in rules for text in (rule.author, rule.reading, rule.example)]
    assert [text for text in texts if text not in printed] == []


def test_an_icon_is_printed_in_the_middle_of_its_place(kit):
    page = kit.pages("mats", 3)[0]
    middle = page.shape[1] // 2
    third_slots_die = page[3 * 57 : 3 * 63, middle - 3 * 40 : middle - 3 * 3] < 60
    columns = np.flatnonzero(third_slots_die.any(axis=0))
    assert (columns[0] + columns[-1]) / 2 / 3 == pytest.approx(18.5, abs=0.7)
