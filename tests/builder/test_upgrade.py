import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.commands import upgrade as upgrading
from builder.commands.cli import main
from builder.commands.merge import merge
from builder.commands.new import new
from builder.sources.conflicts import unresolved
from tests.support.project import snapshot

PAGE = "content/losses/index.md"


@pytest.mark.parametrize(
    ("base", "yours", "theirs", "merged"),
    [
        (b"a\nb\n", b"A\nb\n", b"a\nB\n", b"A\nB\n"),
        (b"a\nb\n", b"\xef\xbb\xbfA\r\nb", b"a\nB\n", b"A\r\nB\r\n"),
        (b"one two three\n", b"1 two three\n", b"one two 3\n", b"1 two 3\n"),
        (
            b"r = 0.1\n",
            b"r = 2.1\n",
            b"r = 0.3\n",
            b"<<<<<<< yours\nr = 2.1\n=======\nr = 0.3\n>>>>>>> the new version\n",
        ),
        (b"a\n", b"mine\n", None, b"<<<<<<< yours\nmine\n=======\n>>>>>>> the new version\n"),
        (b"a\n", b"a\r\n", None, None),
        (b"a\n", None, b"b\n", None),
        (None, None, b"b\n", b"b\n"),
        (b"\xff1", b"\xff2", b"\xff3", b"\xff2"),
    ],
)
def test_merging(base, yours, theirs, merged):
    assert merge(base, yours, theirs) == merged


@settings(derandomize=True, max_examples=200)
@given(*[st.dictionaries(st.integers(0, 9), st.sampled_from(["", "{}\n", "{0}\n{0}\n"]))] * 2)
def test_no_new_line_of_either_side_is_lost(own, other):
    def edited(changes, name):
        return "".join(changes.get(n, f"line{n}\n").format(f"{name}{n}") for n in range(10)).encode()

    sides = edited(own, "own"), edited(other, "other")
    merged = merge(edited({}, ""), *sides).split()
    assert all(word in merged for side in sides for word in side.split() if not word.startswith(b"line"))


@pytest.fixture
def older(tmp_path):
    """A course whose archive and files say that one sentence, and one lesson, have come since."""
    new(tmp_path)
    with zipfile.ZipFile(tmp_path / "vendor/stagewise.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if "/naive_bayes/" not in name}
    files[f"stagewise/{PAGE}"] = files[f"stagewise/{PAGE}"].replace(b"recorded wrongly", b"mistyped")
    (tmp_path / PAGE).write_bytes(files[f"stagewise/{PAGE}"])
    for file in (tmp_path / "content/naive_bayes").iterdir():
        file.unlink()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    (tmp_path / "vendor/stagewise.zip").write_bytes(buffer.getvalue())
    return tmp_path


def edit(file, old, new):
    assert old in file.read_text(encoding="utf-8")
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_conflict_is_named_and_stops_builds_until_it_is_resolved(older, capsys):
    edit(older / PAGE, "mistyped", "misread")
    for command in ("upgrade", "build", "upgrade"):
        assert main([command, str(older)]) == 1
        assert f"{PAGE}:" in capsys.readouterr().err
    assert all(word in (older / PAGE).read_text(encoding="utf-8") for word in ("misread", "recorded wrongly"))
    (older / PAGE).write_text("Mine.")
    assert unresolved(older) == []


def test_an_interrupted_upgrade_can_be_finished_even_after_another_edit(older, monkeypatch):
    edit(older / PAGE, "## One bad point", "## A slip")
    replace = Path.replace

    def interrupt(self, target):
        if "naive_bayes" in str(target):
            raise KeyboardInterrupt
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupt)
        assert main(["upgrade", str(older)]) == 130
    assert "interrupted" in unresolved(older)[0].message
    edit(older / PAGE, "## Walking downhill", "## Downhill")
    assert main(["upgrade", str(older)]) == 0
    assert all(
        w in (older / PAGE).read_text(encoding="utf-8")
        for w in ("## A slip", "## Downhill", "recorded wrongly")
    )
    assert (older / "content/naive_bayes/index.md").is_file()
    done = snapshot(older)
    assert upgrading.upgrade(older) == [f"Upgraded to Stagewise {upgrading.version()}: 0 files changed."]
    assert snapshot(older) == done
