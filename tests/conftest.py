import pytest

from support.ports import is_left_out, programs_in

pytest.register_assert_rewrite("support.oclgrind")


def pytest_addoption(parser):
    parser.addoption("--half", type=int, choices=[1, 2], help="run only every other test")


def pytest_collection_modifyitems(config, items):
    items[:] = [item for item in items if not is_left_out(item.name)]
    if config.option.half:
        items[:] = items[config.option.half - 1::2]


@pytest.fixture
def programs(tmp_path):
    made = programs_in(tmp_path)
    yield made
    made.end_all()


# These import late, so that the worker's tests need no database library.
@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    from support.stand_in_project import Mariadb

    server = Mariadb(tmp_path_factory.mktemp("db"))
    yield server
    server.close()


@pytest.fixture
def stock_project(tmp_path, mariadb):
    from support.stand_in_project import StandInProject

    return StandInProject(tmp_path / "project", mariadb)
