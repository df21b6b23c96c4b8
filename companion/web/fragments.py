"""Parts of pages that are drawn once, since they are alike on many phones and for many steps.

    {% call once("marks", view.marks) %}…{% endcall %}

The arguments must name all that the part is drawn from, apart from the language, the rules and
whether the page is a watcher's. Another seat that gives the same arguments is shown the same part.
"""

from collections.abc import Callable, Hashable

from companion.web.offers import Offers

_MOST = 256


class Fragments:
    """The latest parts that were drawn, each with the buttons that it offers."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[str, Offers]] = {}

    def once(self, offers: Offers, *key: Hashable, caller: Callable[[], str]) -> str:
        """Give the part that `caller` draws, and add its buttons to the page's `offers`."""
        if (found := self._kept.pop(key, None)) is None:
            others = Offers(offers)
            offers.clear()
            found = caller(), Offers(offers)
            offers.update(others)
        self._kept[key] = html, own = found
        if len(self._kept) > _MOST:
            del self._kept[next(iter(self._kept))]
        offers.update(own)
        return html
