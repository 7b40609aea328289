import pytest

from support.programs import Programs


@pytest.fixture
def programs(tmp_path):
    made = Programs(tmp_path)
    yield made
    made.end_all()
