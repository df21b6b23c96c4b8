from companion.rules.cyborg import commands as do
from companion.text.cyborg.words import CyborgWords
from companion.text.language import Language
from tests.wasteland import midgame


def test_c26_once_pets_are_unlocked_the_laboratory_is_said_to_install_them():
    table = midgame().give(1, trunk=("spare-teleport", "spark-paws")).having(pets_unlocked=True)
    words = CyborgWords(table.rules, Language("en"))
    table.do(do.PlayCard("teleport"))
    assert "pet part" in words.question(table.question, table.view).labels["laboratory"]
    table.answer("lair")
    assert "Laboratory" in words.refusal(table.objection(do.Fit("spark-paws")))
