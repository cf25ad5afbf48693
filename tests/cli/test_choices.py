"""Files with choices, and the best strategy in each format."""

import json
import subprocess
import unittest

from command import COMPILER, CommandTest

# From home one may wait for nothing, walk for 9, or pay 4 for a bus that comes two times in three, which is 6 in the mean.
ERRAND = b"from,action,to,chance,cost\nhome,wait,home,1,0\nhome,bus,shop,2/3,4\nhome,walk,shop,1,9\nhome,bus,home,1/3,4\n"
ASK = "--edges - --goal shop"

# The same, as the model checkers write it.
BRANCHES = ["0 0 0 1", "0 1 0 1/3", "0 1 1 2/3", "0 2 1 1", "1 0 1 1"]
NAMED = "2 4 5\n" + "".join(f"{line} {name}\n" for line, name in zip(BRANCHES, ["wait", "bus", "bus", "walk", ""]))
PAID = "0 1 0 4\n0 1 1 4\n0 2 1 9\n"
DIRECT = """@type: MDP\n@parameters\n\n@reward_models\ncost\n@nr_states\n2\n@nr_choices\n4\n@model
state 0 [0] init\n\taction wait [0]\n\t\t0 : 1\n\taction bus [4]\n\t\t0 : 1/3\n\t\t1 : 2/3\n\taction __NOLABEL__ [9]\n\t\t1 : 1
state 1 [0]\n\taction 0 [0]\n\t\t1 : 1\n"""


