"""What the balance report watches in Cyborg War."""

from collections.abc import Collection, Iterable, Mapping

from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Event
from companion.engine.text.language import Language, capitalised
from companion.games.cyborg.reports import liveliness
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules.content import KINDS, LOCATIONS, WEAPONS
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.state import State
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.reports.study import (
    Camp,
    Course,
    Heat,
    HeatBoard,
    Legend,
    MakeStudy,
    Measure,
    Notes,
    Playthrough,
    Roles,
    Spot,
    Topic,
    Use,
    Users,
)

_PICTURE_PIXELS = 1200


class CyborgStudy:
    """Takes notes on simulated games, and names what the balance report shows of them."""

    def __init__(self, rules: CyborgRules) -> None:
        self._rules, self._pack, self._seats = rules, rules.config.pack, rules.config.seats

    def watch(self, game: Playthrough[State]) -> Notes:
        notes = Notes()
        events: list[Event] = []
        for _, outcome in game:
            state = outcome.state
            events += outcome.events
            for event in outcome.events:
                match event:
                    case ev.Starts(first):
                        for seat in self._seats:
                            place = (seat - first) % len(self._seats) + 1
                            notes.uses[Use("order", str(place), str(seat))] += 1
                    case ev.CharacterTaken(seat, character):
                        notes.uses[Use("characters", character, str(seat))] += 1
                    case ev.Played(seat, kind):
                        topic = "weapons" if kind in WEAPONS else "cards"
                        notes.uses[Use(topic, kind, str(seat))] += 1
                    case ev.Arrived(seat, location):
                        notes.uses[Use("locations", location, str(seat))] += 1
                        notes.places["visits", location] += 1
                    case ev.Challenged(seat, _, "fight"):
                        notes.places["fights", str(state.players[seat - 1].place)] += 1
                    case ev.TurnBegan():
                        installed = [len(player.parts) for player in state.players]
                        notes.course.append((max(installed), min(installed)))
        notes.result = self._rules.result(state)
        notes.counts = liveliness.count_signs(self._pack, events)
        return notes

    def legend(self, t: Language, files: PackFiles) -> Legend:
        names = PrintedNames(self._pack, t)
        characters = {each: names.character(each) for each in self._pack.characters}
        order = {
            str(n): t("Moves first") if n == 1 else t("Moves as number {n}", n=n)
            for n in self._seats
        }
        lines = t("The player with most"), t("The player with fewest")
        return Legend(
            title=t.of(self._pack.name),
            storyline="",
            camps_title=t("Wins by seat"),
            camps={str(n): Camp(capitalised(t("seat {n}", n=n))) for n in self._seats},
            roles=(
                Roles("characters", t("Wins by character"), characters),
                Roles("order", t("Wins by order of play"), order),
            ),
            course=Course(t("Parts installed over time"), t("Number of parts"), lines),
            board=self._board(names, files),
            topics=self._topics(names),
        )

    def measures(self, t: Language) -> Iterable[Measure]:
        return liveliness.measures(self._rules.config, PrintedNames(self._pack, t))

    def cautions(self, t: Language, reached: Collection[str]) -> Iterable[str]:
        """Give none: there is no clock, and every card does what its kind does."""
        return ()

    def storylines(self, t: Language) -> Mapping[str, str]:
        return {}

    def _board(self, names: PrintedNames, files: PackFiles) -> HeatBoard:
        from companion.engine.packs.photo import photo_of
        from companion.games.cyborg.art.free_space import (  # watching draws nothing
            SITE_RADIUS,
            FreeSpace,
        )
        from companion.games.cyborg.art.map import draw_map

        t, roads = names.t, self._pack.roads
        assert roads, "bots play only on a map"
        scale = _PICTURE_PIXELS / max(roads.size)
        radius = SITE_RADIUS * FreeSpace(roads).unit * scale
        spots = {
            spot: Spot(names.place(spot), x * scale, y * scale, radius)
            for spot, (x, y) in roads.centres.items()
        }
        heats = Heat("fights", t("Where fights happen")), Heat("visits", t("Locations visited"))
        return HeatBoard(draw_map(self._pack, t, scale, photo_of(files)), spots, heats)

    def _topics(self, names: PrintedNames) -> tuple[Topic, ...]:
        t, camps = names.t, self._rules.camps
        in_deck = {card.kind for card in self._pack.cards.values()} - {"part"}
        kinds = [kind for kind in KINDS if kind in in_deck]
        weapons: dict[str, str] = {it: names.kind(it) for it in kinds if it in WEAPONS}
        cards: dict[str, str] = {it: names.kind(it) for it in kinds if it not in WEAPONS}
        locations: dict[str, str] = {each: names.place(each) for each in LOCATIONS}
        users = (Users(t("How often a player who uses it wins."), camps),)
        visitors = (Users(t("How often a player who stops there wins."), camps),)
        return (
            Topic("weapons", t("Weapons"), weapons, users),
            Topic("cards", t("Other cards"), cards, users),
            Topic("locations", t("Locations"), locations, visitors),
        )


make_study: MakeStudy = CyborgStudy
