"""The numbers that the prose quotes, and the claims that it makes about them."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from builder import claim

from .runs import Runs
from .samples import COUNT, Samples

_ALL = slice(None)


def run(runs: Runs, **settings: Any) -> SimpleNamespace:
    """The opening run, but for these settings."""
    at = runs.grid.at(**settings)
    train, test, best = runs.train[at], runs.test[at], runs.best[at]
    return SimpleNamespace(
        train=train, test=test, best=best, lowest=test[best], rise=test[-1] / test[best] - 1
    )


def findings(runs: Runs, samples: Samples) -> SimpleNamespace:
    found = SimpleNamespace(
        points=runs.data.y.shape[-1],
        test_points=runs.data.y_test.shape[-1],
        runs=len(runs.grid),
        last=runs.stage.values[-1],
        floor=runs.noise.default**2,
        opening=run(runs),
        fast=run(runs, rate=1),
        half=run(runs, rate=runs.rate.default / 2),
        slow=run(runs, rate=0.1),
        stumps=run(runs, depth=1),
        deep=run(runs, depth=8),
        clean=run(runs, noise=0),
    )
    _curves(found, runs)
    _rates(found, samples)
    _depths(found, runs)
    _steps(found, runs)
    return found


def _curves(found: SimpleNamespace, runs: Runs) -> None:
    opening = found.opening
    claim("the explorer opens on the sine", runs.target.default == "sine")
    claim("training error never rises, in any run", np.diff(runs.train) < 1e-12)
    claim("the opening run's test error falls by half or more", opening.lowest < opening.test[0] / 2)
    claim("the opening run's test error turns early", runs.stage.default < opening.best < found.last / 4)
    claim("the opening run ends clearly worse than its best", opening.rise > 0.1)
    claim("the opening run ends by all but memorising its points", opening.train[-1] < 0.002)
    claim("the opening run's lowest test error is above the noise", opening.lowest > found.floor)
    clean = runs.grid.at(noise=0, target="sine", rate=_ALL, depth=_ALL, seed=_ALL)
    found.clean_rise = (runs.test[clean][..., -1] - runs.lowest[clean]).max()
    claim("without noise the sine's test error hardly turns up", found.clean_rise < 0.005)
    claim("without noise some test error remains", found.clean.test[-1] > 0.001)


def _rates(found: SimpleNamespace, samples: Samples) -> None:
    rate = samples.rate
    fast, opening, half, slow = (rate.index(value) for value in (1, rate.default, rate.default / 2, 0.1))
    claim("on the opening sample rate 1 bottoms out sooner", found.fast.best < found.opening.best)
    claim("on the opening sample rate 1 bottoms out higher", found.fast.lowest > found.opening.lowest)
    claim(
        "on the opening sample half the rate takes about twice the stages",
        1.5 < found.half.best / found.opening.best < 2.7,
    )
    near = (samples.test < 1.05 * samples.lowest[..., None]).sum(axis=-1)
    ratio = samples.test[opening, :, -1] / samples.lowest[opening]
    found.many = SimpleNamespace(
        count=COUNT,
        spread=samples.spread[:, opening],
        half=samples.spread[1, half],
        rise=np.median(ratio) - 1,
        slow_beats_fast=(samples.lowest[slow] < samples.lowest[fast]).sum(),
        slow_beats_opening=(samples.lowest[slow] < samples.lowest[opening]).sum(),
        wide=int(np.median(near[slow])),
        narrow=int(np.median(near[fast])),
        validation=samples.validation_points,
        reported=samples.reported,
        honest=samples.honest,
    )
    many = found.many
    claim("every sample's test error dips below its end", ratio > 1)
    claim("halving the rate about doubles the median best stage", 1.7 < many.half / many.spread[1] < 2.4)
    claim("rate 0.1 nearly always beats rate 1", many.slow_beats_fast > 0.85 * COUNT)
    claim("rate 0.1 against the opening rate is near a toss-up", 0.3 < many.slow_beats_opening / COUNT < 0.7)
    claim("a small rate has a much wider minimum", many.wide > 3 * many.narrow)
    claim("the points that choose the stage flatter it", many.reported < many.honest)


def _depths(found: SimpleNamespace, runs: Runs) -> None:
    lowest = runs.lowest[runs.grid.at(rate=_ALL, depth=_ALL)]
    gentle = lowest[runs.rate.array <= 0.3][:, runs.depth.array <= 2]
    found.plateau = gentle.max() / gentle.min() - 1
    claim("on the opening data, shallow trees at gentle rates score alike", found.plateau < 0.12)
    claim(
        "on the opening data, depth 8 is worse than all of those",
        lowest[:, runs.depth.index(8)] > gentle.max(),
    )
    claim(
        "on the opening data, rate 1 is worse than rate 0.1 at every depth",
        lowest[runs.rate.index(1)] > lowest[runs.rate.index(0.1)],
    )
    claim("stumps need more stages than the opening depth", found.stumps.best > found.opening.best)
    claim("stumps reach about the same error", abs(found.stumps.lowest / found.opening.lowest - 1) < 0.1)
    claim("stumps overfit more slowly", found.stumps.rise < found.opening.rise)
    claim("deep trees take the training error down faster", found.deep.train[5] < found.opening.train[5] / 2)


def _steps(found: SimpleNamespace, runs: Runs) -> None:
    steps = runs.test[runs.grid.at(target="step", noise=0, seed=_ALL)][:, -1]
    seed = runs.seed.values[steps.argmax()]
    step, sine = (run(runs, target=name, noise=0, seed=seed) for name in ("step", "sine"))
    found.jump = SimpleNamespace(seed=seed, step=step.test[-1], sine=sine.test[-1])
    claim("without noise the step's training points are fitted exactly", step.train[-1] < 1e-9)
    claim("on one sample the step's test error is above the sine's", found.jump.step > 2 * found.jump.sine)
