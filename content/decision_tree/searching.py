"""Every candidate for the next split, and the one that wins."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from boosting.datasets import Data
from builder import Chart, Figure, Grid, Panel, Readout, Table, claim, color, y_axis
from content._shared import charts, plane, style

from . import model
from .cutting import gain_sheet
from .growing import cut_line, leaf_map, outline, region
from .model import FEATURES, Growth, at_nodes, data, gain_of, grid, min_leaf, noise, of_nodes

splits = model.splits.slider(default=0, play=True)


def candidates(growth: Growth, sample: Data) -> Floats:
    """The thresholds and gains in the leaf that is split next, padded with NaN: (2, splits, feature, cut)."""
    found = np.full((2, len(splits), len(FEATURES), model.POINTS - 1), np.nan)
    holds = growth.holds(sample.X)
    for count, node in enumerate(growth.tree.splits):
        X, y = sample.X[holds[node.index]], sample.y[holds[node.index]]
        for feature, cuts in enumerate(boosting.split_gains(X, y, min_leaf=growth.min_leaf)):
            # Scored as the winner is. Rounding can take a gain of nothing just below zero.
            gains = gain_of(model.counts(X[:, feature] <= cuts.threshold[:, None], y)).clip(0)
            found[:, count, feature, : len(gains)] = cuts.threshold, gains
    return found


def gain_layers(curves: dict[str, Table], winner: Table, across: alt.X, top: int) -> Chart:
    """One or two labelled curves of `gain` and a ring on the winner, on an axis stretched near zero."""
    up = y_axis("gain", "gain", [0, top], scale="sqrt", values=[0, 1, 5, 10, 20, 40, 60])
    looks: list[dict[str, Any]] = [{"color": color.INK}, {"color": color.GREY, "strokeDash": charts.DOTTED}]
    lines = [
        table.draw("line", across, up, label=label, strokeWidth=1.6, **look)
        for (label, table), look in zip(curves.items(), looks, strict=False)
    ]
    ring = winner.draw("point", across, up, label="winner", color=style.NEW_TREE, size=130, strokeWidth=2.5)
    return alt.layer(*lines, ring)


states, more = Grid(*grid.controls, splits), ~model.fully_grown
scored = np.moveaxis(model.each(candidates), len(grid.shape), 0)
thresholds = states.column(scored[0], "feature", "cut", precision=plane.PRECISION)
gains = states.column(scored[1], "feature", "cut", precision=0.01)
tried = states.column(np.isfinite(scored[1]), "feature", "cut")
yes = np.where(more.values, 2 * model.made.values + 1, 0)
divided = at_nodes(of_nodes("parent"), yes)
family = np.stack([divided, yes, yes + 1], axis=-1)
counts = more.values[..., None] * [at_nodes(of_nodes(name), family) for name in ("dots", "triangles")]
gain = states.column(np.where(more.values, gain_of(counts), np.nan), precision=0.01)
question = states.column(np.where(more.values, at_nodes(model.questions, divided), "none"))

leaf = region(divided, more)
curves = {
    name: Table(where=tried.at(feature=i), threshold=thresholds.at(feature=i), gain=gains.at(feature=i))
    for i, name in enumerate(FEATURES)
}
winner = Table(where=more, threshold=leaf["threshold"], gain=gain)
search = Figure(
    plane.panel(
        leaf_map + outline(leaf) + cut_line(leaf, "winner") + plane.points_layer(model.points, size=32),
        "The tree so far. The leaf to be split next is outlined, with the winning cut across it.",
        title="The leaf to split next",
        height=300,
    ),
    Panel(
        gain_layers(curves, winner, plane.x("threshold").title("threshold"), 60)
        + Table(where=~more, note="Nothing is left to split.").draw("text", text="note", fontSize=14),
        "The gain of every threshold in that leaf, with one curve for each feature. The highest is ringed.",
        title="Every candidate in it",
        height=300,
    ),
    gain_sheet(counts, states, "The winner, scored", span=2),
    columns=[1, 1],
    wide=False,
    controls=[data, min_leaf, splits, noise],
    readouts=[
        Readout("candidates", tried.reduce(np.sum, "feature", "cut")),
        Readout("gain", gain, label="Best gain", color=style.NEW_TREE),
        Readout("winner", question, color=style.NEW_TREE),
    ],
    caption="The search for the next split. The gain axis is stretched near zero, to show the small gains of "
    "late splits.",
)

moons, xor = (gain_of(counts)[grid.at(data=name)] for name in ("moons", "xor"))
searched = SimpleNamespace(
    candidates=tried.opening().sum(),
    gain=moons[0],
    xor_first=xor[0],
    xor_best=xor.max(),
    xor_best_after=xor.argmax(),
)
highest = np.nan_to_num(scored[1]).max(axis=(-2, -1))
claim("the winner is the highest candidate", np.isclose(highest, gain_of(counts)))
claim("the first split of the moons gains most", moons.argmax() == 0)
xor_X, xor_y = (part[data.index("xor"), noise.opening] for part in model.samples[:2])
claim("two cuts through the middle sort most of XOR", np.mean((xor_X.prod(axis=1) < 0) == xor_y) > 0.8)
claim("on XOR a later split gains far more than the first", searched.xor_best > 3 * searched.xor_first)
claim("on XOR the first split gains far less than on the moons", 4 * searched.xor_first < searched.gain)
