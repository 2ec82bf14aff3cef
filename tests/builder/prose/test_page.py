import pytest

from builder.errors import BuildError
from builder.sources import limits
from builder.sources.fields import Field
from builder.sources.files import read_text
from builder.sources.front_matter import FrontMatter, parse_front_matter, split_page

PAGE = "---\ntitle: Café\norder: 2.5\nrelated:\n  - a.md\n  - /b/\n---\nText"


def read(tmp_path, content):
    file = tmp_path / "index.md"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    header, text = split_page(read_text(file, limits.FILE_BYTES), file)
    return parse_front_matter(header, file), text


@pytest.mark.parametrize(
    "saved",
    [
        PAGE,
        PAGE.replace(" ", "\xa0"),
        "\ufeff" + PAGE,
        PAGE.replace("\n", "\r\n"),
        PAGE.replace("\n", "\r"),
        PAGE.replace("-\n", "- \n"),
    ],
)
def test_any_editor_gives_the_same_page_with_true_lines(tmp_path, saved):
    matter, text = read(tmp_path, saved)
    assert matter == FrontMatter("Café", order=2.5, related=(Field("a.md", 5), Field("/b/", 6)))
    assert text == "\n" * 7 + "Text"


@pytest.mark.parametrize(
    "start", ["", "---\n---\n", "---\n\n---\n", "---\n# note\n---\n", "\n---\ntitle:\n---\n"]
)
def test_front_matter_may_be_absent_or_empty(tmp_path, start):
    assert read(tmp_path, start + "Text") == (FrontMatter(), "\n" * start.count("\n") + "Text")


@pytest.mark.parametrize(
    "title", ["1.10", "2024-01-05", "no", "007", "null", "1e3", "12:30", "C#", "a <b> & c"]
)
@pytest.mark.parametrize("comment", ["", " # a comment"])
def test_a_title_is_kept_as_typed(tmp_path, title, comment):
    assert read(tmp_path, f"---\ntitle: {title}{comment}\n---\n")[0].title == title


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("---\norder: 1\ntitel: A\n---\n", 3, "Did you mean `title`?"),
        ("---\nTitle: A\n---\n", 2, "Did you mean `title`?"),
        ("---\nlayout: A\ntitel: A\n---\n", 3, "Did you mean `title`?"),
        ("---\ntitle: A\ntitle: B\n---\n", 3, "twice"),
        ("---\norder: 1\ntitle: Trees: a primer\n---\n", 3, "quotes"),
        ('---\ntitle: "A\norder: 1\n---\n', 2, "not valid YAML"),
        ("---\ntitle:A\n---\n", 2, "space after the colon"),
        ("---\ntitle: [A]\n---\n", 2, "quotes"),
        ("---\ntitle: Reason #1\n---\n", 2, "Quote the value"),
        ("---\norder: first\n---\n", 2, "must be a number"),
        ("---\norder: nan\n---\n", 2, "must be a number"),
        ("---\nrelated: [[a]]\n---\n", 2, "list of plain text"),
        ("---\ntitle: a\x07\n---\n", 2, "control character"),
        ("---\ntitle: A\nText\n", 1, "never ends"),
        pytest.param("---\ntitle: " + "[" * 1000 + "\n---\n", 2, "nested too deeply", id="deep"),
        pytest.param("---\ntitle: " + "a" * 20_000 + "\n---\n", 2, "limit", id="long settings"),
        pytest.param("a" * 1_000_001, None, "limit", id="long page"),
        ("Text\nCafé".encode("cp1252"), 2, "Save it as UTF-8"),
        ("Text".encode("utf-16"), 1, "Save it as UTF-8"),
        ("Text".encode("utf-16-le"), None, "Save it as UTF-8"),
    ],
)
def test_a_bad_file_names_its_line_and_remedy(tmp_path, content, line, words):
    with pytest.raises(BuildError) as caught:
        read(tmp_path, content)
    [problem] = caught.value.problems
    assert (problem.file.name, problem.line) == ("index.md", line)
    assert words in problem.message


def test_all_bad_keys_are_reported_together(tmp_path):
    with pytest.raises(BuildError) as caught:
        read(tmp_path, "---\ntitel: A\norder: x\n---\n")
    assert [problem.line for problem in caught.value.problems] == [2, 3]
