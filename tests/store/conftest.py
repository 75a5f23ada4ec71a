import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk():
    """The store's own tests do wait, so that they see a connection as users have it."""
