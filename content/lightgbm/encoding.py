"""A category as its share of late flights: from all rows, which leaks, or from earlier rows only."""

import numpy as np

from boosting.arrays import Floats, Ints
from builder import Choice, Column, Figure, Panel, Readout, Sheet, Slider, Table, claim, x_axis, y_axis
from content._shared import charts, style
from content._shared.data import flights

from . import categories, model

GROUPS = 8
rows = Choice("rows", {"all": "All rows", "earlier": "Earlier rows only"}, label="Share taken from")
weight = Slider("weight", [1, 10, 100], label="Smoothing a")
number = categories.codes(categories.COLUMNS["Flight number"])


def ordered_shares(category: Ints, late: Floats, prior: float, a: float) -> Floats:
    count, total = np.zeros((2, category.max() + 1))
    shares = np.empty(len(late))
    for i, c in enumerate(category):  # the rows are in random order
        shares[i] = (total[c] + a * prior) / (count[c] + a)
        count[c] += 1  # only now does row i join in
        total[c] += late[i]
    return shares


def encode(source: str, a: float) -> Floats:
    """A share for every flight. Validation flights always get that of all the training rows."""
    seen = number[flights.train]
    total, count = (np.bincount(seen, each, number.max() + 1) for each in (model.y, None))
    shares = ((total + a * model.share) / (count + a))[number]
    if source == "earlier":
        shares[flights.train] = ordered_shares(seen, model.y, model.share, a)
    return np.asarray(shares)


def _late_by_rank(shares: Floats, late: Floats) -> list[float]:
    return [100 * part.mean() for part in np.array_split(late[shares.argsort(kind="stable")], GROUPS)]


_shares = [[encode(source, a) for a in weight.values] for source in rows.values]
_runs = np.array([[model.losses(each) for each in some] for some in _shares])
train, held = (Column(_runs[:, :, part], rows, weight, "row") for part in (0, 1))
lowest = held.reduce(np.min, "row").rounded(0.001)
seen, unseen = (
    Column(
        [[_late_by_rank(each[part], flights.late[part]) for each in some] for some in _shares],
        rows,
        weight,
        "row",
    )
    for part in (flights.train, ~flights.train)
)
_plain = model.plain
claim("the leak lowers the training loss", _runs[0, :, 0, -1] < _plain.train[-1] - 0.05)
claim("the leak ends worse than no trees, however smoothed", _runs[0, :, 1, -1] > _plain.held[0])
claim("in order, both sets of flights tell one story", abs(seen - unseen).at(rows="earlier") < 6)
claim(
    "in order, the column makes next to no difference",
    abs(lowest.at(rows="earlier") - _plain.held.min()) < 0.002,
)

_late, _PRIOR = np.array([1.0, 0, 0, 1]), 0.25


def by_hand() -> Sheet:
    earlier = ordered_shares(np.zeros(len(_late), int), _late, _PRIOR, 1)
    sums = [f"({_late[:i].sum():g} + {_PRIOR}) / ({i} + 1)" for i in range(len(_late))]
    table = Table(row=range(1, len(_late) + 1), late=_late.astype(int), sum=sums, share=earlier).rounded(
        0.0001
    )
    return Sheet(table, {"row": "Row", "late": "Late", "sum": "From earlier rows", "share": "Share"})


def target_encoding() -> Figure:
    x = x_axis(
        "group",
        "eighths of the flights, by rising share",
        [0.7, GROUPS + 0.3],
        values=list(range(1, GROUPS + 1)),
        format="d",
    )
    y = y_axis("late", "really late (%)", [0, 80], values=[0, 20, 40, 60, 80])
    first, second = (Table(group=range(1, GROUPS + 1), late=each).rounded(0.1) for each in (seen, unseen))
    return Figure(
        Panel(
            first.draw("line", x, y, label="training", color=style.TRAIN, strokeDash=charts.DOTTED)
            + second.draw("line", x, y, label="validation", color=style.VALIDATION),
            "How often flights are late, against their encoded share. A leak makes the training line far "
            "steeper.",
            title="What the column seems to say",
            phone_height=160,
        ),
        Panel(
            model.loss_curves(train, held, [0.3, 0.9]),
            "Loss by stage. With the leak, validation loss climbs almost from the start.",
            title="What the model makes of it",
            phone_height=160,
        ),
        controls=[rows, weight],
        readouts=[
            Readout(
                "train",
                train.at(row=model.STAGES),
                precision=0.001,
                label="Last training loss",
                color=style.TRAIN,
            ),
            Readout("lowest", lowest, label="Lowest validation loss", color=style.VALIDATION),
        ],
        caption="The flight number, replaced by its share of late flights and added to the other columns.",
    )
