"""Two relatives of the method: Newton's step with XGBoost's penalty, and a point's pull under AdaBoost."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

import boosting
from boosting.arrays import Floats
from boosting.leaves import Leaves
from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, x_axis, y_axis
from builder.color import INK, PAPER
from content._shared import style

from .model import draw, sigmoid

labels = np.array([1.0, 1, 1, 0])
penalty = Choice("penalty", [0, 1], label="Penalty λ")
score = Slider("score", np.arange(-2.75, 3.75, 0.25), default=-1.75, label="Log-odds before")


@dataclass(frozen=True)
class Damped(boosting.Log):
    """Log loss with XGBoost's leaf value, in which λ is added to the curvature."""

    penalty: float

    def leaf_values(self, y: Floats, F: Floats, leaves: Leaves) -> Floats:
        bend = np.broadcast_to(sigmoid(F) * sigmoid(-F), y.shape)
        return leaves.sum(self.negative_gradient(y, F)) / (leaves.sum(bend) + self.penalty)


def loss(F: Column) -> Column:
    """The total loss of the leaf's points when all of them have the log-odds F."""
    return F.combine(lambda F: boosting.Log().value(labels, F[..., None]).sum(axis=-1))


F, before = Column(np.linspace(-5, 10, 121), "spot"), Column(score.values, score)
p = before.combine(sigmoid)
pull, bend = labels.sum() - len(labels) * p, len(labels) * p * (1 - p) + penalty
after = before + pull / bend
parabola = loss(before) - pull * (F - before) + bend * (F - before) ** 2 / 2
worse = loss(after).rounded(0.01) > loss(before).rounded(0.01)

curves = Table(F=F, loss=loss(F), parabola=parabola).rounded(0.01, F=0.125)
start = Table(F=before, loss=loss(before)).rounded(0.01)
landing = Table(F=after, loss=loss(after), bottom=loss(before) - pull**2 / (2 * bend)).rounded(0.01)
x, y = x_axis("F", "log-odds F", [-5, 10]), y_axis("loss", "the leaf's loss", [-9, 15])
guide: dict[str, Any] = {"strokeDash": style.DASHED, "style": "backdrop", "tooltip": None}
newton_step = Figure(
    Panel(
        curves.draw("line", x, y, label="log loss", color=style.TRAIN)
        + curves.draw("line", x, y, y="parabola", label="parabola", color=style.NEW_TREE, **guide)
        + landing.draw("rule", x, y, y2="bottom", color=style.NEW_TREE)
        + start.draw("point", x, y, label="before", size=110, color=style.MODEL, fill=PAPER, strokeWidth=2)
        + landing.draw("circle", x, y, label="after", size=110, color=style.MODEL),
        "A leaf's loss against its log-odds, and the parabola that touches it at the current value. Far from "
        "the minimum the parabola is nearly flat, and its bottom lies far beyond the loss's.",
        height=300,
        drag={score: "x"},
    ),
    controls=[penalty, score],
    readouts=[
        Readout("step", after - before, precision=0.01, color=style.NEW_TREE),
        Readout("loss-before", start["loss"]),
        Readout("loss-after", landing["loss"]),
    ],
    caption="One leaf with three triangles and one dot, all with the same log-odds. The step "
    "goes to the bottom of the parabola, here at a learning rate of 1.",
)
overshoots = worse & (after < before)
overshoot = Challenge(
    newton_step,
    "Start the leaf too *high*, so that Newton's step goes down and still leaves the loss worse than it was.",
    overshoots,
    answer="With no penalty, start at {{ leaf.too_high }} or above. The model is sure of a triangle there, "
    "so $p(1-p)$ is small, and the one dot flings the whole leaf across the valley.",
)

X, classes, *test = draw("spiral")
plain, damped = (
    boosting.fit(X, classes, 1, 2, 60, each, subsample=0.5, seed=np.arange(20)).staged_loss(*test)[:, -1]
    for each in (boosting.Log(), Damped(1))
)
leaf = SimpleNamespace(
    best=np.log(labels.mean() / (1 - labels.mean())),
    far=score.values[0],
    far_lands=after.opening(score=score.values[0]),
    too_high=score.array[overshoots.at(penalty=0).values].min(),
    runs=len(plain),
    exploded=(plain > 100).sum(),
    worst_damped=damped.max(),
)
claim("from even odds one step all but finds the minimum", abs(after.opening(score=0) - leaf.best) < 0.15)
claim("from far away the step makes the loss worse", worse.opening(score=leaf.far))
claim("with the penalty no step makes the loss worse", (loss(after) <= loss(before)).at(penalty=1))
claim("every start from the answer's upwards overshoots", worse.at(penalty=0) | (before < leaf.too_high))
claim("every landing is inside the axes", (after > -5) & (after < 10) & (loss(after) < 15))
claim("every parabola's bottom is inside the axes", parabola > -9)
claim("unguarded runs explode", leaf.exploded > 1)
claim("damped runs all beat a coin", leaf.worst_damped < np.log(2))


def adaboost_pull(margin: Floats) -> Floats:
    """AdaBoost's weight, relative to that of a point on the boundary. The margin is in log-odds."""
    return np.exp(-margin / 2)


margin = Slider("margin", np.arange(-5, 5.25, 0.25), default=-3)
# The size of the log loss's gradient, likewise relative.
log, ada = 2 * sigmoid(-margin.array), adaboost_pull(margin.array)
pull_curves = Table(at=margin.values, log=log, AdaBoost=ada).rounded(0.01)
now = Table(**{field: column.rename(row=margin) for field, column in pull_curves.columns.items()})
chance = Column(100 * sigmoid(margin.array), margin)
x, y = x_axis("at", "margin (wrong ← → right)", [-5, 5]), y_axis("log", "pull", [0, 13])
pulls = Figure(
    Panel(
        pull_curves.draw("line", x, y, label="log loss", color=style.TRAIN)
        + pull_curves.draw("line", x, y, y="AdaBoost", label="AdaBoost", color=INK, strokeDash=style.DASHED)
        + now.draw("circle", x, y, size=90, color=style.TRAIN)
        + now.draw("circle", x, y, y="AdaBoost", size=90, color=INK),
        "A point's pull against its margin. As the point gets more wrong, its pull levels off at 2 under log "
        "loss, and grows without limit under AdaBoost.",
        drag={margin: "x"},
    ),
    controls=[margin],
    readouts=[
        Readout("chance", chance, precision=0.1, label="Given to its class", unit="%"),
        Readout("log-loss", now["log"], label="Pull, log loss", color=style.TRAIN),
        Readout("adaboost", now["AdaBoost"], label="Pull, AdaBoost"),
    ],
    caption="A point's *pull* is its say in the next tree. A point given even odds has a pull of 1.",
)

outlier = SimpleNamespace(margin=margin.values[0], adaboost=ada[0])
claim("under log loss no point counts for more than two", log < 2)
claim("both pulls fade as the margin grows", np.diff([log, ada]) < 0)
