"""Data that compiled code or another process reads is never stale."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest

HEAD = "import os, sqlite3, subprocess\nfrom pathlib import Path\nname = 'd'\n"
READS = {
    "polars path": "import polars as pl\nx = pl.read_csv(Path('data') / f'{name}.csv')['x'][0]",
    "polars pattern": "import polars as pl\nx = pl.read_csv('data/*.csv')['x'][0]",
    "parquet name": "import pandas as pd\nx = pd.read_parquet(f'parts/{name}.parquet').x[0]",
    "parquet folder": "import pandas as pd\nx = pd.read_parquet('parts').x[0]",
    "pyarrow": "import pyarrow.csv\nx = pyarrow.csv.read_csv(f'data/{name}.csv')['x'][0].as_py()",
    "sqlite uri": "x = sqlite3.connect(f'file:{name}?mode=ro', uri=True)"
    ".execute('select x from t').fetchone()[0]",
    "shell": "x = subprocess.getoutput(f'tail -n 1 data/{name}.csv')",
    "joblib": "from joblib import Parallel, delayed\n"
    "def read():\n    return open(f'data/{name}.csv').read()[-2]\n"
    "x = Parallel(2)([delayed(read)()])[0]",
    "outside by path": "import polars as pl\n"
    "x = pl.read_csv(Path.cwd().parents[2] / 'far' / f'{name}.csv')['x'][0]",
    "outside by pattern": "import polars as pl\nx = pl.read_csv('../../../far/*.csv')['x'][0]",
    "outside by shell": "x = subprocess.getoutput(f'tail -n 1 ../../../far/{name}.csv')",
}


@pytest.mark.parametrize("code", READS.values(), ids=READS)
def test_changed_data_is_recomputed_and_changed_prose_is_not(project, code):
    page = project.root / "content/a"
    project.write({"a/index.md": "Value: {{ x }}.", "a/figures.py": HEAD + code, "a/parts/.keep": ""})
    project.write({"b/index.md": "B", "b/figures.py": "import numpy\nx = 0"})
    # Left open, so that changes stay in the write-ahead log.
    with closing(sqlite3.connect(page / "d", isolation_level=None)) as database:
        database.executescript("pragma journal_mode = wal; create table t as select 0 as x")
        for value in 1, 2:
            if "far" in code:
                project.write({"../../far/d.csv": f"x\n{value}\n"})
            elif "sqlite3.connect" in code:
                database.execute(f"update t set x = {value}")
            elif "parquet" in code:
                pd.DataFrame({"x": [value]}).to_parquet(page / "parts/d.parquet")
            else:
                project.write({"a/data/d.csv": f"x\n{value}\n"})
            baked = project.build().baked
            assert f"Value: {value}." in project.main("a")
        assert baked == ["content/a/figures.py"]
        assert project.build({"a/index.md": "Now {{ x }}.", "new.md": "New"}).baked == []


def test_a_process_depends_on_python_files_and_named_variables(project, monkeypatch):
    code = "import subprocess, sys\nx = subprocess.getoutput(f'{sys.executable} t*l.py; echo $LEVEL').split()"
    project.write({"index.md": "{{ x[0] }}-{{ x[1] }}", "figures.py": code})
    for number, level in (1, "low"), (2, "low"), (2, "high"):
        monkeypatch.setenv("LEVEL", level)
        project.build({"tool.py": f"print({number})"})
        assert f"{number}-{level}" in project.main()


def test_pages_that_write_files_do_not_recompute_each_other_for_ever(project):
    code = "import sqlite3, time\nopen('stamp.txt', 'w').write(str(time.time()))"
    project.build(
        {f"{page}/{name}": text for page in "ab" for name, text in [("index.md", "A"), ("figures.py", code)]}
    )
    assert project.build({"a/index.md": "Edited"}).baked == []


def test_a_fresh_build_uses_no_cached_result(project):
    project.build({"index.md": "At {{ x }}.", "figures.py": "import time\nx = time.time_ns()"})
    first = project.main()
    assert project.build().baked == [] and project.main() == first
    assert project.build(fresh=True).baked and project.main() != first
