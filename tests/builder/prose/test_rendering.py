import contextlib
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.errors import BuildError
from builder.prose.article import ArticleError


def test_a_leading_heading_is_the_title(render):
    article = render("<!-- draft -->\n\n# A *b* & `<c>` </script>\n\nText\n\n## Next")
    assert article.title.text == "A b & <c> </script>"
    assert article.html.startswith("<p>Text</p>")
    assert article.toc == [(2, "next", "Next", "Next")]


def test_a_later_heading_names_the_page_and_stays(render):
    article = render("Text\n\n## First")
    assert (article.title.text, "<h2" in article.html) == ("First", True)


def test_anchors_are_readable_and_unique(render):
    titles = [
        unicodedata.normalize("NFD", "Café au lait"),
        "勾配ブースティング",
        "What's `F_m`?",
        "A",
        "A",
        "B {#a}",
        "?",
    ]
    article = render("".join(f"## {title}\n" for title in titles))
    anchors = ["café-au-lait", "勾配ブースティング", "whats-f_m", "a-1", "a-2", "a", "section"]
    assert [heading.id for heading in article.toc] == anchors
    assert set(article.ids) == set(anchors)


LINKS = """\
`code
span` $a
b$ [one](a.md?x=1&amp;y=2#p) ![two](<my file.png>)
[three](my page.md) [four][r] https://a.org/x_y_z.

> - <img alt="x"
>   src=five.png srcset="s.png 1x, t.png 2x">

| a |
|---|
| [six](b\\_c.md) |

<div><a href='seven.md'class="x" id="here">a</a><!-- <a href="no"> -->
<script src="eight.js">"<img src='no'>"</script></div>

[r]: four.md
[unused]: no.md
"""


def test_every_address_is_reported_with_its_line(render):
    article = render(LINKS)
    assert article.links == [
        ("a.md?x=1&y=2#p", 3, "link"),
        ("my file.png", 3, "image"),
        ("my page.md", 4, "link"),
        ("four.md", 16, "link"),
        ("https://a.org/x_y_z", 4, "link"),
        ("five.png", 7, "image"),
        ("s.png", 7, "image"),
        ("t.png", 7, "image"),
        ("b_c.md", 11, "link"),
        ("seven.md", 13, "link"),
        ("eight.js", 14, "image"),
    ]
    assert "here" in article.ids


def test_addresses_are_rewritten_and_escaped(render):
    html = render("[a](x) ![b](y)", urls=['"&', "z"]).html
    assert html == '<p><a href="&quot;&amp;">a</a> <img alt="b" src="z"></p>'


@pytest.mark.parametrize(
    "text", ["a List<T> here", "if a<b and c>d", "the <script> tag", "a <style>b</style>"]
)
def test_what_only_looks_like_html_is_text(inline, text):
    assert inline(text) == text.replace("<", "&lt;").replace(">", "&gt;")


def test_code_is_coloured_and_reachable_by_keyboard(render):
    html = render("```Python title=a\nif a < 1: pass\n```\n```nosuch\n<b>\n```").html
    assert '<pre tabindex="0"><code class="language-Python"><span class="k">if</span> a' in html
    assert '<code class="language-nosuch">&lt;b&gt;\n</code>' in html


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (
            '!!! tip "A *b*"\n    Text',
            '<div class="admonition tip">\n<p class="admonition-title">A <em>b</em></p>',
        ),
        ("!!! note\n\n  Text", '<div class="admonition note">\n<p class="admonition-title">Note</p>'),
        ("> [!NOTE]\n> Text", '<div class="admonition note">\n<p class="admonition-title">Note</p>'),
        ('??? hint "Why?"\n\tText', '<details class="hint">\n<summary>Why?</summary>'),
        ("???+ hint\n    Text", '<details class="hint" open>\n<summary>Hint</summary>'),
    ],
)
def test_admonitions(render, text, start):
    assert re.fullmatch(
        re.escape(start) + r"\n<p>Text</p>\n</\w+>\n<p>After</p>", render(text + "\n\nAfter").html
    )


def test_no_break_spaces_work_as_spaces_before_the_text(render):
    text = "## A\n- b\n  1. c\n \n> d"
    assert render(text.replace(" ", "\xa0")) == render(text)
    assert render("- 5\xa0kg").html == "<ul>\n<li>5\xa0kg</li>\n</ul>"


