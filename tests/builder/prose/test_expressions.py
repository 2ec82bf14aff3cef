import math
import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.prose.numbers import plain

VALUES = {
    "x": 0.1 + 0.2,
    "d": {"items": 3, "values": [0.1 * 3, 2.0], "0.3": "text key", 1: "number key"},
    "bad": [1.0, math.nan],
    "huge": math.inf,
    "nothing": None,
}


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("x", "0.3"),
        ("x ~ '!'", "0.3!"),
        ("x | fixed(3)", "0.300"),
        ("(x) | fixed(3)", "0.300"),
        ("-0.001 | fixed(2)", "0.00"),
        ("-x", "−0.3"),
        ("(-x) | percent", "−30%"),
        ("[-1, -2.5] | join(', ')", "−1, −2.5"),
        ("'2024-03-31'", "2024-03-31"),
        ("x | percent", "30%"),
        ("1234567.8 | commas", "1,234,568"),
        ("d.items", "3"),
        ("d.items + 1", "4"),
        ("d.values | join(', ')", "0.3, 2"),
        ("d.keys() | list | length", "4"),
        ("d[0.3]", "text key"),
        ("d[1.0]", "number key"),
        ("bad[0]", "1"),
        ("{'a': {'b': 1}}.a.b", "1"),
        ("'}}' ~ \"$a$\"", "}}$a$"),
    ],
)
def test_results(inline, expression, shown):
    assert inline(f"{{{{ {expression} }}}}", **VALUES) == shown


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("hugee", "Did you mean `huge`?"),
        ("grid[0]", "too large. Index it."),
        ("d.itms", "Did you mean `items`?"),
        ("d.values[2]", "item 2 of 2"),
        ("x.y", "does not have"),
        ("x | fixd", "Did you mean `fixed`?"),
        ("'a' | fixed", "needs a number"),
        ("x x", "not a valid expression"),
        ("", "not a valid expression"),
        ("1 / 0", "ZeroDivisionError"),
        ("d", "is a dict"),
        ("d.values", "is a list"),
        ("nothing", "is None"),
        *(
            (use, "not a finite")
            for use in ("huge", "huge | fixed(1)", "bad | max", "bad[1] > 0", "1e308 * 10")
        ),
        ("'%.1f' | format(huge)", "not a finite"),
        ("x.__class__", "unsafe"),
        ("d.values.append(1)", "unsafe"),
        ("range(3)", "not a public name"),
        ("9 ** (9 ** 9)", "too large"),
        ("'a' * 10 ** 10", "too large"),
        ("'\\ud800'", "surrogates"),
        ("explorer.block", "`number`, `id` and `at(...)`"),
    ],
)
def test_faults(problems, expression, words):
    [(line, message)] = problems(f"One\ntwo {{{{ {expression} }}}}", **VALUES)
    assert line == 2
    assert words in message


def test_a_result_stays_text_everywhere(render):
    text = '## {{ s }}\n\n{{ s }} [a](u "{{ s }}") ![{{ s }}](p.png)\n\n<div title="{{ s }}">{{ s }}</div>'
    article = render(text, s='</script>*a* "$x$" &amp; {{ s }} \x020\x03')
    shown = "&lt;/script&gt;*a* &quot;$x$&quot; &amp;amp; {{ s }} \x020\x03"
    assert article.html.count(shown) == 7  # The heading's anchor repeats it.


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (3.0, "3"),
        (-0.0, "0"),
        (1e-5, "0.00001"),
        (1.5e-9, "1.5e-9"),
        (2.5e20, "2.5e20"),
        (1234567.891, "1234567.891"),
        (10**20, "100000000000000000000"),
        (struct.unpack("f", struct.pack("f", 0.3))[0], "0.3"),
    ],
)
def test_numbers_have_no_binary_noise(value, shown):
    assert plain(value) == shown


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_shown_number_is_the_number(value):
    assert math.isclose(float(plain(value)), value, rel_tol=1e-7, abs_tol=1e-44)


def test_a_plain_page_imports_nothing_heavy():
    code = "import sys; from builder.prose.rendering import render;"
    code += "from builder.prose.shared import Shared; from collections import defaultdict;"
    code += "render(sys.argv[1], None, None, Shared(defaultdict(str))); print(*sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", code, "*Text* $x$\n```\ncode\n```\n"], capture_output=True, check=True
    )
    assert not {b"numpy", b"altair", b"pygments", b"yaml", b"jinja2"} & set(result.stdout.split())


def test_a_pasted_no_break_space_in_math_is_a_space(inline):
    assert inline("$h\xa0=\xa02$") == inline("$h = 2$")


@pytest.mark.parametrize(
    "source", ["-x**2", "(-x)**2", "2**x**2", "2**-x", "1 - x**2", "-x**2 + 1", "-2**x**2"]
)
def test_powers_bind_as_in_python(inline, source):
    assert float(inline(f"{{{{ {source} }}}}", x=3).replace("−", "-")) == eval(source, {"x": 3})
