import random
import re
import shutil
from itertools import product

import numpy as np
import pytest

import boosting
from builder import Download
from content.gradient_boosting import figures, model
from tests.support.readouts import solved, solved_by_playing, written
from tests.support.sites import REPOSITORY, build


def test_a_claim_is_named_when_the_opening_noise_no_longer_supports_it(tmp_path):
    for folder in ("_shared", "gradient_boosting"):
        shutil.copytree(REPOSITORY / "content" / folder, tmp_path / "content" / folder)
    code = tmp_path / "content/gradient_boosting/figures.py"
    edited, count = re.subn(r'(Choice\("noise".*default=)0.3', r"\g<1>0", code.read_text(encoding="utf-8"))
    assert count == 1
    code.write_text(edited, encoding="utf-8")
    with pytest.raises(
        RuntimeError, match=r"explorer.py:\d+: .*the opening run ends clearly worse than its best"
    ):
        build(tmp_path, tmp_path / "site")


def test_one_line_adds_a_target_of_any_shape(tmp_path):
    for folder in ("_shared", "gradient_boosting"):
        shutil.copytree(REPOSITORY / "content" / folder, tmp_path / "content" / folder)
    shutil.copy(REPOSITORY / "content/references.bib", tmp_path / "content")
    page, code = (tmp_path / "content/gradient_boosting" / name for name in ("index.md", "figures.py"))
    alone = re.sub(
        r"(?m)^related:.*\n|(?<=\]\()\.\./[^)]+", lambda m: "/" * (m[0][0] == "."), page.read_text("utf-8")
    )
    page.write_text(alone, encoding="utf-8")
    # The comment's own example, and a tall one with jumps, which is unlike any that the claims speak of.
    own = r'\1\ntargets["cliffs"] = lambda x: 5 * np.sign(np.sin(15 * x))'
    edited, count = re.subn(r"# Add your own.*: (targets.*)", own, code.read_text(encoding="utf-8"))
    assert count == 1
    code.write_text(edited, encoding="utf-8")
    html = (build(tmp_path, tmp_path / "site") / "gradient-boosting/index.html").read_text(encoding="utf-8")
    assert "Ripple" in html and "Cliffs" in html


RUNS, EXPLORER = figures._runs, figures.explorer
# scikit-learn leaves residuals of about 1e-8 unsplit, which moves the last digits of a settled curve.
SETTLED = [
    ("sine", 0.1, 8, 0, 1), ("sine", 0.5, 3, 0, 4), ("kink", 0.1, 8, 0, 2), ("kink", 0.1, 8, 0.1, 2),
    ("kink", 0.1, 8, 0.1, 5), ("kink", 0.15, 8, 0, 2), ("kink", 0.15, 8, 0.1, 2),
]  # fmt: skip
# These test errors lie exactly between two values that a readout can show.
HALVES = [("step", 1, 1, 0, 4), *product(["step"], [1], [2, 3, 8], [0], [1, 4, 5])]
SAMPLED = random.Random(0).sample(list(product(*(each.values for each in RUNS.grid.controls))), 20)


@pytest.mark.parametrize("run", SETTLED + HALVES + SAMPLED, ids=str)
def test_the_snippet_gives_the_readouts_at_every_stage(run, tmp_path, monkeypatch, capsys):
    state = EXPLORER.opening | {
        each.name: each.index(value) for each, value in zip(RUNS.grid.controls, run, strict=True)
    }
    [table] = (button.table for button in EXPLORER.buttons if isinstance(button, Download))
    rows = [f"{row['split']},{row['x']},{row['y']}" for row in table.rows(state)]
    (tmp_path / "data.csv").write_text("\n".join(["split,x,y", *rows]), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    values = {each.name: each.spelled[state[each.name]] for each in EXPLORER.controls}
    ran = {}
    exec(EXPLORER.snippet.template.substitute(values), ran)

    printed = [line.split()[-1] for line in capsys.readouterr().out.splitlines()]
    assert printed == [each.value.text(*each.value.cells(state, {})) for each in EXPLORER.readouts]
    for points, readout in zip(("train", "test"), EXPLORER.readouts, strict=False):
        shown = [readout.value.cells(state | {"stage": stage}, {})[0] for stage in RUNS.stage.values]
        assert ran["errors"](ran[points]).tolist() == shown


def test_no_readout_hangs_on_the_last_bits():
    for errors in (RUNS.train, RUNS.test):
        assert np.array_equal(model.shown(errors - 1e-11).values, model.shown(errors + 1e-11).values)


def test_challenges_are_judged_on_the_readouts():
    train, test = (written(EXPLORER, name) for name in ("train-mse", "test-mse"))
    clean = RUNS.grid[RUNS.noise][..., None] == 0
    assert np.array_equal(solved(figures.memorise), (train < 0.001) & (test > 0.4))
    assert np.array_equal(solved(figures.perfect), clean & (train == 0) & (test > 0.02))
    assert (test[..., -1] < test[..., :-1].min(axis=-1))[solved(figures.run_out)[..., -1]].all()
    goal, stages = map(float, re.search(r"below ([\d.]+) in at most (\d+)", figures.hurry.task).groups())
    data = RUNS.grid.at(rate=slice(None), depth=slice(None))
    assert np.array_equal(solved(figures.hurry)[data], (test[data] < goal) & (RUNS.stage.array <= stages))


@pytest.mark.parametrize("name", ["memorise", "hurry", "run_out", "perfect"])
def test_play_alone_solves_no_challenge(name):
    assert not solved_by_playing(getattr(figures, name))


def test_the_running_sum_ends_within_rounding_of_the_ensemble():
    exact = figures._terms.at(np.linspace(0, 1, 51)).sum(axis=0)
    assert written(figures.running_sum, "prediction") == pytest.approx(exact, abs=0.0005)


def printed_loop():
    page = (REPOSITORY / "content/gradient_boosting/index.md").read_text(encoding="utf-8")
    [code] = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    return code


def test_the_printed_loop_gives_the_errors_of_the_hand_example(capsys):
    exec(printed_loop(), {})
    errors = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    assert errors == [0.219338, 0.169994, 0.147789, 0.126941]
    assert errors == pytest.approx(figures.by_hand["mse"][1:], abs=5e-7)


def test_the_printed_loop_gives_the_librarys_ensemble_on_noisy_points():
    X, y, X_test, _ = boosting.datasets.regression("sine", noise=0.3, seed=2)
    names = {"X": X, "y": y, "rate": 0.3, "depth": 2, "stages": 30}
    imports, _, loop = printed_loop().split("\n\n")
    exec(f"{imports}\n{loop}", names)
    fitted = boosting.fit(X, y, 0.3, 2, stages=30)
    assert names["F"] == pytest.approx(fitted.predict(X))
    added = sum(tree.predict(X_test) for tree in names["trees"])
    assert y.mean() + 0.3 * added == pytest.approx(fitted.predict(X_test))
