"""Pieces of a page that are rendered once, for every seat and step at which they are the same.

After a tap a page is drawn for each seat, and most of it has not changed. In a template:

    {% call kept("roster", side) %}…{% endcall %}

The arguments must hold all that the piece is made from, besides the language and the kind of role.
"""

from collections.abc import Callable, Hashable

from companion.web.links import Kind
from companion.web.offers import Offer

_MOST = 256

Fragments = dict[Hashable, tuple[str, list[Offer]]]
"""Each piece's HTML with the buttons that it offers, the last to be used at the end."""


class Keeper:
    """Keeps the pieces of one drawing. Its `offer` must stand in for the page's own."""

    def __init__(self, fragments: Fragments, kind: Kind, offer: Callable[[Offer], str]) -> None:
        self._fragments, self._kind, self._offer = fragments, kind, offer
        self._offered: list[Offer] = []

    def offer(self, offer: Offer) -> str:
        self._offered.append(offer)
        return self._offer(offer)

    def kept(self, *made_from: Hashable, caller: Callable[[], str]) -> str:
        """Give a piece, and offer its buttons, rendering it only if it is new."""
        key, before = (self._kind, made_from), len(self._offered)
        if found := self._fragments.pop(key, None):
            for each in found[1]:
                self.offer(each)
        else:
            found = caller(), self._offered[before:]
        self._fragments[key] = found
        if len(self._fragments) > _MOST:
            del self._fragments[next(iter(self._fragments))]
        return found[0]
