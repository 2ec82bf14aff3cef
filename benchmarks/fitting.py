"""The `boosting` library beside scikit-learn and LightGBM, in CPU seconds on one thread.

Peers fit one run at a time, so on a grid they are timed on an even sample of its runs and scaled up.
"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import lightgbm
import numpy as np
from sklearn import ensemble  # type: ignore[import-untyped]
from sklearn.datasets import load_diabetes, make_friedman1  # type: ignore[import-untyped]

import boosting
from benchmarks.report import Row
from boosting import datasets
from boosting.arrays import Floats
from boosting.datasets import Data

RATES = np.array([0.03, 0.1, 0.15, 0.3, 0.5, 1])
DEPTHS = (1, 2, 3, 8)
NOISES = np.array([0, 0.1, 0.2, 0.3, 0.5])
STAGES = 200
SKLEARN_LOSS = {
    "squared": "squared_error",
    "absolute": "absolute_error",
    "huber": "huber",
    "quantile": "quantile",
}


def measure() -> Iterator[Row]:
    yield from explorer_grid()
    yield from loss_grids()
    yield from single_fits()
    yield from maps()
    yield from forests()


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of a few tries; a job that takes over two seconds gets one."""
    times: list[float] = []
    while len(times) < repeats and max(times, default=0) < 2:
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def in_turns(ours: Callable[[], float], theirs: Callable[[], float], budget: float) -> tuple[float, float]:
    """The least of each timing over `budget` seconds, so that a slow moment counts against neither."""
    rounds: list[tuple[float, float]] = []
    start = time.process_time()
    while time.process_time() - start < budget:
        rounds.append((ours(), theirs()))
    return min(first for first, _ in rounds), min(second for _, second in rounds)


def versus(
    what: str, ours: Callable[[], object], theirs: Callable[[], object], goal: float = 2, budget: float = 1.5
) -> Row:
    our_time, their_time = in_turns(partial(seconds, ours, 1), partial(seconds, theirs, 1), budget)
    return Row(what, 1000 * our_time, "ms", "scikit-learn", 1000 * their_time, goal)


def sklearn_booster(loss: str, rate: float, depth: int, stages: int) -> Any:
    settings = {"learning_rate": rate, "max_depth": depth, "n_estimators": stages, "random_state": 0}
    if loss == "log":
        return ensemble.GradientBoostingClassifier(**settings)
    return ensemble.GradientBoostingRegressor(loss=SKLEARN_LOSS[loss], **settings)


def sklearn_scores(model: Any, X: Floats) -> Floats:
    """F at every stage but 0."""
    stages = getattr(model, "staged_decision_function", model.staged_predict)
    return np.array([F.ravel() for F in stages(X)])


def sklearn_curve(model: Any, loss: str, X: Floats, y: Floats) -> Floats:
    """scikit-learn has no staged loss. This is the quickest way to one: its scores, and one array formula."""
    measure = boosting.Huber(1.0) if loss == "huber" else boosting.LOSSES[loss]
    return np.asarray(measure.value(y, sklearn_scores(model, X)).mean(axis=1))


def grid_data(seeds: range, loss: str = "squared") -> Data:
    """The explorer's data sets, in one line; for the log loss, whether y is positive."""
    data = datasets.regression(np.array(list(datasets.CURVES))[:, None, None], NOISES[:, None], seeds)
    X, y, X_test, y_test = (part.reshape(-1, *part.shape[3:]) for part in data)
    return (
        Data(X, (y > 0).astype(float), X_test, (y_test > 0).astype(float))
        if loss == "log"
        else Data(X, y, X_test, y_test)
    )


def our_grid(data: Data, loss: str = "squared") -> None:
    for depth in DEPTHS:
        model = boosting.fit(data.X, data.y, RATES[:, None], depth, STAGES, loss)
        model.staged_loss(data.X, data.y)
        model.staged_loss(data.X_test, data.y_test)
        del model


def peer_grid(data: Data, run: Callable[[Data, float, int], object], each: int) -> float:
    """Seconds for the whole grid, from `each` data sets for every rate and depth."""
    settings = [(rate, depth) for rate in RATES for depth in DEPTHS] * each
    chosen = np.random.default_rng(0).permutation(len(data.X))[: len(settings)]

    def sample() -> None:
        for i, (rate, depth) in zip(chosen, settings, strict=True):
            run(Data(*(part[i] for part in data)), rate, depth)

    return seconds(sample, 1) * len(data.X) / each


def sklearn_run(data: Data, rate: float, depth: int, loss: str = "squared") -> None:
    model = sklearn_booster(loss, rate, depth, STAGES).fit(data.X, data.y)
    sklearn_curve(model, loss, data.X, data.y)
    sklearn_curve(model, loss, data.X_test, data.y_test)


def lightgbm_run(data: Data, rate: float, depth: int) -> None:
    exact = {"min_data_in_leaf": 1, "min_data_in_bin": 1, "num_leaves": min(2**depth, len(data.y))}
    settings = {"learning_rate": rate, "max_depth": depth, "num_threads": 1, "verbose": -1, **exact}
    lightgbm.train(settings, lightgbm.Dataset(data.X, data.y), STAGES)


