"""Lists to a spreadsheet and back, and tables as people really save them."""

import csv
import datetime
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.spreadsheets import csv_bytes
from companion.engine.plugins import game_names
from companion.engine.rules.record import Text
from companion.workshop.packs import operations
from tests.games.squad.fixtures import PACK_FILES

SQUAD = games.game_named("squad").packs
HEADER = ["number", "title", "text", "target", "effect"]
CARDS = [
    [1, "Ночной дождь", 'Улицы пусты; патруль ворчит: "Опять, значит, мокнуть".', "everyone", ""],
    [2, "Ёж в тумане", "Первая строка,\nвторая строка.", "opener", "clock -2"],
    [3, "Премия", "+2 очка опыта каждому", "opener", "experience +2"],
]
RUSSIAN = [
    ["№", "Название", "Текст", "Действует", "Эффект"],
    [*CARDS[0][:3], "На всех", ""],
    [*CARDS[1][:3], "на  открывшего", "Часы −2 ч"],
    [*CARDS[2][:3], "Открывший", "опыт +2"],
]
CLEAN = [HEADER, *CARDS]


def as_csv(rows=CLEAN, encoding="utf-8", before="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return (before + text.getvalue()).replace("−", "-").encode(encoding)


def as_xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def taken_in(data, name="events", files=PACK_FILES):
    change = operations.imported(SQUAD, files, name, "cards.csv", data)
    assert change.faults == []
    return {**files, **change.files}


def with_cell(row, column, value):
    rows = [list(each) for each in CLEAN]
    rows[row][column] = value
    return rows


SAVED = {
    "Excel's UTF-8": as_csv(encoding="utf-8-sig"),
    "Russian Excel": as_csv(RUSSIAN, "cp1251", delimiter=";"),
    "MS-DOS": as_csv(encoding="cp866", delimiter=";"),
    "Macintosh": as_csv(encoding="mac_cyrillic", lineterminator="\r", quoting=csv.QUOTE_ALL),
    "Unicode text": as_csv(RUSSIAN, "utf-16", delimiter="\t"),
    "a sep line": as_csv(before="sep=;\r\n", delimiter=";"),
    "a title and empty rows": as_csv([["Cards, draft 2"], [], HEADER, [""] * 5, *CARDS, [], []]),
    "an empty first column": as_csv([["", *row] for row in CLEAN]),
    "columns reversed": as_csv([row[::-1] for row in CLEAN]),
    "rows reversed": as_csv([HEADER, *CARDS[::-1]]),
    "the header again": as_csv([*CLEAN[:2], HEADER, *CLEAN[2:]]),
    "spaces and capitals": as_csv(
        [[f" {c.upper()}\xa0" for c in HEADER], *with_cell(1, 3, " EVERYONE ")[1:]]
    ),
    "decimal commas": as_csv([HEADER, *([f"{n},00", *rest] for n, *rest in CARDS)], delimiter=";"),
    "notes of one's own": as_csv([[*HEADER, "Notes"], *([*row, "redraw"] for row in CARDS)]),
    "spaces after quotes": as_csv(quoting=csv.QUOTE_ALL).replace(b'"\r', b'" \r'),
    "dates of one's own": as_xlsx(
        A=[[*HEADER, "Changed"], *([*row, datetime.date(2026, 2, 1)] for row in CARDS)]
    ),
    "a workbook": as_xlsx(Лист1=[["События"], [], *RUSSIAN]),
    "a workbook with a cover": as_xlsx(Cover=[["Our game"]], Cards=CLEAN),
    "a workbook of drafts": as_xlsx(Old=CLEAN[:2], События=CLEAN),
    "numbers with a point": as_xlsx(Sheet=with_cell(1, 0, 1.0)),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=list(SAVED))
def test_a_table_as_people_save_it_gives_the_same_cards_as_a_clean_one(saved):
    cards = SQUAD.load(taken_in(saved)).events
    assert cards == SQUAD.load(taken_in(as_csv())).events
    assert (cards[3].text.ru, cards[2].text.ru) == (CARDS[2][2], CARDS[1][2])


REFUSED = [
    (as_csv(with_cell(3, 0, 1)), "row 4: '1' is listed twice; the first is in row 2"),
    (as_csv(with_cell(1, 0, "1,5")), "row 2: 'number' must be a whole number"),
    (as_csv(with_cell(2, 3, "openr")), "row 3: no target 'openr'; did you mean 'opener'"),
    (as_csv(with_cell(0, 4, "Название")), "row 1: two columns stand for 'title'"),
    (as_csv(with_cell(3, 2, "#ИМЯ?")), "row 4: the spreadsheet has put '#ИМЯ"),
    (as_csv(with_cell(1, 1, "?????? ?????")), "letters were lost"),
    (as_csv() + b'4,"Open,x,opener\n5,b,c,opener\n', "row 5: its quotation marks do not pair up"),
    (b'number\ttitle\ttarget\n1\t"A\topener\n2\tB"\topener\n', "row 2: its quotation marks"),
    (as_csv(with_cell(1, 4, "add jackals 2 wasp")), "'wasp' is not one of"),
    (as_csv(CARDS), "no header row"),
    (as_csv([HEADER]), "lists nothing"),
    (as_csv([HEADER, *[CARDS[0]] * 5001]), "over 5000 rows"),
    (b"", "no header row"),
    (
        as_xlsx(A=with_cell(1, 1, datetime.date(2026, 2, 1))),
        "row 2: a cell has been turned into a date",
    ),
    (as_xlsx(A=with_cell(1, 2, "=A1&B1")), "row 2: a cell is a formula"),
    (as_xlsx(One=CLEAN, Two=CLEAN), "Which sheet"),
    (as_xlsx(A=CLEAN)[:900], "damaged"),
    (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as xlsx"),
]


@pytest.mark.parametrize(("saved", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_an_ambiguous_table_is_refused_with_its_cause_and_changes_nothing(saved, cause):
    try:
        change = operations.imported(SQUAD, PACK_FILES, "events", "cards.csv", saved)
    except UserError as error:
        told = str(error)
    else:
        assert change.files == {}
        told = str(change.faults[0].as_error())
    assert cause in told


@pytest.mark.parametrize(
    ("game", "name", "suffix"),
    [
        *(
            (game, name, ".csv")
            for game in game_names()
            for name in games.game_named(game).packs.forms
        ),
        *((game, "all", ".xlsx") for game in game_names()),
        ("squad", "storylines", ".xlsx"),
    ],
)
def test_every_list_comes_back_the_same(game, name, suffix):
    it, files = games.game_named(game).packs, games.find_pack(game)
    data = operations.exported(it, files, name, Path(f"out{suffix}"))
    change = operations.imported(it, files, name, f"out{suffix}", data)
    assert (change.faults, change.to_mend) == ([], [])
    assert len(change.files) == (len(it.forms) if name == "all" else 1)
    assert it.load(files | change.files) == it.load(files)
    assert operations.tables_of(it, files | change.files, name) == operations.tables_of(
        it, files, name
    )


@pytest.mark.parametrize("text", ["=1+1", "+5 points", "-3 hours", "@home", "'=quoted", "'tis"])
def test_text_that_looks_like_a_formula_stays_text_there_and_comes_back_as_it_was(text):
    files = taken_in(csv_bytes(with_cell(1, 1, text)))
    as_text, as_book = (
        operations.exported(SQUAD, files, "events", Path(f)) for f in ("a.csv", "a.xlsx")
    )
    for saved in (files["events.csv"], as_text):
        cells = [cell for row in csv.reader(io.StringIO(saved.decode())) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    cell = load_workbook(io.BytesIO(as_book)).active["B2"]
    assert (cell.value, cell.data_type) == (text, "s")
    for saved in (as_text, as_book):
        assert SQUAD.load(taken_in(saved)).events[1].title == Text(text, text)


def test_a_card_may_name_things_as_they_are_printed_and_have_both_languages():
    rows = [
        ["Номер", "Title (English)", "Название (рус.)", "Кому", "Эффект"],
        [1, "Aid", "Помощь", "всем", "дать Кэти дробовик"],
    ]
    card = SQUAD.load(taken_in(as_csv(rows))).events[1]
    assert card.title == Text("Aid", "Помощь")
    assert (card.clauses[0].effect.who, card.clauses[0].effect.item) == ("katie", "shotgun")


def test_new_cards_are_not_left_out_of_a_storyline_for_the_old_cards_reasons():
    assert 1 in SQUAD.load(PACK_FILES).storylines["protect-the-commander"].events_left_out
    assert SQUAD.load(taken_in(as_csv())).storylines["protect-the-commander"].events_left_out == ()


def test_a_list_that_others_still_lean_on_is_taken_and_they_are_named():
    table = operations.tables_of(SQUAD, PACK_FILES, "skills")["skills"]
    change = operations.imported(
        SQUAD, PACK_FILES, "skills", "a.csv", csv_bytes([table[0], *table[2:]])
    )
    assert list(change.files) == ["skills.csv"]
    assert [(each.file, each.where) for each in change.to_mend] == [("classes.csv", 2)]


def test_a_list_with_a_fault_goes_out_as_it_was_written():
    files = {**PACK_FILES, "heroes.csv": PACK_FILES["heroes.csv"].replace(b"shotgun", b"shotgn")}
    assert "shotgn" in operations.tables_of(SQUAD, files, "heroes")["heroes"][2]


def test_a_new_side_gets_markers_and_everyone_else_keeps_theirs():
    tables = operations.tables_of(SQUAD, PACK_FILES, "all")

    def add(name, **cells):
        return [*tables[name], [cells.get(column, "") for column in tables[name][0]]]

    sides, figures = tables["sides"], tables["figures"]
    for side in ("rats", "crows", "moths"):
        tables["sides"] = sides = add("sides", id=side, name_en=side, recruits=f"{side}-x " * 6)
        tables["figures"] = figures = add(
            "figures", id=f"{side}-x", name_en=side, side=side, hits=1, steps=3
        )
    files = taken_in(as_xlsx(sides=sides, figures=figures), "all")
    old, new = (json.loads(each["board.layout.json"])["tokens"] for each in (PACK_FILES, files))
    assert (new[: len(old)], len(new)) == (old, len(old) + 21)
    assert [each for each in operations.check(SQUAD, files) if each.is_fault] == []


def test_tabs_with_no_quoting_keep_their_quotation_marks():
    saved = b'number\ttitle\ttext\ttarget\n1\tGo\t"Run," he says.\topener\n'
    assert SQUAD.load(taken_in(saved)).events[1].text.en == '"Run," he says.'


def test_a_cell_merged_over_two_cards_counts_for_both():
    book = load_workbook(io.BytesIO(as_xlsx(A=CLEAN)))
    book.active.merge_cells("E3:E4")
    book.save(saved := io.BytesIO())
    cards = SQUAD.load(taken_in(saved.getvalue())).events
    assert cards[3].clauses == cards[2].clauses != cards[1].clauses


def test_a_column_or_a_sheet_that_is_not_used_is_noted():
    saved = as_xlsx(events=with_cell(0, 4, "Does"), Prizes=[["number", "title"]])
    column, sheet = operations.imported(SQUAD, PACK_FILES, "all", "a.xlsx", saved).notes
    assert "does not use 'Does', and has no column for: effect" in str(column.as_error())
    assert "were left: Prizes" in str(sheet.as_error())


def test_an_unknown_word_is_refused_even_while_another_list_is_missing():
    files = {name: data for name, data in PACK_FILES.items() if name != "places.csv"}
    sheet = as_csv(with_cell(1, 3, "whoever"))
    assert operations.imported(SQUAD, files, "events", "a.csv", sheet).files == {}


def test_a_whole_new_cast_goes_in_a_list_at_a_time():
    it, files = games.game_named("cyborg").packs, games.find_pack("cyborg")
    slots = [f"s{face}" for face in range(1, 7)]
    parts = [[who + slot, "part", who, slot, "red"] for who in ("ann", "bob") for slot in slots]
    for name, table in {
        "characters": [["id", "name"], ["ann", "Ann"], ["bob", "Bob"]],
        "slots": [["id", "name", "section", "face"], *([s, s, "body", s[1]] for s in slots)],
        "deck": [["id", "kind", "owner", "slot", "colour"], *parts],
    }.items():
        files = files | operations.imported(it, files, name, "a.csv", as_csv(table)).files
    assert (list(it.load(files).characters), len(it.load(files).cards)) == (["ann", "bob"], 12)


@pytest.mark.parametrize(
    ("row", "heading"), [(["два", "Дождь", "", "всем"], "'№'"), ([2, "Дождь"], "'Действует'")]
)
def test_a_fault_names_a_column_as_its_owner_wrote_it(row, heading):
    change = operations.imported(SQUAD, PACK_FILES, "events", "a.csv", as_csv([*RUSSIAN[:2], row]))
    assert [str(fault.problem).split()[0] for fault in change.faults] == [heading]
