"""Pieces of a page that are drawn once, and kept for as long as they stay the same.

After a tap every seat's page is drawn again, and most of it has not changed. In a template:

    {% call kept("roster", side) %}…{% endcall %}     a piece, by all that it is made from
    {% set button = keeping(button) %}                every call of a macro, by its arguments

Each role has pieces of its own in each language, so no seat can be shown what was drawn for
another. A piece may therefore depend on `role`, `t` and the set-up without naming them.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

from jinja2.runtime import Macro

from companion.web.offers import Offer, Offers

_MOST = 768


class Fragments:
    """The pieces that were used last, each with the buttons that it offers.

    `place_of` gives a list that holds a piece once it is drawn. It tells keys apart by type too,
    since markup equals the text that is yet to be escaped.
    """

    def __init__(self) -> None:
        self.place_of = lru_cache(_MOST, typed=True)(lambda *_, **__: list[tuple[str, Offers]]())


class Keeper:
    """Gathers the `offers` of one drawing, whether their pieces are drawn now or were kept."""

    def __init__(self, fragments: Fragments) -> None:
        self._place_of, self.offers = fragments.place_of, Offers()

    def offer(self, offer: Offer) -> str:
        return self.offers.add(offer)

    def kept(self, *made_from: Hashable, caller: Callable[[], str]) -> str:
        """Give a piece, and offer its buttons, drawing it only if it is new."""
        return self._piece(self._place_of(*made_from), caller)

    def keeping(self, macro: Macro) -> Callable[..., str]:
        """Give a macro whose pieces are kept. No other that is kept may have its name."""

        def call(*arguments: Hashable, **named: Hashable) -> str:
            place = self._place_of(macro.name, *arguments, **named)
            return self._piece(place, lambda: macro(*arguments, **named))

        return call

    def _piece(self, place: list[tuple[str, Offers]], draw: Callable[[], str]) -> str:
        if not place:
            outer, self.offers = self.offers, Offers()
            place.append((draw(), self.offers))
            self.offers = outer
        html, offers = place[0]
        self.offers.update(offers)
        return html
