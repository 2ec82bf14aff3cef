"""The function families. Each is one formula; the search, the typesetting and the copied text follow from it.

A formula is a sum of terms, each a coefficient times a curve. Least squares gives the coefficients, and
the phases `p` and `q` of sine waves, in one step. Every other letter has a grid of values to try.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Unit = Literal["place", "width", "rate", "square", "tightness", "lag", "number"]
"""How a value follows the sketch's position and size. A square is width² and a tightness is 1/width²;
both are given as the width. A lag is a place, counted in steps of 1/k."""


class Grid(NamedTuple):
    """Values of one parameter, for a sketch that runs from x = −1 to 1."""

    unit: Unit
    knots: list[float]
    """The first and the last are limits; the search starts from those between."""


class Family(NamedTuple):
    name: str
    kind: str
    formula: str
    grids: dict[str, Grid]


def grid(unit: Unit, *parts: ArrayLike) -> Grid:
    return Grid(unit, np.unique(np.hstack(parts).round(4)).tolist())


def both_signs(values: list[float]) -> ArrayLike:
    return np.outer([-1, 1], values).ravel()


def lag(period: float, count: int) -> Grid:
    return grid("lag", period * np.linspace(-0.5, 0.5, count, endpoint=False), -period, period)


PRICE = 0.2
"""Each parameter multiplies a fit's error by 1 + this, until the reader moves the slider."""

INSIDE = grid("place", np.linspace(-1, 1, 11))
CORNER = grid("place", np.linspace(-0.96, 0.96, 21))
NEARBY = grid("place", np.linspace(-1, 1, 9), -2, 2)
ANYWHERE = grid("place", np.linspace(-0.9, 0.9, 19), both_signs([1.001, 1.02, 1.1, 1.4, 2.5, 6]))
SQUARE = grid("square", 0.02, 0.1, 0.25, 0.6, 2)
STEEPNESS = grid("rate", 0.7, 2.5, 6, 15, 60)
GROWTH = grid("rate", both_signs([0.3, 1, 2, 3.5, 7, 25]))
FREQUENCY = grid("rate", 1, np.arange(2, 40, 1.5))  # up to 12 waves
CYCLES = grid("rate", np.arange(0.5, 4.4, 0.2))  # up to 8 teeth
FEW_WAVES = grid("rate", np.arange(1.5, 22, 1.5))
FUNDAMENTAL = grid("rate", np.arange(1, 17))
BOUNCES = grid("rate", np.arange(1, 13, 0.8))
OFF_CENTRE = grid("place", both_signs([0.3, 0.8, 1, 1.2, 3]))
BEND = grid("rate", both_signs([3, 8, 40]))
RADIUS = grid("square", 1, 1.01, 1.2, 1.6, 2.05, 4)
RISE = grid("rate", both_signs([2.5, 7, 40]))
TWINS = grid("tightness", 0.03, 0.22, 0.8)
LEFT = grid("place", np.linspace(-1, 0.6, 9))
RIGHT = grid("place", np.linspace(-0.6, 1, 9))
CARRIER = grid("rate", np.arange(2, 36, 3))
ENVELOPE = grid("tightness", 0.1, 0.45, 1.5)
COARSE = grid("place", -1, -0.4, 0, 0.4, 1)

