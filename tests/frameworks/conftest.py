import pytest


@pytest.fixture
def six():
    return 6
