import pytest

PLACED = "\n\n{{ explorer }}"


def test_figures_are_numbered_in_order_and_can_be_named_ahead(render):
    article = render(
        "{{ explorer }} is {{ explorer.number }}.\n\n{{ by_hand }}\n\n{{table}}\n\n- {{ explorer }}"
    )
    assert article.html.startswith('<p><a class="figure-link" href="#explorer">Figure 2</a> is 2.</p>')
    assert [placement.name for placement in article.placements] == ["by_hand", "table", "explorer"]
    for placed in ('"by-hand">1:', '"table">None:', '"explorer">2:'):
        assert placed in article.html


def test_a_caption_is_prose(render):
    article = render("\n\n{{ explorer }}", caption="*A*\n  {{ n }} $x$ [b](b.md)", n=3)
    assert '1: <em>A</em> 3 <math><mi>x</mi></math> <a href="b.md">b</a></figure>' in article.html
    assert article.links == [("b.md", 3, "link")]


def test_a_fault_in_a_caption_says_where_it_is(problems):
    [(line, message)] = problems(PLACED, caption="a\n{{ nope }}")
    assert line == 3
    assert message.startswith("In the caption of `explorer` in figures.py")


def test_headings_give_way_to_figures(render):
    article = render("## Explorer\n## By hand\n\n{{ by_hand }}" + PLACED)
    assert [heading.id for heading in article.toc] == ["explorer-1", "by-hand-1"]


@pytest.mark.parametrize(
    ("link", "query"),
    [
        ("[a]({{ explorer.at(rate=0.1 + 0.2, stage=best) }})", "explorer.rate=0.3&amp;explorer.stage=29"),
        (
            "[a]({{ explorer.at(rate=1.0, show_truth=false) }})",
            "explorer.rate=1&amp;explorer.show-truth=false",
        ),
        ('[a]({{ explorer.at(target="a & b") }})', "explorer.target=a%20%26%20b"),
        ("[a](?explorer.rate=0.30#explorer)", "explorer.rate=0.3"),
        ("[a](?explorer.stage={{ best }})", "explorer.stage=29"),
        ("[a]\n\n[a]: {{ explorer.at(stage=2, rate=1) }}", "explorer.stage=2&amp;explorer.rate=1"),
        ('<a class="state-link" href="?explorer.rate=1.0">a</a>', "explorer.rate=1"),
    ],
)
def test_state_links(render, link, query):
    assert f'<a class="state-link" href="?{query}#explorer">a</a>' in render(link + PLACED, best=29).html


def test_a_raw_state_link_is_classed(render):
    assert 'class="state-link"' in render('<a href="?explorer.rate=1">a</a>' + PLACED).html


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("{{ explorer }}" + PLACED, 3, "already placed on line 1"),
        ("{{ challenge }}", 1, "needs the figure `explorer`"),
        ("Text\n{{ explorer }}", 2, "alone in a paragraph"),
        ("[a]({{ explorer.at(rate=1) }})", 1, "not on this page"),
        ("{{ table }}\n\nSee {{ table }}.", 3, "not a figure"),
        ("[a]({{ explorer.at(rat=1) }})" + PLACED, 1, "Did you mean `rate`?"),
        ("[a]({{ explorer.at(rate=0.2) }})" + PLACED, 1, "Choose one of 0.03, 0.3, 1."),
        ("[a](?explorer.stage=201#explorer)" + PLACED, 1, "9, …, 200."),
        ("[a](?explorr.rate=1)" + PLACED, 1, "Did you mean `explorer`?"),
        ("## A {#explorer}" + PLACED, 1, "already used"),
    ],
)
def test_faults(problems, text, line, words):
    [(found, message)] = problems(text)
    assert found == line
    assert words in message
