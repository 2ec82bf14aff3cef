"""The explorer: any run of the grid, at any stage."""

import altair as alt
import numpy as np

from boosting import datasets
from builder import Button, Column, Download, Figure, Key, Panel, Readout, Snippet, Table, claim
from content._shared import charts, style

from .runs import NUDGE, PRECISION, Runs, shown

_HEIGHT = 280
_FINE = 0.0001

_SCIKIT_LEARN = """
    import numpy as np
    from sklearn.ensemble import GradientBoostingRegressor

    # From "Download data": target $target, noise $noise, sample $seed.
    rows = np.genfromtxt("data.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    train, test = rows[rows["split"] == "train"], rows[rows["split"] == "test"]

    model = GradientBoostingRegressor(learning_rate=$rate, max_depth=$depth, n_estimators=LAST_STAGE)
    model.fit(train["x"][:, None], train["y"])

    def errors(points):
        stages = [train["y"].mean(), *model.staged_predict(points["x"][:, None])]
        exact = np.array([np.mean((points["y"] - F) ** 2) for F in stages])
        return np.round(exact + NUDGE, 4)  # As in the readouts, where halves round up.

    stage = $stage
    print(f"Training error {errors(train)[stage]:.4f}")
    print(f"Test error {errors(test)[stage]:.4f}")
    print(f"Best stage {errors(test).argmin()}")
"""


def explorer(runs: Runs) -> Figure:
    grid, stage = runs.grid, runs.stage
    x = runs.data.X[0, 0, :, :, 0]
    edges = Column(charts.step_edges(x), runs.seed, "step", precision=_FINE)
    ensemble = grid.column(runs.ensemble, stage, "step", precision=0.002)
    points = Table(
        x=Column(x[:, runs.steps], runs.seed, "step", precision=_FINE),
        y=Column(runs.data.y[..., runs.steps], runs.target, runs.noise, runs.seed, "step", precision=_FINE),
        prediction=ensemble,
        where=Column(np.arange(len(runs.steps)) == runs.steps, "step"),
    )
    return Figure(
        _fit_panel(runs, points, Table(x=edges, y=ensemble)),
        _residual_panel(runs, points, edges),
        _error_panel(runs),
        controls=[*grid.controls, stage],
        readouts=[
            Readout(name, grid.column(shown(curve), stage, precision=PRECISION), label=label, color=ink)
            for name, curve, label, ink in [
                ("train-mse", runs.train, "Training error", style.TRAIN),
                ("test-mse", runs.test, "Test error", style.TEST),
            ]
        ]
        + [Readout("best-stage", grid.column(runs.best))],
        buttons=[
            Button("Jump to best stage", {stage: grid.column(runs.best)}),
            Download("Download data", _exact_data(runs)),
        ],
        snippet=Snippet(
            "Run this in scikit-learn",
            _SCIKIT_LEARN.replace("LAST_STAGE", stage.spelled[-1]).replace("NUDGE", str(NUDGE)),
        ),
        caption="Press play. Each stage fits a small tree to what the ensemble still gets wrong (second "
        "chart) and "
        "adds a fraction of it to the ensemble (first chart). Drag along the error curves to choose a stage.",
    )


def _y_axis(field: str, title: str) -> alt.Y:
    """The same scale at every stage, so that the residuals can be seen to shrink."""
    reach = "(1.5 + 1.6 * noise)"
    scale = alt.Scale(domain=alt.ExprRef(f"[-{reach}, {reach}]"), nice=False)
    return alt.Y(f"{field}:Q", title=title, scale=scale).axis(values=[-2, -1, 0, 1, 2], format="d")


def _fit_panel(runs: Runs, points: Table, ensemble: Table) -> Panel:
    claim(
        "every point is inside the explorer's chart",
        abs(runs.data.y) < 1.5 + 1.6 * runs.noise.array[:, None, None],
    )
    # Close pairs around each jump keep the step upright.
    x = np.sort([*np.linspace(0, 1, 51), 0.299, 0.301, 0.699, 0.701])
    curves = [datasets.CURVES[name](x) for name in runs.target.values]
    truth = Table(x=Column(x, "row", precision=0.001), y=Column(curves, runs.target, "row", precision=0.001))
    y = _y_axis("y", "y")
    return Panel(
        charts.truth(truth, charts.named(y, "true curve"))
        + charts.points(points, y)
        + charts.staircase(ensemble, charts.named(y, "ensemble")),
        "Noisy points around the true curve. The ensemble's staircase starts flat and bends towards them.",
        title="The fit",
        key=[charts.ENSEMBLE_KEY, Key("points", style.TRAIN, "dot"), charts.TRUTH_KEY],
        height=_HEIGHT,
    )


