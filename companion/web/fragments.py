"""Pieces of a page that are drawn once, and kept for as long as they stay the same.

After a tap every seat's page is drawn again, and most of it has not changed. In a template:

    {% call kept("roster", side) %}…{% endcall %}     a piece, by all that it is made from
    {% set button = keeping(button) %}                every call of a macro, by its arguments

Each role has pieces of its own in each language, so no seat can be shown what was drawn for
another. A piece may therefore depend on `role`, `t` and the set-up without naming them.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial

from jinja2.runtime import Macro

from companion.web.offers import Offer, Offers

_MOST = 768

Fragments = OrderedDict[Hashable, tuple[str, Offers]]
"""Each piece's HTML with the buttons that it offers, the last to be used at the end."""


class Keeper:
    """Gathers the `offers` of one drawing, whether their pieces are drawn now or were kept."""

    def __init__(self, fragments: Fragments) -> None:
        self._fragments, self.offers = fragments, Offers()

    def offer(self, offer: Offer) -> str:
        return self.offers.add(offer)

    def kept(self, *made_from: Hashable, caller: Callable[[], str]) -> str:
        """Give a piece, and offer its buttons, drawing it only if it is new."""
        key = made_from, *map(type, made_from)  # markup equals the text that is yet to be escaped
        fragments, outer = self._fragments, self.offers
        if (found := fragments.pop(key, None)) is None:
            self.offers = Offers()
            found, self.offers = (caller(), self.offers), outer
        fragments[key] = found
        if len(fragments) > _MOST:
            fragments.popitem(last=False)
        outer.update(found[1])
        return found[0]

    def keeping(self, macro: Macro) -> Callable[..., str]:
        """Give a macro whose pieces are kept. No other that is kept may have its name."""

        def call(*arguments: Hashable, **named: Hashable) -> str:
            draw = partial(macro, *arguments, **named)
            return self.kept(macro.name, tuple(named), *arguments, *named.values(), caller=draw)

        return call
