import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Key, Panel, Readout, Sheet, Slider, Table, claim, color
from content._shared import style

from .examples import VIEW, X, project, shaky
from .families import FAMILIES
from .parts import KEY, ink, line, price
from .playground import curve, finder, matches, overfit, pen, s_curve, two_branches  # noqa: F401

family_count = len(FAMILIES)
family_list = Sheet(
    Table(
        name=[family.name for family in FAMILIES],
        formula=[f"<code>{family.formula.replace('**', '^')}</code>" for family in FAMILIES],
    ),
    {"name": "Family", "formula": "$y =$"},
    markup=["formula"],
)

# One family's search.
frequency = Slider("frequency", np.arange(4, 121) / 20, default=2.65, label="Frequency k")
wave = shaky(2.2 * np.sin(2 * X + 1) + 0.5, seed=6)
parts = [np.sin(np.outer(frequency.array, X)), np.cos(np.outer(frequency.array, X)), np.ones_like(X)]
amounts, misses = project(parts, wave)
waves = sum(amount[:, None] * part for amount, part in zip(amounts.T, parts, strict=True))
valleys = 1 + np.flatnonzero((misses[1:-1] < misses[:-2]) & (misses[1:-1] < misses[2:]))
best_frequency = frequency.values[misses.argmin()]
stuck = valleys[np.abs(frequency.array[valleys] - frequency.default).argmin()]
stuck_frequency, stuck_miss, best_miss = frequency.values[stuck], misses[stuck], misses.min()
claim("the plateau has several dips", len(valleys) >= 4)
claim("only the deepest valley fits", np.sort(misses[valleys])[1] > 10 * best_miss)
claim("the way downhill ends in a dip", np.diff(misses[frequency.index(frequency.default) : stuck + 1]) < 0)
claim("that dip lies to the right", best_frequency < frequency.default < stuck_frequency)

landscape = (
    Table(k=frequency.values, miss=Column(misses, "row", precision=0.001))
    .chart()
    .encode(
        x=alt.X("k:Q").scale(domain=[0, 6]).title("frequency k"),
        y=alt.Y("miss:Q").scale(domain=[0, 1.8]).title("miss"),
    )
)
along = Column(X, "point", precision=0.0025)
hunt = Figure(
    Panel(
        ink(Table(x=along, y=Column(wave, "point", precision=0.01)))
        + line(Table(x=along, y=Column(waves, frequency, "point", precision=0.01))),
        "A sketched wave and its best sine wave, which is nearly flat unless the frequency is right.",
        title="The best wave at this frequency",
        key=KEY,
        height=230,
    ),
    Panel(
        landscape.mark_line(color=style.TRAIN)
        + landscape.mark_circle(size=110, opacity=1, color=style.NEW_TREE).transform_filter(
            "datum.k == frequency"
        ),
        "The miss at each frequency: a rippled plateau with one deep, narrow valley.",
        title="Its miss, at every frequency",
        key=[Key("this frequency", style.NEW_TREE, "dot")],
        height=230,
        drag={frequency: "x"},
    ),
    controls=[frequency],
    readouts=[Readout("miss", Column(misses, frequency, precision=0.01), color=style.TRAIN)],
    caption="Choose $k$, and least squares supplies the other three numbers. "
    "Here the miss is in units of $y$.",
)

# The price of a parameter. The sketch is the middle of a line, so that there is room to see beyond it.
SHRINK = 0.6
slope = SHRINK * shaky(0.6 * X, seed=2, size=0.3)
sizes = np.arange(2, 9)
polynomials = [np.polynomial.Polynomial.fit(SHRINK * X, slope, size - 1) for size in sizes]
errors = np.array([np.sqrt(np.mean((polynomial(SHRINK * X) - slope) ** 2)) for polynomial in polynomials])
scores = errors * (1 + price.array[:, None] / 100) ** sizes
winners = scores.argmin(axis=1)
line_miss, free_miss, free_size = errors[0], errors[-1], sizes[-1]
line_price = price.values[np.argmax(winners == 0)]
far_x = VIEW["x"][1]
far_line, far_free = polynomials[0](far_x), polynomials[-1](far_x)
claim("each added parameter lowers the miss", np.diff(errors) < 0)
claim("no other score ties with the winner's as shown", np.diff(np.sort(scores.round(4)))[:, 0] > 0)
claim("when parameters are free the largest polynomial wins", winners[0] == len(sizes) - 1)
claim("at the usual price the line wins", winners[price.index(price.default)] == 0)
claim("the largest polynomial leaves the grid", abs(far_free) > VIEW["y"][1] > abs(far_line))

across = np.linspace(-far_x, far_x, 161)
beyond = np.array([polynomials[winner](across) for winner in winners])
bars = (
    Table(
        parameters=sizes,
        miss=Column(errors, "row", precision=0.0001),
        score=Column(scores, price, "row", precision=0.0001),
        wins=Column(winners[:, None] == np.arange(len(sizes)), price, "row"),
    )
    .chart()
    .encode(x=alt.X("parameters:O").title("parameters").axis(labelAngle=0))
)
score = alt.Y("score:Q").scale(domain=[0, 0.6]).title("score")
bill = Figure(
    Panel(
        ink(Table(x=Column(SHRINK * X, "point", precision=0.0025), y=Column(slope, "point", precision=0.01)))
        + line(
            Table(x=Column(across, "point", precision=0.01), y=Column(beyond, price, "point", precision=0.01))
        ),
        "A shaky line and the winning polynomial. At a low price it follows the shakes, then veers off.",
        title="The winning polynomial",
        key=KEY,
        height=230,
    ),
    Panel(
        bars.mark_bar(color=color.GREY, opacity=0.3, clip=True).encode(y=score)
        + bars.mark_bar(color=style.TRAIN, opacity=0.6).encode(y="miss:Q")
        + bars.mark_circle(size=110, opacity=1, color=style.MODEL)
        .encode(y=score)
        .transform_filter("datum.wins"),
        "A bar for each polynomial. The miss falls with more parameters, while the surcharge grows.",
        title="The lowest score wins",
        key=[
            Key("miss", style.TRAIN, "area"),
            Key("surcharge", color.GREY, "area"),
            Key("winner", style.MODEL, "dot"),
        ],
        height=230,
    ),
    controls=[price],
    readouts=[
        Readout("parameters", Column(sizes[winners], price), label="Winner’s parameters", color=style.MODEL)
    ],
    caption="Polynomials compete for one shaky line. "
    "Lower the price, and the shakes start to look like a pattern. "
    "A bar that reaches the top is cut off there.",
)

middle_way = Challenge(
    bill,
    "Find a price at which neither the line nor the largest polynomial wins.",
    Column((winners > 0) & (winners < len(sizes) - 1), price),
    answer="Any price from {{ middle_prices[0] }}% to {{ middle_prices[-1] }}%. "
    "The last parameter adds so little that even a small price removes it.",
)
middle_prices = price.array[(winners > 0) & (winners < len(sizes) - 1)]
claim("the winner shrinks as the price rises", np.diff(winners) <= 0)
claim("the smallest price removes the last parameter", winners[1] < winners[0])
