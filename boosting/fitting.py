"""`fit`: check the arguments, cut the batch into chunks, and run the stage loop on each."""

from collections.abc import Iterator
from itertools import repeat
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, chunks, pick, rounding_of
from .grove import Grove, Staircase
from .grower import Grower
from .losses import LOSSES, Loss
from .model import BoostedRun, Model
from .stages import boost
from .stopping import Watcher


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

    def fit_chunk(index: Ints, every_row_counts: bool) -> Iterator[BoostedRun]:
        Xs, ys = pick(X, 2, shape, index), pick(y, 1, shape, index)
        ws = None if sample_weight is None else pick(weight, 1, shape, index)
        rates, n = pick(rate, 0, shape, index)[:, None], ys.shape[1]
        origin = loss.origin(ys, ws)
        grower = Grower(Xs, depth, min_leaf, rounding_of(ys, origin, ws) * loss.gradient_is_residual)
        ys = ys - origin
        start = loss.start(ys, ws)
        losses = [loss.frozen(ys[i], start[i], None if ws is None else ws[i]) for i in range(len(index))]
        rows = samples(ws, pick(share, 0, shape, index), pick(seed, 0, shape, index), n, stages)
        watcher = None
        if held_out and patience:
            X_held, y_held = pick(held_out[0], 2, shape, index), pick(held_out[1], 1, shape, index)
            watcher = Watcher(X_held, y_held - origin, start, rates, losses, patience)

        grown = []
        staircase = Staircase(Xs, stages) if every_row_counts and Staircase.suits(Xs) else None
        for stage, (trees, h) in enumerate(boost(ys, ws, loss, rates, grower, rows)):
            grown.append(trees)
            if staircase:
                staircase.heights[stage] = h
            if watcher and watcher.has_seen_enough(trees):
                break
        grove = Grove(grown, len(index), staircase)
        kept = watcher.stop().best if watcher else np.full(len(index), stages)
        for i in range(len(index)):
            yield BoostedRun(grove, i, int(kept[i]), origin[i, 0], start[i, 0], rates[i, 0], losses[i])

    # Runs that leave rows out take other paths through the arithmetic, so they get chunks of their own.
    is_whole = np.broadcast_to((share == 1) & weight.all(axis=-1), shape).ravel()
    runs: dict[int, BoostedRun] = {}
    for whole in (True, False):
        alike = np.flatnonzero(is_whole == whole)
        for chunk in chunks(len(alike), prod(X.shape[-2:])):
            runs.update(zip(alike[chunk].tolist(), fit_chunk(alike[chunk], whole), strict=True))
    return Model([runs[i] for i in range(len(runs))], shape, X.shape[-1], stages)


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
    if not isinstance(validation, tuple | list) or len(validation) != 2 or patience is None:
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
