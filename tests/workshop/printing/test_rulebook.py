import subprocess
from dataclasses import replace

import pytest

from companion.engine.text.language import LANGUAGES, Language
from companion.games.squad.rules.config import Options
from companion.games.squad.text.contents import table_rulebook
from companion.media import theme
from companion.workshop.printing.paper import SIZES_MM, Paper
from companion.workshop.printing.rulebook import print_rulebook
from tests.games.squad.fixtures import built_in_pack
from tests.workshop.printing.printed import needs_poppler, text_of

pytestmark = needs_poppler


def printed(book, t, path):
    paper = Paper(SIZES_MM["a4"], "Rules", t)
    print_rulebook(paper, book, theme.ACCENT)
    path.write_bytes(paper.finished())
    return text_of(path)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_class_diagram_and_legend_is_printed(language, tmp_path):
    t = Language(language)
    book = table_rulebook(t, built_in_pack(), Options())
    text = printed(book, t, tmp_path / "rules.pdf")
    diagrams = [rule.diagram for rule in book.rules.values() if rule.diagram]
    wanted = [
        *(words for rule in book.rules.values() for words in (rule.reading, rule.example)),
        *(words for it in book.rules["K18"].entries for words in (it.name, it.about, *it.lines)),
        *(key.meaning for diagram in diagrams for key in diagram.legend),
    ]
    assert [words for words in wanted if words not in text] == []
    images = subprocess.check_output(
        ["pdfimages", "-list", tmp_path / "rules.pdf"], encoding="utf-8"
    )
    assert images.count("jpeg") == sum(1 + len(diagram.legend) for diagram in diagrams)


def test_more_classes_than_a_page_holds_run_on_to_the_next(tmp_path):
    t, pack = Language("en"), built_in_pack()
    runner = pack.classes["runner"]
    classes = {str(n): replace(runner, id=str(n)) for n in range(30)}
    book = table_rulebook(t, replace(pack, classes=classes), Options())
    book = replace(book, chapters=tuple(it for it in book.chapters if "K18" in it.rules))
    assert printed(book, t, tmp_path / "rules.pdf").count("Smoke screen") == 30
