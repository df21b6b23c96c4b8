"""Every paint that a pack offers, with its name and its look."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.text.language import Language, capitalised
from companion.games.squad.art import colours
from companion.games.squad.art.icons import ITEM_ICONS, chest_icon
from companion.games.squad.art.tracing import WALLS
from companion.games.squad.packs.draft import CityDraft, Layer, Paint
from companion.games.squad.packs.drafter import CityDrafter
from companion.games.squad.rules.content import HEADQUARTERS
from companion.media import theme
from companion.media.theme import Colour

_USUAL_HEIGHTS, _USUAL_LOCKS = "123", "2345"


class Look(NamedTuple):
    """A paint's name, icon and colour. On a cell, `sign` stands in for the icon."""

    name: str
    icon: str
    colour: Colour
    sign: str = ""
    note: str = ""


class Pot(NamedTuple):
    """A group of paints that are offered together."""

    name: str
    icon: str
    layers: tuple[Layer, ...]
    hint: str


def pots(t: Language) -> list[Pot]:
    return [
        Pot(t("Walls"), "wall", ("wall",), t("Draw over the cells that figures cannot enter.")),
        Pot(t("Heights"), "stairs_up", ("height",), t("Draw over each height sector.")),
        Pot(
            t("Tiers"), "layers_triple", ("district",), t("Drag from corner to corner of an area.")
        ),
        Pot(t("Places"), "map_marker", ("place",), t("Choose a place, and tap its cells.")),
        Pot(t("Entries"), "arrow_up_bold", ("entry",), t("Tap the cells where figures come in.")),
        Pot(
            t("Routes"),
            "tram",
            ("pad", "line", "hatch"),
            t("Tap a pad's cells, a line's stops, or both ends of a hatch."),
        ),
        Pot(t("Loot"), "treasure_chest", ("chest", "pickup"), t("Tap the cells where it lies.")),
        Pot(t("Eraser"), "eraser", (), t("Draw over cells to make them bare street again.")),
    ]


class Paints:
    """Lists the paints for one draft, and gives each its look."""

    def __init__(self, drafter: CityDrafter, draft: CityDraft, t: Language) -> None:
        self._drafter, self._pack, self._draft, self._t = drafter, drafter.pack, draft, t

    def of(self, pot: Pot) -> list[Paint]:
        return [Paint(layer, name) for layer in pot.layers for name in self._names(layer)]

    def look(self, paint: Paint) -> Look:
        t, name = self._t, paint.name
        match paint.layer:
            case "wall":
                (colour, icon), (label, note) = WALLS[name], self._walls()[name]
                return Look(label, icon, colour, note=note)
            case "height":
                return Look(t("Height {n}", n=name), "stairs_up", theme.INK, name)
            case "district":
                return self._district(name)
            case "place":
                return self._place(name)
            case "entry":
                sides = (self._pack.sides.get(side) for side in self._drafter.entries.get(name, ()))
                who = ", ".join(t.of(side.short_name) for side in sides if side)
                if owner := self._pack.sides.get(name):
                    return Look(t.of(owner.name), "arrow_up_bold", theme.GRADES["green"])
                return Look(
                    self._compass().get(name, capitalised(name)),
                    "arrow_up_bold",
                    theme.GRADES["green"],
                    note=who,
                )
            case "pad":
                return Look(t("Landing pad"), "helicopter", theme.ACCENT)
            case "line":
                return Look(t("Transport line {n}", n=name), "tram", theme.WARNING, name)
            case "hatch":
                return Look(t("Hatch"), "circle_double", colours.UNDERGROUND, name)
            case "chest":
                label = t("Lock: intellect {n}", n=name) if name else t("Chest")
                return Look(label, chest_icon(int(name or 0)), theme.GOLD)
            case "pickup":
                item = self._pack.items[name]
                return Look(t.of(item.name), ITEM_ICONS[item.kind], theme.GRADES[item.grade])

    def _names(self, layer: Layer) -> Iterator[str]:
        draft, used = self._draft, self._draft.layer(layer)
        match layer:
            case "wall":
                yield from WALLS
            case "height":
                highest = int(max([*_USUAL_HEIGHTS[:-1], *used]))
                yield from map(str, range(1, min(highest + 1, 9) + 1))
            case "district":
                yield from (district.id for district in draft.districts)
            case "place":
                yield from self._drafter.places
            case "entry":
                yield from dict.fromkeys([*self._drafter.entries, *used])
            case "line":
                yield from (*used, draft.unused("line").name)
            case "pad" | "hatch":
                yield ""
            case "chest":
                yield from sorted({"", *_USUAL_LOCKS, *used})
            case "pickup":
                yield from self._drafter.items

    def _district(self, letter: str) -> Look:
        t, districts = self._t, {district.id: district for district in self._draft.districts}
        name, tier = t.of(districts[letter].name), districts[letter].tier
        if tier != letter:
            under = t("Under: {tier}", tier=t.of(districts[tier].name))
            return Look(name, "tunnel", colours.UNDERGROUND, note=under)
        tiers = [each.id for each in districts.values() if each.tier == each.id]
        return Look(name, "layers", colours.TIERS[tiers.index(letter) % len(colours.TIERS)])

    def _place(self, place: str) -> Look:
        if seller := self._pack.sellers.get(place):
            icon = "police_badge" if place == HEADQUARTERS else "storefront"
            return Look(self._t.of(seller.name), icon, theme.GOLD)
        return Look(self._t.of(self._pack.places[place]), "map_marker", theme.EFFECT)

    def _walls(self) -> dict[str, tuple[str, str]]:
        t = self._t
        return {
            "building": (t("Building"), t("Stops figures and bullets")),
            "cover": (t("Cover"), t("Stops figures and bullets")),
            "water": (t("Water"), t("Stops only figures")),
        }

    def _compass(self) -> dict[str, str]:
        """Give names for the usual entries, since an entry has only an id."""
        t = self._t
        return {
            "north": t("North"),
            "northeast": t("North-east"),
            "east": t("East"),
            "southeast": t("South-east"),
            "south": t("South"),
            "southwest": t("South-west"),
            "west": t("West"),
            "northwest": t("North-west"),
            "upper": t("Upper entry"),
            "sky": t("Sky entry"),
        }
