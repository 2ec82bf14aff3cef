import re
import shutil

import pytest

from tests.support.sites import REPOSITORY, build


def test_a_claim_is_named_when_the_opening_noise_no_longer_supports_it(tmp_path):
    for folder in ("_shared", "gradient_boosting"):
        shutil.copytree(REPOSITORY / "content" / folder, tmp_path / "content" / folder)
    code = tmp_path / "content/gradient_boosting/figures.py"
    edited, count = re.subn(r'(Choice\("noise".*default=)0.3', r"\g<1>0", code.read_text(encoding="utf-8"))
    assert count == 1
    code.write_text(edited, encoding="utf-8")
    with pytest.raises(
        RuntimeError, match=r"findings.py:\d+: .*the opening run ends clearly worse than its best"
    ):
        build(tmp_path, tmp_path / "site")
