"""Every question, number option and format for a chain."""

import csv
import json
import subprocess
import unittest
from xml.etree import ElementTree

from command import COMPILER, CommandTest
from test_svg import labels, shapes

# A gambler with 1 or 2 coins wins a coin twice as often as losing one, and stops at 0 or 3.
RUIN = b"1 0 1\n1 2 2\n2 1 1\n2 3 2\n"
CHAIN = "--edges - --pit 0 --goal 3"
BOARD = "--board 1x4 --leap 0,-1 --leap 0,1:2 --pit 0,0 --goal 0,3"
HOSTILE = ["=1+1", "-1", "@x, y", '<b>&amp;"\\N', "*/ ??/", "é\x1b[2J\u202e"]


class Questions(CommandTest):
    def test_a_chain_has_the_answers_of_the_same_walk_on_a_board(self):
        for question in [
            "survival --moves 2..3 --mod 7",
            "position --moves 3 --start @1",
            "position --moves 3 --at @2..3",
            "exit --moves 3 --digits 3",
            "reach --moves 4",
            "paths --moves 0..4 --start @1 --leaving --cumulative",
            "paths --moves 4 --at @1 --at @3",
            "duration --variance",
            "return",
            "visits --start @2",
            "stationary --at @3",
        ]:
            with self.subTest(question):
                on_chain = self.output(f"{question.replace('@', '')} {CHAIN} --format csv", input=RUIN)
                on_board = self.output(f"{question.replace('@', '0,')} {BOARD} --format csv")
                self.assertEqual(*([line.split(",")[-1] for line in text.split()] for text in (on_chain, on_board)))

    def test_answers_worked_out_by_hand(self):
        """From 1 the gambler visits 1 a mean 9/7 times and 2 a mean 6/7, and a round trip has the chance 2/9."""
        for question, expected in [
            ("reach", "4/7"),
            ("duration", "15/7"),
            ("duration --given goal", "18/7"),
            ("visits --at 1 --at 2", "15/7"),
            ("total --reward 1=1/3 --reward 2=-1", "-3/7"),
            ("total --moves 2 --reward 1..2=1 --reward 2=0.5", "2"),
            ("mean --moves 2 --reward 1=1 --reward 3=3", "14/9"),
            ("quantile --level 7/9", "2"),
            ("quantile --level 78%", "3"),
        ]:
            with self.subTest(question):
                self.assert_prints(f"{question} {CHAIN} --start 1 --exact", expected, input=RUIN)
        self.assertIn("a(k) = 2*a(k-2)", self.output(f"recurrence {CHAIN} --start 1 --at 1", input=RUIN))

    def test_the_new_questions_on_a_board(self):
        self.assert_prints(f"total {BOARD} --start 0,1 --reward 0,1..2=-1 --digits 3", "-2.14")
        self.assert_prints(f"mean {BOARD} --start 0,1 --moves 1 --reward 0,2=3 --mod 7", "2")
        self.assertEqual(self.values(f"quantile {BOARD} --level 1/2"), {(0, 0): 0, (0, 1): 2, (0, 2): 1, (0, 3): 0})
        countdown = "quantile --board 1x126 --piece d1 --goal 0,125 --start 0,0 --level 1"
        self.assert_prints(countdown + " --digits 2", "1.2e+02")
        self.assert_prints(countdown + " --mod 7", "6")
        self.assertIn("o:nan", self.output(f"duration {BOARD} --given goal"))

    def test_paths_to_a_set_are_summed_over_the_moves(self):
        # One path is on 1 at the start, two are on 2 after one move, and two are back on 1 after two.
        self.assert_prints(f"paths {CHAIN} --start 1 --moves 2 --at 1..2 --cumulative", "5", input=RUIN)
        # The counts 1, 2, 2, 4, 4, ... have (1 + 2x) / (1 - 2x^2), and summing divides that by 1 - x.
        found = self.output(f"recurrence {CHAIN} --start 1 --at 1..2 --cumulative", input=RUIN)
        self.assertIn("(1 + 2x) / (1 - x - 2x^2 + 2x^3)", found.replace("*", ""))

    def test_the_recurrence_of_the_paths_that_leave(self):
        question = "recurrence --leaving"
        self.assertEqual(self.output(f"{question} {CHAIN} --start 1", input=RUIN), self.output(f"{question} {BOARD} --start 0,1"))

    def test_a_pit_that_cannot_be_left_does_not_become_a_goal(self):
        self.assert_prints("reach --edges - --pit 0 --absorbing --start 1 --exact", "4/7", input=RUIN)

    def test_a_state_may_be_named_all(self):
        self.assert_prints("duration --edges - --start all --goal none", "1", input=b"all none\n")

    def test_a_weight_whose_denominator_passes_a_word(self):
        question = "reach --edges - --rescale --start a --goal b --exact"
        self.assert_prints(question, f"1/{10**25 + 1}", input=b"a b 1e-25\na c 1\n")

    def test_a_long_name_leaves_room_for_the_rest_of_an_error(self):
        name = "\U0001F434" * 100
        self.assert_fails(2, f"total --edges - --reward {name}=1 --reward b=-1", "the state '\U0001F434", "…' has no limit",
                          "both signs", input=f"{name} b\nb {name}\n".encode())

    def test_mistakes(self):
        for arguments, *words in [
            ("duration --start Suny", "did you mean 'sunny'?"),
            ("duration --goal 7", "it has 'sunny' and 'rain'"),
            ("duration --goal rain --pit rain", "both"),
            ("duration --piece king", "--piece means nothing for a chain"),
            ("duration --given goal --goal sunny --start rain", "from the state 'rain'"),
            ("total --reward rain=-1 --start sunny", "from the state 'sunny'", "without bound"),
            ("total", "--reward"),
            ("quantile --level 95", "from 0 to 1"),
            ("paths --moves 1", "whole"),
            ("survival --moves 1..2 --format dot", "one count"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(2, arguments + " --edges -", *words, input=b"sunny rain .5\nsunny sunny .5\n")
        self.assert_rejects([("duration --absorbing", "--edges"), ("visits --start a1 --at a1 --at 9,9", "off the")])


class Formats(CommandTest):
    def test_text(self):
        lines = ["0  0  (pit)", "1  4/7 = 0.57142857142857143", "2  6/7 = 0.85714285714285714", "3  1  (goal)"]
        self.assert_prints(f"reach {CHAIN}", "\n".join(lines), input=RUIN)

    def test_json(self):
        document = json.loads(self.output(f"position {CHAIN} --start 1 --moves 1..1 --format json", input=RUIN))
        self.assertEqual(document["question"]["chain"], {"file": "<stdin>", "states": 4, "pits": ["0"], "goals": ["3"]})
        self.assertEqual(document["question"]["start"], {"state": "1"})
        self.assertEqual(document["values"][2], {"moves": 1, "state": "2", "value": "2/3"})

    def test_bars_run_from_0_in_proportion(self):
        arguments = "mean --edges - --moves 0 --reward 1=-1 --reward 2=3 --format svg"
        bars = shapes(ElementTree.fromstring(self.output(arguments, input=RUIN)), "rect")
        (left, short), (zero, long) = ((float(bars[name]["x"]), float(bars[name]["width"])) for name in ["1: -1", "2: 3"])
        self.assertAlmostEqual(left + short, zero, delta=0.01)
        self.assertAlmostEqual(long, 3 * short, delta=0.01)

    def test_a_graph_has_each_start_s_answer(self):
        graph = self.output(f"reach {CHAIN} --start 1 --format dot", input=RUIN)
        for label in [r"0 (pit)\n0", r"1 (start)\n4/7", r"2\n6/7", r"3 (goal)\n1"]:
            self.assertIn(f'label="{label}"', graph)

    def hostile(self, kind):
        quoted = ['"' + name.replace('"', '""') + '"' for name in HOSTILE]
        saved = "".join(f"{a},{b}\n" for a, b in zip(quoted, quoted[1:]))
        return self.output(["position", "--edges", "-", "--moves", "1", "--start", HOSTILE[4], "--format", kind], input=saved.encode())

    def test_names_stay_text(self):
        shown = [*HOSTILE[:-1], "é\ufffd[2J\ufffd"]
        self.assertEqual([line.split("  ")[0] for line in self.hostile("text").splitlines()], shown)
        self.assertEqual([row[0] for row in csv.reader(self.hostile("csv").splitlines())], ["state", "'=1+1", "-1", "'@x, y", *shown[3:]])
        self.assertEqual([each["state"] for each in json.loads(self.hostile("json"))["values"]], HOSTILE)
        self.assertLessEqual({*shown[:4], shown[5]}, set(labels(ElementTree.fromstring(self.hostile("svg")))))
        self.assertIn(r'label="<b>&amp;amp;\"\\N\n0"', self.hostile("dot"))

    def test_a_c_header_names_the_states(self):
        folder = self.scratch_folder()
        (folder / "main.c").write_text(self.hostile("c") + """
            #include <stdio.h>
            int main(void) {
                for (int i = 0; i < KNIGHTWALK_POSITION_STATES; ++i)
                    printf("%s %g\\n", knightwalk_position_names[i], knightwalk_position[i]);
            }""")
        subprocess.run([*COMPILER, "-x", "c", "-std=c99", "-Wall", "-Werror", "main.c", "-o", "main"], cwd=folder, check=True)
        expected = "".join(f"{name} {int(name == HOSTILE[-1])}\n" for name in HOSTILE)
        self.assertEqual(subprocess.check_output([folder / "main"]).decode(), expected)


if __name__ == "__main__":
    unittest.main()
