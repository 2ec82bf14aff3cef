"""Blocks and running text against GitHub's own parser."""

import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given, settings
from hypothesis import strategies as st


def on_github(text):
    extensions = ["table", "strikethrough", "autolink", "tagfilter"]
    return cmarkgfm.markdown_to_html_with_extensions(
        text, Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_SMART * ("'" in text), extensions
    )


def structure(html):
    """HTML without the theme's wrappers and the spacing that a browser ignores."""
    html = re.sub(r'<a class="anchor".*?</a>| (?:id|tabindex|lang|class)="[^"]*"|</?div[^>]*>', "", html)
    html = (
        re.sub(r'style="text-align: (\w+)"', r'align="\1"', html).replace(" />", ">").replace("&quot;", '"')
    )
    html = re.sub(r'<img (alt="[^"]*") (src="[^"]*")', r"<img \2 \1", html)
    blocks = "p|li|ul|ol|blockquote|h[1-6]|hr|pre|table|t[rdh]|thead|tbody"
    return re.sub(rf"\s*(</?(?:{blocks})\b[^>]*>)\s*", r"\1", html).strip()


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{first} a\n{indent}- b\n{first} c"
            for first in ("-", "1.")
            for indent in ("  ", "   ", "    ", "\t")
        ),
        *(
            f"- a\n\n{indent}more\n\n{indent}```\n{indent}x\n\n{indent}  y\n{indent}```\n- b"
            for indent in ("  ", "    ")
        ),
        "- a\n  - b\n    - c\n  - d\n- e",
        "Steps:\n- a\n- b",
        "Steps:\n1) a\n2) b",
        "It was\n1999. A year",
        "3. a\n4. b",
        "- a\n* b\n1. c",
        "- a\nlazy\n\n- b",
        "> - a\n> b\nc\n\n> d",
        "Text\n| a | b |\n|:--|--:|\n| 1 | 2 |\n\nafter",
        "a | b\n:-: | -\n1 | `x\\|y`\n2\n- list",
        "- item\n  | a |\n  |---|\n  | \\| |",
        "a | b\n--- | --- | ---",
        "#1 reason",
        "## Closed ##\n####### seven",
        "Two\nlines\n---\n\n***",
        "```\nall:\n\tmake {{ x }} {% y %} $a$ <b>\n```",
        "````\n```\n````\n~~~\nnever closed",
        "    code\n\n      more\n\ntext",
        "<details>\n<summary>More</summary>\n\n*a*\n\n</details>",
        "from $5 to $8, $5-$8, \\$5, US$5/US$8",
        "5$ or 8$, $ 3 or $ 4",
        "`{{ x }}` `{% x %}` {% x %} `$a$` `` ` `` `open",
        "*a* **b** _d_ snake_case_name 2 * 3 * 4 ~~gone~~ ~5 **a *b* c**",
        "a < b > c & d &amp; &nosuch; &copyx; \\* \\a",
        "one  \ntwo\\\nthree",
        '[a](b) [*a*](<b> "t") [a [b] c](d_(e)) [![i](p.png)](u) [a]() x[i][j] [a] (b)',
        '[a][R] [r] [r][] ![i][r]\n\n[r]: u "t"\n[r]: v',
        "[1]: Friedman, 2001, in paper.pdf",
        "<https://a.org/?x=1&y=2> <me@a.org> (https://a.org/a_(b)_c). [https://a.org](https://b.org)",
        '"Don\'t," she said, \'it\'s *"fine"*\' ("so") `it\'s`',
    ],
)
def test_a_page_reads_as_on_github(render, text):
    assert structure(render(text).html) == structure(on_github(text))


PREFIXES = ["", "", "- ", "  ", "  - ", "    ", "1. ", "   ", "> ", "2. ", "* ", " ", "-  "]
LINES = st.tuples(
    st.sampled_from(PREFIXES),
    st.sampled_from(PREFIXES),
    st.sampled_from(["a", "*b* c", "", "", "```", "## h", "#1 x"]),
).map(lambda parts: "".join(parts).rstrip())


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(LINES, max_size=7))
def test_any_nesting_reads_as_on_github(render, lines):
    text = "\n".join(lines) + "\n"
    assert structure(render(text).html) == structure(on_github(text))
