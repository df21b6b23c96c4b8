"""What a designer does first. Workbooks need compiled libraries, and bots need more processes."""

import csv

from openpyxl import load_workbook

from tests.cli.terminal import companion as checkout


def test_an_edited_workbook_is_imported(companion):
    companion.run("pack", "new", "squad", "мой набор")
    companion.run("pack", "export", "мой набор", "all", "всё сразу.xlsx")
    workbook = load_workbook(companion.folder / "всё сразу.xlsx")
    headings, first, *_ = workbook["items"].rows
    cells = {heading.value: cell for heading, cell in zip(headings, first, strict=True)}
    cells["price"].value, cells["name_ru"].value = 9, "Рогатка «Ёж»"
    workbook.save(companion.folder / "всё сразу.xlsx")

    companion.run("pack", "import", "мой набор", "all", "всё сразу.xlsx")
    with (companion.folder / "мой набор/items.csv").open(encoding="utf-8-sig") as items:
        item = next(csv.DictReader(items))
    assert (item["price"], item["name_ru"]) == ("9", "Рогатка «Ёж»")


def test_a_simulation_on_every_core_gives_what_the_checkout_does(companion):
    asked = "simulate", "cyborg", "--games", "2", "--seed", "3", "--json"
    assert companion.run(*asked) == checkout(*asked, check=True).stdout.decode()
