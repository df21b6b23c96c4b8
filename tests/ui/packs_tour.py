"""A visit to the screens of packs, by touch, in any language."""

from companion.engine import games
from companion.engine.plugins import game_names

CURFEW = "close shops for 6h; close transport for 6h"  # the first daily event's effect


def judged(tablet):
    """Waits for the card editor to catch up with what was typed."""
    tablet.wait_for(lambda: tablet.shell._open_screen.is_judged)


def label_of(tablet, word):
    from companion.ui.packs.labels import label

    return label(tablet.shell.t, games.game_named(tablet.shell.game_name).packs, word)


def packs_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    bad = "number,title,target,effect\n1,Fog,evryone,\n2,Rain,opener,give hero medkti\n"
    (tablet.folder / "cards.csv").write_text(bad, "utf-8")
    tap(t("Packs"), t("The built-in pack"))
    yield "built-in"
    tap(t("Make a copy"))
    yield "copy"
    tap(t("Copy"), t("Play with it"), label_of(tablet, "events"))
    yield "events"
    tap(t("Import"))
    yield "chooser"
    tap("cards.csv")
    yield "refused"
    tap("icon:close", {"en": "Curfew", "ru": "Комендантский час"}[t.code])
    yield "event"
    tablet.retype(CURFEW, "close shopz for 6h")
    judged(tablet)
    tap(t("Mend it to save"))
    yield "event-at-fault"
    tap("icon:close", {"en": "A barge without lights", "ru": "Баржа без огней"}[t.code])
    tap(t("Delete"))
    yield "ways-back"
    tap("icon:close", label_of(tablet, "places"), {"en": "The docks", "ru": "Доки"}[t.code])
    tap(t("Delete"), "icon:close")
    yield "pack-at-fault"
    tap(t("History"))
    yield "history"
    tap("icon:close")
    tap("icon:close")
    yield "shelf"
    tap("icon:close")
    yield "home"


def every_list_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    for name in game_names():
        game = games.game_named(name)
        tablet.shell.choose_game(name)
        tablet.settle()
        tap(t("Packs"), t("Make a copy"))
        tablet.type(name)
        tap(t("Copy"))
        for each in game.packs.forms:
            tap(label_of(tablet, each))
            yield each
            tap(next(text for text in tablet.texts()[2:] if " / " not in text))
            yield f"{each}-card"
            tap("icon:close", t("Add"))
            yield f"{each}-new"
            tap("icon:close", "icon:close")
