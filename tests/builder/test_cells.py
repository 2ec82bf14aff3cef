"""`{python}` cells, and what Python's objects look like on a page."""

import re

from builder.prose.dialect import plain_text
from tests.support.project import snapshot

PAGE = """# T
Before {{ total }}.

```{python}
total = base + 1
print("<b>{{ x }} $a$")
total * 2
```

```{python}
#| echo: false
from builder import Figure, Panel, Slider, sweep
k = Slider("k", [1, 2])
line = sweep(lambda k: {"x": [0, 1], "y": [0, k]}, k).chart().mark_line().encode(x="x:Q", y="y:Q")
rise = Figure(Panel(line, "A line."), controls=[k])
rise
```

```{python}
#| echo: fold
#| output: false
print("un" + "seen")
```
"""
OBJECTS = """
import altair as alt, matplotlib.pyplot as plt, numpy as np, pandas as pd, polars as pl
import statsmodels.api as sm, sympy
frame = pd.DataFrame({"text": ["<i>$x$ {{ y }}"] * 500, "n": range(500)})
other, styled = pl.DataFrame({"text": ["<u>"]}), frame[["n"]].head().style
secret = pd.DataFrame({"a": ["hid" + "den"]})
plot, axes = plt.subplots()
axes.plot([1, 2])
summary = sm.OLS(np.arange(30.0) % 7, sm.add_constant(np.arange(30.0))).fit().summary()
formula = sympy.sqrt(sympy.Symbol("x"))
chart = alt.Chart(frame).mark_tick().encode(x="n")
"""


def test_cells_run_in_order_and_prose_edits_recompute_nothing(project):
    project.build({"index.md": PAGE, "figures.py": "base = 20"})
    text = plain_text(project.main())
    assert all(part in text for part in ("Before 21.", "<b>{{ x }} $a$", "42"))
    assert not any(part in text for part in ("unseen", "Slider", "#|"))
    assert '<figure id="rise"' in project.main()
    assert '<details class="folded">' in project.main()
    assert project.build({"index.md": PAGE.replace("Before", "New\n\nlines")}).baked == []
    project.build({"index.md": PAGE.replace("base + 1", "base + 2")})
    assert "Before 22." in project.main()


def test_an_error_names_the_line_in_the_markdown(project):
    [problem] = project.problems({"a.md": "Text\n\n- item\n  ```{python}\n  x = 1\n  x / 0\n  ```"})
    assert problem.startswith("content/a.md:6: ZeroDivisionError")
    assert "x / 0" in problem


def test_a_failed_claim_shows_its_values_and_only_a_preview_goes_on(project):
    page = "# T\n```{python}\nfrom builder import claim\nerror = 0.25\nclaim('small', 2 * error < 0.2)\n```"
    for _ in range(2):
        [problem] = project.problems({"index.md": page})
        assert problem.startswith("content/index.md:5: This claim no longer holds")
        assert "2 * error = 0.5" in problem
        summary = project.build(preview=True)
        assert len(summary.failed_claims) == 1
        assert (summary.out / "index.html").exists()
        assert not project.site.exists()


def test_objects_are_shown_as_in_jupyter_and_reproducibly(project):
    names = ["frame", "other", "styled", "summary", "formula", "chart", "plot"]
    page = "# T\n\n" + "".join(f"{{{{ {name} }}}}\n\n" for name in names) + ': A line {alt="It rises"}'
    project.build({"index.md": page, "figures.py": OBJECTS})
    html, first = project.main(), snapshot(project.site)
    for part in (
        "&lt;i&gt;$x$ {{ y }}",
        "500 rows",
        "&lt;u&gt;",
        "R-squared",
        "<msqrt>",
        'id="chart"',
        'aria-label="It rises"',
        "Figure 2.",
    ):
        assert part in html
    assert "var(--blue)" in re.search(r'(?s)<svg class="plotted.*?</svg>', html)[0]
    assert not any(b"<td>hidden" in data for data in first.values())
    project.build(fresh=True)
    assert snapshot(project.site) == first
    project.build({"index.md": f"{page}\n\n{{{{ secret }}}}"})
    assert "<td>hidden" in project.main()


def test_each_cell_shows_its_own_chart_when_a_name_is_used_again(project):
    cell = "```{{python}}\nimport altair as alt\nrows = alt.Data(values=[{{'{0}': 1}}])\n"
    cell += "chart = alt.Chart(rows).mark_point().encode(x='{0}:Q')\nchart\n```\n"
    project.build({"index.md": cell.format("first") + cell.format("second")})
    assert re.findall(r">(first|second)</text>", project.main()) == ["first", "first", "second", "second"]
