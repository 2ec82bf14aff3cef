from builder import Source


def test_python_given_as_text_is_highlighted_and_escaped():
    html = Source("import this\nname = '</pre>'").html
    assert '<span class="kn">import</span>' in html
    assert "&lt;/pre&gt;" in html
