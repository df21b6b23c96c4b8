import pytest

from companion.engine.text.language import Language
from companion.engine.text.phrases import listed, quoted, the

EN, RU = Language("en"), Language("ru")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Where did he sleep?", "To play: Where did he sleep?"),
        ("Max Jr.", "To play: Max Jr."),
        ("“Run!”", "To play: “Run!”"),
        ("Max", "To play: Max."),
        ("{who}", "To play: {who}."),
    ],
)
def test_typed_text_that_ends_a_sentence_gets_no_second_stop(name, said):
    assert EN("To play: {who}.", who=name) == said


def test_english_gives_a_name_one_article_at_most():
    names = "Shotgun", "The docks", "A knife", "Katie's gun", "Anvil"
    said = ["the Shotgun", "the docks", "a knife", "Katie's gun", "the Anvil"]
    assert [the(EN, name) for name in names] == said


def test_quotation_marks_nest_and_are_never_doubled():
    names = "Дробовик", "«Шёпот»", "Автомат «Шершень»"
    assert [the(RU, name) for name in names] == ["«Дробовик»", "«Шёпот»", "«Автомат „Шершень“»"]
    assert quoted(EN, 'Radio "Nowhere"') == "“Radio ‘Nowhere’”"


def test_a_list_has_and_before_its_last():
    assert [listed(EN, "ABC"[:n]) for n in (1, 2, 3)] == ["A", "A and B", "A, B and C"]