def _residual_panel(runs: Runs, points: Table, edges: Column) -> Panel:
    # Late trees are too small to see on a steady scale, so a magnified copy is drawn behind them.
    size = np.maximum(runs.next_tree.max(axis=-1), -runs.next_tree.min(axis=-1))
    zoom = np.select([size < 0.01, size < 0.1], [100, 10], 1).astype(np.uint8)
    zooms = runs.grid.column(zoom, runs.stage)
    magnified = runs.grid.column(runs.next_tree * zoom[..., None], runs.stage, "step", precision=0.01)
    tree = Table(x=edges, magnified=magnified, zoom=zooms)

    residual = _y_axis("residual", "residual")
    residuals = charts.points(points, residual).transform_calculate(residual="datum.y - datum.prediction")
    shade = tree.chart().mark_area(interpolate="step-after", color=style.NEW_TREE, opacity=0.16, tooltip=None)
    line = charts.staircase(tree, charts.named(residual, "next tree", "tree"), style.NEW_TREE)
    note = Table(zoom=zooms).chart().mark_text(align="right", baseline="top", color=style.NEW_TREE)
    return Panel(
        shade.encode(x=charts.x_axis(), y=charts.named(residual, "next tree × zoom", "magnified").stack(None))
        + residuals
        + line.transform_calculate(tree="datum.magnified / datum.zoom")
        + note.transform_calculate(note="datum.zoom > 1 ? 'shading magnified ×' + datum.zoom : ''").encode(
            x=alt.value("width"), y=alt.value(0), text="note:N"
        ),
        "What the ensemble still gets wrong at each point, and the next tree, which is fitted to that.",
        title="What is left over",
        key=[Key("residuals", style.TRAIN, "dot"), Key("next tree", style.NEW_TREE)],
        height=_HEIGHT,
    )


def _error_panel(runs: Runs) -> Panel:
    grid, stage = runs.grid, runs.stage
    top = round(max(runs.train.max(), runs.test.max()) + 0.01, 2)
    x = charts.stage_axis(last=stage.values[-1])
    scale = alt.Scale(type="sqrt", domain=[0, top], nice=False)
    y = alt.Y("error:Q", title="mean squared error", scale=scale)
    y = y.axis(values=[0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.8], format=".4~r")
    curves = Table(
        m=Column(stage.values, "m"),
        train=grid.column(shown(runs.train), "m", precision=PRECISION),
        test=grid.column(shown(runs.test), "m", precision=PRECISION),
    )
    minimum = Table(
        m=grid.column(runs.best),
        error=grid.column(shown(runs.lowest), precision=PRECISION),
        note=grid.column(np.where(runs.best == stage.values[-1], "still falling", "best")),
    )
    lowest = charts.named(y, "lowest test error")
    return Panel(
        charts.error_curves(curves, x, y)
        + charts.marker("stage")
        + charts.minimum(minimum, x, lowest)
        + minimum.chart()
        .mark_text(dy=-15, color=style.TEST, align=alt.ExprRef("datum.m > 110 ? 'right' : 'center'"))
        .encode(x=x, y=lowest, text="note:N"),
        "Training and test error at every stage, with the current stage and the lowest test error marked.",
        title="Error by stage",
        key=charts.ERROR_KEYS,
        height=_HEIGHT,
        drag={stage: "x"},
    )


def _exact_data(runs: Runs) -> Table:
    X, y, X_test, y_test = runs.data
    return Table(
        split=["train"] * y.shape[-1] + ["test"] * y_test.shape[-1],
        x=Column(np.concatenate([X, X_test], axis=-2)[0, 0, :, :, 0], runs.seed, "row"),
        y=Column(np.concatenate([y, y_test], axis=-1), runs.target, runs.noise, runs.seed, "row"),
    )
