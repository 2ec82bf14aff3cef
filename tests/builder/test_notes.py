"""Notes as they are written for other tools."""

import json
import re

import pytest

from builder.math.labels import math_as_text
from builder.prose.dialect import plain_text

BIB = r"""@article{m2001, author={M{\"u}ller, Hans and Wu, Li},
  title={On {GPU}s at 50% <b>}, journal={J \& K},
  year=2001, pages={1--9}, doi={10.1/x}}
@book{many, author={A, B and C, D and E, F}, title={T}, year={1999}}"""


def said(project, url=""):
    """A page's text, with each formula between «»."""
    html = (
        project.main(url)
        .partition("</header>")[2]
        .partition("</article>")[0]
        .partition('<p class="progress')[0]
    )
    html = re.sub(r"(?s)<math.*?</math>", lambda math: f"«{math_as_text(math[0]).replace(' ', '')}»", html)
    return " ".join(plain_text(html).split()).removesuffix(" Start reading")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            r"A \(r_1\), \(x\), \\(y\_2\\), \[ a = b \], \[sic\], \[1\], \(see this\).",
            "A «r₁», «x», «y₂», «a=b», [sic], [1], (see this).",
        ),
        ("So\n\\begin{align*}\ny &= 1 \\\\\n- z &= 2\n\\end{align*}\nholds", "So «y=1−z=2» holds"),
        (r"$\\{ a \* b \\}$", "«{a∗b}»"),
        ("\\[\na\n+ b\n\\]", "«a+b»"),
        (r"Then $ \alpha + \beta $, from $5 to $8, 5 $ or 6 $.", "Then «α+β», from $5 to $8, 5 $ or 6 $."),
        (
            "\\newcommand{\\v}[2][a]{#1_#2}\n\\DeclareMathOperator*{\\am}{am}\n\n$\\v{1} \\v[x]2 \\am$",
            "«a₁x₂am»",
        ),
        (r"$\def\s#1{\alpha#1} \s x \renewcommand{\s}{y} \s$", "«αxy»"),
        (
            r"$a \dotsb \mbox{ b } \pi*r \text{ if $t$ is #1}$",
            "«a⋯\xa0b\xa0π∗r\xa0if\xa0t\xa0is\xa0#1»".replace("\xa0", " "),
        ),
        (r"$$\begin{eqnarray*}y &=& 1\end{eqnarray*}$$", "«y=1»"),
        (r"$$\begin{split}y &= 1 \\ &= 2\end{split} \tag{3}$$", "«y=1=2(3)»"),
        (
            "See \\eqref{a}, $\\ref{a}$, @eq-b.\n\n$$x \\label{a}$$\n\n$$y$$ {#eq-b}",
            "See (1), «1», (2). «x(1)» «y(2)»",
        ),
        ("2*(a+b) and 3*(c+d), x**(2) and y**(3), *a*(b)", "2*(a+b) and 3*(c+d), x**(2) and y**(3), a(b)"),
        ('[a] [b]\n\n[a]: https://example.org/a_(b_(c))\n  "T"\n[b]:\n  https://example.org', "a b"),
        ('=== "One"\n\n    a\n\n=== "Two"\n    b', "One a Two b"),
        ("Text\n{: .note}\n\n## Head {.plain #own}", "Text Head"),
        ("<pre>{{ 1 + 1 }} \\{{</pre>", "2 {{"),
    ],
)
def test_it_reads_as_meant(project, typed, shown):
    project.build({"index.md": f"# T\n\n{typed}"})
    assert said(project) == shown


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (r"$\alhpa$", r"Did you mean `\alpha`? If not, define it"),
        (r"$\def\a#1{\a{#1#1}} \a{x}$", "expands without end"),
        (r"$\def\a{\a} \a$", "expands without end"),
        (r"A lost \frac{a}{b}$", "LaTeX outside a formula"),
        (r"\eqref{none}", "is not the label"),
        ("{% include a.html %}", "another tool's tag"),
        ("[@smith2020]", "not in content/references.bib"),
    ],
)
def test_a_fault_names_its_line(project, typed, words):
    [problem] = project.problems({"index.md": f"# T\n\n{typed}"})
    assert problem.startswith("content/index.md:3: ")
    assert words in problem


def test_double_dollars_among_words_are_inline(project):
    project.build({"index.md": "The mass $$m$$ moves.\n\n$$v$$"})
    assert project.main().count('class="formula"') == 1


