"""A visit to the saved games, a step of each game's past, and each game's recap."""

from companion.session.referee.facts import Pressed
from companion.storage.saves import Saves
from tests.file_faults import backed_up, full_disk, tear
from tests.meddling import kept_aside, meddle
from tests.saved_games import played


def saves_tour(tablet):
    t, tap, folder = tablet.shell.t, tablet.tap, tablet.folder
    tablet.typed.update(["Аня", "[b]Max", "torn.save", "Friday", "Friday.save"])
    tap(t("Saved games"))
    yield "none"
    (folder / "saves").mkdir(exist_ok=True)
    (folder / "saves" / "torn.save").write_text("torn")
    played(folder, "cyborg", 150)
    Saves(folder).rename(played(folder, "squad", 250), "Friday")
    tap("icon:close", t("Saved games"))
    yield "list"
    for nth, game in enumerate(["squad", "cyborg"]):
        tap("icon:dots_vertical", nth=nth)
        yield f"{game}-actions"
        tap(t("Step through"))
        yield f"{game}-first-step"
        tap("icon:page_last", "icon:chevron_left")
        yield f"{game}-later-step"
        tap("icon:chart_line")
        yield f"{game}-recap"
        tap("icon:close", "icon:close")
    tap("icon:dots_vertical", t("Step through"), t("Midnight"))
    is_listed = tablet.shows(t("What is coming"))  # a small screen lists the countdowns first
    if is_listed:
        tap(t("Midnight"), nth=-1)
    tap("+1")
    yield "only-looking"
    tap(*["icon:close"] * (3 if is_listed else 2), "icon:dots_vertical", t("Recap"))
    yield "recap"
    tap("icon:close", "icon:dots_vertical", t("Rename"))
    yield "rename"
    tap(t("OK"), "icon:dots_vertical", t("Export"))
    yield "exported"
    tap("icon:close", t("Import a game"), "Friday.save")
    yield "imported"
    tap("icon:close", t("Cannot be opened"))
    yield "unreadable"
    tap(t("Delete"))
    yield "just-deleted"
    tap(t("Deleted: {n}", n=1))
    yield "deleted"


def mishaps_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    save = backed_up(tablet.folder, "cyborg")
    tablet.typed.update(["Аня", "[b]Max", save.name])
    tear(save)
    tap(t("Saved games"), t("Cannot be opened"))
    yield "backup-offered"
    tap(t("Go on from the backup"))
    meddle("replaced by its copy", save)
    tablet.wait_to_see(t("Another program changed the save"))
    tablet.typed.add(kept_aside(save)[0].name)
    yield "put-back"
    tap(t("OK"))
    with full_disk():
        tablet.session.referee.hear([Pressed("undo", 0.0)])
    tablet.settle()
    yield "waiting-for-room"
