"""A designer's folder of sheets on its way into a pack, in any language."""

from tests.ui.packs_tour import label_of

SHEETS = {
    "en": (
        "Card,Who,Card text\nFog,everyone,Nobody sees a thing.\nRain,opener,You get wet.\n",
        "Alias,Toughness,Pace,Crew,Bounty\nGrunt,1,4,Moths,1\nBoss,4,3,Moths,5\n",
    ),
    "ru": (
        "Карта,На кого,Текст карты\nТуман,на всех,Ничего не видно.\nДождь,на всех,Вы промокли.\n",
        "Кличка,Живучесть,Прыть,Шайка,Куш\nШкет,1,4,Моль,1\nПахан,4,3,Моль,5\n",
    ),
}


def import_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    cards, gang = SHEETS[t.code]
    (tablet.folder / "a.csv").write_text(cards, "cp1251")
    (tablet.folder / "b.csv").write_text(gang, "utf-8")
    (tablet.folder / "c.xlsx").write_bytes(b"PK\x03\x04")
    tap(t("Packs"), t("Make a copy"), t("Copy"), t("Import"))
    yield "chooser"
    tap(t("All the files here ({n})", n=3))
    yield "changes"
    tap(label_of(tablet, "events"))
    yield "rows"
    tap("icon:close", "a.csv")
    yield "known-columns"
    if t.code == "ru":
        tap("cp1251")
        yield "encodings"
        tap("icon:close")
    tap(t("Done"), "b.csv")
    yield "which-list"
    tap(label_of(tablet, "figures"))
    yield "unknown-columns"
    tap(gang.split(",")[0])
    yield "which-column"
    tap(label_of(tablet, "name"), gang.split(",")[1], label_of(tablet, "hits"))
    yield "in-doubt"
    tap(t("Done"))
    yield "refused"
