"""A visit to every screen and dialog, by touch, in any language."""

from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.session.referee.facts import Placed, Sense, Witness
from tests.brokers import Broker
from tests.firmware_bridge.wire import Cable
from tests.games.squad.fixtures import built_in_pack
from tests.games.squad.ui.trader import first_good
from tests.sessions import send


def free_play(t):
    return t.of(built_in_pack().storylines["free-play"].name)


def tour(tablet):
    """Yields the name of each thing as it comes on screen."""
    t, tap = tablet.shell.t, tablet.tap
    yield "home"
    tap(t("Print"))
    yield "print"
    tap("icon:close", t("Camera"))
    tablet.wait_for(lambda: tablet.shows(t("Look again")))
    yield "camera"
    tap(
        "icon:close",
        t("New game"),
        free_play(t),
        t("No map: our own"),
        "4",
        t("Options"),
        t("From our deck"),
        t("With our dice"),
    )
    yield "setup"
    tap(t("Start"))
    yield "muster"
    tap(t("Build our own"))
    yield "weapon"
    tap(t("Back"), t("Ready-made squad"))
    yield "play"
    names, session = tablet.shell.screen.words.names, tablet.session
    send(session, do.ShiftClock(23))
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
    for command in (do.Award(9, "valuable"), do.Kill("biker-3", "squad"), do.HandIn(), do.Award(4)):
        send(session, command, vouched=True)
    send(session, do.Wound("katie", 2))
    send(session, do.EndTurn())
    tablet.settle()
    yield "trader-in-town"
    tap(t("Goods"))
    yield "trader"
    good, name = first_good(tablet)
    send(session, do.SetBalance("banked", good.price - 1))
    tablet.settle()
    tap(name)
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
    tap(names.item("medkit"), "icon:swap_horizontal")
    yield "pass"
    tap("icon:close", t("Shoot"))
    yield "target"
    tap(names.figure("razor"))
    yield "band"
    send(session, Answer("green"))
    tablet.settle()
    yield "d10"
    tap("0", names.figure("razor"))
    yield "figure"
    tap("icon:pencil")
    yield "number"
    tap("2", t("OK"), "icon:account_plus")
    yield "newcomer"
    tap("icon:close", t("Day {day}", day=tablet.view.day).upper())
    yield "clock"
    tap("+1", "icon:history")
    yield "log"
    tap("icon:home")
    yield "home-again"
    tap(t("Demo"))
    tablet.wait_for(lambda: tablet.view.doings)
    yield "demo"
    tap(t("END TURN"))
    yield "demo-taken-over"


def map_tour(tablet):
    t, tap, touch = tablet.shell.t, tablet.tap, tablet.touch

    def arrange(*commands):
        for command in commands:
            assert not send(tablet.session, command).refusal
        tablet.settle()

    tap(t("New game"), t.of(built_in_pack().storylines["full-force"].name))
    yield "setup"
    tap(t("Start"))
    yield "muster"
    tap(t("Ready-made squad"))
    yield "map"
    names = tablet.shell.screen.words.names
    arrange(do.PlaceFigure("mira", "J11"), do.PlaceFigure("razor", "N12"))
    arrange(do.PlaceFigure("lookout-1", "N11"), do.PlaceFigure("biker-3", "L13"))
    arrange(do.GiveItem("mira", "frag-grenade"), do.GiveItem("mira", "tracers"))
    touch("J11")
    yield "reach"
    touch("J11")
    yield "legend"
    touch("M8")
    yield "street"
    tap("icon:close")
    carbine = names.item("carbine")  # a bar of one row has room only for its picture
    tap(carbine if carbine in tablet.texts() else "icon:pistol", within=tablet.board)
    yield "bands"
    touch("razor")
    yield "shot"
    tap("icon:close", "icon:bomb")
    touch("N12")
    yield "blast"
    tap(t("Miss"))
    yield "scatter"
    tap("3")
    yield "still-to-do"
    arrange(do.Open("mira"))
    yield "action-die"
    tap("icon:dice_6", "icon:dice_3", "7")
    yield "trophy"
    tablet.drag(tablet.cell("katie"), tablet.cell("L15"))
    tap(t("Rule {number}", number="K21"))
    yield "too-far"
    tap("icon:close", "icon:close")
    yield "nobody-chosen"
    tap("icon:account_group")
    yield "sheets"
    tap(names.figure("mira"))
    yield "hero"
    tap("icon:close", "icon:account_group", names.figure("razor"))
    yield "figure"
    tap("icon:close", "icon:close")
    arrange(do.Kill("razor"))
    yield "story"
    tap(names.story_card("go-in-quietly"), t("Next"), "icon:clipboard_check")
    yield "tasks"
    tap("icon:close")
    arrange(do.SetAttribute("tengu", "speed", built_in_pack().classes["runner"].needs.speed))
    arrange(do.SummonTrader(), do.UseSkill("tengu", "sprint"))
    tablet.session.referee.hear([Placed("boris", "E15", 1), Placed("katie", "C4", 1)])
    tablet.settle()
    yield "differences"
    tablet.session.stop_watching()
    arrange(do.Kill("harbourmaster"), Answer("hire-more"), Answer(), Answer(), do.Kill("director"))
    yield "ending"