def test_task_lists(render):
    assert re.findall(r'aria-label="(.*?)"> (\w)', render("- [ ] a\n- [X] b").html) == [
        ("To do", "a"),
        ("Done", "b"),
    ]


def test_footnotes_are_numbered_by_use(render):
    article = render("a[^y] b[^x] c[^y] [^0-9]\n\n[^x]: Ex\n[^y]: Why[^z]\n\n    More\n\n[^z]: Zed")
    assert re.findall(r'noteref">(\d)', article.html) == ["1", "2", "1", "3"]
    assert re.findall(r'<li id="fn:(\d)"><p>(\w+)', article.html) == [("1", "Why"), ("2", "Ex"), ("3", "Zed")]
    assert set(re.findall('href="#(.*?)"', article.html)) <= set(article.ids)
    assert "[^0-9]" in article.html


FAULTY = """\
`two
lines` {{ nope }} and $\\nope$

- > $$
  > ééééééééééé +
  > \\nope
  > + b
  > $$

| a |
|---|
| 1 | 2 |

[words]{.bleu} $x = {{ n }}$
$a +
\\val{nope}$ [a](javascript:x) $\\eqref{later}$ {{ open

[^lost]: Unused.

!!! note
$$
x

<!-- open
"""


def test_all_problems_are_reported_together_with_true_lines(problems):
    expected = [
        (2, "`nope`"),
        (2, "\\nope"),
        (6, "\\nope"),
        (12, "2 cells"),
        (14, "Did you mean `blue`?"),
        (14, "\\val{n}"),
        (16, "`nope`"),
        (16, "javascript:"),
        (16, "`{{` never ends"),
        (18, "Nothing refers"),
        (20, "Indent"),
        (21, "formula never ends"),
        (24, "comment never ends"),
    ]
    for (line, message), (true_line, words) in zip(problems(FAULTY, n=1), expected, strict=True):
        assert line == true_line
        assert words in message


@pytest.mark.parametrize(
    "text",
    [
        "> " * 21 + "a",
        "- " * 10_000 + "a",
        "*a " * 21 + "b* " * 21,
        "*a " * 3000 + "b* " * 3000,
        "[" * 20_001,
        "$" + "\\sqrt " * 3000 + "x$",
        "{{ " + "(" * 1001 + " }}",
    ],
    ids=lambda text: f"{text[:6]}{len(text)}",
)
def test_a_page_past_a_limit_is_refused(problems, inline, text):
    [(line, message)] = problems(text)
    assert (line, "limit" in message) == (1, True)
    assert inline("*next* page") == "<em>next</em> page"


def test_a_page_at_the_limits_renders(render):
    assert render("> " * 20 + "a").html.count("<blockquote>") == 20
    assert render("*a " * 20 + "b* " * 20).html.count("<em>") == 20
    assert render("[" * 20_000).html.count("[") == 20_000
    assert "<mi>x</mi>" in render("$" + "{" * 1999 + "x" + "}" * 1999 + "$").html


def test_a_failed_page_still_gives_its_links(render):
    with pytest.raises(ArticleError) as caught:
        render("## [a](a.md)\n{{ nope }} ![b](b.png)")
    assert caught.value.links == [("a.md", 1, "link"), ("b.png", 2, "image")]


def test_a_flood_of_problems_stops_early(problems):
    assert len(problems("{{ nope }}\n\n" * 1000)) == 101


PARTS = [
    *"$*_`[]()<>|\\\"'&#!{}\n\t\x02\x03 a1",
    *(
        "\n\n",
        "$$",
        "{{",
        "}}",
        "{{ explorer }}",
        "](u)",
        "]{.red}",
        "[^1]",
        "[^1]: ",
        "[a]: u",
        "- ",
        "# ",
        "~~",
    ),
    *(
        "<a href=",
        "<b>",
        "</b>",
        "<div>",
        "```",
        "\n|-|\n",
        "!!! a\n  ",
        "www.a.b",
        "\x02#9\x03",
        "> [!TIP]\n",
        "&#0;",
    ),
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_any_text_gives_a_page_or_a_message(render, text):
    with contextlib.suppress(BuildError):
        html = render(text).html
        assert "\x02" not in html or "\x02" in text
        assert not re.search("[\ud800-\udfff]|klzzwxh", html)
