"""The honest score: boosting and its rivals on the test rows, and whether they differ by more than luck."""

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Figure, Panel, Sheet, Table, color, x_axis
from content._shared import style

from . import rivals
from .columns import Data
from .fitting import as_error, measure, row_losses
from .splits import Split
from .wording import AXIS, joined, number, step

_MODELS = {"boosting": "", "forest": "the forest", "linear": "the linear model", "constant": "a constant"}
_DRAWS, _MOST_UNITS = 2000, 1000


class Contest:
    """Arrays have an entry for boosting, the forest, the linear model and the constant."""

    def __init__(self, data: Data, split: Split, boosted: Floats) -> None:
        self.data, y = data, data.y[split.test]
        said = [boosted, *(rival(data, split) for rival in (rivals.forest, rivals.linear, rivals.constant))]
        self.plain = [np.mean(p.argmax(axis=1) == y if data.classes else abs(p[:, 0] - y)) for p in said]
        losses = np.array([row_losses(data, split.test, each) for each in said])
        self.errors = as_error(data, losses.mean(axis=1))

        # The bootstrap draws whole units, and the same ones for every model.
        units = np.unique(split.units % _MOST_UNITS, return_inverse=True)[1]
        sizes, sums = np.bincount(units), np.array([np.bincount(units, each) for each in losses])
        draws = np.random.default_rng(0).multinomial(len(sizes), np.ones(len(sizes)) / len(sizes), _DRAWS).T
        again = as_error(data, sums @ draws / (sizes @ draws))
        self.low, self.high = np.quantile(again, [0.025, 0.975], axis=1)
        least, most = np.quantile(again - again[0], [0.025, 0.975], axis=1)
        self.leads = (least > 0).astype(int) - (most < 0)
        """1 where boosting is surely better, −1 where it is surely worse, and else 0."""

    def verdict(self) -> str:
        beats, ties, loses = (
            joined(
                [name for name, lead in zip(_MODELS.values(), self.leads, strict=True) if name and lead == k]
            )
            for k in (1, 0, -1)
        )
        sentences = [
            f"On the test rows, boosting’s {measure(self.data)} is {number(self.errors[0])} (95% interval "
            f"{number(self.low[0])} to {number(self.high[0])}).",
            "Boosting does not win here." if loses else "Boosting has no clear win here." if ties else "",
            loses and f"It does worse than {loses}.",
            ties and f"These rows cannot tell it apart from {ties}.",
            beats and f"It beats {beats}.",
        ]
        return " ".join(filter(None, sentences))

    def figure(self) -> Figure:
        title, names, classes = measure(self.data), list(_MODELS), bool(self.data.classes)
        table = Table(model=names, error=self.errors, low=self.low, high=self.high)
        table = table.rounded(step(self.errors[-1], 4))
        low, high = table["low"].values.min(), table["high"].values.max()
        room = (high - low or 1) / 20
        x = x_axis("error", f"test {title}", [low - room, high + room], labelExpr=AXIS, tickCount=5)
        y = alt.Y("model:N", title=None).scale(domain=names)
        ink = alt.condition("datum.model == 'boosting'", alt.value(style.MODEL), alt.value(color.GREY))
        ends = alt.X2("high:Q", title="interval, to")
        text = Table(
            model=names,
            error=[number(each) for each in self.errors],
            plain=[f"{each:.1%}" if classes else number(each) for each in self.plain],
            lead=["", *(["level", "worse", "better"][lead] for lead in self.leads[1:])],
        )
        headings = {"model": "Model", "error": title[0].upper() + title[1:]}
        headings |= {"plain": "Right" if classes else "Mean miss", "lead": "Against boosting"}
        return Figure(
            Panel(
                table.draw("rule", x, y, ends, x=("low", "interval, from"), color=ink, strokeWidth=2)
                + table.draw("circle", x, y, color=ink, size=80),
                "The test error of boosting, a forest, a linear model and a constant, with 95% intervals.",
                height=180,
            ),
            Sheet(text, headings),
            columns=[1],
            caption="Lower is better. Each line is a 95% interval. Models are compared row by row, so one "
            "can be surely worse although two lines overlap.",
        )
