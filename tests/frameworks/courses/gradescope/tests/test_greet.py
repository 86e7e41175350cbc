import subprocess
import sys
import unittest
from unittest.mock import patch

from gradescope_utils.autograder_utils.decorators import weight


class Greeting(unittest.TestCase):
    @weight(1)
    def test_imported(self):
        with patch("builtins.input", return_value="Ada"):
            import greet
        self.assertEqual(sys.stdout.getvalue(), "Hello, Ada\n")

    @weight(2)
    def test_started(self):
        done = subprocess.run(["python3", "greet.py"], input="Bo\n", capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (0, "Name: Hello, Bo\n"))