def reminders_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    words = "Конвой идёт через мост, и всем нужно укрыться до того, как он покажется из-за угла"
    tap(t("New game"), t("Start"), t("Ready-made squad"), t("Remind…"))
    yield "form"
    tablet.type(words)
    tap("01", "00:00")
    yield "clock"
    tap(t("Remind…"), t("Every day"), "01", t("Remind…"), "icon:chevron_right", "00")
    yield "on-the-dial"
    tap(words)
    yield "list"
    tap("icon:close", t("END TURN"))
    yield "due"


def guided_tour(tablet):
    t, tap, touch = tablet.shell.t, tablet.tap, tablet.touch
    tablet.shell.change_settings(taught=())
    tap(t("New game"), t("Start"))
    yield "muster"
    tap(t("Ready-made squad"))
    yield "move"
    touch("C13")
    yield "move-another"
    send(tablet.session, do.PlaceFigure(tablet.view.figures()[-1].id, "C11"))
    tablet.settle()
    yield "shoot"
    touch("C11")
    yield "dice"
    tap(t("Miss"))
    touch("C15")
    yield "end-turn"
    tap("icon:home", t("New game"), t("No map: our own"), t("Start"), t("Ready-made squad"))
    yield "sheets"
    tap(tablet.shell.screen.words.names.figure("katie"))
    yield "aiming"
    tap("icon:card_account_details_outline")
    yield "hero"


def sensors_tour(tablet):
    t, tap, see = tablet.shell.t, tablet.tap, tablet.wait_to_see
    tablet.typed |= {"city", "kitchen", "Connection refused"}  # the last is the system's
    tap(t("Sensors"))
    yield "no-boards"
    tap(t("A broker's address"), t("Add"))
    yield "address"
    tap("icon:close", t("A ready-made device"))
    yield "device"
    tap("icon:close")
    # The tablet's own folder has a longer name than any real port.
    with TemporaryDirectory() as folder, Cable(Path(folder, "port"), "city") as cable:
        tablet.shell.change_settings(boards=(cable.source, Broker().url()))
        see(t("Check the network, and that the broker is running."))
        cable.wait_for_sync()
        cable.write(b"booting\n")
        cable.say("all hour-3 C4=katie K9 s7=04A3", "press end-turn")
        see(t("End turn"))
        yield "boards"
        tablet.shell.change_settings(boards=(cable.source,))
        tap(t("Teach"))
        yield "courses"
        tap(t("Which sensor is where"))
        cable.say("on s0")
        see(t("Put a piece on {place}", place="01:00"))
        yield "lesson"
        tap(t("Back"))
        yield "lesson-again"
        tap("icon:close", t("Tags"), "icon:format_list_bulleted")
        yield "tokens"
        tap("icon:close", "icon:close", t("Buttons"), *[t("Skip")] * 4)
        yield "last-lesson"
        tap(t("Done"), "icon:close", t("New game"), free_play(t), t("Start"), t("Ready-made squad"))
        cable.wait_for_sync()
        cable.say("all hour-0 D9 X1")
        see(t("Who is on {place}?", place="D9"))
        yield "who"
        tap("icon:dots_horizontal")
        yield "who-else"
        tap("icon:close")
        contact = Witness("city", Sense.CONTACT)
        tablet.session.referee.hear(
            [Placed("katie", "C9", 1, contact, late=True), Placed("katie", "B9", 5)]
        )
    see(t("says the camera"))
    see(t("Check the cable, and that the port is free."))
    yield "where"
