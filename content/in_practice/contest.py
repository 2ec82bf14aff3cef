"""Boosting against a tree, a forest and a linear model, on the same splits."""

from types import SimpleNamespace

import numpy as np

import boosting
from builder import Challenge, Column, Figure, Panel, Readout, Sheet, Table, claim
from content._shared import style

from . import model
from .model import split, splits, test, validation
from .strips import strips

# With one seed for all splits, the luck of its draws would not average out.
forests = boosting.fit_forest(*splits.train, **model.FOREST, seed=split.array)
errors = {
    "Linear": model.rmse(model.linear_predict(splits.train, splits.test.X), splits.test.mass),
    "Boosting": model.at_stage(test, boosting.early_stop(validation, model.PATIENCE).best),
    "Forest": model.rmse(forests.predict(splits.test.X), splits.test.mass),
    "One tree": model.tree_error(splits),
}
# Differences, wins and the challenge all follow from the errors as the readouts show them.
names, error = list(errors), Column(list(errors.values()), "row", split, precision=0.1)
LINEAR, BOOSTING, FOREST, TREE = range(len(names))
behind = error - error.at(row=BOOSTING)

contest = Figure(
    Panel(
        strips("model", names, error, "test error (g)", [200, 450], style.TEST),
        "The test error of four models on every split. The four clouds overlap widely.",
        title="Each model’s error",
        margin={"left": 64},
        pick={split: "number"},
    ),
    Panel(
        strips("model", names, behind, "error minus boosting’s (g)", [-60, 140], style.TEST)
        + Table(value=0).draw("rule", x="value", tooltip=None, style="backdrop"),
        "Each model's error minus boosting's on the same split. The linear model is mostly below zero, the "
        "forest on both sides and the single tree above.",
        title="Against boosting, split for split",
        margin={"left": 64},
        pick={split: "number"},
    ),
    controls=[split],
    readouts=[
        Readout(name.split()[-1].lower(), error.at(row=row), label=name, unit=" g")
        for row, name in enumerate(names)
    ],
    caption="Lower is better. In the second chart, a dot left of the line is a split on which that model "
    "beat boosting. Click a dot to follow its split.",
)
wins = (behind < 0).reduce(np.sum, split).values
mean = error.reduce(np.mean, split).rounded(0.1)
first = error.equals(error.reduce(np.min, "row"))
firsts = first.reduce(np.sum, split)
standings = Sheet(
    Table(name=names, mean=mean, wins=np.where(behind.values.any(axis=1), wins, np.nan), first=firsts),
    {"name": "Model", "mean": "Error (g)", "wins": "Beats boosting", "first": "Best"},
)

lag = mean.values - mean.values[BOOSTING]
score = SimpleNamespace(
    linear_wins=wins[LINEAR],
    linear_lead=-lag[LINEAR],
    tree_lag=lag[TREE],
    forest_lag=lag[FOREST],
    best_case=split.values[behind.values[[LINEAR, FOREST, TREE]].min(axis=0).argmax()],
    firsts=firsts.values[BOOSTING],
)
leads = error.values.mean(axis=1).argmin() == LINEAR
claim("the linear model wins, on average and on most splits", leads and wins[LINEAR] > 0.6 * len(split))
claim("no split has two winners", first.reduce(np.sum, "row").equals(1))
claim("boosting clearly beats one tree", wins[TREE] < 0.2 * len(split))
claim("forest and boosting are level", abs(score.forest_lag) < 4 and 0.35 < wins[FOREST] / len(split) < 0.65)
claim("the models' errors rise and fall together", np.corrcoef(error.values) > 0.6)

cherry_pick = Challenge(
    contest,
    "You want to advertise boosting. In {{ contest }}, find a split on which it beats all three rivals.",
    first.at(row=BOOSTING),
    answer="[Split {{ score.best_case }}]({{ contest.at(split=score.best_case) }}) is the most flattering of "
    "the {{ score.firsts }} that would do. Remember it when you read a comparison that was made on one "
    "split.",
)
