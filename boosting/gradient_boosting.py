"""Gradient boosting: the stage loop, and `fit`, which prepares a batch of runs for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from math import prod
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints
from .batches import chunks, on_cores, until_interrupted
from .decision_tree import rounding_of, tree_rules
from .early_stopping import Watcher
from .ensemble import Sums
from .losses import LOSSES, Log, Loss, Softmax, Squared
from .model import Fitted, Model, as_lines, read_targets
from .tables import Schema, classes_of, schema_of
from .trees.binning import MOST_BINS, prepare
from .trees.grower import Grower

Samples = Iterable[Floats | None]


def boost(
    y: Floats, F: Floats, loss: Loss, rate: Floats,
    trees: Grower, samples: Samples, newton: bool,
) -> Iterator[Floats]:  # fmt: skip
    """Add a tree to F for each sample of rows, and yield F."""
    for w in samples:  # this stage's row weights
        r = loss.negative_gradient(y, F, w)  # squared loss: y − F
        h = loss.curvature(y, F, r) if newton else None
        leaves = trees.grow(r, h, w)  # fit a tree to r
        step = leaves.fitted if newton else loss.leaf_values(y, F, leaves)
        trees.add(F, rate, leaves, step)  # F += rate × each leaf's step
        yield F


def fit(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: ArrayLike = 0.1,
    depth: int | EllipsisType | None = ...,
    stages: int = 100,
    loss: str | Loss = "squared",
    *,
    sample_weight: ArrayLike | None = None,
    min_leaf: int = 1,
    subsample: ArrayLike = 1.0,
    seed: ArrayLike = 0,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int | None = None,
    leaves: int | None = None,
    bins: int | None = None,
    newton: bool = False,
    l2: float = 0.0,
    min_gain: float = 0.0,
    min_curvature: float = 0.0,
    features_per_tree: int | float | None = None,
    categorical: Sequence[Any] | None = None,
    monotone: Sequence[int] | Mapping[Any, int] | None = None,
) -> Model:
    """Fit gradient-boosted trees to X (..., n, features), or a data frame, and y (..., n).

    The leading axes of the data broadcast with `learning_rate`, `subsample` and `seed` into a batch of runs.
    `depth` is 2 unless `leaves` limits the trees instead. docs/boosting.md describes each argument.
    """
    bins = bins if bins is None else checks.whole("bins", bins, 2, MOST_BINS)
    schema = schema_of(X, categorical, bins and MOST_BINS)
    rows = schema.read(X)
    n, features = rows.shape[-2:]
    objective, classes = _loss_and_classes(loss, y)
    targets, weight = read_targets("y", y, rows, objective, classes), checks.weights(sample_weight, rows)
    rate, share = checks.fraction("learning_rate", learning_rate), checks.fraction("subsample", subsample)
    seeds, stages = checks.wholes("seed", seed, 0), checks.whole("stages", stages, 0)
    rules = tree_rules(
        (None if leaves else 2) if depth is ... else depth, min_leaf, leaves, l2, min_gain, min_curvature
    )
    directions, per_tree = _directions(monotone, schema), _feature_count(features_per_tree, features)
    if (l2 or directions.any()) and not newton and type(objective) is not Squared:
        raise ValueError("l2 and monotone shape Newton's leaves, so with this loss they need newton=True")
    shapes = {"X": rows.shape[:-2], "y": targets.shape[:-1], "sample_weight": weight.shape[:-1]}
    shapes |= {"learning_rate": rate.shape, "subsample": share.shape, "seed": seeds.shape}
    if validation is not None or patience is not None:
        if not isinstance(validation, tuple | list) or len(validation) != 2 or patience is None:
            raise ValueError("validation must be a pair (X, y), and comes together with patience")
        checks.whole("patience", patience, 1)
        X_held = schema.read(validation[0], "validation X")
        y_held = read_targets("validation y", validation[1], X_held, objective, classes)
        shapes |= {"validation_X": X_held.shape[:-2], "validation_y": y_held.shape[:-1]}
    shape = checks.batch_shape(**shapes)

    # Rows of no weight have no say in the bins, so with bins each set of weights makes a data set of its own.
    set_shape = np.broadcast_shapes(shapes["X"], shapes["sample_weight"] if bins else ())
    every_set, data_set = np.arange(prod(set_shape)), checks.places(set_shape, shape)
    present = checks.pick(weight > 0 if bins else np.ones(0, bool), 1, set_shape, every_set)
    data = prepare(checks.pick(rows, 2, set_shape, every_set), present, schema.category_counts, bins)
    lines = objective.classes if isinstance(objective, Softmax) else 1

    def fit_chunk(runs: Ints) -> Fitted:
        def own(array: Any, axes: int) -> Any:
            part = checks.pick(array, axes, shape, runs)
            return part.repeat(lines, axis=0) if lines > 1 else part

        ys = as_lines(checks.pick(targets, 1, shape, runs), objective)
        w, rates = None if sample_weight is None else own(weight, 1), own(rate, 0)
        origin = objective.origin(ys, w)
        ys = ys - origin
        start = np.broadcast_to(objective.start(ys, w), origin.shape)
        F = start + np.zeros_like(ys)
        losses = [
            objective.frozen(ys[i], start[i], None if w is None else w[i]) for i in range(0, len(ys), lines)
        ]
        rounding = np.zeros(len(ys))
        if objective.gradient_is_residual:
            rounding = rounding_of(objective.negative_gradient(ys, F, w), ys, origin, w)
        columns = _feature_draws(own(seeds, 0), features, per_tree)
        trees = Grower(data, data_set[runs].repeat(lines), rules, rounding, directions, columns, stages)
        watcher = None
        if patience:
            held = as_lines(checks.pick(y_held, 1, shape, runs), objective) - origin
            watcher = Watcher(checks.pick(X_held, 2, shape, runs), held, start, rates, losses, patience)
        for _ in boost(
            ys, F, objective, rates, trees, _samples(w, own(share, 0), own(seeds, 0), n, stages), newton
        ):
            if watcher and watcher.has_seen_enough(trees.nodes, trees.roots[-1]):
                break
        roots = np.full((len(ys), stages), -1)
        roots[:, : len(trees.roots)] = np.transpose(trees.roots)
        if watcher:
            roots[np.arange(stages) >= watcher.best.repeat(lines)[:, None]] = -1
        return Fitted(Sums(trees.trimmed(), roots, start[:, 0].copy(), rates.copy()), origin[:, 0], losses)

    parts = on_cores(fit_chunk, chunks(prod(shape), n * lines))
    steps = None
    if features == 1 and n <= 1000 and not bins and not schema.categories and type(objective) is Squared:
        sees_all = np.broadcast_to((share == 1) & weight.all(axis=-1), shape).reshape(-1, 1)
        steps = np.where(sees_all, np.sort(data.columns[data_set, 0]), np.nan)
    return Model(parts, shape, schema, stages, classes, steps)


def _loss_and_classes(loss: str | Loss, y: Any) -> tuple[Loss, Any]:
    """The classes are None unless y holds labels that are not the loss's own numbers."""
    if not isinstance(loss, Loss) and (not isinstance(loss, str) or loss not in LOSSES):
        raise ValueError(f"loss must be one of {', '.join(map(repr, LOSSES))} or a Loss object, not {loss!r}")
    objective = loss if isinstance(loss, Loss) else LOSSES[loss]
    is_softmax = isinstance(objective, Softmax)
    if not is_softmax and not (isinstance(objective, Log) and np.asarray(y).dtype.kind in "OUT"):
        return objective, None
    classes = classes_of(y)
    if len(classes) < 2 or (len(classes) > 2 and not is_softmax):
        raise ValueError(f'y has {len(classes)} classes; "log" takes two, and "softmax" two or more')
    return Softmax(len(classes)) if is_softmax else objective, classes


