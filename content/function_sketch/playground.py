"""The figure that takes the reader's sketch. Python bakes its opening picture, with the best match alone."""

import numpy as np

from builder import Challenge, Choice, Column, Editor, Figure, Panel, Readout, Script, Sheet, Table, color

from .examples import EXAMPLES, VIEW, X, fit_spring, write_spring
from .notation import catalogue
from .parts import AXES, KEY, ink, line, price

PLACES = 5
ENTRY = "<small><b>{name}</b> · parameters: {size} · miss: {miss}%</small> {math}"

example = Choice("example", list(EXAMPLES), label="Start from")
overlay = Choice("overlay", range(1, PLACES + 1), label="Overlay match")

pen = Table(
    x=Column(X, "point", precision=0.0025),
    y=Column(list(EXAMPLES.values()), example, "point", precision=0.01),
    stroke=0,
)
a, r, k = fit_spring(EXAMPLES["Spring"])
across = np.linspace(VIEW["x"][0], VIEW["x"][1], 480)
spring = a * np.exp(-r * across) * np.sin(k * across)
curve = Table(
    x=Column(across, "point", precision=0.001), y=Column(spring, "point", precision=0.001), far=False
)
gaps = (EXAMPLES["Spring"] - np.interp(X, across, spring)) / np.ptp(VIEW["y"])
slopes = np.gradient(EXAMPLES["Spring"] / np.ptp(VIEW["y"]), X / np.ptp(VIEW["x"]))
miss = np.sqrt(np.mean(gaps**2 / (1 + slopes**2)))
first = {
    "entry": ENTRY.format(
        name="Damped wave", size=5, miss=f"{100 * miss:.1f}", math=write_spring(a, r, k, math=True)
    ),
    "text": write_spring(a, r, k, math=False),
}
matches = Table(
    where=None,
    place=overlay.values,
    shown=overlay.array == 1,
    **{field: [cell] + [""] * (PLACES - 1) for field, cell in first.items()},
)
zero = Table(x=0, y=0).chart().mark_rule(color=color.GREY, clip=True, tooltip=None)
finder = Figure(
    Panel(
        zero.encode(x=AXES["x"].axis(grid=True))
        + zero.encode(y=AXES["y"])
        + ink(pen).encode(detail="stroke:N")
        + line(curve).transform_filter("!datum.far"),
        "A coordinate grid with a sketched curve, and the chosen equation's curve over it.",
        title="Draw here",
        key=KEY,
        height=420,
        aspect=1.49,  # makes the grid's cells square
        editor=Editor(pen, mode="stroke", limit=2000, resets=[overlay]),
        zoom=True,
    ),
    Sheet(
        matches,
        {"entry": "Best equations"},
        highlight="shown",
        pick={overlay: "place"},
        copy="text",
        markup=["entry"],
    ),
    columns=[4, 3],
    controls=[example, price, overlay],
    readouts=[Readout("verdict", "Best match: Damped wave.", label="", sentence=True)],
    script=Script(
        "page.js",
        {"pen": pen, "curve": curve, "matches": matches},
        data={
            "catalogue": catalogue(),
            "view": VIEW,
            "x": X,
            "examples": EXAMPLES,
            "places": PLACES,
            "entry": ENTRY,
        },
    ),
    caption="Draw a curve and lift the pen. Pick an equation to lay it over your [sketch]{.green}. "
    "The miss is roughly the typical distance between the two, as a share of the grid.",
)

overfit = Challenge(
    finder,
    "Keep the *Slope* sketch as it is, and make the finder stop calling it a line.",
    "overfitted",
    answer="Lower the price. Once parameters are cheap, a family with more of them wins by following "
    "the shakes of the hand.",
    start={example: "Slope"},
)
s_curve = Challenge(
    finder,
    "Draw a curve that puts *Logistic* first.",
    "logistic",
    answer="Start level, climb through the middle, and end level. Make both bends alike, or Gompertz wins; "
    "make both ends really flat, or Arctangent does.",
)
two_branches = Challenge(
    finder,
    "Put *Reciprocal* first with two separate strokes.",
    "reciprocal",
    answer="Draw $y = 1/x$. Come in from the left just under the axis and dive near $x = 0$. Lift the pen, "
    "start again at the top, and flatten out to the right.",
)
