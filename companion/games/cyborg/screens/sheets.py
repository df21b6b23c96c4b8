"""What everyone may read: each player's sheet, the goal, a contest, a spot and the deal."""

from companion.games.cyborg.art import style
from companion.games.cyborg.rules import roads
from companion.games.cyborg.rules.content import LOCATIONS, STARTS, STORES, ZONE
from companion.games.cyborg.rules.view import Sheet, Standing, View
from companion.games.cyborg.screens.focus import PlayersPage
from companion.games.cyborg.text import events, questions
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Action, Item, Section


def player(names: CyborgNames, view: View, sheet: Sheet) -> Section:
    """Say who a player is, what they lack, where they stand and how many cards they store."""
    t, items = names.t, [_character(names, sheet), _missing(names, view, sheet)]
    if sheet.place:
        items.append(Item(names.place(sheet.place), icon="map_marker", key="place"))
    if names.config.deals:
        counts = (
            t(
                "{store}: {n} of {most}",
                store=names.section(store),
                n=len(sheet.store(store)),
                most=names.pack.room[store],
            )
            for store in STORES
        )
        items.append(Item(" · ".join(counts), icon="cards", key="stores"))
    return Section("sheet", names.player(sheet.seat), tuple(items))


def goal(names: CyborgNames, view: View, sheet: Sheet) -> Section:
    t, missing = names.t, _missing(names, view, sheet)
    aim = t("Fill every slot, then reach: {place}.", place=names.place(names.config.base))
    return Section("goal", t("How to win"), (Item(aim, missing.detail or missing.label, "trophy"),))


def contest(names: CyborgNames, standing: Standing) -> Section:
    """Give each side's sum and the cards that it has played, and then who is winning."""
    items = []
    for total in standing.totals:
        laid = (names.kind(kind) for seat, kind in standing.laid if seat == total.seat)
        items.append(Item(f"{names.player(total.seat)}: {names.total(total)}", ", ".join(laid)))
    if len(standing.totals) == len(standing.seats):
        items.append(Item(questions.verdict(names, standing)))
    title = events.challenge(names, *standing.seats, standing.contested)
    return Section("contest", title, tuple(items))


def spot(names: CyborgNames, view: View, place: str) -> Section:
    """Say what a spot of the map is for, how far it is from the mover, and who stands on it."""
    t, mover = names.t, view.sheet(view.player)
    far = ""
    if names.config.roads and mover.place and place not in (mover.place, ZONE):
        cells = len(roads.route(names.config.roads, mover.place, place)) - 1
        far = t.plural(
            "{who} is {n} cell away.",
            "{who} is {n} cells away.",
            cells,
            who=names.player(mover.seat),
        )
    items = [Item(purpose(names, view, place), far, style.icon_of_place(place), place)]
    for sheet in view.sheets:
        if sheet.place == place:
            who, missing = _character(names, sheet), _missing(names, view, sheet)
            label = f"{names.player(sheet.seat)} · {who.label}"
            items.append(
                Item(label, missing.detail or missing.label, who.icon, actions=who.actions)
            )
    return Section("spot", names.place(place), tuple(items))


def purpose(names: CyborgNames, view: View, place: str) -> str:
    """Say what comes of stopping at a place."""
    t = names.t
    if place in LOCATIONS:
        return names.offer(LOCATIONS[LOCATIONS.index(place)], view.pets_unlocked)
    if place == names.config.base:
        return t("The first to come here with a full set wins.")
    if place == ZONE:
        return t("Pawns come back on the six cells round it, after a location or a lost fight.")
    if place in STARTS:
        return t("A pawn starts or respawns here on a roll of {n}.", n=STARTS.index(place) + 1)
    if names.config.roads and names.config.roads.is_cell(place):
        return t("A cell of road. Whoever meets a pawn here may fight it.")
    return t("It is not used in this game.")


def deal(names: CyborgNames, view: View) -> Section:
    """List what a table with its own deck does before the first turn (C2, C5 to C8)."""
    t, pack = names.t, names.pack
    in_play = {pack.cards[card].owner for card in view.cards_in_game}
    out = ", ".join(names.character(it) for it in pack.characters if it not in in_play)
    size = len(view.cards_in_game)
    items = (
        Item(
            t("Take out the cards of: {names}.", names=out) if out else t("Use the whole deck."),
            t.plural("Shuffle the {n} card in play.", "Shuffle the {n} cards in play.", size),
            "cards",
        ),
        Item(
            t.plural("Deal {n} card each.", "Deal {n} cards each.", pack.first_hand),
            t("Then everyone draws one more for the first turn, as for every turn."),
            "cards_playing",
        ),
        Item(
            t("Own parts go straight on the mat."),
            t("For each one, tap its player and then its emblem."),
            "robot",
        ),
        Item(
            t(
                "Store the rest: {backpack} in the backpack, {trunk} in the trunk.",
                backpack=pack.room["backpack"],
                trunk=pack.room["trunk"],
            ),
            t("With no room, a part goes to the scrap and any other card leaves the game."),
            style.SECTION_ICONS["backpack"],
        ),
        Item(
            t("Place the pawns.")
            if names.config.roads
            else t("Each rolls, and puts their pawn on that start cell."),
            " · ".join(_pawn(names, sheet) for sheet in view.sheets),
            "map_marker",
        ),
    )
    return Section("deal", t("What to deal"), items)


def _pawn(names: CyborgNames, sheet: Sheet) -> str:
    who = f"{names.player(sheet.seat)} ({names.character(str(sheet.character))})"
    return f"{who}: {names.place(sheet.place)}" if sheet.place else who


def _character(names: CyborgNames, sheet: Sheet) -> Item:
    t = names.t
    if sheet.character is None:
        return Item(t("No character yet"), icon="account", key="character")
    points = t.plural("{n} point", "{n} points", sheet.score)
    return Item(
        f"{names.character(sheet.character)} · ×{sheet.multiplier} · {points}",
        icon=style.icon_of_character(names.pack, sheet.character),
        key="character",
        actions=(Action(t("See the parts"), focus=PlayersPage(sheet.seat)),),
    )


def _missing(names: CyborgNames, view: View, sheet: Sheet) -> Item:
    t, missing = names.t, sheet.missing
    if not missing:
        return Item(
            t("A full set.") if view.ended else t("A full set. Now to base!"), key="missing"
        )
    count = t.plural("{n} part is missing.", "{n} parts are missing.", len(missing))
    return Item(count, t("Still missing: {slots}.", slots=names.slots(missing)), key="missing")
