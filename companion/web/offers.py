"""The buttons of one drawing of a page, each under the key that a browser sends back."""

from enum import StrEnum
from hashlib import blake2s

from companion.engine.rules.record import Record
from companion.session.seat_screen import Action, Misread


class Control(StrEnum):
    """A button that is no part of a game's own screen."""

    UNDO = "undo"
    REDO = "redo"
    TAKE_BACK = "take back"
    DISMISS_NEWS = "dismiss news"
    DISMISS_NOTICE = "dismiss notice"


class Controls(Record):
    """Which controls a page may offer now. A watcher has none.

    `undo` is the table's and `take_back` a seat's. Each is the few words for the command that it
    would unmake, or empty.
    """

    undo: str = ""
    can_redo: bool = False
    take_back: str = ""


Offer = Action | Control | Misread


class Offers(dict[str, Offer]):
    """What a template has offered. The same button has the same key on every drawing."""

    def add(self, offer: Offer) -> str:
        meaning = (offer.commands, offer.focus) if isinstance(offer, Action) else offer
        self[key := blake2s(repr(meaning).encode(), digest_size=8).hexdigest()] = offer
        return key
