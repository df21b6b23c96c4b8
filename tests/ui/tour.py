"""A visit to every screen and dialog, by touch, in any language."""

from companion.rules.game import Answer
from companion.rules.squad import commands as do


def tour(tablet):
    """Yields the name of each thing as it comes on screen."""
    t, tap = tablet.shell.t, tablet.tap
    yield "home"
    tap(t("Camera"))
    tablet.wait_for(lambda: tablet.shows(t("Look again")))
    yield "camera"
    tap("icon:close", t("New game"), "4", t("From our deck"), t("With our dice"))
    yield "setup"
    tap(t("Start"))
    yield "muster"
    tap(t("Build our own"))
    yield "weapon"
    tap(t("Back"), t("Ready-made squad"))
    yield "play"
    names, live = tablet.shell.screen.words.names, tablet.live
    live.do(do.ShiftClock(23))
    tablet.settle()
    tap(t("END TURN"))
    yield "draw"
    tap("12")
    yield "card"
    tap(t("Next"))
    yield "d6"
    tap("icon:dice_1", "icon:dice_6", t("Roll for me"))
    yield "checklist"
    tap(t("Done"))
    for command in (do.Award(9, "valuable"), do.Kill("biker-1", "squad"), do.HandIn(), do.Award(4)):
        live.do(command, vouched=True)
    live.do(do.Wound("katie", 2))
    live.do(do.EndTurn())
    tablet.settle()
    yield "trader-in-town"
    tap(t("Goods"))
    yield "trader"
    tap(names.item("whisper"))
    yield "buyer"
    tap(names.figure("mira"), t("Rule {number}", number="K16"))
    yield "refusal"
    tap(t("Allow anyway"), "icon:close", "icon:storefront")
    yield "shops"
    tap("icon:close", "icon:clipboard_check")
    yield "tasks"
    tap("icon:close", t("Banked"))
    yield "ledger"
    tap(t("Earn"))
    yield "award"
    tap("+3", "icon:close", names.figure("mira"))
    yield "hero"
    tap(t("Found something…"))
    yield "find"
    tap(names.item("medkit"), t("Shoot"))
    yield "target"
    tap(names.figure("razor"))
    yield "band"
    live.do(Answer("green"))
    tablet.settle()
    yield "d10"
    tap("0", "7", "icon:close", names.figure("razor"))
    yield "figure"
    tap("icon:pencil")
    yield "number"
    tap("2", t("OK"), "icon:account_plus")
    yield "newcomer"
    tap("icon:close", t("Midnight"))
    yield "clock"
    tap("+1", t("Log"))
    yield "log"
    tap("icon:home")
    yield "home-again"
    tap(t("Demo"))
    tablet.wait_for(lambda: tablet.view.hour == 20)
    yield "demo"
    tap(t("END TURN"), t("END TURN"))
    yield "demo-taken-over"
