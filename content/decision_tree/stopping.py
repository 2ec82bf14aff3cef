"""Accuracy against the number of leaves."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Button, Challenge, Column, Figure, Panel, Slider, Table, claim
from content._shared import charts, plane, style

from . import partition, runs
from .runs import data, grid, made, min_leaf, test, train

LIMIT = 10

noise = Slider("noise", runs.noise.values, default=0.25)
size = Slider("splits", runs.splits.values, default=runs.MOST_SPLITS // 2, play=True)
best = test.argmax(axis=-1)

curves = Table(
    where=grid.column(made == size.array, "step"),
    leaves=Column(size.array + 1, "step"),
    split=Column(["training", "test"], "kind"),
    accuracy=grid.column(np.stack([train, test], axis=-2), "kind", "step", precision=0.001),
    now=grid.column(made + 1, size),
    splits_made=Column(size.array, "step"),
)
kinds = ["training", "test"]
base = curves.chart().encode(
    alt.X("leaves:Q", title="leaves").scale(domain=[1, len(size)], nice=False).axis(values=[1, 10, 20, 30]),
    alt.Y("accuracy:Q", title="accuracy").scale(domain=[0.48, 1], nice=False).axis(format="%"),
    alt.Color("split:N", legend=None).scale(domain=kinds, range=[style.TRAIN, style.TEST]),
)
dash = charts.dashes("split", solid="test", dotted="training")

sizes = Figure(
    plane.panel(
        partition.leaves_layer() + plane.points_layer(runs.points),
        "The tree's map on noisy data. Late splits fence off single points.",
        title="The map",
        height=330,
    ),
    Panel(
        base.mark_line().encode(dash)
        + base.mark_circle(opacity=1, size=alt.expr("datum.leaves == datum.now ? 130 : 14")),
        "Accuracy against the number of leaves. On noisy data, test accuracy peaks before the end.",
        title="Accuracy as the tree grows",
        key=charts.ERROR_KEYS,
        height=330,
        pick={size: "splits_made"},
    ),
    columns=[2, 3],
    controls=[data, min_leaf, size, noise],
    readouts=runs.SCORES,
    buttons=[Button("Jump to best size", {size: grid.column(best)})],
    caption="The curves end where the tree is fully grown. The large marks belong to the tree on the map.",
)

at = grid.at(noise=noise.default)
limited = grid.at(noise=noise.default, min_leaf=LIMIT)
sized = SimpleNamespace(
    best=best[at],
    best_accuracy=test[at].max(),
    full=made[at][-1],
    full_accuracy=test[at][-1],
    limit=LIMIT,
    limited=made[limited][-1],
    limited_accuracy=test[limited][-1],
    spiral=test[grid.at(data="spiral", noise=0.05)][-1],
    spiral_limited=test[grid.at(data="spiral", noise=0.05, min_leaf=20)][-1],
)
claim("training accuracy never falls", np.diff(train) >= 0)
claim("the full tree is clearly worse than the best", sized.full_accuracy < sized.best_accuracy - 0.03)
claim("a leaf limit helps on the noisy moons", sized.limited_accuracy > sized.full_accuracy + 0.02)
claim("a large leaf limit hurts on the clean spiral", sized.spiral_limited < sized.spiral - 0.1)

noisy_circles = (grid[data] == "circles") & (grid[runs.noise] == noise.default)
circles = grid.at(data="circles", noise=noise.default)
good = test.round(3) > 0.75
sized.circles_full = made[circles][-1] + 1
boxed = grid.at(data="circles", noise=noise.default, min_leaf=LIMIT)
sized.circles_limited = made[boxed][-1] + 1
best_size = Challenge(
    sizes,
    "On the noisiest circles, find a fully grown tree with a test accuracy above 75%.",
    grid.column(noisy_circles[..., None] & runs.fully_grown & good, size),
    start={data: "circles", noise: noise.default, min_leaf: 1, size: 0},
    answer="With at least {{ sized.limit }} points in a leaf, it stops at {{ sized.circles_limited }} "
    "leaves: enough to box in the middle. With no limit it grows {{ sized.circles_full }}, and spends the "
    "rest on noise.",
)
claim("the leaf limit solves the noisy circles", good[boxed][-1])
claim("the limited tree for the noisy circles is small", 2 * sized.circles_limited < sized.circles_full)

memorised = Challenge(
    sizes,
    "Find a tree that gets every training point right, yet more than a quarter of the test points wrong.",
    grid.column((train == 1) & (test.round(3) < 0.75), size),
    answer="Grow the noisiest circles to the end, with one point allowed in a leaf. Perfect training "
    "accuracy says that the tree was big enough, and nothing more.",
)
claim("the full tree misses over a quarter of the noisy circles", test[circles][-1] < 0.75)
