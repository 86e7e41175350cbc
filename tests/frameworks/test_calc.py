import pytest

from calc import add, divide, spin


def test_add():
    assert add(2, 3) == 5


@pytest.mark.parametrize("a, b, total", [(0, 0, 0), (1, 2, 3)])
def test_table(a, b, total):
    assert total == add(a, b)


class TestDivide:
    def test_divide(self, six):
        assert divide(six, 3) == 2


def test_spin():
    assert spin() == 1


@pytest.mark.skip(reason="later")
def test_later():
    assert add(1, 1) == 2
