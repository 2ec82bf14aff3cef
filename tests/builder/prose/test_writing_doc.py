"""The examples in docs/writing.md."""

import re
from pathlib import Path

from builder.color import TEXT_COLORS
from builder.prose.dialect import plain_text
from builder.sources import limits
from tests.support.sites import build_files

DOC = (Path(__file__).parents[3] / "docs/writing.md").read_text(encoding="utf-8")


def examples(language):
    return [code for _, code in re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", DOC, re.S | re.M)]


def values():
    names = {}
    exec(examples("python")[0], {}, names)
    return names


def test_each_expression_gives_the_stated_result(render):
    section = DOC.partition("## Computed values")[2].partition("## Figures")[0]
    rows = re.findall(r"^\| `(.*)` \| (.*) \|$", section, re.M)
    assert len(rows) == 9
    for written, result in rows:
        assert plain_text(render(written, **values()).html) == result


def test_the_figure_example(render):
    html = render(examples("markdown")[3], **values()).html
    assert plain_text(html).startswith("Figure 1 shows")
    assert html.count('class="state-link"') == 2


def test_the_other_examples_build_as_a_site(tmp_path):
    matter, text, math, _, links = examples("markdown")
    files = {
        "content/site.yml": examples("yaml")[0],
        "content/index.md": "# Home",
        "content/trees/index.md": "# Trees\n## Splits",
        "content/shrinkage/index.md": "\n".join([matter, text, math, links]),
        "content/shrinkage/figures.py": examples("python")[0],
        "content/shrinkage/tree.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    }
    html = (build_files(tmp_path, files) / "shrinkage/index.html").read_text(encoding="utf-8")
    for part in ("Small steps", 'id="stage"', "<mn>0.3</mn>", "from $5 to $8", "../trees/index.html#splits"):
        assert part in html


def test_the_stated_limits_and_colours_are_the_real_ones():
    stated = re.findall(r"\| ([\d,]+)[ a-z]* \|$", DOC.partition("## Errors and limits")[2], re.M)
    assert stated == [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert re.findall(r"`(\w+)`", DOC.partition("The names are")[2].partition("\n")[0]) == TEXT_COLORS
