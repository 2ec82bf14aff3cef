import re
from pathlib import Path

import boosting

MANUAL = (Path(__file__).parents[2] / "docs" / "boosting.md").read_text(encoding="utf-8")


def test_the_examples_run_as_they_stand():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, flags=re.DOTALL)
    assert len(examples) >= 6
    exec("\n".join(examples), {})


def test_every_public_member_is_documented():
    members = [name for kind in (boosting.Model, boosting.Forest, boosting.Tree) for name in dir(kind)]
    assert [name for name in members if not name.startswith("_") and name not in MANUAL] == []
