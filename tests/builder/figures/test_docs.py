import re

import pytest

from tests.support.sites import REPOSITORY, build_files


def examples(manual, language):
    text = (REPOSITORY / "docs" / manual).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(("number", "name", "readout"), [(0, "spring", "0.135"), (1, "savings", "162.89")])
def test_the_examples_build(tmp_path, number, name, readout):
    code = examples("figures.md", "python")[number]
    site = build_files(tmp_path, {"content/index.md": f"# A\n\n{{{{ {name} }}}}", "content/figures.py": code})
    assert f">{readout}</output>" in (site / "index.html").read_text(encoding="utf-8")
