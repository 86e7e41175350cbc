import unittest

from calc import add, divide, spin


class CalcTest(unittest.TestCase):
    def test_add(self):
        self.assertEqual(5, add(2, 3))

    def test_table(self):
        for a, b, total in [(0, 0, 0), (1, 2, 3)]:
            with self.subTest(a=a):
                self.assertEqual(add(a, b), total)

    def test_divide(self):
        self.assertEqual(divide(6, 3), 2)

    def test_spin(self):
        self.assertEqual(spin(), 1)

    @unittest.skip("later")
    def test_later(self):
        self.assertEqual(add(1, 1), 2)


if __name__ == "__main__":
    unittest.main()
