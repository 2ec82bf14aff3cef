from tests.support.project import TinyProject


def test_a_page_error_is_its_message_alone(tmp_path):
    project, start = TinyProject(tmp_path), "from pathlib import Path\nfrom builder import PageError\n"
    files = {"index.md": "Hello.", "figures.py": start + "raise PageError('Add a row.')"}
    assert project.problems(files) == ["content/figures.py:3: Add a row."]
    files = {"figures.py": start + "raise PageError('Add a row.', Path('rows.csv').resolve())"}
    assert project.problems(files) == ["content/rows.csv:None: Add a row."]
