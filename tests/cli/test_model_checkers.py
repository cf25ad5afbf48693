"""The files of PRISM and Storm, and rewards in files."""

import unittest

from chain_file import ABC, ChainFileTest, renamed

# From 0, a move stays or goes to 1, each with the chance 1/2. From 1 it goes back with 1/4, or else to the goal, 2.
# So the walk makes a mean of 8/3 moves from 0 and 4/3 from 1, and 1/3 of those go back.
TRANSITIONS = "3 5\n0 0 1/2\n0 1 1/2\n1 0 1/4\n1 2 3/4\n2 2 1\n"
LABELS = '0="init" 1="done"\n0: 0\n2: 1\n'
BY_STATES, BY_TRANSITIONS = "3 2\n0 1\n1 -3\n", "3 1\n1 0 6\n"  # They total -4/3 and 2.
COMBINED = f"""# Transitions (DTMC)\n{TRANSITIONS}\n# States\n(s)\n0:(0)\n1:(1)\n2:(2)\n\n# Labels\n{LABELS}
# Reward structure "time"\n# State rewards\n{BY_STATES}\n# Reward structure "time"\n# Transition rewards\n{BY_TRANSITIONS}"""
UNNAMED = f"\n# Reward structure\n# State rewards\n3 0\n\n# Reward structure\n# Transition rewards\n{BY_TRANSITIONS}"
DIRECT = """// Exported by storm
@type: DTMC
@value_type: rational
@parameters

@reward_models
time steps 
@nr_states
3
@nr_choices
3
@model
state 0 [1, 0] init
//[s=0]
\taction 0 [0, 1]
\t\t0 : 1/2
\t\t1 : 1/2
state 1 [-3, 0]
\taction send [3/2, 1]
\t\t0 : 1/4
\t\t2 : 3/4
state 2 [0, 0] "all done" done
\taction __NOLABEL__ [0, 0]
\t\t2 : 1
"""


