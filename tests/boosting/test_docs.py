import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "boosting.md").read_text(encoding="utf-8")


def test_the_examples_run_as_they_stand():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, flags=re.DOTALL)
    assert len(examples) >= 6
    exec("\n".join(examples), {})
