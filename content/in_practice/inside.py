"""What the model relies on, and how its prediction follows each measurement."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Choice, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .runs import birds
from .strips import keys, strips

split = Slider("split", range(1, 13), label="Split")
train, validation, test = model.deal(birds, len(split))
stopped = boosting.fit(
    *train, model.RATE, model.DEPTH, model.STAGES, validation=validation, patience=model.PATIENCE
)

names = list(model.FEATURES)
FLIPPER, BILL_LENGTH, BILL_DEPTH, SEX, SPECIES = range(len(names))
by_column = stopped.feature_importance()
gain = 100 * np.stack([by_column[:, columns].sum(axis=1) for columns in model.FEATURES.values()])
cost = np.stack([model.shuffle_cost(stopped, test, columns) for columns in model.FEATURES.values()])

order = np.argsort(-gain.mean(axis=1))
ranked = [names[index] for index in order]
importance = Figure(
    Panel(
        strips("feature", ranked, gain[order], split, "share of the gain (%)", (0, 80), style.TRAIN),
        "Each feature's share of the gain. Species and flipper length lead, sex follows, and the bill hardly "
        "counts.",
        title="Gain, on training penguins",
        key=keys(style.TRAIN),
        margin={"left": 92},
        pick={split: "number"},
    ),
    Panel(
        strips("feature", ranked, cost[order], split, "rise in error (g)", (-50, 550), style.TEST),
        "The rise in test error when each feature is shuffled. It tells the same story as the gain.",
        title="Shuffling, on test penguins",
        key=keys(style.TEST),
        margin={"left": 92},
        pick={split: "number"},
    ),
    controls=[split],
    caption="Two measures of importance, for the early-stopped models of the first {{ reliance.splits }} "
    "splits. The three species columns count as one feature.",
)

flipper, gentoo = birds.X[:, FLIPPER], birds.X[:, -1] == 1
odd = gain[FLIPPER].argmax()
reliance = SimpleNamespace(
    splits=len(split),
    odd=split.values[odd],
    flipper=gain[FLIPPER, 0],
    species=gain[SPECIES, 0],
    odd_flipper=gain[FLIPPER, odd],
    odd_species=gain[SPECIES, odd],
    long=int(np.quantile(flipper, 1 - gentoo.mean())),
)
reliance.agreement = np.mean((flipper > reliance.long) == gentoo)
for measure in (gain, cost):
    mean = measure.mean(axis=1)
    claim(
        "species and flippers lead sex, which leads the bill",
        mean[[SPECIES, FLIPPER]].min() > mean[SEX] > mean[1:3].max(),
    )
claim(
    "species leads on the first split, flippers on another",
    reliance.species > reliance.flipper and reliance.odd_flipper > reliance.odd_species,
)
claim("long flippers all but identify a Gentoo", reliance.agreement > 0.9)
claim("Gentoos are the heavy species", birds.mass[gentoo].mean() > 1.2 * birds.mass[~gentoo].mean())

feature = Choice(
    "feature", {"flipper": names[FLIPPER], "length": names[BILL_LENGTH], "depth": names[BILL_DEPTH]}
)
measured = birds.X[:, : len(feature)].T
values = np.linspace(measured.min(axis=1), measured.max(axis=1), 30, axis=1)
response = np.stack([stopped.partial_dependence(train.X, index, each) for index, each in enumerate(values)])
rise = response[..., -1] - response[..., 0]

along = Column(values, feature, "along", precision=0.01)
# Half of the birds show the same clouds, and move twice as quickly when the feature changes.
# They are picked in order of mass, because the file's rows alternate between the sexes.
drawn = np.argsort(birds.mass, kind="stable")[::2]
cloud = Table(
    gentoo=Column(gentoo[drawn], "bird"),
    value=Column(measured[:, drawn], feature, "bird", precision=0.1),
    mass=Column(birds.mass[drawn] / 1000, "bird", precision=0.005),
)
others = Table(
    value=along,
    mass=Column(response.min(axis=1) / 1000, feature, "along", precision=0.002),
    high=Column(response.max(axis=1) / 1000, feature, "along", precision=0.002),
)
chosen = Table(value=along, mass=Column(response / 1000, feature, split, "along", precision=0.002))
place = (
    alt.X("value:Q", title="measurement (mm)").scale(zero=False, nice=False, padding=8),
    alt.Y("mass:Q", title="mass (kg)").scale(domain=[2.5, 6.5], nice=False),
)
dependence = Figure(
    Panel(
        alt.layer(
            cloud.chart()
            .mark_point(
                color=color.GREY,
                filled=True,
                shape=alt.expr("datum.gentoo ? 'triangle-up' : 'circle'"),
                size=alt.expr("datum.gentoo ? 48 : 18"),
                opacity=0.5,
            )
            .encode(*place),
            others.chart()
            .mark_area(color=style.MODEL, opacity=0.2, tooltip=None)
            .encode(
                place[0],
                charts.named(place[1], "lowest of all splits (kg)"),
                alt.Y2("high:Q", title="highest of all splits (kg)"),
            ),
            chosen.chart()
            .mark_line(color=style.MODEL, strokeWidth=3)
            .encode(place[0], charts.named(place[1], "partial dependence (kg)")),
        ),
        "The mean prediction as one measurement is varied, over the real penguins. It rises with all three, "
        "most with flipper length, although penguins with deep bills are lighter.",
        key=[
            Key("partial dependence", style.MODEL),
            Key("all splits", style.MODEL, "area"),
            Key("Gentoos", color.GREY, "triangle"),
            Key("other penguins", color.GREY, "dot"),
        ],
        height=320,
    ),
    controls=[feature, split],
    readouts=[
        Readout(
            "rise",
            Column(rise, feature, split, precision=1),
            label="Rise from end to end",
            unit=" g",
            color=style.MODEL,
        )
    ],
    caption="The mean prediction when every training penguin is given the same value of one measurement. "
    "The band spans the curves of all {{ reliance.splits }} splits. Half of the penguins are drawn.",
)
effect = SimpleNamespace(flipper=rise[FLIPPER, 0])
slope = np.array([np.polyfit(each, birds.mass, 1)[0] for each in measured])
claim(
    "the curve for flippers rises, but less than the cloud",
    0 < effect.flipper < 0.6 * slope[FLIPPER] * np.ptp(flipper),
)
claim(
    "the cloud falls with bill depth while every curve rises", slope[BILL_DEPTH] < 0 < rise[BILL_DEPTH].min()
)
claim(
    "Gentoos have shallow bills",
    measured[BILL_DEPTH, gentoo].mean() < measured[BILL_DEPTH, ~gentoo].mean() - 2,
)
