"""How hard a point pulls on the next tree, under log loss and under AdaBoost."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.losses import sigmoid
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import style

from .model import adaboost_pull, log_pull

margin = Slider("margin", np.arange(-5, 5.25, 0.25), default=-3)
_pull = np.stack([log_pull(margin.array), adaboost_pull(margin.array)])
_methods = ["log loss", "AdaBoost"]

_curves = Table(
    method=Column(_methods, "method"),
    at=Column(margin.values, "spot", precision=0.25),
    pull=Column(_pull, "method", "spot", precision=0.01),
).chart()
_curves = _curves.encode(
    alt.X("at:Q", title="margin (wrong ← → right)").scale(domain=[-5, 5], nice=False),
    alt.Y("pull:Q", title="pull").scale(domain=[0, 13], nice=False),
    alt.Color("method:N").scale(domain=_methods, range=[style.TRAIN, color.INK]).legend(None),
)
_dash = alt.StrokeDash("method:N").scale(domain=_methods, range=[[1, 0], style.DASHED]).legend(None)
pulls = Figure(
    Panel(
        _curves.mark_line().encode(_dash)
        + _curves.mark_circle(size=90, opacity=1).transform_filter("datum.at == margin"),
        "A point's pull against its margin. As the point gets more wrong, its pull levels off at 2 under log "
        "loss, and grows without limit under AdaBoost.",
        key=[Key("log loss", style.TRAIN), Key("AdaBoost", color.INK, "dashed")],
        drag={margin: "x"},
    ),
    controls=[margin],
    readouts=[
        Readout(
            "chance",
            Column(100 * sigmoid(margin.array), margin, precision=0.1),
            label="Given to its class",
            unit="%",
        ),
        Readout(
            "log-loss", Column(_pull[0], margin, precision=0.01), label="Pull, log loss", color=style.TRAIN
        ),
        Readout("adaboost", Column(_pull[1], margin, precision=0.01), label="Pull, AdaBoost"),
    ],
    caption="A point's *pull* is its say in the next tree. A point given even odds has a pull of 1.",
)

outlier = SimpleNamespace(margin=margin.values[0], adaboost=_pull[1, 0])
claim("under log loss no point counts for more than two", _pull[0] < 2)
claim("both pulls fade as the margin grows", np.diff(_pull) < 0)
