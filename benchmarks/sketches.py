"""Simulated sketches of known functions. The shapes share no code with the families."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Pick = Callable[[float, float], float]


def _turning(t: Array, u: Pick, turns: int) -> Array:
    """A polynomial with that many turning points in view."""
    places = [place + u(-0.3, 0.3) / turns for place in np.cos(np.pi * np.arange(1, turns + 1) / (turns + 1))]
    return np.asarray(np.polyval(np.polyint(np.poly(places)), t))


def _wave(t: Array, u: Pick, fewest: float, most: float) -> Array:
    return np.pi * u(fewest, most) * t + u(0, 2 * np.pi)


def _off_centre(t: Array, u: Pick) -> Array:
    return t - u(-0.4, 0.4)


# Each takes t from −1 to 1 and a source of uniform numbers. The ranges keep the family's features in view.
SHAPES: dict[str, Callable[[Array, Pick], Array]] = {
    "Constant": lambda t, u: 0 * t,
    "Line": lambda t, u: t,
    "Parabola": lambda t, u: (t - u(-0.7, 0.7)) ** 2,
    "Cubic": lambda t, u: _turning(t, u, 2),
    "Quartic": lambda t, u: _turning(t, u, 3),
    "Quintic": lambda t, u: _turning(t, u, 4),
    "Sine wave": lambda t, u: np.sin(_wave(t, u, 1, 6)),
    "Sine on a slope": lambda t, u: np.sin(_wave(t, u, 2, 5)) + u(0.7, 3) * t,
    "Wave with overtone": lambda t, u: np.sin(w := _wave(t, u, 1.5, 3)) + u(0.4, 1) * np.sin(2 * w + u(0, 6)),
    "Bouncing sine": lambda t, u: abs(np.sin(_wave(t, u, 1, 2.5))),
    "Tangent": lambda t, u: np.tan(u(1.15, 1.35) * (t + u(-0.08, 0.08)) * (1 if u(0, 1) < 0.5 else 3)),
    "Exponential": lambda t, u: np.exp(u(1, 4) * t),
    "Catenary": lambda t, u: np.cosh(u(2.5, 5) * (t - u(-0.15, 0.15))),
    "Surge": lambda t, u: (t + 1) * np.exp(-u(1.5, 4) * t),
    "Logarithm": lambda t, u: np.log(t + 1 + u(0.02, 0.2)),
    "Softplus": lambda t, u: np.logaddexp(0, u(4, 8) * _off_centre(t, u)),
    "Square root": lambda t, u: np.sqrt(t + 1),
    "Cube root": lambda t, u: np.cbrt(_off_centre(t, u)),
    "Power law": lambda t, u: abs(t - u(-0.15, 0.15)) ** (u(1.3, 1.6) if u(0, 1) < 0.5 else u(2.8, 5)),
    "Half ellipse": lambda t, u: np.sqrt(u(1, 1.05) - t**2),
    "Reciprocal": lambda t, u: 1 / (t + 1 + u(0.08, 0.4) if u(0, 1) < 0.5 else _off_centre(t, u)),
    "Inverse square": lambda t, u: (t + 1 + u(0.15, 0.5) if u(0, 1) < 0.5 else 3 * _off_centre(t, u)) ** -2.0,
    "Reciprocal on a slope": lambda t, u: 1 / (t + 1 + u(0.1, 0.2)) + u(1.5, 3) * t,
    "Serpentine": lambda t, u: (s := _off_centre(t, u)) / (s**2 + u(0.1, 0.35) ** 2),
    "Logistic": lambda t, u: np.tanh(u(2.5, 7) * _off_centre(t, u)),
    "Arctangent": lambda t, u: np.arctan(u(4, 15) * _off_centre(t, u)),
    "Gompertz": lambda t, u: np.exp(-np.exp(-u(3.5, 8) * _off_centre(t, u))),
    "Gaussian": lambda t, u: np.exp(-((_off_centre(t, u) / u(0.15, 0.5)) ** 2)),
    "Lorentzian": lambda t, u: 1 / (1 + (_off_centre(t, u) / u(0.1, 0.35)) ** 2),
    "Sharp peak": lambda t, u: np.exp(-u(2.5, 7) * abs(_off_centre(t, u))),
    "Two bells": lambda t, u: (
        np.exp(-(r := u(15, 45)) * (t + u(0.3, 0.6)) ** 2) + u(0.4, 1) * np.exp(-r * (t - u(0.3, 0.6)) ** 2)
    ),
    "Damped wave": lambda t, u: np.exp(-u(0.6, 1.8) * t) * np.sin(_wave(t, u, 2, 6)),
    "Sinc": lambda t, u: np.sinc(u(2.5, 6) * _off_centre(t, u)),
    "Wave packet": lambda t, u: (
        np.exp(-((_off_centre(t, u) / u(0.35, 0.6)) ** 2)) * np.sin(_wave(t, u, 3, 7))
    ),
    "Absolute value": lambda t, u: abs(_off_centre(t, u)),
    "Hinge": lambda t, u: np.maximum(_off_centre(t, u), 0),
    "Broken line": lambda t, u: abs(_off_centre(t, u)) + u(0.3, 0.6) * t,
    "Ramp": lambda t, u: np.clip(t, u(-0.6, -0.2), u(0.2, 0.6)),
    "Step": lambda t, u: np.sign(_off_centre(t, u)),
    "Staircase": lambda t, u: np.floor(u(1.5, 3) * t + u(0, 1)),
    "Sawtooth": lambda t, u: (u(1, 2.5) * t + u(0, 1)) % 1,
    "Square wave": lambda t, u: np.sign(np.sin(_wave(t, u, 1.5, 4))),
    "Triangle wave": lambda t, u: np.arcsin(np.sin(_wave(t, u, 1.5, 4))),
}
_OFF_THE_PAPER = 8


def _wobble(rng: np.random.Generator, along: Array, size: float) -> Array:
    """A hand's slow drift, with that standard deviation: waves from a seventh of the view to twice it."""
    rates, phases = 2 * np.pi * np.geomspace(0.5, 7, 12), rng.uniform(0, 2 * np.pi, 12)
    return np.asarray(np.sin(np.outer(along, rates) + phases) @ rng.normal(size=12) * size / np.sqrt(6))


