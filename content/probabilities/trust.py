"""Whether the probabilities mean what they say: by stage, after a repair, and under class weights."""

import numpy as np

from boosting.arrays import Floats
from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, color, y_axis
from content._shared import charts, style

from . import model
from .model import X, late, test, validation

stage = Slider("stage", [1, 2, 5, 10, 20, 30, 50, 100, 200, 300, 500], default=5)
repair = Choice("repair", {"none": "None", "platt": "Platt scaling"})
LEAVES = 31
y = late[test]


def platt(F: Floats, y: Floats) -> Floats:
    """The slope and shift for which sigmoid(slope × F + shift) has the least log loss, by Newton's method."""
    inputs, line = np.column_stack([F, np.ones(len(F))]), np.zeros(2)
    for _ in range(10):
        p = model.sigmoid(inputs @ line)
        line += np.linalg.solve(inputs.T * (p * (1 - p)) @ inputs, inputs.T @ (y - p))
    return line


_long = model.fit(stages=stage.values[-1], leaves=LEAVES, bins=255, min_leaf=20, min_curvature=0)
_held, scores = (_long.staged_predict(X[part])[stage.array] for part in (validation, test))
lines = np.array([platt(F, late[validation]) for F in _held])
_p = model.sigmoid(np.array([scores, lines[:, :1] * scores + lines[:, 1:]]))
_tenths = np.array([[model.tenths(p, y) for p in each] for each in _p])
said, seen = (Column(_tenths[:, :, part], repair, stage, "row") for part in (0, 1))
loss = Column([[model.log_loss(p, y) for p in each] for each in _p], repair, stage, precision=0.001)
auc = Column([[model.auc(p, y) for p in each] for each in _p], repair, stage, precision=0.001)
stopped = stage.values[int(np.argmin([model.log_loss(model.sigmoid(F), late[validation]) for F in _held]))]
slope = Column(lines[:, 0], stage)
gap = abs(said - seen).reduce(np.max, "row")

_over = said - seen
claim("early on, the model is too timid", (_over.opening()[0] > 0.05) & (_over.opening()[-1] < -0.1))
claim(
    "at the end, it is too sure", (_over.opening(stage=500)[0] < -0.05) & (_over.opening(stage=500)[-1] > 0.1)
)
claim("stopped early, it is far nearer the diagonal", gap.opening(stage=stopped) < gap.values[0, [2, -1]] / 2)
claim("Platt stretches early scores and shrinks late ones", slope.opening() > 1 > slope.opening(stage=500))
claim("Platt leaves the ranking alone", auc.at(repair="platt").equals(auc.at(repair="none")))
claim(
    "the repaired long run is better than before, and worse than the stopped one",
    loss.opening(stage=stopped) < loss.opening(stage=500, repair="platt") < loss.opening(stage=500),
)
claim(
    "the stopped model needs no repair",
    abs(loss.opening(stage=stopped, repair="platt") - loss.opening(stage=stopped)) < 0.002,
)


def calibration() -> Figure:
    x, up = (
        charts.stage_axis(last=stage.values[-1]),
        y_axis("loss", "test log loss", [0.5, 0.56], format=".2f"),
    )
    raw, mended = (loss.at(repair=each).rename(stage="row") for each in repair.values)
    every, now = (
        Table(m=stage.values, loss=raw, mended=mended),
        Table(m=Column(stage.values, stage), loss=loss),
    )
    return Figure(
        Panel(
            model.calibration_curve(said, seen, top=0.8),
            "The share of late flights against the probability given. The curve starts steeper than the "
            "diagonal and ends flatter.",
            title="Calibration",
            height=300,
            phone_height=210,
        ),
        Panel(
            every.draw("line", x, up, label="as fitted", color=style.TEST)
            + every.draw(
                "line",
                x,
                up,
                y=("mended", "after Platt scaling"),
                label="repaired",
                color=style.TEST,
                strokeDash=charts.DOTTED,
            )
            + now.draw("circle", x, up, color=color.INK, size=90),
            "Test log loss by stage is a valley. Platt scaling lowers its sides but not its floor.",
            title="Loss by stage",
            height=300,
            phone_height=130,
            drag={stage: "x"},
        ),
        controls=[repair, stage],
        readouts=[
            Readout("loss", loss, label="Log loss", color=style.TEST),
            Readout("auc", auc, label="AUC"),
        ],
        caption=f"Trees of {LEAVES} leaves, on the test days. Each bar reaches two standard errors either "
        f"way: a dot can be that far out by luck, or further, as flights share their weather.",
    )


