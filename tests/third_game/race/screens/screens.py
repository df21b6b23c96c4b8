from companion.games.race.rules import Roll, Sprint, Won

from companion.session.seat_screen import Action, Hint, Item, Section


class RaceScreens:
    def main(self, now, focus):
        return Action("Roll", (Roll(),) if now.is_free else ())

    def hint(self, now, focus):
        return Hint("Roll, or sprint.") if now.is_free else None

    def actions(self, now, focus):
        return (Action("Sprint", (Sprint(),), "run"),) if Sprint() in now.choices else ()

    def sections(self, now, focus):
        runners = (Item(f"Runner {n}", str(cell)) for n, cell in enumerate(now.view.cells, 1))
        return (Section("sheets", "Runners", tuple(runners)),)

    def is_news(self, event):
        return isinstance(event, Won)

    def highlight(self, passage):
        return None

    def cue(self, event):
        return None

    def aloud(self, event):
        return ""


def make_screens(words):
    return RaceScreens()
