"""The lesson on probabilities. Each module holds the claims about its own figures."""

from content._shared.data import flights as _flights

from . import classes as _classes
from . import decisions as _decisions
from . import model as _model
from . import questions as _questions
from . import trust as _trust

data = {
    "late": _flights.LATE,
    "train": _model.train.sum(),
    "validation": _model.validation.sum(),
    "test": _model.test.sum(),
    "share": _decisions.y.mean(),
    "test_share": _trust.y.mean(),
    "stages": _model.STAGES,
}

thresholds = _decisions.warnings()
half, fifth = (
    {
        name: getattr(_decisions, name).opening(threshold=threshold)
        for name in ("caught", "false", "recall", "precision", "accuracy", "false_rate")
    }
    for threshold in (0.5, 0.2)
)
flights = {"late": _decisions.late, "on_time": _decisions.on_time, "auc": _decisions.auc}

costs = _decisions.costs()
bill = {threshold: _decisions.cost.opening(threshold=threshold) for threshold in (0, 0.2, 0.5)}

calibration = _trust.calibration()
timid, stopped, sure = (
    {
        "stage": stage,
        "said": _trust.said.opening(stage=stage),
        "seen": _trust.seen.opening(stage=stage),
        "loss": _trust.loss.opening(stage=stage),
        "repaired": _trust.loss.opening(stage=stage, repair="platt"),
        "gap": _trust.gap.opening(stage=stage),
        "slope": _trust.slope.opening(stage=stage),
        "auc": _trust.auc.opening(stage=stage),
    }
    for stage in (_trust.stage.default, _trust.stopped, _trust.stage.values[-1])
)

class_weights = _trust.class_weights()
plain, weighted = (
    {
        "mean": _trust.mean.opening(weight=weight),
        "loss": _trust.weighted_loss.opening(weight=weight),
        "auc": _trust.weighted_auc.opening(weight=weight),
        "undone": _trust.weighted_loss.opening(weight=weight, undo=1),
    }
    for weight in (1, 3)
)
agreement = _trust.agreement

softmax = _classes.softmax()
_last = _classes.stage.values[-1]
evening = {
    "stage": _last,
    "very_late": _classes.VERY_LATE,
    "F": _classes.score.opening(stage=_last),
    "power": _classes.power.opening(stage=_last),
    "total": _classes.power.opening(stage=_last).sum(),
    "p": _classes.share.opening(stage=_last),
    "rise": _classes.rise,
}

dear_alarms, squared, true_chance = _questions.dear_alarms, _questions.squared, _questions.true_chance

promise = _decisions.catch_most(thresholds)
five_trees = _trust.rescue(calibration)
book_a_flight = _classes.book_a_flight(softmax)
