from builder.figures.labels import label_html, label_text
from builder.figures.origin import caller


def test_an_escaped_dollar_in_a_label_is_a_dollar():
    assert label_text(r"\$x_1\$ < $x_1$", caller()) == "$x_1$ < x₁"
    assert label_html(r"<b>\$\nope\$", caller()) == r"&lt;b&gt;$\nope$"
