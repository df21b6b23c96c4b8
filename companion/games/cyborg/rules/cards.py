"""What a player does with a card (C10, C14, C19 to C25)."""

from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import contests, events, hands, locations, owing, steps
from companion.games.cyborg.rules.content import COMBAT, KINDS, TELEPORTS, Kind
from companion.games.cyborg.rules.transaction import Transaction


def use(tx: Transaction, seat: int, command: do.CardCommand) -> None:
    match command:
        case do.Fit(card):
            _fit(tx, seat, card)
        case do.Scrap(card):
            hands.discard(tx, seat, card)
        case do.Fetch(card):
            hands.lift(tx, card)
            tx.tell(events.Fetched(seat, card))
            hands.receive(tx, seat, card)
        case do.PlayCard(name):
            _play(tx, seat, kind_of(tx, name), held(tx, seat, name))


def kind_of(tx: Transaction, name: str) -> Kind:
    return tx.card(name).kind if name in tx.pack.cards else KINDS[KINDS.index(name)]


def held(tx: Transaction, seat: int, name: str) -> str | None:
    """Find a player's stored card by its id or its kind.

    Of several cyberpolice cards, it prefers one that works now.
    """
    player = tx.player(seat)
    stored = (*player.backpack, *player.trunk)
    found = [card for card in stored if name in (card, tx.card(card).kind)]
    is_visiting = visit_of(tx, seat) is not None
    return min(found, key=lambda card: tx.is_own(seat, card) == is_visiting, default=None)


def visit_of(tx: Transaction, seat: int) -> steps.Visit | None:
    return tx.step if isinstance(tx.step, steps.Visit) and tx.step.seat == seat else None


def _fit(tx: Transaction, seat: int, part: str) -> None:
    """Install a part.

    A foreign part takes a visit's installation (C21), or else a repair kit (C24).
    """
    if not tx.is_own(seat, part):
        if visit := visit_of(tx, seat):
            locations.count_installation(tx, visit, tx.slot_of(part))
        elif (kit := held(tx, seat, "repair")) or not tx.config.deals:
            _play(tx, seat, "repair", kit)
    hands.lift(tx, part)
    hands.install(tx, seat, part)


def _play(tx: Transaction, seat: int, kind: Kind, card: str | None) -> None:
    tx.tell(events.Played(seat, kind))
    if kind in COMBAT:
        contests.lay(tx, seat, kind, card)
        return
    if card:
        hands.throw_away(tx, card)
    if kind in TELEPORTS and seat == tx.state.turn:
        owing.put_off(tx)
        tx.next(steps.CloseTurn())
    match kind:
        case "laser" | "mine" | "turret":
            tx.next(steps.ChooseTarget(seat, kind))
        case "teleport":
            tx.next(steps.ChooseLocation(seat))
        case "teleport-arena":
            locations.arrive(tx, seat, "arena")
        case "teleport-autodrome":
            locations.arrive(tx, seat, "autodrome", installs_several=True)
        case "police":
            _recall(tx, seat)


def _recall(tx: Transaction, seat: int) -> None:
    """Bring a player's own parts back from the others. The scrap is not searched (C25)."""
    for victim in tx.others(seat):
        player = tx.player(victim)
        installed = player.parts.values() if tx.options.police == "installed" else ()
        searched = (*player.backpack, *player.trunk, *installed)
        found = [card for card in searched if tx.card(card).slot and tx.is_own(seat, card)]
        if found:
            tx.tell(events.Recalled(seat, victim, len(found)))
        for part in found:
            hands.lift(tx, part)
            hands.receive(tx, seat, part)
