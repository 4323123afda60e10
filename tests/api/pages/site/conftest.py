import pytest

from api.settings import Settings


@pytest.fixture
def new_settings(tmp_path):
    """A site has no SQL of its own."""
    return lambda: Settings(data=tmp_path / "archive")
