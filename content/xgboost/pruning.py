"""One tree on the eight rows: λ shrinks its leaves, and γ takes its branches."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from builder import Challenge, Choice, Figure, Panel, Readout, Snippet, Table, claim, color, sweep
from builder import x_axis as across
from builder import y_axis as up
from content._shared import charts, style

from . import model
from .model import START, gamma, grow, l2, predict, x, y

method = Choice("method", ["hist", "exact"], label="Tree method")
CONTROLS = l2, gamma, method
X_AXIS = across("x", "x", [0.5, 8.5], values=x.tolist(), format="d", grid=False)


def signed(value: float, decimals: int = 2) -> str:
    return f"{value:+.{decimals}f}".replace("-", "−") if value else "0"


def _fit(l2: float, gamma: float, method: str) -> dict[str, Any]:
    nodes = grow(l2, gamma, method)
    F = predict(nodes)
    means = START + sum(node.G / node.H * node.inside for node in nodes if node.role == "leaf")
    return {
        "x": np.arange(0.5, 9),
        "y": charts.step_heights(F),
        "mean": charts.step_heights(np.asarray(means)),
        "leaves": sum(node.role == "leaf" for node in nodes),
        "root": nodes[0].threshold,
        "error": np.mean((y - F) ** 2),
    }


def _boxes(l2: float, gamma: float, method: str) -> dict[str, Any]:
    def words(node: model.Node) -> tuple[str, str]:
        if node.role == "split":
            return f"x < {node.threshold}", f"gain {node.gain:.2f}"
        return signed(node.value), f"G {node.G:.0f}, H {node.H}".replace("-", "−")

    nodes = grow(l2, gamma, method)
    return {
        **{name: [getattr(n, name) for n in nodes] for name in ("place", "parent_place", "depth", "role")},
        "head": [words(node)[0] for node in nodes],
        "foot": [words(node)[1] for node in nodes],
        "refused": [
            f"gain {n.gain:.2f}: too little" if n.role == "leaf" and n.gain > 0 else "" for n in nodes
        ],
    }


def _diagram(boxes: Table) -> alt.LayerChart | alt.FacetChart:
    def draw(mark: Any, *channels: Any, **options: Any) -> alt.Chart:
        place, depth = across("place", None, [0, 1]), up("depth", None, [2, 0])
        return boxes.draw(mark, place, depth, *channels, clip=False, tooltip=None, **options)

    def by_role(**looks: Any) -> Any:
        return alt.expr(f"{looks!r}[datum.role]")

    ink = by_role(split=color.INK, leaf=color.INK, pruned=color.GREY)
    edge = by_role(split=color.GREY, leaf=style.NEW_TREE, pruned=color.RULE)
    dash = by_role(split=[1, 0], leaf=[1, 0], pruned=[3, 3])
    branches = draw("rule", alt.X2("parent_place:Q"), alt.Y2("above:Q"), color=color.GREY, strokeDash=dash)
    box = {"width": alt.expr("min(96, width / 4 - 5)"), "height": 36, "cornerRadius": 6, "strokeWidth": 1.5}
    return alt.layer(
        branches.transform_calculate(above="max(0, datum.depth - 1)"),
        draw("rect", fill=color.PAPER, stroke=edge, strokeDash=dash, **box),
        draw("text", text="head:N", dy=-7, fontWeight=600, color=ink),
        draw("text", text="foot:N", dy=8, fontSize=11, color=ink),
        draw("rect", fill=color.PAPER, width=116, height=14, yOffset=28).transform_filter("datum.refused"),
        draw("text", text="refused:N", dy=28, fontSize=11, color=color.INK).transform_filter("datum.refused"),
    )


_fits = sweep(_fit, *CONTROLS, precision=0.001)
_height = up("y", "y", [0, 18], values=[0, 5, 10, 15])
_steps = {"interpolate": "step-after", "color": style.MODEL}
_means = {"y": ("mean", "leaf mean"), "strokeDash": charts.DOTTED, "strokeWidth": 1.5}

figure = Figure(
    Panel(
        _fits.draw("line", X_AXIS, _height, label="leaf means", opacity=0.6, **_means, **_steps)
        + _fits.draw("line", X_AXIS, _height, label="prediction", **_steps)
        + Table(x=x, y=y).draw("circle", X_AXIS, _height, size=60, color=style.TRAIN),
        "Eight points that rise and fall. The prediction is a staircase whose steps stop short of the "
        "points' means, on the side of the overall mean.",
        title="The fit",
        height=250,
        phone_height=156,
    ),
    Panel(
        _diagram(sweep(_boxes, *CONTROLS)),
        "The tree. Each split shows its gain and each leaf its value. Pruned branches are dashed.",
        title="The tree: yes goes left",
        height=250,
        phone_height=176,
        margin={"top": 22, "bottom": 22, "left": 2, "right": 2},
    ),
    controls=[method, l2, gamma],
    readouts=[
        Readout("leaves", _fits["leaves"]),
        Readout("error", _fits["error"], label="Training error", color=style.TRAIN),
    ],
    snippet=Snippet(
        "Run this in XGBoost",
        model.ROWS
        + """
model = XGBRegressor(
    n_estimators=1, learning_rate=1, max_depth=2,
    reg_lambda=$l2, gamma=$gamma, tree_method=$method,
).fit(X, y)

tree = model.get_booster().get_dump(with_stats=True)[0]
print(tree)  # "cover" is H. With "hist", x < 5.5 reads f0<6.
print("Leaves", tree.count("leaf"))
print("Training error", np.mean((y - model.predict(X)) ** 2))
""",
    ),
    caption="One XGBoost tree, added in full to the mean of {{ rows.start }}. Raise $\\lambda$ and the "
    "leaves shrink towards that mean. Raise $\\gamma$ and the splits that gain too little fall away.",
)

_root, _left, _right = (node for node in grow(1, 0, "hist") if node.role == "split")
found = SimpleNamespace(root=_root.gain, left=_left.gain, right=_right.gain)
_leaves = _fits["leaves"]
claim("the tree opens with four leaves", _leaves.opening() == 4)
claim("at λ = 20 the steps stay near the mean", abs(predict(grow(20, 0, "hist")) - START) < 1)
claim("γ = 10 takes the right split alone", _right.gain < 10 and _leaves.opening(gamma=10) == 3)
claim("γ = 40 lies between the root's gain and its left child's", _root.gain < 40 < _left.gain)
claim("at γ = 40 hist has no split", _leaves.opening(gamma=40) == 1)
claim("at γ = 40 exact keeps two splits", _leaves.opening(gamma=40, method="exact") == 3)
claim("at γ = 60 exact has no split", _leaves.opening(gamma=60, method="exact") == 1)

_lost = _leaves.at(gamma=0, method="hist").values < 4
claim("a larger λ prunes without γ", _lost[l2.array >= 3])
without_gamma = Challenge(
    figure,
    "**Prune without γ.** Leave $\\gamma$ at 0 and the root's cut at 5.5, and lose a leaf.",
    model.least_gain.equals(0) & (_leaves < 4) & _fits["root"].equals(_root.threshold),
    answer="Raise $\\lambda$. A split pays the penalty in two leaves where its parent paid it in one. If "
    "both sides pull the same way, that can cost more than the split wins, and a negative gain is refused.",
)
