"""What a blank pack's screens offer before it has a map, events or named cards."""


def open_a_blank_pack(tablet, game):
    t = tablet.shell.t
    tablet.shell.choose_game(game)
    tablet.settle()
    tablet.tap(t("Packs"), t("New blank pack"))
    tablet.type(game)
    tablet.tap(t("Create"))


def first_rows_tour(tablet):
    t = tablet.shell.t
    open_a_blank_pack(tablet, "squad")
    tablet.tap("События" if t.code == "ru" else "Events")
    yield "empty-list"
    tablet.tap("icon:close", t("Balance"))
    yield "balance-with-no-map"
    tablet.shell.close_dialog()
    tablet.shell.go_home()
    open_a_blank_pack(tablet, "cyborg")
    tablet.tap("Колода" if t.code == "ru" else "Deck")
    yield "nameless-cards"
