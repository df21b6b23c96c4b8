"""A designer at a pack's screen: its numbers, a new map, the balance report and printing."""

from PIL import Image, ImageDraw


def copy_the_pack(tablet, game="squad"):
    t = tablet.shell.t
    tablet.shell.choose_game(game)
    tablet.settle()
    tablet.tap(t("Packs"), t("Make a copy"))
    tablet.type("Ours")
    tablet.tap(t("Copy"))
    return tablet.folder / "packs" / "Ours"


def count(tablet, label, number):
    """Type a number on the keypad of the counter with this label."""
    from companion.ui.widgets.buttons import Button

    (counter,) = [it for it in tablet.all(Button) if it.meaning[1] == tablet.shell.t(label)]
    tablet.tap_at(tablet.reach(counter))
    for digit in str(number):
        tablet.tap(digit, nth=-1)
    tablet.tap(tablet.shell.t("OK"))


def save_artwork(path, size=(600, 400)):
    """A green map, with a red top left quarter."""
    picture = Image.new("RGB", size, (20, 160, 60))
    ImageDraw.Draw(picture).rectangle((0, 0, size[0] // 2, size[1] // 2), (200, 30, 30))
    picture.save(path)


def workbench_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    copy_the_pack(tablet)
    yield "pack"
    tap(t("Name and numbers"))
    yield "numbers"
    count(tablet, "Climbing", 7)
    yield "past-the-limit"
    tap("icon:close")
    count(tablet, "Basic lives", 5)
    tap("icon:close")
    yield "unsaved"
    tap(t("Save"), t("Print"))
    yield "print"
    tap(t("Only what changed"))
    yield "versions"
    tap("icon:history")
    yield "since"
    tap("icon:close", t("Balance"))
    yield "balance"
    tap("icon:close", t("Draw a map"))
    yield "size"
    save_artwork(tablet.folder / "city.png")
    tap(t("Over a picture"), "city.png")
    yield "grid"
    tap("icon:resize", t("On an empty sheet"))
    yield "sheet"


def balance_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    copy_the_pack(tablet, "cyborg")
    tap(t("Balance"), "400", t("Let the bots play"))
    yield "playing"
    tap(t("Cancel"), "10", t("Let the bots play"))
    tablet.wait_for(lambda: tablet.shows(t("Play more games")), 120)
    yield "summary"
    tap("icon:close", t("Draw a map"))
    yield "size"
