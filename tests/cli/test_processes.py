"""Arrivals, outcomes, rewards on moves, discounts and random starts, on a chain and on the same walk on a board."""

import json
import unittest
from fractions import Fraction

from command import CommandTest

# A gambler with 1 or 2 coins wins a coin twice as often as losing one, and stops at 0 or 3.
RUIN = b"1 0 1\n1 2 2\n2 1 1\n2 3 2\n"
CHAIN = "--edges - --pit 0 --goal 3"
BOARD = "--board 1x4 --leap 0,-1 --leap 0,1:2 --pit 0,0 --goal 0,3"


class Processes(CommandTest):
    def test_answers_worked_out_by_hand(self):
        """From 1 the gambler wins with the chance 4/7 in a mean of 15/7 moves, and from 2 with 6/7 in 12/7."""
        for question, expected in [
            ("arrival --start @1 --moves 4", "8/81"),
            ("arrival --start @1 --moves 3", "0"),
            ("reach --start @1..2", "5/7"),
            ("reach --start @1=3 --start @2", "9/14"),
            ("reach --start @1=75% --start @2=1/4", "9/14"),
            ("duration --start @1 --start @2", "27/14"),
            ("position --start @1..2 --moves 1 --at @3", "1/3"),
            ("paths --start @1=2 --start @2 --moves 1", "7"),
            ("quantile --start @1..2 --level 1/2", "1"),
            ("total --start @1 --arrival-reward @3=7", "4"),
            ("total --start @1 --arrival-reward @3=7 --arrival-reward @0=-7 --reward @1..2=1", "22/7"),
            ("total --start @1 --arrival-reward @2=3 --moves 1", "2"),
            ("total --start @1 --arrival-reward @3=7 --variance", "12"),
            # The visits to 1 are geometric, and go on with the chance 2/9.
            ("total --start @1 --reward @1=1 --variance", "18/49"),
            # With the discount, x = 2/3 * 1/2 * y and y = 2/3 + 1/3 * 1/2 * x.
            ("reach --start @1 --discount 1/2", "4/17"),
            ("total --start @1 --discount 0.5 --arrival-reward @3=17", "4"),
            ("total --start @1 --discount 0 --reward @1=5", "5"),
            ("survival --start @1 --discount 50% --moves 1", "1/3"),
            ("reach --start @1 --discount 1", "4/7"),
        ]:
            with self.subTest(question):
                self.assert_prints(f"{question.replace('@', '')} {CHAIN} --exact", expected, input=RUIN)
                self.assert_prints(f"{question.replace('@', '0,')} {BOARD} --exact", expected)

    def test_outcomes(self):
        self.assert_prints(f"outcomes {CHAIN} --start 1 --exact", "0  3/7  (pit)\n3  4/7  (goal)", input=RUIN)
        self.assert_prints(f"outcomes {CHAIN} --start 1..2 --format csv", "state,value\n0,2/7\n3,5/7", input=RUIN)
        expected = {(0, 0): Fraction(6, 17), (0, 1): 0, (0, 2): 0, (0, 3): Fraction(4, 17)}
        self.assertEqual(self.values(f"outcomes {BOARD} --start 0,1 --discount 1/2"), expected)

    def test_a_discount_of_1_changes_no_grid(self):
        for question in [
            "survival --board 3x4 --wall 1,1 --pit 2,3 --moves 1..2",
            "position --board 4 --piece king --wall 0,1 --start 0,0 --moves 2",
            "position --board unbounded --start=-5,3 --moves 0..2",
            "position --board unbounded --start 1e15,-1e15 --moves 1",
            "position --board 2000 --start 1000,1000 --moves 1",
            "duration --board 1x5 --piece d2 --link 0,1:0,3 --edge stay --goal 0,4",
        ]:
            for output in ["--format csv", "--exact"]:
                with self.subTest(question):
                    self.assertEqual(self.output(f"{question} {output} --discount 1"), self.output(f"{question} {output}"))

    def test_a_state_with_no_move_is_discounted_too(self):
        self.assert_prints("total --edges - --start b --reward b=1 --discount 0.9", "10", input=b"a b\n")

    def test_the_variance_of_a_file_s_rewards(self):
        # A geometric number of failures, of variance 2, costs 3 each.
        saved = b"from,to,chance,cost\nlow,low,1/2,3\nlow,top,1/2,5\n"
        self.assert_prints("total --edges - --start low --goal top --variance", "18", input=saved)

    def test_a_range_of_starts_leaves_out_walls(self):
        self.assert_prints("position --board 1x3 --wall 0,0 --start 0,0..2 --moves 0 --at 0,1 --exact", "1/2")

    def test_a_name_may_have_an_equals_sign(self):
        ask = "reach --edges - --goal won --exact --start x=1"
        self.assert_prints(ask, "1", input=b"x x\nx=1 won\n")
        self.assert_prints(ask + "=3 --start x", "3/4", input=b"x x\nx=1 won\n")

    def test_json_records_the_request(self):
        ask = f"total {BOARD} --start 0,1=2 --start 0,2 --arrival-reward 0,3=1 --discount 0.9 --format json"
        question = json.loads(self.output(ask))["question"]
        self.assertEqual(question["start"], [{"where": "0,1", "value": "2"}, {"where": "0,2", "value": "1"}])
        self.assertEqual((question["arrival_rewards"], question["discount"]), ([{"where": "0,3", "value": "1"}], "9/10"))

    def test_mistakes(self):
        self.assert_rejects([
            ("arrival --moves 1", "no goal"),
            ("outcomes --start a1", "no goal or pit"),
            ("outcomes --goal a1", "one start"),
            ("outcomes --goal a1 --start a2 --at a1", "means nothing"),
            ("return --start a1..a2", "one start"),
            ("duration --start all --start a1", "no other"),
            ("duration --start a1=0", "positive"),
            ("duration --start a1=0.5 --start a2=0.4", "total 9/10"),
            ("duration --wall a1 --start a1 --discount 1/2", "wall"),
            ("duration --discount 1.1", "from 0 to 1"),
            ("duration --discount 1e-30", "denominator below 2^63"),
            ("duration --board unbounded --start 0,0 --discount 1/2", "--moves"),
            ("paths --moves 1 --discount 1/2", "means nothing"),
            ("total --reward a1=1 --moves 2 --variance", "whole walk"),
            ("total --goal a1 --reward a1=1", "--arrival-reward"),
            ("total --wall a1 --arrival-reward a1=1", "never count"),
        ])
        self.assert_fails(3, "survival --moves 1 --board unbounded --start 0..1e6,0..1e6", "--max-memory")


if __name__ == "__main__":
    unittest.main()
