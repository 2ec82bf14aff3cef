"""What smoothing does to rare and common words, and to the filter's mistakes."""

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Panel, Readout, Table, claim, color, x_axis
from content._shared import style

from . import model
from .model import smoothing

SHOWN = ["free", "claim", "whisky", "your", "to", "the", "trombone", "sorry", "meeting"]
counts = model.counts_of(SHOWN)
evidence = Column([model.evidence(counts, each) for each in smoothing.values], smoothing, "row")
whisky, free, the = (evidence.at(row=SHOWN.index(word)) for word in ("whisky", "free", "the"))
claim("whisky was seen once, in spam", model.counts_of(["whisky"])[:, 0] == [0, 1])
claim("with the least smoothing whisky outweighs free", (whisky > free).at(smoothing=0.001))
claim("at 1 it does not", (whisky < free / 2).at(smoothing=1))
rare = counts.sum(axis=0) < 30
claim("the most smoothing silences all but common words", abs(evidence.opening(smoothing=100)[rare]) < 0.2)
claim("the word 'the' counts strongly for ham", the.opening() < -1)

mistakes = np.array([np.sum((model.held_out_scores(each) > 0) != model.IS_SPAM) for each in smoothing.values])
best_smoothing, fewest = smoothing.values[mistakes.argmin()], int(mistakes.min())
claim("both extremes make more mistakes", min(mistakes[0], mistakes[-1]) > fewest)

labels = [f"{word} ({spam:.0f} : {ham:.0f})" for word, (ham, spam) in zip(SHOWN, counts.T, strict=True)]
weights = Table(word=labels, evidence=evidence).rounded(0.01)
across = x_axis("evidence", "evidence of spam", [-8.5, 8.5], grid=True)
down = alt.Y("word:N", title=None, sort=None).axis(labelColor=color.INK)
side = alt.condition("datum.evidence > 0", alt.value(style.CLASSES[1]), alt.value(style.CLASSES[0]))
trials = Table(smoothing=smoothing.values, mistakes=mistakes)
x = x_axis("smoothing", "", [0.001, 100], scale="log", values=[0.001, 0.01, 0.1, 1, 10, 100], format="~g")
y = alt.Y("mistakes:Q").scale(domainMin=0, nice=True)
now = trials.draw("circle", x, y, color=style.VALIDATION, size=130)
out_of = f" of {len(model.MESSAGES)}"

rare_words = Figure(
    Panel(
        weights.draw("bar", across, down, size=14, color=side),
        "The evidence of nine words. With little smoothing, a word seen once has a longer bar than a common "
        "one.",
        title="Nine words (times in spam : times in ham)",
        margin={"left": 100},
    ),
    Panel(
        trials.draw("line", x, y, color=style.VALIDATION)
        + now.transform_filter("datum.smoothing == smoothing"),
        "Mistakes on left-out messages against smoothing. They are fewest at a middling value.",
        title="Mistakes on left-out messages",
        margin={"right": 16},
        drag={smoothing: "x"},
    ),
    controls=[smoothing],
    readouts=[Readout("mistakes", Column(mistakes, smoothing), unit=out_of, color=style.VALIDATION)],
    caption="Each message in turn is left out of the counts and then judged, with an even prior.",
)
loud_word = Challenge(
    rare_words,
    "Make *whisky*, seen once, stronger evidence of spam than *free*.",
    whisky.rounded(0.01) > free.rounded(0.01),
    answer="Turn the smoothing down. The filter then takes “never seen in ham” to mean “almost impossible "
    "in ham”, on the strength of one message.",
)
