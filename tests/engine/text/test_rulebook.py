from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.text.language import LANGUAGES, Language
from companion.engine.text.search import best_sentence, find_rules
from companion.games.cyborg.text import contents as cyborg
from companion.games.squad.text import contents as squad
from tests.games.cyborg.fixtures import built_in_pack as cyborg_pack
from tests.games.squad.fixtures import built_in_pack as squad_pack


@cache
def book(game, language="en", **options):
    pack = squad_pack() if game is squad else cyborg_pack()
    return game.table_rulebook(Language(language), pack, game.Options(**options))


@pytest.mark.parametrize(("game", "letter", "last"), [(squad, "K", 39), (cyborg, "C", 28)])
def test_every_rule_is_in_one_chapter_and_every_option_under_a_rule(game, letter, last):
    whole = book(game)
    listed = [number for chapter in whole.chapters for number in chapter.rules]
    assert sorted(listed) == sorted(f"{letter}{n}" for n in range(1, last + 1))
    assert all(rule.title and (rule.author or rule.reading) for rule in whole.rules.values())
    assert all(rule.example for rule in whole.rules.values())
    told = " ".join(rule.choices for rule in whole.rules.values())
    assert all(it.title in told for it in game.option_words(Language("en")).values() if it.labels)
    assert not any(rule.house for rule in whole.rules.values())


def test_what_the_table_chose_stands_under_each_rule_that_it_changes():
    own = book(squad, friendly_fire="yes", midnight_lines="event", line_three="Tea {x}")
    assert {number: rule.house for number, rule in own.rules.items() if rule.house} == {
        "K10": "Midnight brings: The event.\nMidnight also brings: Tea {x}",
        "K30": "Friendly fire: Yes.",
        "K31": "Friendly fire: Yes.",
    }
    assert find_rules(own, "tea") == ["K10"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", [squad, cyborg])
def test_every_rule_is_found_first_by_its_title_and_its_number(game, language):
    whole = book(game, language)
    for number, rule in whole.rules.items():
        for query in (rule.title, number, number[1:]):
            assert find_rules(whole, query)[0] == number, query


@pytest.mark.parametrize(
    ("game", "query", "best"),
    [
        (squad, "торговца", "K13"),
        (squad, "ЧЕРНОГО торговца", "K13"),
        (squad, "гранатой", "K31"),
        (squad, "как сдать опыт?", "K16"),
        (squad, "замок", "K35"),
        (squad, "полуночи", "K10"),
        (squad, "стрелять", "K26"),
        (squad, "импл", "K19"),
        (squad, "к16", "K16"),
        (squad, " правило К 16 ", "K16"),
        (squad, "shoots", "K26"),
        (squad, "hitting", "K26"),
        (squad, "moved", "K21"),
        (squad, "How do I win?", "K2"),
        (squad, "armor", "K32"),
        (squad, "grenade xyzzy", "K31"),
        (squad, "k16", "K16"),
        (squad, "73", "K26"),
        (squad, "doorway", "K21"),
        (squad, "hacker", "K18"),
        (squad, "дымовая завеса", "K18"),
        (cyborg, "развилка", "C12"),
        (cyborg, "гонок", "C16"),
        (cyborg, "свалку", "C21"),
        (cyborg, "с12", "C12"),
        (cyborg, "racing", "C16"),
        (cyborg, "police", "C25"),
    ],
)
def test_a_rule_is_found_as_a_player_would_ask_for_it(game, query, best):
    assert find_rules(book(game, "en" if query.isascii() else "ru"), query)[0] == best


@pytest.mark.parametrize(
    ("game", "language", "query", "best"),
    [(squad, "en", "merchant", "K13"), (squad, "ru", "экспа", "K16"), (cyborg, "en", "dying", "C")],
)
def test_a_game_brings_its_own_synonyms(game, language, query, best):
    whole = book(game, language)
    assert find_rules(whole, query)[0].startswith(best)
    assert find_rules(replace(whole, synonyms=()), query) == []


def test_more_words_find_fewer_rules_and_a_bare_number_finds_the_text_too():
    whole = book(squad)
    assert find_rules(whole, "trader") == ["K13", "K14", "K15", "K12", "K39", "K1"]
    assert find_rules(whole, "trader buyer") == ["K15"]
    assert (find_rules(whole, "24"), find_rules(whole, "K24")) == (["K24", "K8", "K15"], ["K24"])


@pytest.mark.parametrize("query", ["", "  ", "xyzzy", "K99", "000", "(.*", "[/]"])
def test_what_is_not_there_is_not_found(query):
    assert find_rules(book(squad), query) == []


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=20))
def test_anything_can_be_typed(query):
    whole = book(cyborg, "ru")
    found = find_rules(whole, query)
    assert len(found) == len(set(found) & whole.rules.keys())


def test_the_sentence_shown_is_the_one_that_has_the_word():
    whole = book(squad)
    rule = whole.rules["K32"]
    sentence = best_sentence(whole, rule.reading, "the armour")
    assert sentence == "Armour lowers damage, never below 1."