def test_labels_and_macros_reach_other_pages_and_follow_edits(project):
    files = {
        "index.md": r"See \eqref{b}.",
        "a.md": r"$$\R \label{b}$$",
        "site.yml": "macros: |\n  \\def\\R{r}\n",
    }
    project.build(files)
    assert '<a href="a/index.html#b">(1)</a>' in project.main()
    project.build({"a.md": "$$x\\label{a}$$\n\n$$\\R \\label{b}$$", "site.yml": "macros: \\def\\R{q}"})
    assert (said(project), said(project, "a")) == ("See (2).", "«x(1)» «q(2)»")
    assert project.problems({"site.yml": "title: T\nmacros: \\def\\R{q"})[0].startswith(
        "content/site.yml:2: In `macros`"
    )


def test_titles_keep_the_meaning_of_their_math(project):
    project.build(
        {"a.md": "# The $\\chi^2$ test\n## Why $\\frac{1}{n-1}$\n## On $\\sqrt{x_i}$", "index.md": "# Home"}
    )
    assert "<title>The χ² test" in project.html("a")
    assert 'aria-label="Link to Why 1/(n−1)"' in project.html("a")
    assert "<mfrac>" in project.html("a").partition("contents-rail")[2].partition("<main")[0]


def test_other_tools_front_matter_gets_one_note(project):
    matter = "---\nlayout: a\ntags: [b]\nformat: {html: {toc: true}}\n"
    matter += "author: [{name: A}, B]\ndate: 2020-01-02\n---\nText"
    summary = project.build(
        {"README.md": matter, "week/README.md": matter, "old.md": "---\npublished: false\n---\n"}
    )
    assert summary.notes == ["Ignored front matter that is meant for another tool: format, layout, tags."]
    assert "A, B · 2020-01-02" in project.main("week")
    assert not (project.site / "old").exists()


def test_citations(project):
    project.build(
        {"references.bib": BIB, "index.md": "# T\nSo [see @m2001, p. 3; @many], [-@many], [a@b.org]."}
    )
    assert said(project) == (
        "So (see Müller and Wu 2001, p. 3; A et al. 1999), (1999), [a@b.org]. References "
        "A B., C D., E F. (1999). T. Müller H., Wu L. (2001). On GPUs at 50% <b>. J & K, 1–9."
    )
    assert "Did you mean `m2001`?" in project.problems({"index.md": "[@m2010]"})[0]
    assert project.problems({"references.bib": "@book{a,\n title={A}\n year=1}"})[0].startswith(
        "content/references.bib:3"
    )


def test_images_and_tables_are_numbered(project):
    page = "# T\n@fig-a, {{ tbl_b }}.\n\n![A *tree*](a.svg){#fig-a width=50%}\n\n"
    page += "| x |\n|---|\n| 1 |\n: Sizes {#tbl-b}"
    project.build({"index.md": page, "a.svg": "<svg/>"})
    assert said(project) == "Figure 1, Table 1. Figure 1. A tree Table 1. Sizes x 1"
    assert 'style="width: 50%;"' in project.main()


def notebook(*cells):
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def test_a_notebook_is_a_page_and_a_download(project):
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": ["<b>\n"]},
        {"output_type": "display_data", "data": {"image/png": "AAAA\n", "text/plain": ["<Figure>"]}},
        {"output_type": "execute_result", "data": {"text/latex": ["$\\displaystyle x^{2}$"]}},
    ]
    cells = [
        {"cell_type": "markdown", "source": ["# N\n", "Text"]},
        {"cell_type": "code", "source": "1 / 0", "outputs": outputs},
    ]
    project.build(
        {
            "n.ipynb": notebook(*cells),
            "a.py": "",
            "index.md": "[a](n.ipynb#N) [b](n.ipynb){download} [c](a.py){download}",
        }
    )
    assert said(project, "n") == "Text 1 / 0 <b> «x²»"
    assert "data:image/png;base64,AAAA" in project.main("n")
    assert re.findall('href="(.*?)"', project.main())[:3] == ["n/index.html#n", "n.ipynb", "a.py"]
    broken = notebook(*cells, {"cell_type": "markdown", "source": "A\n$\\nope$"})
    assert "Cell 3, line 2: `\\nope`" in project.problems({"n.ipynb": broken})[0]