def explorer_grid() -> Iterator[Row]:
    data, larger = grid_data(range(5)), grid_data(range(100, 150))
    once = partial(seconds, partial(our_grid, data), 1)
    ours, sklearn = in_turns(once, partial(peer_grid, data, sklearn_run, 3), budget=20)
    what = "Explorer grid, 1,800 runs: fit and both curves"
    yield Row(what, ours, "s", "scikit-learn, scaled from 72 runs", sklearn, 200)
    yield Row(
        what, ours, "s", "LightGBM, fit only, scaled from 72 runs", peer_grid(data, lightgbm_run, 3), 10
    )
    tenfold = seconds(partial(our_grid, larger))
    # One long timing compares with the sum of short ones, and not with their least.
    twelve_grids = sum(once() for _ in range(12))
    yield Row("Ten times that grid, new seeds", tenfold, "s", goal_limit=twelve_grids)
    tracemalloc.start()
    our_grid(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield Row("Explorer grid: peak memory allocated", peak / 1e6, "MB", goal_limit=1000)


def loss_grids() -> Iterator[Row]:
    for loss in ("absolute", "huber", "quantile", "log"):
        data = grid_data(range(10, 15), loss)
        ours, theirs = (
            seconds(partial(our_grid, data, loss), 1),
            peer_grid(data, partial(sklearn_run, loss=loss), 1),
        )
        yield Row(f"The grid with {loss} loss", ours, "s", "scikit-learn, scaled from 24 runs", theirs, 30)


def tables() -> dict[int, tuple[Floats, Floats]]:
    """Ten features each: the diabetes data, and Friedman's first problem."""
    made = {n: make_friedman1(n, noise=1, random_state=n) for n in (4420, 20_000)}
    return {442: load_diabetes(return_X_y=True), **made}


def single_fits() -> Iterator[Row]:
    for n, (X, y) in tables().items():
        for loss in boosting.LOSSES if n < 20_000 else ["squared"]:
            target = (y > np.median(y)).astype(float) if loss == "log" else y
            yield from single_fit(X, target, loss, 100 if n < 20_000 else 30)


def single_fit(X: Floats, y: Floats, loss: str, stages: int) -> Iterator[Row]:
    what = f"{len(X):,} × 10, {loss}, {stages} stages of depth 3"
    peer, models = sklearn_booster(loss, 0.1, 3, stages), []
    yield versus(
        f"fit: {what}",
        lambda: models.append(boosting.fit(X, y, 0.1, 3, stages, loss)),
        lambda: peer.fit(X, y),
    )
    model = models[0]
    if loss == "squared":  # prediction does not depend on the loss
        yield versus(f"predict: {what}", lambda: model.predict(X), lambda: peer.predict(X))
    yield versus(
        f"staged_loss: {what}", lambda: model.staged_loss(X, y), lambda: sklearn_curve(peer, loss, X, y)
    )


def maps() -> Iterator[Row]:
    data = datasets.classification(np.array(list(datasets.PATTERNS))[:, None], 0.1, range(20))
    model = boosting.fit(data.X, data.y, 0.3, 3, 100, "log")
    peers = [
        sklearn_booster("log", 0.3, 3, 100).fit(X, y) for X, y in zip(data.X[:, 0], data.y[:, 0], strict=True)
    ]
    grid = datasets.square_grid(64)
    for name, ours, theirs in [
        ("predict", partial(model.predict, grid), lambda: [peer.decision_function(grid) for peer in peers]),
        (
            "staged_predict",
            partial(model.staged_predict, grid),
            lambda: [sklearn_scores(p, grid) for p in peers],
        ),
    ]:
        what = f"{name}: 100 runs of 100 stages on a 64 × 64 map"
        our_time, their_time = in_turns(partial(seconds, ours, 1), partial(seconds, theirs, 1), budget=3)
        yield Row(what, our_time, "s", "scikit-learn, scaled from 5 runs", 20 * their_time, 2)


def forests() -> Iterator[Row]:
    for n in (200, 2000):
        X, y, *_ = datasets.classification("moons", 0.2, n=n)
        yield from forest(X, y, ensemble.RandomForestClassifier(max_features=1, random_state=0))
    data = tables()
    for n, features in product((442, 4420), (3, 10)):
        X, y = data[n]
        yield from forest(X, y, ensemble.RandomForestRegressor(max_features=features, random_state=0))


def forest(X: Floats, y: Floats, peer: Any) -> Iterator[Row]:
    what = f"100 trees on {len(X):,} × {X.shape[1]}, {peer.max_features} per split"
    grow = partial(boosting.fit_forest, X, y, features_per_split=peer.max_features)
    yield versus(f"fit_forest: {what}", grow, lambda: peer.fit(X, y), goal=5, budget=6)
    yield versus(f"Forest.predict: {what}", partial(grow().predict, X), lambda: peer.predict(X))
