import unittest

from gradescope_utils.autograder_utils.decorators import hide_errors, leaderboard, partial_credit, visibility, weight
from src import till


class Totals(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        till.add(3)

    @weight(2.5)
    def test_a_adds(self):
        till.add(4)
        self.assertEqual(till.total(), 7)

    @weight(4)
    @visibility("after_due_date")
    def test_b_goes_on(self):
        till.add(10)
        self.assertEqual(till.total(), 17)

    @partial_credit(6)
    def test_c_in_part(self, set_score=None):
        set_score(2)
        set_score(5 if till.total() == 17 else 3)
        till.depth(5000)
        set_score(6 if till.total() == 17 else 4)

    @partial_credit(0)
    def test_d_bonus(self, set_score=None):
        set_score(1 if till.total() == 17 else 0)

    @weight(3)
    @hide_errors("Negative prices are refused.")
    def test_e_refuses(self):
        self.assertRaises(ValueError, till.add, -1)

    def test_f_has_no_weight(self):
        self.assertEqual(till.depth(2), 2)

    @leaderboard("total", "asc")
    def test_g_board(self, set_leaderboard_value=None):
        set_leaderboard_value(len(till.items))