KINDS: dict[str, list[tuple[str, str, dict[str, Grid]]]] = {
    "Polynomial": [
        ("Constant", "d", {}),
        ("Line", "a*x + d", {}),
        ("Parabola", "a*x**2 + b*x + d", {}),
        ("Cubic", "a*x**3 + b*x**2 + f*x + d", {}),
        ("Quartic", "a*x**4 + b*x**3 + f*x**2 + g*x + d", {}),
        ("Quintic", "a*x**5 + b*x**4 + f*x**3 + g*x**2 + h*x + d", {}),
    ],
    "Trigonometric": [
        ("Sine wave", "a*sin(k*x + p) + d", {"k": FREQUENCY}),
        ("Sine on a slope", "a*sin(k*x + p) + b*x + d", {"k": FREQUENCY}),
        ("Wave with overtone", "a*sin(k*x + p) + b*sin(2*k*x + q) + d", {"k": FUNDAMENTAL}),
        ("Bouncing sine", "a*abs(sin(k*(x - c))) + d", {"k": BOUNCES, "c": lag(np.pi, 5)}),
        ("Tangent", "a*tan(k*(x - c)) + d", {"k": grid("rate", np.arange(0.4, 6, 0.4)), "c": lag(np.pi, 10)}),
    ],
    "Exponential": [
        ("Exponential", "a*exp(k*x) + d", {"k": GROWTH}),
        ("Catenary", "a*cosh(k*(x - c)) + d", {"k": grid("rate", 0.5, 2, 5, 12), "c": INSIDE}),
        ("Surge", "a*(x - c)*exp(k*x) + d", {"k": GROWTH, "c": OFF_CENTRE}),
    ],
    "Logarithmic": [
        ("Logarithm", "a*ln(abs(x - c)) + d", {"c": ANYWHERE}),
        ("Softplus", "a*ln(1 + exp(k*(x - c))) + d", {"k": BEND, "c": INSIDE}),
    ],
    "Power": [
        ("Square root", "a*sqrt(abs(x - c)) + d", {"c": ANYWHERE}),
        ("Cube root", "a*cbrt(x - c) + d", {"c": CORNER}),
        ("Power law", "a*abs(x - c)**n + d", {"n": grid("number", 0.1, 0.6, 1.5, 3.5, 9), "c": NEARBY}),
        ("Half ellipse", "a*sqrt(s - (x - c)**2) + d", {"s": RADIUS, "c": NEARBY}),
    ],
    "Rational": [
        ("Reciprocal", "a/(x - c) + d", {"c": ANYWHERE}),
        ("Inverse square", "a/(x - c)**2 + d", {"c": ANYWHERE}),
        ("Reciprocal on a slope", "a/(x - c) + b*x + d", {"c": ANYWHERE}),
        ("Serpentine", "a*(x - c)/((x - c)**2 + s) + d", {"s": SQUARE, "c": INSIDE}),
    ],
    "Sigmoid": [
        ("Logistic", "a/(1 + exp(-k*(x - c))) + d", {"k": STEEPNESS, "c": INSIDE}),
        ("Arctangent", "a*atan(k*(x - c)) + d", {"k": STEEPNESS, "c": INSIDE}),
        ("Gompertz", "a*exp(-exp(-k*(x - c))) + d", {"k": RISE, "c": INSIDE}),
    ],
    "Bell": [
        ("Gaussian", "a*exp(-r*(x - c)**2) + d", {"r": grid("tightness", SQUARE.knots), "c": INSIDE}),
        ("Lorentzian", "a/((x - c)**2 + s) + d", {"s": SQUARE, "c": INSIDE}),
        ("Sharp peak", "a*exp(-k*abs(x - c)) + d", {"k": STEEPNESS, "c": INSIDE}),
        ("Two bells", "a*exp(-r*(x - c)**2) + b*exp(-r*(x - s)**2) + d", {"r": TWINS, "c": LEFT, "s": RIGHT}),
    ],
    "Damped": [
        ("Damped wave", "a*exp(r*x)*sin(k*x + p) + d", {"k": FREQUENCY, "r": grid("rate", -8, -1.2, 1.2, 8)}),
        ("Sinc", "a*sin(k*(x - c))/(x - c) + d", {"k": grid("rate", 2, 6, 10, 15, 22, 36), "c": CORNER}),
        ("Wave packet", "a*exp(-r*(x - c)**2)*sin(k*x + p) + d", {"k": CARRIER, "r": ENVELOPE, "c": COARSE}),
    ],
    "Piecewise": [
        ("Absolute value", "a*abs(x - c) + d", {"c": CORNER}),
        ("Hinge", "a*max(x - c, 0) + d", {"c": CORNER}),
        ("Broken line", "a*abs(x - c) + b*x + d", {"c": CORNER}),
        ("Ramp", "a*min(max(x - c, 0), w) + d", {"w": grid("width", 0.03, 0.25, 0.6, 1.1, 2), "c": INSIDE}),
        ("Step", "a*sign(x - c) + d", {"c": grid("place", np.linspace(-0.96, 0.96, 65))}),
        ("Staircase", "a*floor(k*(x - c)) + d", {"k": CYCLES, "c": lag(1, 6)}),
        ("Sawtooth", "a*mod(k*(x - c), 1) + d", {"k": CYCLES, "c": lag(1, 6)}),
        ("Square wave", "a*sign(sin(k*(x - c))) + d", {"k": FEW_WAVES, "c": lag(np.pi, 4)}),
        ("Triangle wave", "a*asin(sin(k*(x - c))) + d", {"k": FEW_WAVES, "c": lag(np.pi, 4)}),
    ],
}

FAMILIES = [
    Family(name, kind, formula, grids) for kind, rows in KINDS.items() for name, formula, grids in rows
]
