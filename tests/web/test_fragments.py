import random
from contextlib import closing

import pytest
from markupsafe import Markup, escape

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.session.session import Session
from companion.web import pages
from companion.web.fragments import Fragments, Keeper
from companion.web.links import TABLE_ROLE, WATCH_ROLE
from companion.web.offers import Control
from companion.web.rendering import draw
from tests.web.host import seat


def test_a_kept_piece_offers_the_buttons_of_the_pieces_inside_it():
    fragments = Fragments()
    first, second = Keeper(fragments), Keeper(fragments)
    key = first.kept("bar", caller=lambda: first.kept(1, caller=lambda: first.offer(Control.UNDO)))
    assert second.kept("bar", caller=lambda: "drawn again") == key
    assert first.offers == second.offers == {key: Control.UNDO}


def test_text_is_not_taken_for_the_markup_that_it_spells():
    keeper = Keeper(Fragments())
    assert keeper.kept(Markup("<b>"), caller=lambda: "<b>") == "<b>"
    assert keeper.kept("<b>", caller=lambda: escape("<b>")) == "&lt;b&gt;"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("cyborg", Setup(2, 1, options={"tracking": "full"})),
        ("squad", Setup(2, 1, "free-play")),
    ],
)
def test_a_page_made_of_kept_pieces_is_as_one_drawn_afresh(tmp_path, monkeypatch, game, setup):
    def draw_both_ways(*given, fragments, **named):
        drawing = draw(*given, fragments=fragments, **named)
        assert drawing == draw(*given, **named)
        return drawing

    monkeypatch.setattr(pages, "draw", draw_both_ways)
    save, dice = games.new_game(tmp_path / "game", games.find_pack(game), setup), random.Random(1)
    with closing(Session(save)) as session:
        site, first_step = pages.Pages(session), session.table.step
        for _ in range(25):
            roles = seat(1), seat(2), TABLE_ROLE, WATCH_ROLE
            shown = {role: site.open(role, "page", "en") for role in roles}
            offers = [(role, *it) for role in roles for it in shown[role].offers.items()]
            moves = [it for it in offers if getattr(it[2], "commands", ())]
            role, key, _ = dice.choice(moves if moves and dice.random() < 0.6 else offers)
            site.tap(role, "page", "en", shown[role].step, key)
        assert session.table.step > first_step + 5
