import pytest

from tests.support.project import TinyProject


@pytest.fixture
def project(tmp_path):
    return TinyProject(tmp_path.resolve() / "project")
