"""`fit`: check the arguments, cut the batch into chunks, and run the stage loop on each."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, chunks, pick, rounding_of
from .grower import Grower
from .losses import LOSSES, Loss
from .model import BoostedRun, Model
from .nodes import Nodes, join
from .stages import boost
from .stopping import early_stop


def fit(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: ArrayLike = 0.1,
    depth: int = 2,
    stages: int = 100,
    loss: str | Loss = "squared",
    *,
    sample_weight: ArrayLike | None = None,
    min_leaf: int = 1,
    subsample: ArrayLike = 1.0,
    seed: ArrayLike = 0,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int | None = None,
) -> Model:
    """Fit gradient-boosted trees to X (..., n, features) and y (..., n).

    The leading axes of the data broadcast with `learning_rate`, `subsample` and `seed` into a batch of runs.
    With `validation=(X, y)` and `patience`, each run keeps its trees up to its best validation stage.
    """
    X = checks.table(X)
    y, weight = checks.column("y", y, X), checks.weights(sample_weight, X)
    rate, share = checks.fraction("learning_rate", learning_rate), checks.fraction("subsample", subsample)
    seed = checks.wholes("seed", seed, 0)
    depth, min_leaf = checks.whole("depth", depth, 1), checks.whole("min_leaf", min_leaf, 1)
    stages = checks.whole("stages", stages, 0)
    loss = named_loss(loss)
    loss.check("y", y)
    held_out = checked_validation(validation, patience, loss, X.shape[-1])
    shape = checks.batch_shape(
        X=X.shape[:-2],
        y=y.shape[:-1],
        sample_weight=weight.shape[:-1],
        learning_rate=rate.shape,
        subsample=share.shape,
        seed=seed.shape,
    )
    if held_out:
        shape = checks.batch_shape(
            training=shape, validation_X=held_out[0].shape[:-2], validation_y=held_out[1].shape[:-1]
        )

    runs = []
    for chunk in chunks(prod(shape), prod(X.shape[-2:])):
        index = np.arange(chunk.start, chunk.stop)
        ys, rates = pick(y, 1, shape, index), pick(rate, 0, shape, index)[:, None]
        ws = None if sample_weight is None else pick(weight, 1, shape, index)
        shares, seeds = pick(share, 0, shape, index), pick(seed, 0, shape, index)
        origin = loss.origin(ys, ws)
        rounding = rounding_of(ys, origin, ws) * loss.gradient_is_residual
        ys = ys - origin
        grower = Grower(pick(X, 2, shape, index), depth, min_leaf, rounding)
        start = loss.start(ys, ws)
        losses = [loss.frozen(ys[i], start[i], None if ws is None else ws[i]) for i in range(len(index))]

        trees: Iterable[Nodes] = boost(
            ys, ws, loss, rates, grower, samples(ws, shares, seeds, grower.n, stages)
        )
        kept = np.full(len(index), stages)
        if held_out and patience:
            X_held, y_held = pick(held_out[0], 2, shape, index), pick(held_out[1], 1, shape, index) - origin
            trees, kept = watch(trees, X_held, y_held, start, rates, losses, patience)
        nodes, first_root = join(list(trees))

        has_cuts = (shares == 1) & (X.shape[-1] == 1) & (True if ws is None else ws.all(axis=1))
        for i, cuts in enumerate(grower.midpoints()):
            runs.append(
                BoostedRun(
                    nodes=nodes,
                    roots=first_root[: kept[i]] + i,
                    cuts=cuts if has_cuts[i] else None,
                    origin=origin[i, 0],
                    start=start[i, 0],
                    rate=rates[i, 0],
                    loss=losses[i],
                )
            )
    return Model(runs, shape, X.shape[-1], stages)


def named_loss(loss: str | Loss) -> Loss:
    if isinstance(loss, Loss):
        return loss
    if not isinstance(loss, str) or loss not in LOSSES:
        raise ValueError(f"loss must be one of {', '.join(map(repr, LOSSES))} or a Loss object, not {loss!r}")
    return LOSSES[loss]


def checked_validation(
    validation: tuple[ArrayLike, ArrayLike] | None, patience: int | None, loss: Loss, features: int
) -> tuple[Floats, Floats] | None:
    if validation is None and patience is None:
        return None
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise ValueError("validation must be a pair (X, y), and comes together with patience")
    checks.whole("patience", patience, 1)
    X = checks.table(validation[0], features, "validation X")
    y = checks.column("validation y", validation[1], X)
    loss.check("validation y", y)
    return X, y


def samples(weight: Floats | None, share: Floats, seed: Ints, n: int, stages: int) -> Iterator[Floats | None]:
    """Each stage's row weights: 0 for the rows that it leaves out. A run's draws depend on its seed alone."""
    if (share == 1).all():
        yield from repeat(weight, stages)
        return
    weight = np.ones((len(share), n)) if weight is None else weight
    present = weight > 0
    size = np.maximum(1, (share * present.sum(axis=1)).astype(np.int64))
    seeds, which = np.unique(seed, return_inverse=True)
    generators = [np.random.default_rng(each) for each in seeds]
    for _ in range(stages):
        turn = np.where(present, np.array([generator.random(n) for generator in generators])[which], 1)
        last_turn = np.take_along_axis(np.sort(turn, axis=1), size[:, None] - 1, axis=1)
        yield weight * (turn <= last_turn)


def watch(
    trees: Iterable[Nodes], X: Floats, y: Floats, F: Floats, rate: Floats, losses: list[Loss], patience: int
) -> tuple[list[Nodes], Ints]:
    """Take trees until every run is out of patience. Returns them and each run's best stage."""

    def score(F: Floats) -> list[float]:
        return [loss.value(y[run], F[run]).mean() for run, loss in enumerate(losses)]

    roots, rows = np.arange(len(y))[:, None], np.arange(y.size).reshape(y.shape)
    taken, curves = [], [score(F)]
    for tree in trees:
        F = F + rate * tree.value[tree.descend(roots, X.reshape(y.size, -1), rows)]
        taken.append(tree)
        curves.append(score(F))
        if len(taken) % patience == 0 and early_stop(np.transpose(curves), patience).stopped.all():
            break
    return taken, early_stop(np.transpose(curves), patience).best
