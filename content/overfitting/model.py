"""The shared controls, and least-squares polynomials on [0, 1] of every degree at once, with a ridge penalty.

Powers are taken of t = 2x − 1 and solved by QR. Powers of x, or the normal equations, lose every digit by
degree 15.
"""

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats
from builder import Choice, Slider

TOP = 15
TERMS = TOP + 1

degree = Slider("degree", range(TERMS), default=11, play=True)
noise = Slider("noise", np.arange(6) / 10, default=0.3)
size = Choice("size", [20, 40, 80, 160], label="Training points")
ridge = Choice("ridge", {0: "none", 0.001: "0.001", 0.01: "0.01", 0.1: "0.1", 1: "1"}, label="Ridge penalty")
seed = Slider("seed", range(1, 6), default=2, label="Sample")


def places(count: int) -> Floats:
    """Where to draw a polynomial: closest together at the ends, where it turns fastest."""
    return np.asarray((1 - np.cos(np.linspace(0, np.pi, count))) / 2).round(4)


def powers(x: Floats) -> Floats:
    """1, t, t², … for each x: (..., n, TERMS)."""
    return np.asarray(np.polynomial.polynomial.polyvander(2 * x - 1, TOP), dtype=np.float64)


def fit(x: Floats, y: Floats, penalty: ArrayLike = 0.0) -> Floats:
    """The coefficients of each degree: (..., degree, term). The leading axes of the arguments broadcast.

    They minimise the sum of squared residuals plus `penalty` times the sum of squared coefficients, the
    constant apart.
    """
    ridge = np.sqrt(penalty)[..., None, None] * np.eye(TERMS)[1:]
    batch = np.broadcast_shapes(x.shape[:-1], ridge.shape[:-2])
    blocks = [np.broadcast_to(rows, batch + rows.shape[-2:]) for rows in (powers(x), ridge)]
    q, r = np.linalg.qr(np.concatenate(blocks, axis=-2))
    # The first columns of Q and R are the QR of a lower degree, so one factorisation serves all.
    projected = y[..., None, :] @ q[..., : x.shape[-1], :]
    return np.linalg.solve(r, (np.tri(TERMS) * projected).swapaxes(-1, -2)).swapaxes(-1, -2)


def predict(coefficients: Floats, x: Floats) -> Floats:
    """Each degree's value at each x: (..., degree, n)."""
    return coefficients @ powers(x).swapaxes(-1, -2)


def mean_squared_error(coefficients: Floats, x: Floats, y: Floats) -> Floats:
    """One entry a degree. It is summed over the terms and not the points, which are far more."""
    q, r = np.linalg.qr(powers(x))
    within_reach = y[..., None, :] @ q
    out_of_reach = y[..., None, :] - within_reach @ q.swapaxes(-1, -2)
    missed = coefficients @ r.swapaxes(-1, -2) - within_reach
    return np.asarray((np.sum(missed**2, axis=-1) + np.sum(out_of_reach**2, axis=-1)) / x.shape[-1])


def error_parts(
    x: Floats, truth: Floats, x_test: Floats, truth_test: Floats, noise: Floats, penalty: float
) -> Floats:
    """Bias², variance and noise², over all samples y = truth + noise × a normal draw: (3, noise, degree).

    A fit is linear in y. So the average fit is the fit to the truth, and each point's noise adds variance
    in proportion to the square of the fit to that point alone.
    """
    bias_squared = mean_squared_error(fit(x, truth, penalty), x_test, truth_test)
    influence = predict(fit(x, np.eye(len(x)), penalty), x_test)
    spread = np.sum(influence**2, axis=0).mean(axis=-1)
    floor = noise[:, None] ** 2
    return np.stack(np.broadcast_arrays(bias_squared, floor * spread, floor))
