"""Shapley values of three facts, from eight means and six orders."""

from itertools import combinations, pairwise, permutations
from types import SimpleNamespace

import numpy as np

import boosting
from builder import Column, Figure, Panel, Sheet, Slider, Table, claim, sweep
from content._shared import bikes

from . import falls

FACTS = {"8 am": bikes.hour == 8, "Working": bikes.working, "2012": bikes.column["yr"] == 1}
holds = np.column_stack(list(FACTS.values()))
ORDERS = list(permutations(FACTS))
order = Slider("order", range(1, len(ORDERS) + 1))

worth = {
    frozenset(known): round(bikes.rides[holds[:, [name in known for name in FACTS]].all(axis=1)].mean())
    for size in range(len(FACTS) + 1)
    for known in combinations(FACTS, size)
}


def jumps(names: tuple[str, ...]) -> dict[str, int]:
    """How far the guess moves as each fact is learned, in this order."""
    guesses = [worth[frozenset(names[:count])] for count in range(len(names) + 1)]
    return {name: after - before for name, (before, after) in zip(names, pairwise(guesses), strict=True)}


def learn(order: int) -> dict[str, list[object]]:
    names = ORDERS[order - 1]
    return falls.steps(list(names), worth[frozenset()], list(jumps(names).values()), "All three")


credit = np.array([[jumps(names)[name] for name in FACTS] for names in ORDERS])
shapley = credit.mean(axis=0)

guesses = Sheet(
    Table(
        known=[", ".join(n for n in FACTS if n in known) or "Nothing" for known in worth],
        mean=list(worth.values()),
    ),
    {"known": "What we know", "mean": "Mean rides"},
)
lines = Table(
    names=[*(", ".join(names) for names in ORDERS), "Mean"],
    chosen=Column(np.eye(len(order), len(order) + 1, dtype=bool), order, "row"),
    **{f"fact{k}": [*map(falls.signed, each), f"{each.mean():+.4g}"] for k, each in enumerate(credit.T)},
)
orders = Figure(
    Panel(
        falls.chart(sweep(learn, order), [0, 700]),
        "The guess climbs from the average to the same total in every order, but by different steps.",
        title="One order",
        height=250,
        phone_height=170,
        margin={"left": 88},
    ),
    Sheet(lines, {"names": "Order"} | {f"fact{k}": name for k, name in enumerate(FACTS)}, highlight="chosen"),
    controls=[order],
    caption="Three facts can be learned in six orders. The last row of the table holds their Shapley values.",
)

by_tree = boosting.fit(holds, bikes.rides, 1, depth=3, stages=1).contributions(np.ones((1, 3)))[0, :-1]
hand = SimpleNamespace(
    base=worth[frozenset()],
    total=worth[frozenset(FACTS)],
    first=jumps(("Working", "8 am", "2012"))["Working"],
    second=jumps(ORDERS[0])["Working"],
    working_first=ORDERS.index(("Working", "8 am", "2012")) + 1,
    shapley=shapley,
    tree=by_tree,
)
claim("every order hands out the same total", credit.sum(axis=1) == hand.total - hand.base)
claim("a working day means little until the hour is known", 0 < 10 * hand.first < hand.second)
claim("a tree's SHAP values are these, within a ride", abs(by_tree - shapley) < 1)
