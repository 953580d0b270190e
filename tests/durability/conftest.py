import pytest


@pytest.fixture
def target(tmp_path):
    """An empty database to import into."""
    return f"sqlite:///{tmp_path}/target.sqlite3"
