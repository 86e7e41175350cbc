import pytest
from lib.utils import numbers_in


@pytest.fixture
def prices():
    return numbers_in("tests/data/prices.txt")
