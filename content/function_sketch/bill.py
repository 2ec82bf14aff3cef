"""The price of a parameter: polynomials compete for one shaky line."""

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Panel, Readout, Table, claim, color, y_axis
from content._shared import style

from .finder import ink, line
from .model import VIEW, X, price, shaky

# The sketch is the middle of a line, so that there is room to see beyond it.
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

sketch = Table(x=SHRINK * X, y=slope).rounded(0.01, x=0.0025)
across = np.linspace(-far_x, far_x, 161)
beyond = Column([polynomials[winner](across) for winner in winners], price, "row")
size = Column(sizes[winners], price)
bars = Table(parameters=sizes, miss=errors, score=Column(scores, price, "row"), wins=size.equals(sizes))
bars = bars.rounded(0.0001)
axes = alt.X("parameters:O", title="parameters").axis(labelAngle=0), y_axis("score", "score", [0, 0.6])
winner = bars.draw("circle", *axes, label="winner", size=110, color=style.MODEL)

bill = Figure(
    Panel(
        ink(sketch) + line(Table(x=across, y=beyond).rounded(0.01)),
        "A shaky line and the winning polynomial. At a low price it follows the shakes, then veers off.",
        title="The winning polynomial",
        height=230,
    ),
    Panel(
        bars.draw("bar", *axes, label="surcharge", color=color.GREY, opacity=0.3)
        + bars.draw("bar", *axes, y="miss", label="miss", color=style.TRAIN, opacity=0.6)
        + winner.transform_filter("datum.wins"),
        "A bar for each polynomial. The miss falls with more parameters, while the surcharge grows.",
        title="The lowest score wins",
        height=230,
    ),
    controls=[price],
    readouts=[Readout("parameters", size, label="Winner’s parameters", color=style.MODEL)],
    caption="Polynomials compete for one shaky line. Lower the price, and the shakes start to look like a "
    "pattern. A bar that reaches the top is cut off there.",
)

between = (size > sizes[0]) & (size < sizes[-1])
middle_way = Challenge(
    bill,
    "Find a price at which neither the line nor the largest polynomial wins.",
    between,
    answer="Any price from {{ middle_prices[0] }}% to {{ middle_prices[-1] }}%. "
    "The last parameter adds so little that even a small price removes it.",
)
middle_prices = price.array[between.values]
claim("the winner shrinks as the price rises", np.diff(winners) <= 0)
claim("the smallest price removes the last parameter", winners[1] < winners[0])
