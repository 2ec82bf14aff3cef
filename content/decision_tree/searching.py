"""Every candidate for the next split, and the one that wins."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from boosting.datasets import Data
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, plane, style

from . import arithmetic, partition, runs
from .model import Growth
from .runs import at_nodes, data, each, grid, made, min_leaf, noise, of_nodes, splits


def candidates(growth: Growth, sample: Data) -> Floats:
    """The thresholds and gains in the leaf that is split next, padded with NaN: (2, splits, feature, cut)."""
    found = np.full((2, len(splits), len(runs.FEATURES), runs.POINTS - 1), np.nan)
    holds = growth.holds(sample.X)
    for count, node in enumerate(growth.tree.splits):
        rows = holds[node.index]
        features = boosting.split_gains(sample.X[rows], sample.y[rows], min_leaf=growth.min_leaf)
        for feature, cuts in enumerate(features):
            goes_left = sample.X[rows, feature] <= cuts.threshold[:, None]
            groups = np.stack([np.ones_like(goes_left), goes_left, ~goes_left], axis=1)
            counts = ((groups & (sample.y[rows] == label)).sum(axis=-1) for label in (0, 1))
            # Scored as the winner is. Rounding can take a gain of nothing just below zero.
            found[:, count, feature, : len(cuts.gain)] = cuts.threshold, arithmetic.gain(*counts).clip(0)
    return found


scored = each(candidates)
thresholds, gains = np.moveaxis(scored, len(grid.shape), 0)
tried = np.isfinite(gains)
more = ~runs.fully_grown
yes = np.where(more, 2 * made + 1, 0)
divided = at_nodes(of_nodes("parent"), yes)
family = np.stack([divided, yes, yes + 1], axis=-1)
dots, triangles = (at_nodes(count, family) * more[..., None] for count in (runs.dots, runs.triangles))
gain = arithmetic.gain(dots, triangles)

cut = partition.cuts(divided, more)
curves = Table(
    where=grid.column(tried, splits, "axis", "cut"),
    feature=Column(runs.FEATURES, "axis"),
    threshold=grid.column(thresholds, splits, "axis", "cut", precision=plane.PRECISION),
    gain=grid.column(gains, splits, "axis", "cut", precision=0.01),
)
gain_column = grid.column(np.where(more, gain, np.nan), splits, precision=0.01)
winner = Table(where=cut.where, threshold=cut["threshold"], gain=gain_column)
finished = Table(where=grid.column(~more, splits), note="Nothing is left to split.")
hue = alt.Color("feature:N", legend=None).scale(domain=runs.FEATURES, range=[color.INK, color.GREY])
dash = charts.dashes("feature", solid=runs.FEATURES[0], dotted=runs.FEATURES[1])
winners = np.where(more, at_nodes(runs.questions, divided), "none")

search = Figure(
    plane.panel(
        partition.leaves_layer()
        + partition.outline(cut)
        + partition.cut_layer(cut)
        + plane.points_layer(runs.points, size=32),
        "The tree so far. The leaf to be split next is outlined, with the winning cut across it.",
        title="The leaf to split next",
        key=[*plane.KEYS, Key("winner", style.NEW_TREE, "dashed")],
        height=300,
    ),
    Panel(
        arithmetic.gain_layers(curves, winner, plane.x("threshold").title("threshold"), 60, hue, dash)
        + finished.chart().mark_text(fontSize=14).encode(text="note:N"),
        "The gain of every threshold in that leaf, with one curve for each feature. The highest is ringed.",
        title="Every candidate in it",
        key=[Key("x₁", color.INK), Key("x₂", color.GREY, "dotted"), arithmetic.WINNER_KEY],
        height=300,
    ),
    arithmetic.gain_sheet(dots, triangles, grid, splits, "The winner, scored", span=2),
    columns=[1, 1],
    wide=False,
    controls=[data, min_leaf, Slider("splits", splits.values, play=True), noise],
    readouts=[
        Readout("candidates", grid.column(tried.sum(axis=(-2, -1)), splits)),
        Readout("gain", gain_column, label="Best gain", color=style.NEW_TREE),
        Readout("winner", grid.column(winners, splits), color=style.NEW_TREE),
    ],
    caption="The search for the next split. The gain axis is stretched near zero, to show the small gains of "
    "late splits.",
)

xor = gain[grid.at(data="xor")]
searched = SimpleNamespace(
    candidates=tried[grid.at()][0].sum(),
    gain=gain[grid.at()][0],
    xor_first=xor[0],
    xor_best=xor.max(),
    xor_best_after=xor.argmax(),
)
claim("the winner is the highest candidate", np.isclose(np.nan_to_num(gains).max(axis=(-2, -1)), gain))
claim("the first split of the moons gains most", gain[grid.at()].argmax() == 0)
xor_X, xor_y = (part[data.index("xor"), noise.opening] for part in runs.samples[:2])
claim("two cuts through the middle sort most of XOR", np.mean((xor_X.prod(axis=1) < 0) == xor_y) > 0.8)
claim("on XOR a later split gains far more than the first", searched.xor_best > 3 * searched.xor_first)
claim("on XOR the first split gains far less than on the moons", 4 * searched.xor_first < searched.gain)
