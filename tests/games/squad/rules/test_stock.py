"""A trader who brings only some of his goods."""

from dataclasses import replace

import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from tests.games.squad.fixtures import pinned_pack, quiet

PRICES = {
    "combat-stim": 2, "plasma-charge": 4, "titan-spine": 6, "second-mind": 8, "arc-caster": 10,
    "whisper": 12, "landslide": 20, "sunlance": 22,
}  # fmt: skip


def visited(brings, seed=1, carried=0, banked=0):
    pack = pinned_pack()
    pack = replace(
        pack,
        numbers=replace(pack.numbers, trader_stock=brings),
        items=pack.items | {it: replace(pack.items[it], price=n) for it, n in PRICES.items()},
        sellers=pack.sellers | {"trader": replace(pack.sellers["trader"], goods=tuple(PRICES))},
    )
    table = quiet(pack=pack, seed=seed)
    table.do(do.SetBalance("carried", carried), do.SetBalance("banked", banked), do.SummonTrader())
    return table


def stock(table):
    [shelf] = (shelf for shelf in table.view.shelves if shelf.seller == "trader")
    return tuple(offer.item for offer in shelf.offers)


@pytest.mark.parametrize("brings", [0, len(PRICES), 20])
def test_with_no_limit_he_brings_everything_and_nothing_is_drawn(brings):
    table = visited(brings)
    assert stock(table) == tuple(PRICES)
    assert "stock" not in table.state.draws


def test_his_stock_differs_from_visit_to_visit_and_in_time_shows_every_good():
    table, visits = visited(3, banked=30), []
    for _ in range(20):
        visits.append(stock(table))
        table.do(do.SetTraderHours(0), do.SummonTrader())
    assert {len(visit) for visit in visits} == {3}
    assert len(set(visits)) > 10
    assert {item for visit in visits for item in visit} == PRICES.keys()


@pytest.mark.parametrize(
    ("carried", "banked", "tempting"),
    [(7, 3, {"titan-spine", "second-mind", "arc-caster"}), (0, 0, {"combat-stim"})],
)
def test_one_good_is_among_the_dearest_that_the_squad_can_afford(carried, banked, tempting):
    assert {stock(visited(1, seed, carried, banked))[0] for seed in range(20)} == tempting


def test_he_sells_only_what_he_brought_and_keeps_it_when_he_moves():
    table = visited(3, banked=99)
    brought = stock(table)
    left_behind = next(item for item in PRICES if item not in brought)
    assert table.objection(do.Buy("trader", left_behind, "mira")) == no.NotSoldHere(left_behind)
    table.do(do.Buy("trader", brought[0], "mira"), do.SummonTrader())
    assert stock(table) == brought
    assert table.objection(do.Buy("trader", brought[0], "boris")) == no.SoldOut(brought[0])
