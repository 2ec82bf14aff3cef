"""Sketches to start from, and the little fitting that the page's baked pictures need."""

import numpy as np

from boosting.arrays import Floats

from .notation import NOTATION

VIEW = {"x": [-6, 6], "y": [-4, 4]}
X = np.linspace(-5, 5, 161)


def shaky(curve: Floats, seed: int, size: float = 0.05) -> Floats:
    """The curve with a slow drift added, as a hand would draw it."""
    rng = np.random.default_rng(seed)
    waves = np.sin(np.outer(X, np.geomspace(0.8, 9, 8)) + rng.uniform(0, 2 * np.pi, 8))
    return np.asarray(curve + size * waves.sum(axis=1) / 2).round(2)


EXAMPLES = {
    "Spring": shaky(1.3 * np.exp(-0.2 * X) * np.sin(2.5 * X), seed=7, size=0.08),
    "Slope": shaky(0.5 * X + 0.5, seed=2, size=0.09),
    "Hill": shaky(5 * np.exp(-0.3 * (X - 1) ** 2) - 2, seed=3),
    "Chain": shaky(1.2 * np.cosh(0.42 * X) - 3.5, seed=4),
    "Zigzag": shaky(1.4 * np.arcsin(np.sin(1.5 * X)), seed=5),
}


def project(curves: list[Floats], y: Floats) -> tuple[Floats, Floats]:
    """The least-squares mix of the curves and its root mean square miss, over any leading axes."""
    columns = np.stack(np.broadcast_arrays(*curves), axis=-1)
    amounts = np.linalg.pinv(columns) @ y
    return amounts, np.sqrt(np.mean((np.matvec(columns, amounts) - y) ** 2, axis=-1))


def fit_spring(y: Floats) -> tuple[float, float, float]:
    """The a, r and k of the nearest a·exp(−rx)·sin(kx), on a grid of short decimals."""
    r, k = np.mgrid[10:50:10, 200:300].reshape(2, -1, 1) / 100
    amounts, misses = project([np.exp(-r * X) * np.sin(k * X)], y)
    best = misses.argmin()
    return round(amounts[best].item(), 1), r[best].item(), k[best].item()


def write_spring(a: float, r: float, k: float, *, math: bool) -> str:
    """That equation as the browser writes it."""
    form = {name: forms[math].format for name, forms in NOTATION.items()}
    x, number = ("<mi>x</mi>", "<mn>{:g}</mn>".format) if math else ("x", "{:g}".format)
    fade = form["exp"](form["negate"](form["multiply"](number(r), x)))
    wave = form["sin"](form["multiply"](number(k), x))
    return form["equation"](form["multiply"](form["multiply"](number(a), fade), wave))
