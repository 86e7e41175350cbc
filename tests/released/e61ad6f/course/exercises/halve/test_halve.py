import unittest

from halve import halve


class HalveTest(unittest.TestCase):
    def test_even(self):
        self.assertEqual(halve(8), 4)

    def test_odd(self):
        self.assertEqual(halve(7), 3)