def rescue(figure: Figure) -> Challenge:
    solved = (Column(stage.values, stage) <= 5) & (loss < 0.52)
    claim("so few trees need the repair", ~solved.at(repair="none"))
    return Challenge(
        figure,
        "**Five trees.** Get the log loss below 0.52 with at most five stages.",
        solved,
        answer="Five trees already rank the flights fairly well. Their scores are only too small, and Platt "
        "scaling stretches them.",
    )


weight = Slider("weight", [1, 2, 3, 5, 10], default=3, label="Weight of a late flight")
undo = Choice("undo", {0: "As fitted", 1: "Odds divided by the weight"}, label="Probabilities")
_F = model.fit(sample_weight=1 + (weight.array[:, None] - 1) * late[model.train]).predict(X[test])
_q = model.sigmoid(np.array([_F, _F - np.log(weight.array)[:, None]]))
_weighted = np.array([[model.tenths(p, y) for p in each] for each in _q])
mean = Column(_q.mean(axis=-1), undo, weight, precision=0.001)
weighted_loss = Column([[model.log_loss(p, y) for p in each] for each in _q], undo, weight, precision=0.001)
weighted_auc = Column([model.auc(F, y) for F in _F], weight, precision=0.001)
flagged = {"weighted": _F[weight.index(3)] >= 0, "lowered": model.p[test] >= 0.25}
agreement = float(np.mean(flagged["weighted"] == flagged["lowered"]))

claim(
    "a weight of 3 about balances the classes",
    abs(3 * late[model.train].mean() / (1 - late[model.train].mean()) - 1) < 0.05,
)
claim("weights raise every tenth above the truth", _weighted[0, 1:, 0] > _weighted[0, 1:, 1])
claim("weights hardly change the ranking", np.ptp(weighted_auc.values) < 0.01)
claim(
    "weight 3 is worse than no trees", weighted_loss.opening() > model.log_loss(np.full(len(y), y.mean()), y)
)
claim(
    "dividing the odds undoes the harm",
    abs(weighted_loss.at(undo=1) - weighted_loss.opening(weight=1)) < 0.005,
)
claim("a weight acts like a lower threshold", agreement > 0.9)

_REPORT = """if $undo:
    p = p / (p + $weight * (1 - p))
print(f"Mean probability {p[test].mean():.3f}")
print(f"Log loss {-np.log(np.where(late, p, 1 - p))[test].mean():.3f}")
"""


def class_weights() -> Figure:
    given, really = (Column(_weighted[:, :, part], undo, weight, "row") for part in (0, 1))
    return Figure(
        Panel(
            model.calibration_curve(given, really),
            "The more weight late flights get, the further the calibration curve sags below the diagonal.",
            title="Calibration",
            height=300,
            phone_height=250,
        ),
        controls=[undo, weight],
        readouts=[
            Readout("mean", mean, label="Mean probability"),
            Readout("loss", weighted_loss, label="Log loss", color=style.TEST),
            Readout("auc", weighted_auc, label="AUC"),
        ],
        snippet=model.snippet(_REPORT, "scale_pos_weight=$weight,\n    "),
        caption="The first figure’s model, fitted again with more weight on late flights, on the test days.",
    )
