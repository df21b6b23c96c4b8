"""A visit to the chooser of effects and goals, by touch, in any language."""

from tests.ui.packs_tour import judged, label_of


def chooser_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True

    def word(english):
        return label_of(tablet, english)

    tap(t("Packs"), t("Make a copy"), t("Copy"), word("events"), t("Add"), word("opener"))
    judged(tablet)
    tablet.reach(tablet.tile(t("Compose…")))
    yield "empty-cell"
    tap(t("Compose…"))
    yield "verbs"
    tap(word("accuracy"))
    yield "whom"
    tap(t("Heroes"))
    yield "amount"
    tap(t("Another number…"), "−", "1", "5")
    yield "number"
    tap(t("OK"), t("Until midnight"))
    yield "sentence"
    tap(t("Add"), t("Roll a die"), t("Add here"), t("The player chooses"))
    tap(t("Add here"), nth=1)
    tap(word("trader"))
    tap(t("Add here"), nth=2)
    tap(word("give"), t("One hero"))
    yield "items"
    tap({"en": "Carbine", "ru": "Карабин"}[t.code], "4–6")
    yield "faces"
    tap("5–6")
    yield "die"
    tap(t("Done"))
    judged(tablet)
    yield "written"
    tap("icon:close", "icon:close", word("tasks"), t("Add"), t("Compose…"))
    yield "goals"
    tap(t("Open chests"), "2", t("Add"), t("Deadline"), "3")
    yield "hours"
    tap("18:00")
    yield "goal"


def house_rule_chooser_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    for game, event in (
        ("squad", {"en": "Killed", "ru": "Погибает"}),
        ("cyborg", {"en": "Plays", "ru": "Играет"}),
    ):
        tablet.shell.choose_game(game)
        tablet.settle()
        tap(t("Packs"), t("Make a copy"))
        tablet.type(game)
        tap(t("Copy"), label_of(tablet, "house_rules"), t("Add"), t("Compose…"))
        yield f"{game}-events"
        tap(event[t.code])
        yield f"{game}-values"
        tap(t("Anyone") if game == "squad" else t("No matter"), t("Done"))
        for nth, column in ((1, "if"), (2, "do")):
            tap(t("Compose…"), nth=nth)
            yield f"{game}-{column}"
            tap("icon:close", t("Done"))
        yield f"{game}-rule"
