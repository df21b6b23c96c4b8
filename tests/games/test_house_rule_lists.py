"""The list of house rules in both games: its parser, its faults, and its way in and out."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.reading import Reading
from companion.engine.rules.house_rules import Term
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.engine.text.search import find_rules
from companion.games.cyborg.packs import house_rules as cyborg
from companion.games.squad.packs import house_rules as squad
from companion.games.squad.packs.lists import Lists
from companion.workshop.packs import operations
from tests.games.house_rules import random_term, with_rules

FILE = "house_rules.csv"
FILES = {name: games.find_pack(name) for name in ("squad", "cyborg")}
FORMATS = {name: games.game_named(name).packs for name in FILES}
GRAMMARS = {
    "squad": squad.grammars(Lists(Reading(FORMATS["squad"], FILES["squad"]))),
    "cyborg": cyborg.grammars(Reading(FORMATS["cyborg"], FILES["cyborg"])),
}
COLUMNS = [(game, column) for game, columns in GRAMMARS.items() for column in columns]
A_RULE = {
    "squad": "when a hero is killed | it is night | add factions 1",
    "cyborg": "a player loses a race | not leading | draw 2 cards",
}


def without_the_list(game):
    return {name: data for name, data in FILES[game].items() if name != FILE}


@pytest.mark.parametrize(
    ("game", "column", "cell", "terms"),
    [
        ("squad", "when", "When a hero is killed.", [Term("killed", ("hero",))]),
        ("squad", "when", "когда герой убит", [Term("killed", ("hero",))]),
        ("squad", "when", "Ходят Неоновые шакалы", [Term("turn", ("jackals",))]),
        ("squad", "when", "anyone is wounded", [Term("wounded", (None,))]),
        ("squad", "if", "it is night and day 3", [Term("night"), Term("from day", (3,))]),
        ("squad", "if", "день, торговца нет", [Term("daytime"), Term("trader", (), True)]),
        (
            "squad",
            "if",
            "isn’t night; hour 06:00",
            [Term("night", (), True), Term("hour", (6,))],
        ),
        ("squad", "if", "katie is not dead", [Term("dead", ("katie",), True)]),
        ("cyborg", "when", "игрок приезжает на свалку", [Term("visits", ("scrapyard",))]),
        ("cyborg", "when", "a player plays a repair kit", [Term("plays", ("repair",))]),
        ("cyborg", "do", "соперник берёт 2 карты", [Term("draw", ("rival", 2))]),
        ("cyborg", "do", "the leader loses the left arm", [Term("lose", ("left-arm", "leader"))]),
        ("cyborg", "do", "steal 2 cards from the rival", [Term("steal from", ("rival", 2))]),
    ],
)
def test_a_cell_reads_as_people_write_it(game, column, cell, terms):
    assert list(GRAMMARS[game][column].parse(cell)) == terms


@pytest.mark.parametrize(("game", "column"), COLUMNS)
def test_every_word_reads_back_as_it_is_written_in_both_languages(game, column):
    grammar, dice = GRAMMARS[game][column], random.Random(1)
    for word in [*grammar.words.values()] * 12:
        term = random_term(grammar, dice, word)
        assert {grammar.parse(grammar.write([term], it)) for it in ("en", "ru")} == {(term,)}


@pytest.mark.parametrize(("game", "column"), COLUMNS)
@settings(max_examples=40)
@given(data=st.data())
def test_any_cell_is_understood_or_refused_in_words(game, column, data):
    grammar = GRAMMARS[game][column]
    known = [it.replace("-", " ") for word in grammar.words.values() for it in word.spellings]
    known += [str(it) for options in grammar.slots.values() for it in list(options)[:8]]
    words = st.sampled_from([*known, "not", "не", "and", ";", "²", "٣", "-", "{x}", "9" * 30])
    cell = " ".join(
        data.draw(st.lists(words | words | st.text("aeя019:.’ \n\0", max_size=5), max_size=5))
    )
    accepted = []
    with suppress(UserError):
        accepted.append(grammar.parse(cell))
    assert [grammar.parse(grammar.write(terms)) for terms in accepted] == accepted


@pytest.mark.parametrize(
    ("game", "rule", "fault"),
    [
        ("squad", "a hero is kiled | | trader", "did you mean 'killed'?"),
        ("squad", "katiee is killed | | trader", "did you mean 'katie'?"),
        ("squad", "killed by a hero | | trader", "cannot read 'killed by a hero'"),
        ("squad", "a hero is not killed | | trader", "cannot read"),
        ("squad", "midnight and turn | | trader", "a rule has one event"),
        ("squad", "midnight | hour 24 | trader", "from 0 to 23"),
        ("squad", "midnight | rain | trader", "is not one of: night"),
        ("squad", "midnight | night or trader | trader", "cannot read"),
        ("squad", "midnight | | heal self", "'self' means nothing here"),
        ("squad", "killed | | heal self", "'self' is dead by then"),
        ("squad", " | | trader", "'when' is empty"),
        ("squad", "midnight | | ", "needs something to 'do'"),
        ("cyborg", "turn | | draw rival", "only when a player wins or loses"),
        ("cyborg", "rolls 7 | | draw", "from 1 to 6"),
        ("cyborg", "turn | | lose", "write it like 'lose head self'"),
        ("cyborg", f"turn | {'last ' * 200} | draw", "500 letters at most"),
    ],
)
def test_a_rule_at_fault_is_named_with_its_cause(game, rule, fault):
    (found,) = Reading(FORMATS[game], with_rules(FILES[game], rule)).faults
    assert (found.file, found.where) == (FILE, 2)
    assert fault in str(found.problem)


def test_too_many_rules_are_refused():
    with pytest.raises(UserError, match="50 house rules"):
        FORMATS["cyborg"].load(with_rules(FILES["cyborg"], *["turn | | draw"] * 51))


@pytest.mark.parametrize("game", FILES)
def test_a_pack_needs_no_list_and_the_built_in_rules_are_switched_off(game):
    assert operations.check(FORMATS[game], without_the_list(game)) == []
    assert not FORMATS[game].load(FILES[game]).house_rules
    switched_on = {**FILES[game], FILE: FILES[game][FILE].replace(b",no\n", b",yes\n")}
    assert FORMATS[game].load(switched_on).house_rules


@pytest.mark.parametrize("game", FILES)
def test_rules_go_out_in_russian_and_come_into_a_pack_that_had_none(game):
    it, files = FORMATS[game], with_rules(FILES[game], A_RULE[game])
    sheet = operations.exported(it, files, "house_rules", Path("out.csv"), "ru")
    assert "Когда" in sheet.decode()
    change = operations.imported(it, without_the_list(game), "house_rules", "out.csv", sheet)
    assert it.load({**FILES[game], **change.files}).house_rules == it.load(files).house_rules


def test_a_designers_sheet_needs_no_ids():
    it = FORMATS["squad"]
    sheet = "Название;Когда;Если;То\nНалёт;герой убит;ночь;добавить фракциям 1\n".encode()
    name = operations.list_named(it, "Домашние правила")
    change = operations.imported(it, without_the_list("squad"), name, "правила.csv", sheet)
    (rule,) = it.load({**FILES["squad"], **change.files}).house_rules.values()
    assert (rule.name.ru, rule.when, rule.conditions) == (
        "Налёт", Term("killed", ("hero",)), (Term("night"),),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("squad", "When a hero is killed, if it is night (19:00–06:00) — Factions: +1 figure."),
        (
            "cyborg",
            "When a player loses a race, if someone has as many points or more — "
            "That player: draw 2 cards.",
        ),
    ],
)
def test_the_rulebook_ends_with_the_house_rules(game, words):
    it = games.game_named(game)
    rules = it.bind(it.packs.load(with_rules(FILES[game], A_RULE[game])), Setup(None))
    book = it.words(rules, Language("en")).rulebook
    assert (book.chapters[-1].title, book.chapters[-1].rules) == ("House rules", {"H1": "Rule 1"})
    assert book.rules["H1"].house == words
    assert find_rules(book, "h1")[0] == "H1"
