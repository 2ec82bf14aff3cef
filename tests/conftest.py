import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests.support.sites import REPOSITORY, build

# The same examples on every run, and no failure because a machine is busy.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")
# Hypothesis also tries the literals of whichever project modules are loaded, which varies with test order.
providers.is_local_module_file = lambda path: False


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The built course's folder. $STAGEWISE_TEST_SITE names one that is already built."""
    if built := os.environ.get("STAGEWISE_TEST_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent  # Shared by this run's workers: the first builds, the others wait.
    with FileLock(folder / "course.lock"):
        if not (folder / "course").exists():
            build(REPOSITORY, folder / "course")
    return folder / "course"
