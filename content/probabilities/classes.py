"""Three classes, with a score for each, from the hour of departure alone."""

from typing import Any

import altair as alt
import numpy as np

import boosting
from builder import Challenge, Column, Figure, Key, Panel, Sheet, Slider, Table, claim, color, x_axis, y_axis
from content._shared import charts, style
from content._shared.data import flights

RATE, VERY_LATE = 0.3, 60
NAMES = ["on time", "late", "very late"]
INKS, DASHES = [*style.CLASSES, color.INK], [[1, 0], style.DASHED, charts.DOTTED]
stage = Slider("stage", range(21), default=3, play=True)
hour = Slider("hour", range(6, 22), default=19)

departure = flights.X[flights.train, flights.FEATURES.index("departure")]
hours = np.clip(departure // 60, hour.values[0], hour.values[-1])
kind = np.digitize(flights.delay[flights.train], [flights.LATE, VERY_LATE])
fitted = boosting.fit(
    hours[:, None], kind, RATE, depth=1, stages=stage.values[-1], loss="softmax", newton=True
)
F = Column(fitted.staged_predict(hour.array[:, None]), stage, hour, "kind")
p = Column(fitted.staged_probability(hour.array[:, None]), stage, hour, "kind")
seen = np.array([np.bincount(kind[hours == each]) / np.sum(hours == each) for each in hour.values])

claim("the model starts at each class's share", np.allclose(p.values[0], np.bincount(kind) / len(kind)))
claim("it ends near the shares of each hour", abs(p.values[-1] - seen) < 0.05)
claim("on time is always the likeliest class", p.values.argmax(axis=-1) == 0)
rise = p.opening(stage=stage.values[-1])[2] / p.opening(stage=stage.values[-1], hour=7)[2]
claim("very late flights are several times likelier in the evening", rise > 3)

# Each column is worked from the digits shown in the one before, so that a calculator agrees.
score = F.rounded(0.001)
power = Column(np.exp(charts.shown(F.values, 0.001)), stage, hour, "kind").rounded(0.001)
share = (power / power.reduce(np.sum, "kind")).rounded(0.001)
claim("the table is right to within 0.002", abs(share - p) < 0.002)


def _lines(values: Column, y: alt.Y) -> alt.LayerChart:
    x, layers = x_axis("h", "hour of departure", [5.5, 21.5], values=[6, 9, 12, 15, 18, 21]), []
    for k, name in enumerate(NAMES):
        line = Table(h=hour.values, y=values.at(kind=k).rename(hour="row")).rounded(0.001)
        look: dict[str, Any] = {"color": INKS[k], "strokeDash": DASHES[k], "interpolate": "step"}
        layers.append(line.draw("line", x, charts.named(y, name), **look))
        if values is p:
            dots = Table(h=hour.values, y=seen[:, k]).rounded(0.001)
            layers.append(dots.draw("circle", x, charts.named(y, f"share {name}"), color=INKS[k], size=18))
    return alt.LayerChart(layer=[*layers, charts.marker("hour")])


def softmax() -> Figure:
    key = [Key(NAMES[0], INKS[0]), Key(NAMES[1], INKS[1], "dashed"), Key(NAMES[2], INKS[2], "dotted")]
    return Figure(
        Panel(
            _lines(F, y_axis("y", "score", [-3.6, 0.4], values=[-3, -2, -1, 0], format="d")),
            "A staircase of scores for each class. That of very late flights climbs through the day.",
            title="Scores",
            key=key,
            phone_height=125,
            drag={hour: "x"},
        ),
        Panel(
            _lines(p, y_axis("y", "probability", [0, 1], values=[0, 0.5, 1], format=".1~f")),
            "The three probabilities by hour, which bend towards the shares seen in the training flights.",
            title="Probabilities",
            key=[Key("real shares", color.GREY, "dot")],
            phone_height=135,
            drag={hour: "x"},
        ),
        Sheet(
            Table(name=Column(NAMES, "kind"), score=score, power=power, share=share),
            {"name": "Class", "score": "$F$", "power": "$e^F$", "share": "$p$"},
            title="At the chosen hour",
        ),
        controls=[hour, stage],
        caption="Press play. Each stage adds three stumps, one to each score. The few flights before 6:00 "
        "or from 22:00 count with the nearest hour.",
    )


def book_a_flight(figure: Figure) -> Challenge:
    solved = share.at(kind=2) < 0.04
    claim("only morning flights are so safe", hour.array[solved.values.any(axis=0)] < 10)
    return Challenge(
        figure,
        "**Book a flight.** Find an hour and a stage at which the chance of being very late is below 0.04.",
        solved,
        answer="Go early in the morning, with enough stages for the score to get there. Delays build up "
        "through the day.",
    )
