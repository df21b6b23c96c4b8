"""Choosing a bot's strength, at set-up and in mid-game."""


def bots_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shell.choose_game("squad")
    tablet.settle()
    tap(t("New game"))
    tap(t("Bot"), nth=1)
    yield "a bot's seat"
    tap(t("Normal"), t("Start"), t("Ready-made squad"))
    tap("icon:dots_vertical", t("Players and options"))
    yield "a hard bot"