class Choices(CommandTest):
    def test_answers_worked_out_by_hand(self):
        for question, expected in [
            ("total --minimize --exact", "6"),
            ("total --maximize --digits 3", "9"),
            ("total --minimize --mod 5", "1"),
            ("total --maximize --moves 2 --exact", "9"),
            ("total --maximize --moves 2 --reward home=1 --exact", "2"),
            ("total --maximize --arrival-reward shop=1 --discount 1/2 --exact", "1"),
            ("duration --minimize --exact", "1"),
            ("duration --maximize --exact", "inf"),
            ("reach --minimize --exact", "0"),
            ("reach --maximize --moves 0..1 --exact", "0 0\n1 1"),
            ("mean --minimize --moves 1 --reward shop=-3 --exact", "-3"),
            ("survival --minimize --moves 2 --discount 1/2 --exact", "1/4"),
            ("total --minimize --start shop=2 --exact", "2"),
            ("total --minimize --columns from,to,chance --exact", "6"),
        ]:
            with self.subTest(question):
                self.assert_prints(f"{question} {ASK} --start home", expected, input=ERRAND)

    def test_the_model_checkers_files(self):
        folder = self.scratch_folder()
        files = {
            "prism.tra": NAMED,
            "storm.tra": "\n".join(["mdp", *BRANCHES]),
            "bare.tra": "\n".join(BRANCHES),
            "rows.tra": "2 4 5\n0 1:0 wait\n0 1/3:0 2/3:1 bus\n0 1:1 walk\n1 1:1\n",
            "prism.trew": "2 4 3\n" + PAID,
            "storm.rew": PAID,
            "all.pexp": f"# Transitions (MDP)\n{NAMED}\n# Reward structure\n# Transition rewards\n2 4 3\n{PAID}",
            "all.drn": DIRECT,
        }
        for name, text in files.items():
            (folder / name).write_text(text)
        for arguments, cheapest, dearest in [
            ("prism.tra --rewards prism.trew", "bus", "walk"),
            ("storm.tra --rewards storm.rew", "1", "2"),
            ("bare.tra --rewards prism.trew", "1", "2"),
            ("rows.tra --rewards prism.trew", "bus", "walk"),
            ("all.pexp", "bus", "walk"),
            ("all.drn", "bus", "2"),
        ]:
            with self.subTest(arguments):
                ask = f"total --goal 1 --start all --format csv --edges {arguments}"
                self.assert_prints(ask + " --minimize", f"state,value,action\n0,6,{cheapest}\n1,0,", cwd=folder)
                self.assert_prints(ask + " --maximize", f"state,value,action\n0,9,{dearest}\n1,0,", cwd=folder)

    def test_a_state_with_no_move_has_no_action_but_pays(self):
        self.assert_prints("total --edges - --maximize --moves 2 --reward shop=1", "home  1  -> walk\nshop  2", input=ERRAND)

    def test_formats(self):
        ask = f"total --minimize {ASK} --format "
        self.assertEqual(json.loads(self.output(ask + "json", input=ERRAND))["values"], [
            {"state": "home", "value": "6", "action": "bus"},
            {"state": "shop", "value": "0", "action": None},
        ])
        graph = self.output(ask + "dot", input=ERRAND)
        for part in [r'label="home\n6\nbus"', '[label="bus: 2/3"]', '[label="walk: 1", style=dotted]']:
            self.assertIn(part, graph)

    def test_a_c_header_has_the_actions_as_text(self):
        folder = self.scratch_folder()
        name = '*/ "??/'
        saved = ERRAND.replace(b"bus", b'"*/ ""??/"')
        (folder / "main.c").write_text(self.output(f"total --minimize {ASK} --format c --name plan", input=saved) + """
            #include <stdio.h>
            int main(void) { printf("%g %s %d", plan[0], plan_action_names[plan_actions[0]], (int)plan_actions[1]); }""")
        subprocess.run([*COMPILER, "-x", "c", "-std=c99", "-Werror", "main.c", "-o", "main"], cwd=folder, check=True)
        self.assertEqual(subprocess.check_output([folder / "main"]).decode(), f"6 {name} -1")

    def test_a_c_header_has_the_narrowest_type_for_its_actions(self):
        for count, line in [(128, "int8_t plan_actions[2] = {\n    127,"), (129, "int16_t plan_actions[2] = {\n    128,")]:
            saved = "from,action,to,cost\n" + "".join(f"home,{price},shop,{price}\n" for price in range(count))
            self.assertIn(line, self.output(f"total --maximize {ASK} --format c --name plan", input=saved.encode()))

    def test_the_usual_header_of_a_decision_process(self):
        saved = ERRAND.replace(b"from,action,to,chance,cost", b"state,action,next_state,probability,reward")
        self.assert_prints(f"total --minimize {ASK} --start home", "6", input=saved)
        self.assert_prints("reach --edges - --start a --goal b --exact", "1/4", input=b"state,from,to,count\nOH,a,b,1\nTX,a,c,3\n")

    def test_actions_that_may_be_one(self):
        counts = b"from,action,to,count,cost\nhome,walk,shop,1,9\nhome,bus,shop,2,4\nhome,Bus,home,1,4\n"
        self.assert_fails(2, f"total --minimize {ASK}", "'home'", "'bus' and 'Bus'", input=counts)
        self.assert_prints(f"total --minimize {ASK} --start home", "6", input=counts.replace(b"Bus", b"bus"))
        self.assert_prints(f"total --minimize {ASK} --start home", "4", input=counts.replace(b"home,Bus", b"inn,Bus"))

    def test_a_column_of_actions_can_be_ignored(self):
        log = b"from,to,action,count\nhome,shop,click,1\nhome,away,scroll,3\n"
        self.assert_fails(2, f"reach {ASK} --start home", "--maximize", "--columns", input=log)
        self.assert_prints(f"reach {ASK} --start home --columns from,to,count --exact", "1/4", input=log)
        self.assert_fails(2, f"reach {ASK} --columns from,to,chance", "total 3", "--minimize", input=ERRAND)

    def test_mistakes(self):
        for arguments, *words in [
            ("reach", "--maximize"),
            ("visits --start home", "has choices", "duration"),
            ("visits --start home --maximize", "means nothing"),
            ("duration --maximize --variance", "--variance"),
            ("reach --maximize --minimize", "conflicts"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(2, f"{arguments} {ASK}", *words, input=ERRAND)
        self.assert_fails(2, "total --minimize --edges -", "never ends", "--goal", input=ERRAND)
        self.assert_fails(2, f"reach --maximize {ASK}", "no choices", input=b"home shop\n")
        self.assert_fails(2, f"reach --maximize {ASK}", ":2: ", "action is missing", input=b"from,action,to\nhome,,shop\n")
        self.assert_fails(2, f"reach --maximize {ASK}", "'bus' total 1.16", input=ERRAND.replace(b"1/3", b"1/2"))


if __name__ == "__main__":
    unittest.main()
