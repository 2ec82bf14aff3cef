"""The opening run as a sum: of whole trees, and of their values at one x."""

import altair as alt
import numpy as np

import boosting
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from .runs import Runs

TREES = 11
_ACROSS = 4
_FINE = 0.001


class Terms:
    """The constant and the first trees of the opening run, each scaled by the learning rate."""

    def __init__(self, runs: Runs) -> None:
        X, y, _, _ = runs.opening_data
        self._rate = runs.rate.default
        self._model = boosting.fit(X, y, self._rate, runs.depth.default, TREES)
        self.edges = Column(charts.step_edges(X[:, 0]), "step", precision=_FINE)
        self.heights = charts.step_heights(self.at(X[:, 0]))
        self.points = Table(x=Column(X[:, 0], "row", precision=_FINE), y=Column(y, "row", precision=_FINE))
        self.y = charts.y_axis(limit=float(np.ceil(2 * abs(y).max()) / 2))
        self.ensemble = charts.named(self.y, "ensemble")

    def at(self, x: np.ndarray) -> np.ndarray:
        """Each term's value at each x."""
        trees = self._rate * self._model.tree_outputs(x[:, None])
        return np.vstack([np.full(len(x), self._model.start), trees])


def tree_sum(terms: Terms) -> Figure:
    trees = Slider("trees", range(TREES + 1), default=5, label="Trees added", play=True)
    size = abs(terms.heights).max(axis=-1)
    claim("the first tree is the largest, and later ones are smaller", size[1] > size[6:].max())

    # The thumbnails share one chart, in which each has a cell of side 1.
    term = np.arange(TREES + 1)
    left, middle = f"(datum.term % {_ACROSS} + 0.2)", f"(-floor(datum.term / {_ACROSS}) - 0.58)"
    cells = Table(term=term, name=["start", *(f"tree {number}" for number in term[1:])])
    shapes = Table(
        term=Column(term, "term"), x=terms.edges, adds=Column(terms.heights, "term", "step", precision=_FINE)
    )
    across = alt.Scale(domain=[0.1, _ACROSS], nice=False)
    down = alt.Scale(domain=[-len(term) // _ACROSS, 0], nice=False)

    def at(chart: alt.Chart, x: str, y: str) -> alt.Chart:
        return chart.transform_calculate(across=x, down=y).encode(
            x=alt.X("across:Q", scale=across, axis=None), y=alt.Y("down:Q", scale=down, axis=None)
        )

    shown = alt.condition("datum.term <= trees", alt.value(1), alt.value(0.25))
    ink = alt.condition("datum.term == trees", alt.value(style.NEW_TREE), alt.value(style.MODEL))
    frames = (
        at(cells.chart(), left, f"{middle} - 0.33")
        .transform_calculate(right=f"{left} + 0.78", top=f"{middle} + 0.33")
        .mark_rect(fill=color.WASH, cornerRadius=4, tooltip=None)
        .encode(
            x2="right:Q",
            y2="top:Q",
            stroke=alt.condition("datum.term == trees", alt.value(style.NEW_TREE), alt.value(color.WASH)),
        )
    )
    thumbnails = (
        frames
        + at(
            shapes.chart(),
            f"{left} + 0.04 + 0.7 * datum.x",
            f"{middle} + {0.27 / size.max():.4f} * datum.adds",
        )
        .mark_line(interpolate="step-after", strokeWidth=1.75, tooltip=None)
        .encode(detail="term:N", color=ink, opacity=shown)
        + at(cells.chart(), left, f"{middle} + 0.44")
        .mark_text(align="left", color=color.GREY)
        .encode(text="name:N")
        + at(cells.chart(), f"{left} - 0.11", middle)
        .transform_filter("datum.term > 0")
        .mark_text(fontSize=15, text="+")
        .encode(opacity=shown)
    )
    totals = terms.heights.cumsum(axis=0)
    before = np.vstack([totals[:1], totals[:-1]])
    total = Table(
        x=terms.edges,
        y=Column(totals, trees, "step", precision=_FINE),
        before=Column(before, trees, "step", precision=_FINE),
    )
    change = total.chart().mark_area(
        interpolate="step-after", color=style.NEW_TREE, opacity=0.45, tooltip=None
    )
    return Figure(
        Panel(
            thumbnails,
            "A flat start plus small staircases, one for each tree, added up to the chosen one.",
            title="The terms of the sum",
            height=280,
            pick={trees: "term"},
        ),
        Panel(
            change.encode(
                x=charts.x_axis(), y=terms.ensemble, y2=alt.Y2("before:Q", title="before this tree")
            )
            + charts.points(terms.points, terms.y)
            + charts.staircase(total, terms.ensemble),
            "The sum of the chosen terms over the training points, with the newest tree's part shaded.",
            title="Their total",
            key=[charts.ENSEMBLE_KEY, Key("newest tree’s part", style.NEW_TREE, "area")],
            height=280,
        ),
        controls=[trees],
        caption="Click a tree to add up everything as far as it. All are drawn to one scale, after "
        "shrinking.",
    )


def running_sum(terms: Terms) -> Figure:
    spot = Slider("spot", np.linspace(0, 1, 51), default=0.92, label="x")
    # Each part is the step between two rounded totals, so that the tooltips add up as written.
    totals = charts.shown(terms.at(spot.array).T.cumsum(axis=-1), _FINE)
    parts = np.diff(totals, prepend=0)
    claim(
        "at some x a later tree takes back part of an earlier one", np.any(parts[:, 1:2] * parts[:, 2:] < 0)
    )
    prediction = Column(totals[:, -1], spot, precision=_FINE)
    ensemble = Table(x=terms.edges, y=Column(terms.heights.sum(axis=0), "step", precision=_FINE))
    chosen = Table(x=Column(spot.values, spot), y=prediction).chart()
    steps = Table(
        tree=Column(range(TREES + 1), "term"),
        adds=Column(parts, spot, "term", precision=_FINE),
        total=Column(totals, spot, "term", precision=_FINE),
        before=Column(totals - parts, spot, "term", precision=_FINE),
    ).chart()
    tree = alt.X("tree:Q", title="tree (0 is the start)").scale(domain=[-0.5, TREES + 0.5], nice=False)
    steps = steps.encode(
        x=tree.axis(values=list(range(TREES + 1)), format="d", labelFlush=False, labelSeparation=0),
        y=charts.y_axis("total", "running total", float(np.ceil(4 * abs(totals).max()) / 4)),
        tooltip=["tree:Q", "adds:Q", alt.Tooltip("total:Q", title="running total")],
    )
    return Figure(
        Panel(
            charts.points(terms.points, terms.y)
            + charts.staircase(ensemble, terms.ensemble)
            + charts.marker("spot")
            + chosen.mark_circle(size=110, color=style.MODEL, opacity=1).encode(
                x=charts.x_axis(), y=terms.ensemble
            ),
            "The ensemble over the training points, with the chosen x marked.",
            title="Choose an x",
            key=[charts.ENSEMBLE_KEY, charts.POINTS_KEY],
            drag={spot: "x"},
        ),
        Panel(
            steps.mark_bar(size=12, color=style.NEW_TREE, opacity=0.7).encode(y2="before:Q")
            + steps.mark_line(interpolate="step-after", color=style.MODEL, strokeWidth=1)
            + steps.mark_circle(size=36, color=style.MODEL, opacity=1),
            "A waterfall: each tree moves the running total up or down, ending at the prediction.",
            title="Follow it through the trees",
            key=[
                Key("what each tree adds", style.NEW_TREE, "area"),
                Key("running total", style.MODEL, "dot"),
            ],
        ),
        controls=[spot],
        readouts=[Readout("prediction", prediction, color=style.MODEL)],
        caption="One prediction. Drag across the first chart: the total changes only where x crosses "
        "some tree’s split.",
    )
