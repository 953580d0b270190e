import pytest

from tests.serving import FixedSources, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its clock stands still, so a page changes only when a test changes it."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('fixed')}/friday.sqlite3", FixedSources()) as running:
        yield running
