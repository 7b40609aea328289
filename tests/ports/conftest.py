import pytest

from support.programs import Programs


@pytest.fixture
def native(programs):
    """This machine's worker, in the port's folder."""
    made = Programs(programs.folder)
    yield made
    made.end_all()