def sketch(
    name: str, rng: np.random.Generator, wobble: float = 0.006, jitter: float = 0.002
) -> dict[str, Any]:
    """Strokes and their view. `wobble` and `jitter` move the pen in both x and y, in shares of the view."""
    t = np.linspace(-1, 1, 2000)
    y = SHAPES[name](t, rng.uniform)
    # The pen lifts around a pole.
    visible = (
        abs(y) < _OFF_THE_PAPER if abs(y).max() > 60 and name not in ("Exponential", "Catenary") else t < 2
    )
    y = (y - y[visible].min()) / (np.ptp(y[visible]) or 1)
    flip_x, flip_y = rng.choice([-1, 1], 2)
    paper = np.c_[
        t * rng.uniform(0.25, 0.47) * (1 if name == "Hinge" else flip_x), y * flip_y * rng.uniform(0.3, 0.85)
    ]
    size = 10 ** rng.uniform(-2, 3) * np.array([1, 10 ** rng.uniform(-1, 1)])
    offset = rng.normal(size=2) * rng.choice([0.2, 2, 50])
    strokes = []
    for run in np.split(np.arange(len(t)), np.flatnonzero(np.diff(visible)) + 1):
        if visible[run[0]]:
            along = np.r_[0, np.hypot(*np.diff(paper[run], axis=0).T).cumsum()]
            # The pen's speed varies threefold.
            stops = np.cumsum(0.008 + 0.004 * np.sin(np.arange(3000) / 9 + rng.uniform(0, 6))) - 0.004
            stops = np.r_[0, stops[stops < along[-1]], along[-1]]
            pen = np.column_stack(
                [np.interp(stops, along, axis) + _wobble(rng, stops, wobble) for axis in paper[run].T]
            )
            pen = (pen + rng.normal(0, jitter, pen.shape) + offset) * size
            strokes.append([{"x": x, "y": y} for x, y in pen.tolist()])
    return {"name": name, "strokes": strokes, "view": {"width": size[0], "height": size[1]}}


def sketches(seed: int, each: int, **noise: float) -> Iterator[dict[str, Any]]:
    """`each` sketches of every shape."""
    rng = np.random.default_rng(seed)
    return (sketch(name, rng, **noise) for name in SHAPES for _ in range(each))
