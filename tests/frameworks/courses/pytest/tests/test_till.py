import importlib
import runpy
import subprocess
import sys

import pytest
from src import till


def test_starts_empty():
    assert till.total() == 0


def test_add(prices):
    for price in prices:
        till.add(price)


def test_total_of_what_was_added():
    assert till.total() == 7


@pytest.mark.parametrize("price", [-1, -20])
def test_refuses(price):
    with pytest.raises(ValueError):
        till.add(price)


def check_does_not_recurse():
    assert till.depth(5000) == 5000


def test_import_is_silent(capsys):
    importlib.reload(till)
    assert capsys.readouterr().out == ""


def test_source_has_no_print():
    assert "print(" not in open("src/till.py").read()


def test_script_with_a_mock(mocker, capsys):
    mocker.patch("builtins.input", return_value="Ada")
    runpy.run_path("greet.py", run_name="__main__")
    assert capsys.readouterr().out == "Hello, Ada\n"


def test_script_as_a_process():
    done = subprocess.run([sys.executable, "greet.py"], input=b"Bo\n", capture_output=True, check=True)
    assert done.stdout == b"Name: Hello, Bo\n"


def test_fixtures_of_pytest(tmp_path, cache):
    (tmp_path / "note").write_text("kept")
    cache.set("till/seen", 1)


@pytest.mark.skip(reason="next week")
def test_later():
    assert till.total() == -1
