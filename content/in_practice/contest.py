"""Boosting against a tree, a forest and a linear model, on the same splits."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Challenge, Column, Figure, Panel, Readout, Sheet, Table, claim
from content._shared import charts, style

from . import model
from .runs import split, splits, test, validation
from .strips import keys, strips

# With one seed for all splits, the luck of its draws would not average out.
forests = boosting.fit_forest(*splits.train, **model.FOREST, seed=split.array)
errors = {
    "Linear": model.rmse(model.linear_predict(splits.train, splits.test.X), splits.test.mass),
    "Boosting": model.at_stage(test, boosting.early_stop(validation, model.PATIENCE).best),
    "Forest": model.rmse(forests.predict(splits.test.X), splits.test.mass),
    "One tree": model.tree_error(splits),
}
# Differences, wins and the challenge all follow from the errors as the readouts show them.
error = charts.shown(list(errors.values()), 0.1)
boosted = error[1]
behind = error - boosted

level = Table(value=0).chart().mark_rule(tooltip=None).encode(alt.X("value:Q"))
contest = Figure(
    Panel(
        strips("model", list(errors), error, split, "test error (g)", (200, 450), style.TEST),
        "The test error of four models on every split. The four clouds overlap widely.",
        title="Each model’s error",
        key=keys(style.TEST),
        margin={"left": 64},
        pick={split: "number"},
    ),
    Panel(
        strips("model", list(errors), behind, split, "error minus boosting’s (g)", (-60, 140), style.TEST)
        + level,
        "Each model's error minus boosting's on the same split. The linear model is mostly below zero, the "
        "forest on both sides and the single tree above.",
        title="Against boosting, split for split",
        key=keys(style.TEST),
        margin={"left": 64},
        pick={split: "number"},
    ),
    controls=[split],
    readouts=[
        Readout(name.split()[-1].lower(), Column(values, split, precision=0.1), label=name, unit=" g")
        for name, values in zip(errors, error, strict=True)
    ],
    caption="Lower is better. In the second chart, a dot left of the line is a split on which that model "
    "beat boosting. Click a dot to follow its split.",
)
wins = (behind < 0).sum(axis=1)
mean = charts.shown(error.mean(axis=1), 0.1)
first = error == error.min(axis=0)
standings = Sheet(
    Table(
        name=list(errors),
        mean=Column(mean, "row", precision=0.1),
        wins=np.where(behind.any(axis=1), wins, np.nan),
        first=first.sum(axis=1),
    ),
    {
        "name": "Model",
        "mean": "Error (g)",
        "wins": "Beats boosting",
        "first": "Best",
    },
)

score = SimpleNamespace(
    linear_wins=wins[0],
    linear_lead=mean[1] - mean[0],
    tree_lag=mean[3] - mean[1],
    forest_lag=mean[2] - mean[1],
    best_case=split.values[(boosted - error[[0, 2, 3]].min(axis=0)).argmin()],
    firsts=first[1].sum(),
)
claim(
    "the linear model wins, on average and on most splits",
    error.mean(axis=1).argmin() == 0 and wins[0] > 0.6 * len(split),
)
claim("no split has two winners", first.sum(axis=0) == 1)
claim("boosting clearly beats one tree", wins[3] < 0.2 * len(split))
claim("forest and boosting are level", abs(score.forest_lag) < 4 and 0.35 < wins[2] / len(split) < 0.65)
claim("the models' errors rise and fall together", np.corrcoef(error) > 0.6)

cherry_pick = Challenge(
    contest,
    "You want to advertise boosting. In {{ contest }}, find a split on which it beats all three rivals.",
    Column(first[1], split),
    answer="[Split {{ score.best_case }}]({{ contest.at(split=score.best_case) }}) is the most flattering of "
    "the {{ score.firsts }} that would do. Remember it when you read a comparison that was made on one "
    "split.",
)