class ModelCheckers(ChainFileTest):
    def folder_with(self, files):
        folder = self.scratch_folder()
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        return folder

    def test_transitions(self):
        lines, numbered = "0 0 .5\n0 1 1/4\n0 2 2.5e-1\n1 2 1", renamed(ABC, "0", "1", "2")
        self.assert_read("--edges x.tra", [(f"# Transitions (DTMC)\n3 4\n{lines} send\n", numbered), (f"dtmc\n{lines}\n", numbered)])
        self.assert_read("--edges x.tra", [(lines, numbered), ("3 4\n0 .5:0 1/4:1 0.25:2\n1 1:2\n2\n", numbered)])
        self.assert_read("--edges", [(f"3 4\n{lines}\n", numbered)])
        self.assert_refused("--edges x.tra", [
            (f"3 5\n{lines}\n", 1, "says 5 transitions", "has 4"),
            (f"2 4\n{lines}\n", 4, "'2' is not a state"),
            ("dtmc\n0 0 1 1\n", 2, "from to chance"),
            ("mdp\n0 0 1 1\n0 1 1\n", 3, "from choice to chance"),
            ("mdp\n0 0 1 1\n0 1 1 1/2 go\n", 2, "action 'go' total 0.5"),
            ("ctmc\n0 1 1\n", 1, "rates"),
            ("# Transitions (CTMC)\n2 1\n0 1 1\n", 1, "rates"),
            ("2 2\n0 1 3\n1 0 2\n", 2, "total 3", "rates"),
            ("# Transitions (IDTMC)\n2 1\n0 1 [1,1]\n", 1, "intervals"),
            ("2 1\n0 1 [0.5,1]\n", 2, "intervals"),
            ("2 2\n0 1 p\n0 0 1-p\n", 2, "parameters"),
            ("2 2\n0 1 1 - p\n0 0 p\n", 2, "parameters"),
            ("# Transitions (POMDP)\n2 1 1 1\n", 1, "observations"),
        ])
        self.assert_refused("--rescale --edges x.tra", [("2 2\n0 1 3\n1 0 2\n", 2, "rates")])

    def test_labels(self):
        folder = self.scratch_folder()
        (folder / "x.tra").write_text("4 4\n1 0 1/2\n1 2 1/3\n1 3 1/6\n0 0 1\n")
        ask = "reach --edges x.tra --goal done --exact"
        self.assert_fails(2, ask, "no labels", cwd=folder)
        for labels in ['# Labels\n0="init" 1="done"\n1: 0\n2: 1\n3: 1\n', "#DECLARATION\ninit done\n#END\n1 init\n2 done\n3 done\n",
                       "#DECLARATION init\ndone #END 1 init\n2 done\n\t3 \tdone done\n",
                       # For Storm any word is a name, even a state's number.
                       '#DECLARATION\ninit done 2 s=3 "\n#END\n0 2\n1 init "\n2 done\n3 s=3 done\n']:
            (folder / "x.lab").write_text(labels)
            self.assert_prints(ask, "1/2", cwd=folder)
        self.assert_prints(ask + " --start done --start init=2", "3/4", cwd=folder)
        for labels, words in [
            ('0="init"\n9: 0\n', "x.lab:2: '9' is not a state"),
            ('0="init"\n1: 1\n', "x.lab:2: the label '1'"),
            ("#DECLARATION\ninit done\n", "#END"),
            # Storm's labels of choices have a state and a choice on each line.
            ("#DECLARATION\ndone\n#END\n1 0 done\n", "x.lab:4: the label '0' is not declared"),
        ]:
            (folder / "x.lab").write_text(labels)
            self.assert_fails(2, ask, words, cwd=folder)

    def test_a_state_that_is_labelled_twice_counts_once(self):
        folder = self.scratch_folder()
        (folder / "step.tra").write_text("2 1\n0 1 1\n")
        (folder / "step.lab").write_text('0="init"\n0: 0\n0: 0\n')
        self.assert_prints("duration --edges step.tra --goal 1", "1", cwd=folder)

    def test_labels_in_another_place_and_an_initial_state(self):
        folder = self.folder_with({"x.tra": TRANSITIONS, "other/y.lab": LABELS, "marked.tra": TRANSITIONS + "- 1 -\n"})
        self.assert_prints("duration --edges x.tra --labels other/y.lab --goal done --exact", "4", cwd=folder)
        self.assert_prints("duration --edges marked.tra --goal 2 --exact", "2", cwd=folder)

    def test_reward_files(self):
        ask = "total --edges x.tra --goal done --exact --rewards r"
        for rewards, expected in [
            (f'# Reward structure "r"\n# State rewards\n{BY_STATES}', "-4/3"),
            ("0 1\n1 -3\n", "-4/3"),
            ("1 1\n", "4/3"),
            (BY_TRANSITIONS, "2"),
            ("1 0 6\n", "2"),
            ("dtmc\n\t1 \t0 6\n\t\n", "2"),
            ("3 2\n1 6:0 -1:2\n", "1"),
            ("3 0\n", "0"),
        ]:
            with self.subTest(rewards):
                self.assert_prints(ask, expected, cwd=self.folder_with({"x.tra": TRANSITIONS, "x.lab": LABELS, "r": rewards}))
        for rewards, words in [
            ("4 1\n0 1\n", "r:1: these rewards are for 4 states"),
            ("2 1\n0 1\n", "r:1: these rewards are for 2 states"),
            ("3 2\n0 1\n", "r:1: the size line says 2"),
            ("3 2\n0 1\n0 2\n", "r:3: the state '0' is listed twice"),
            ("3 1\n0 2 1\n", "r:2: from '0' to '2', x.tra has fewer"),
            ("1 0 6\n1 0 6\n", "r:2: from '1' to '0', x.tra has fewer"),
            ("3 1\n0 x\n", "r:2: 'x' is not a number"),
            ("", "r:1: the file has no rewards"),
        ]:
            with self.subTest(rewards):
                self.assert_fails(2, ask, words, cwd=self.folder_with({"x.tra": TRANSITIONS, "x.lab": LABELS, "r": rewards}))

    def test_rewards_add_up_and_lie_beside_a_config_file(self):
        config = 'edges = x.tra\nlabels = y.lab\nrewards = ["x.srew", "x.trew"]\ngoal = done\n'
        files = {"x.tra": TRANSITIONS, "y.lab": LABELS, "x.srew": BY_STATES, "x.trew": BY_TRANSITIONS, "x.toml": config}
        folder = self.folder_with({"model/" + name: text for name, text in files.items()})
        self.assert_prints("total --config model/x.toml --exact", "2/3", cwd=folder)
        self.assert_prints("total --config model/x.toml --exact --reward 1=1", "2", cwd=folder)

    def test_a_state_with_no_move_pays_as_it_stays(self):
        folder = self.folder_with({"x.tra": "2 1\n0 1 1\n", "x.srew": "2 1\n1 5\n"})
        self.assert_prints("total --edges x.tra --rewards x.srew --start 0 --moves 3", "10", cwd=folder)

    def test_two_transitions_to_one_state_take_their_rewards_in_turn(self):
        folder = self.folder_with({"x.tra": "2 2\n0 1 1/4 a\n0 1 3/4 b\n", "both": "2 2\n0 1 4\n0 1 8\n", "one": "2 1\n0 1 4\n"})
        self.assert_prints("total --edges x.tra --start 0 --goal 1 --rewards both", "7", cwd=folder)
        self.assert_fails(2, "total --edges x.tra --start 0 --goal 1 --rewards one", "more transitions", cwd=folder)

    def test_files_with_their_own_rewards(self):
        listed = "from,to,chance,reward\n0,0,1/2,1\n0,1,1/2,1\n1,0,1/4,3\n1,2,3/4,-3\n"
        files = {"one.pexp": COMBINED, "two.pexp": COMBINED + UNNAMED, "x.drn": DIRECT, "x.csv": listed}
        folder = self.folder_with(files)
        for arguments, expected in [
            ("one.pexp --goal done", "2/3"),
            ("one.pexp --goal done --reward 1=1", "4/3"),
            ("two.pexp --goal done --rewards time", "2/3"),
            ("two.pexp --goal done --rewards 2", "2"),
            ("x.drn --goal 'all done' --rewards time", "2/3"),
            ("x.drn --goal done --rewards steps", "4"),
            ("x.drn --goal done --rewards steps --rewards time", "14/3"),
            ("x.csv --start 0 --goal 2", "2/3"),
            ("x.csv --start 0 --goal 2 --rewards reward --reward 1=1", "2"),
        ]:
            with self.subTest(arguments):
                self.assert_prints("total --exact --edges " + arguments, expected, cwd=folder)
        self.assert_prints("duration --edges - --goal done --exact", "4", input=DIRECT.encode())
        self.assert_prints("duration --edges - --goal done --exact", "4", input=COMBINED.encode())
        self.assert_fails(2, "total --edges two.pexp --goal done", "time and 2", "--rewards", cwd=folder)
        self.assert_fails(2, "total --edges x.drn --goal done --rewards tme", "time and steps", cwd=folder)
        self.assert_fails(2, "total --edges - --goal b", "thousands", input=b'from,to,count,cost\na,b,1,"1,250"\n')

    def test_damaged_direct_encodings(self):
        self.assert_refused("--edges x.drn", [
            (DIRECT.replace("DTMC", "CTMC"), 2, "rates"),
            (DIRECT.replace("DTMC", "Markov Automaton"), 2, "rates"),
            (DIRECT.replace("rational", "double-interval"), 3, "intervals"),
            (DIRECT.replace("@parameters\n", "@parameters\np q"), 5, "parameters"),
            (DIRECT.replace("@type: DTMC\n", ""), 1, "@type"),
            (DIRECT.replace("state 1", "state 2"), 18, "state 1"),
            (DIRECT.replace("[3/2, 1]", "[1]"), 19, "1 rewards"),
            (DIRECT.replace("2 : 3/4", "action 1"), 21, "one action"),
            (DIRECT.replace("3/4", "1/2"), 20, "total 0.75"),
            (DIRECT[:DIRECT.index("state 2")], 21, "ends after 2"),
            (DIRECT[:DIRECT.index("\t\t2 : 1")], 23, "no transition"),
        ])

    def test_other_files_are_no_chains(self):
        self.assert_refused("--edges x.trew", [(BY_TRANSITIONS, 1, "--rewards")])
        self.assert_refused("--matrix x.srew", [("2 1\n0 1\n", 1, "--rewards")])
        self.assert_refused("--edges x.umb", [(b"\x1f\x8b\x08", 1, "binary")])
        self.assert_refused("--edges x.pm", [("dtmc\nmodule die\n", 1, "modelling language")])
        self.assert_refused("--edges", [
            (f"# State rewards\n{BY_STATES}", 1, "--rewards"),
            ("(s,d)\n0:(0,0)\n1:(1,0)\n", 1, "lists states"),
            ("# States\n(s,d)\n0:(0,0)\n", 1, "lists states"),
            ("#DECLARATION\ninit done\n#END\n0 init\n", 1, "--labels"),
        ])


if __name__ == "__main__":
    unittest.main()