def _directions(monotone: Sequence[int] | Mapping[Any, int] | None, schema: Schema) -> Ints:
    directions = np.zeros(len(schema.names), np.int64)
    if monotone is not None and not isinstance(monotone, Mapping) and len(monotone) != len(directions):
        raise ValueError(f"monotone must have one entry for each of the {len(directions)} features")
    for feature, direction in (
        monotone.items() if isinstance(monotone, Mapping) else enumerate([] if monotone is None else monotone)
    ):
        f = schema.place("monotone", feature) if isinstance(monotone, Mapping) else feature
        directions[f] = checks.whole("monotone", direction, -1, 1)
        if direction and f in schema.categories:
            raise ValueError(f"monotone and categorical do not combine: feature {feature!r} has no order")
    return directions


def _feature_count(per_tree: int | float | None, features: int) -> int:
    if isinstance(per_tree, float):
        return max(1, int(checks.fraction("features_per_tree", per_tree) * features + 1e-9))
    return features if per_tree is None else checks.whole("features_per_tree", per_tree, 1, features)


def _samples(
    weight: Floats | None, share: Floats, seed: Ints, n: int, stages: int
) -> Iterator[Floats | None]:
    """Each stage's row weights: 0 for the rows that it leaves out. A run's draws depend on its seed alone."""
    if (share == 1).all():
        yield from (weight for _ in until_interrupted(stages))
        return
    weight = np.ones((len(share), n)) if weight is None else weight
    present = weight > 0
    size = np.maximum(1, (share * present.sum(axis=1)).astype(np.int64))
    seeds, which = np.unique(seed, return_inverse=True)
    generators = [np.random.default_rng(each) for each in seeds]
    for _ in until_interrupted(stages):
        turn = np.where(present, np.array([generator.random(n) for generator in generators])[which], 1)
        last_turn = np.take_along_axis(
            np.partition(turn, np.unique(size) - 1, axis=1), size[:, None] - 1, axis=1
        )
        yield weight * (turn <= last_turn)


def _feature_draws(seed: Ints, features: int, count: int) -> Iterator[Ints]:
    """The features that each stage's trees may use."""
    if count == features:
        yield from repeat(np.tile(np.arange(features), (len(seed), 1)))
    seeds, which = np.unique(seed, return_inverse=True)
    generators = [np.random.default_rng([each, 1]) for each in seeds]
    while True:
        yield np.sort([generator.permutation(features)[:count] for generator in generators])[which]
