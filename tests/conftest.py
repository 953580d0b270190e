import pytest

from tests import programs
from tests.postgres import Postgres
from tests.receivers import Receiver
from tests.serving import Server, TestSources


@pytest.fixture(scope="session")
def postgres():
    with Postgres(programs.postgres_folder()) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(params=["postgres", "sqlite"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/friday.sqlite3"


@pytest.fixture(scope="session")
def _postgres_server(postgres):
    with Server(postgres.new_database()) as running:
        yield running


@pytest.fixture(scope="session")
def _sqlite_server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('sqlite')}/friday.sqlite3") as running:
        yield running


def _fresh(server):
    assert isinstance(server.sources, TestSources)
    server.sources.reset()
    server.http.cookies.clear()
    return server


@pytest.fixture
def server(_postgres_server):
    """A server on Postgres, shared between tests. Its bots do not wait."""
    return _fresh(_postgres_server)


@pytest.fixture(params=["postgres", "sqlite"])
def any_server(request):
    """A shared server on each kind of database."""
    return _fresh(request.getfixturevalue(f"_{request.param}_server"))
