"""The spam filter: a message's evidence, word by word. filter.js redraws it for the reader's text."""

from typing import Any

import altair as alt
import numpy as np

from boosting import sigmoid
from builder import (
    Challenge,
    Choice,
    Column,
    Figure,
    Key,
    Panel,
    Readout,
    Script,
    Slider,
    Table,
    TextBox,
    claim,
    color,
)
from content._shared import signs, style

from . import words

BARS = 16
EXAMPLES = {
    "offer": "Claim your free kazoo and a cash prize before the meeting tonight!",
    "friend": "Sorry, I missed the train. Can we have lunch tomorrow?",
    "alarm": "Your marrow won a prize! Claim your cash from our judge today.",
    "padded": "Claim your cash prize. Sorry I was late, I think the train is cancelled.",
}
COLORS = {
    "ham": style.CLASSES[0],
    "spam": style.CLASSES[1],
    "prior": color.GREY,
    "unknown": color.GREY,
    "verdict": style.MODEL,
}

example = Choice(
    "example", {"offer": "Offer", "friend": "Friend", "alarm": "False alarm", "padded": "Disguise"}
)
smoothing = Slider("smoothing", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], default=1)
prior = Slider("prior", np.arange(1, 100) / 100, default=0.3, label="Prior")
prior_score = float(np.log(prior.default / (1 - prior.default)))


def score(text: str) -> float:
    """The log-odds of spam at the opening settings."""
    known = [word for word in words.split(text) if word in words.VOCABULARY]
    return prior_score + float(words.evidence(words.counts_of(known), smoothing.default).sum())


scores = {name: score(text) for name, text in EXAMPLES.items()}
claim("the offer and the false alarm are called spam", min(scores["offer"], scores["alarm"]) > 0)
claim("the friend and the disguise are called ham", max(scores["friend"], scores["padded"]) < 0)
claim("undisguised, it is caught", score(EXAMPLES["padded"].split(".")[0]) > 0)
claim("no example is a training message", not {*EXAMPLES.values()} & {*words.MESSAGES})
claim("the challenge's answer works", score("Claim free prize. " + "sorry " * 3 + "I think I was late") < 0)

opening = words.split(EXAMPLES[example.default])
claim("the opening words are all different, and fit", len({*opening}) == len(opening) <= BARS)
counts = np.array([words.counts_of([w])[:, 0] if w in words.VOCABULARY else [0, 0] for w in opening])
known = counts.any(axis=1)
evidence = words.evidence(counts.T, smoothing.default) * known
ends = np.cumsum([prior_score, *evidence, 0])
kinds = ["prior", *np.select([~known, evidence > 0], ["unknown", "spam"], "ham"), "verdict"]
shares, total = signs.adding_up(evidence), round(100 * ends[-1])
amounts = np.array([total - shares.sum(), *shares, total]) / 100
free = opening.index("free")
claim(
    "the bar for 'free' shows the evidence that the prose works out",
    shares[free] == round(100 * evidence[free]),
)
unknown = [word for word in opening if word not in words.VOCABULARY]
chance = float(sigmoid(ends[-1]))

message = Table(text=Column([EXAMPLES[name] for name in example.values], example))
bars = Table(
    place=range(len(kinds)),
    label=["Prior", *opening, "Verdict"],
    kind=kinds,
    start=[0, *ends[:-2], 0],
    end=ends,
    seen=["–", *(f"{spam:.0f} in spam, {ham:.0f} in ham" for ham, spam in counts), "–"],
    amount=[k if k == "unknown" else signs.signed(amount) for k, amount in zip(kinds, amounts, strict=True)],
)

across = alt.X("start:Q", title="log-odds of spam").scale(domain={"unionWith": [-2, 2]}, padding=8)
down = alt.Y("place:Q").scale(domain={"unionWith": [0, 8]}, reverse=True, nice=False, padding=12).axis(None)
rows = bars.chart().encode(down)
is_unknown = "datum.kind == 'unknown'"
lettering: dict[str, Any] = {
    "color": alt.ExprRef(f"{is_unknown} ? '{color.GREY}' : '{color.INK}'"),
    "fontStyle": alt.ExprRef(f"{is_unknown} ? 'italic' : 'normal'"),
    "fontWeight": alt.ExprRef("datum.kind == 'prior' || datum.kind == 'verdict' ? 'bold' : 'normal'"),
    "align": "right",
}
chart = alt.layer(
    rows.mark_rule(color=color.RULE, opacity=0.6),
    Table(start=0).chart().mark_rule(color=color.GREY, opacity=0.6).encode(across),
    rows.transform_filter("datum.kind != 'verdict'")
    .transform_calculate(start="datum.end", next="datum.place + 1")
    .mark_rule(color=color.GREY, opacity=0.6)
    .encode(across, y2="next:Q"),
    rows.mark_bar(orient="horizontal", size=14).encode(
        across,
        x2="end:Q",
        color=alt.Color("kind:N").scale(domain=[*COLORS], range=[*COLORS.values()]).legend(None),
        tooltip=[alt.Tooltip("label:N", title="word"), alt.Tooltip("amount:N", title="evidence"), "seen:N"],
    ),
    rows.transform_filter(is_unknown)
    .mark_point(color=color.GREY, fill=color.PAPER, size=60, opacity=1, tooltip=None)
    .encode(across),
    # Long labels shrink, so that every known word fits with its count.
    rows.mark_text(
        limit=108, fontSize=alt.ExprRef("clamp(182 / length(datum.label), 10, 13)"), **lettering
    ).encode(x=alt.value(-6), text=alt.Text("label:N", title="word")),
    rows.mark_text(fontSize=13, **lettering).encode(
        x=alt.value(alt.ExprRef("width + 60")), text=alt.Text("amount:N", title="evidence")
    ),
)

spam_filter = Figure(
    Panel(
        chart,
        "A bar for each word of the message. Starting from the prior, each pushes the score right towards "
        "spam or left towards ham, and the last bar is the verdict.",
        key=[
            Key("towards ham", COLORS["ham"], "dot"),
            Key("towards spam", COLORS["spam"], "dot"),
            Key("unknown word", color.GREY, "ring"),
        ],
        height=350,
        margin={"left": 114, "right": 64, "top": 4},
    ),
    controls=[example, smoothing, prior],
    text_box=TextBox("message", message, label="Message"),
    readouts=[
        Readout("verdict", "Spam" if chance > 0.5 else "Ham", color=style.MODEL),
        Readout("probability", f"{chance:.1%}", label="Probability of spam"),
        Readout("remark", f"Unknown, and so ignored: {', '.join(unknown)}.", label="", sentence=True),
    ],
    script=Script(
        "filter.js",
        {"message": message, "bars": bars},
        data={
            "words": " ".join(words.VOCABULARY),
            "counts": words.COUNTS.astype(int),
            "totals": words.TOTALS,
            "bars": BARS,
        },
    ),
    caption="Point at a bar for the word’s counts. In a long message the weakest words share one bar. The "
    "numbers are rounded so that they add up. What you type is kept in your browser and in any link that you "
    "copy, and no server sees it.",
)
smuggle = Challenge(
    spam_filter,
    "Write a message that holds *claim*, *free* and *prize* and is still called ham. Keep the smoothing at 1 "
    "and the prior at 0.3 or more.",
    "smuggled",
    answer="Pad it with chatter, such as “sorry, sorry, sorry, I think I was late”. The filter only adds, "
    "so enough innocent words outweigh any guilty ones.",
)
claim("the lowest prior changes the opening verdict", 0 < ends[-1] < prior_score - np.log(0.01 / 0.99))
