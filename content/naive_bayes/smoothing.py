"""What smoothing does to rare and common words, and to the filter's mistakes."""

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Panel, Readout, Table, claim, color
from content._shared import style

from . import words
from .message import smoothing

SHOWN = ["free", "claim", "whisky", "your", "to", "the", "trombone", "sorry", "meeting"]
counts = words.counts_of(SHOWN)
evidence = np.array([words.evidence(counts, each) for each in smoothing.values])
whisky, free = (evidence[:, SHOWN.index(word)] for word in ("whisky", "free"))
claim("whisky was seen once, in spam", words.counts_of(["whisky"])[:, 0] == [0, 1])
claim(
    "with the least smoothing whisky outweighs free, and at 1 it does not",
    whisky[0] > free[0] and whisky[smoothing.index(1)] < free[smoothing.index(1)] / 2,
)
claim("the most smoothing silences all but common words", np.abs(evidence[-1, counts.sum(axis=0) < 30]) < 0.2)

claim("the word 'the' counts strongly for ham", evidence[smoothing.opening, SHOWN.index("the")] < -1)

mistakes = np.array([np.sum((words.held_out_scores(each) > 0) != words.IS_SPAM) for each in smoothing.values])
best_smoothing, fewest = smoothing.values[mistakes.argmin()], int(mistakes.min())
claim("both extremes make more mistakes", min(mistakes[0], mistakes[-1]) > fewest)

weights = Table(
    word=[f"{word} ({spam:.0f} : {ham:.0f})" for word, (ham, spam) in zip(SHOWN, counts.T, strict=True)],
    evidence=Column(evidence, smoothing, "row", precision=0.01),
)
trials = (
    Table(smoothing=smoothing.values, mistakes=mistakes)
    .chart()
    .encode(
        alt.X("smoothing:Q").scale(type="log").axis(values=[0.001, 0.01, 0.1, 1, 10, 100], format="~g"),
        alt.Y("mistakes:Q").scale(domainMin=0, nice=True),
    )
)

rare_words = Figure(
    Panel(
        weights.chart()
        .mark_bar(size=14)
        .encode(
            alt.X("evidence:Q", title="evidence of spam")
            .scale(domain=[-8.5, 8.5], nice=False)
            .axis(grid=True),
            alt.Y("word:N", title=None, sort=None).axis(labelColor=color.INK),
            color=alt.condition(
                "datum.evidence > 0", alt.value(style.CLASSES[1]), alt.value(style.CLASSES[0])
            ),
        ),
        "The evidence of nine words. With little smoothing, a word seen once has a longer bar than a common "
        "one.",
        title="Nine words (times in spam : times in ham)",
        margin={"left": 100},
    ),
    Panel(
        trials.mark_line(color=style.VALIDATION)
        + trials.mark_circle(color=style.VALIDATION, size=130, opacity=1).transform_filter(
            "datum.smoothing == smoothing"
        ),
        "Mistakes on left-out messages against smoothing. They are fewest at a middling value.",
        title="Mistakes on left-out messages",
        margin={"right": 16},
        drag={smoothing: "x"},
    ),
    controls=[smoothing],
    readouts=[
        Readout(
            "mistakes", Column(mistakes, smoothing), unit=f" of {len(words.MESSAGES)}", color=style.VALIDATION
        )
    ],
    caption="Each message in turn is left out of the counts and then judged, with an even prior.",
)
loud_word = Challenge(
    rare_words,
    "Make *whisky*, seen once, stronger evidence of spam than *free*.",
    Column(whisky.round(2) > free.round(2), smoothing),
    answer="Turn the smoothing down. The filter then takes “never seen in ham” to mean “almost impossible "
    "in ham”, on the strength of one message.",
)
