import pytest
from hypothesis import settings

from project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "a clone é")
