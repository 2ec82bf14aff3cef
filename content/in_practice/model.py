"""The penguins, their random splits, and the models that predict their mass in grams."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting.arrays import Floats, Ints
from builder import Slider

RATE, DEPTH, STAGES, PATIENCE = 0.1, 2, 120, 10
TREE_DEPTHS = range(1, 7)
FOREST = {"trees": 100, "features_per_split": 3, "min_leaf": 5}
FEATURES = {"Flipper length": [0], "Bill length": [1], "Bill depth": [2], "Sex": [3], "Species": [4, 5, 6]}
"""The columns of X that each feature takes."""
KILOS = [2.5, 6.5]
"""The ends of every axis of mass."""


class Birds(NamedTuple):
    """X is (..., n, 7) and mass is (..., n)."""

    X: Floats
    mass: Floats


class Splits(NamedTuple):
    """Three groups with no bird in common, each with a leading axis of splits."""

    train: Birds
    validation: Birds
    test: Birds


def read_records() -> list[dict[str, str]]:
    """Every row of the data file. A missing value is "NA"."""
    with Path(__file__).with_name("penguins.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def encode(records: list[dict[str, str]]) -> Birds:
    """The complete records as numbers, with a column of 0 and 1 for sex and one for each species."""
    complete = [record for record in records if "NA" not in record.values()]
    X = [
        [float(record[name]) for name in ("flipper_length_mm", "bill_length_mm", "bill_depth_mm")]
        + [record["sex"] == "male"]
        + [record["species"] == name for name in ("Adelie", "Chinstrap", "Gentoo")]
        for record in complete
    ]
    return Birds(np.array(X), np.array([float(record["body_mass_g"]) for record in complete]))


def deal(birds: Birds, count: int) -> Splits:
    """Shuffle `count` times, each time setting aside a fifth for validation and a fifth for testing."""
    n = len(birds.mass)
    order = np.array([np.random.default_rng(seed).permutation(n) for seed in range(count)])
    groups = np.split(order, [n - 2 * (n // 5), n - n // 5], axis=1)
    return Splits(*(Birds(birds.X[rows], birds.mass[rows]) for rows in groups))


def rmse(predicted: Floats, mass: Floats) -> Floats:
    """The root of the mean squared error over the last axis."""
    return np.asarray(np.sqrt(np.mean((predicted - mass) ** 2, axis=-1)))


def at_stage(curves: Floats, stage: Ints) -> Floats:
    """Each curve's value at its own stage. Their leading axes broadcast."""
    return np.take_along_axis(curves, stage[..., None], axis=-1)[..., 0]


def optimism(scored: Floats, other: Floats) -> Floats:
    """How much lower each error curve is at its own best stage than at the other curve's."""
    return np.asarray(at_stage(scored, other.argmin(axis=-1)) - scored.min(axis=-1))


def linear_predict(train: Birds, X: Floats) -> Floats:
    """Least squares with an intercept."""
    centre, mean = train.X.mean(axis=-2, keepdims=True), train.mass.mean(axis=-1, keepdims=True)
    # The species' columns add up to 1, so one direction is undetermined; the tolerance drops it.
    slopes = np.linalg.pinv(train.X - centre, rtol=1e-10) @ (train.mass - mean)[..., None]
    return np.asarray(mean + ((X - centre) @ slopes)[..., 0])


def tree_error(splits: Splits) -> Floats:
    """The test error of one tree a split, whose depth the validation birds choose."""
    # One stage at learning rate 1 is a plain regression tree, and unlike `fit_tree` it takes a batch.
    trees = [boosting.fit(*splits.train, learning_rate=1, depth=depth, stages=1) for depth in TREE_DEPTHS]
    validation, test = (
        np.stack([rmse(tree.predict(X), mass) for tree in trees], axis=-1) for X, mass in splits[1:]
    )
    return at_stage(test, validation.argmin(axis=-1))


def shuffle_cost(model: boosting.Model, birds: Birds, columns: ArrayLike, repeats: int = 5) -> Floats:
    """The mean rise in error when these columns are shuffled, together, among the birds."""
    random = np.random.default_rng(0)
    shuffled = np.stack([birds.X[..., random.permutation(birds.X.shape[-2]), :] for _ in range(repeats)])
    X = np.where(np.isin(np.arange(birds.X.shape[-1]), columns), shuffled, birds.X)
    return np.asarray(
        rmse(model.predict(X), birds.mass).mean(axis=0) - rmse(model.predict(birds.X), birds.mass)
    )


split = Slider("split", range(1, 51), label="Split")
records = read_records()
birds = encode(records)
splits = deal(birds, len(split))
booster = boosting.fit(*splits.train, RATE, DEPTH, STAGES)
train, validation, test = (np.sqrt(booster.staged_loss(*group)) for group in splits)
