"""Maps in other notations: a legend, a MovingAI header, a size line."""

import json
import unittest

from command import CommandTest, run

ASK = "survival --map - --moves 0 --format json "
BITS = "--legend open=0 --legend wall=1"


def moving_ai(height, width, rows):
    return f"type octile\r\nheight {height}\r\nwidth {width}\r\nmap\r\n{rows}"


class Notations(CommandTest):
    def assert_read(self, cases):
        """Each case is the file, the options, the rows that it means, and words of a note if there is one."""
        for saved, options, rows, *note in cases:
            with self.subTest(saved):
                result = run(ASK + options, input=saved.encode())
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(json.loads(result.stdout)["question"]["board"]["map"]["rows"], rows.split())
                self.assert_notes(result, *note)

    def assert_refused(self, cases):
        for saved, options, *words in cases:
            with self.subTest(saved):
                self.assert_fails(2, ASK + options, *words, input=saved.encode())

    def test_a_legend_overrides_what_it_names(self):
        self.assert_read([
            ("A;O;X\n~;S;B\n", "--legend wall=X --legend Open=OS --legend pit=~ --legend start=A --legend goal=B", "S.# o.*"),
            ("█·o\n#,*\n", "--legend wall=█ --legend open=·,", "#.o #.*"),
            ("ABC\nCBA\n", "--legend open=AB --legend wall=C", "..# #.."),
            ("The maze\nX.\n", "--legend wall=X", "#.", "skipped the title"),
        ])

    def test_a_space_as_a_square_is_never_trimmed(self):
        self.assert_read([
            ("\n S\r\n#  * \r\n \r\n\r\n", "--legend 'open= '", ".S### #..*. .####", "only spaces"),
            ("#, ,*\n ,#,\n", "--legend 'open= '", "#.* .#."),
            (" .\n.\n", "--legend 'wall= '", "#. .#"),
        ])

    def test_moving_ai(self):
        self.assert_read([
            (moving_ai(2, 4, "@OTW\r\n.GSS\r\n"), "", "#### ...."),
            (moving_ai(1, 3, "W.T"), "--legend pit=W", "o.#"),
            (moving_ai(1, 2, ".."), "", ".."),
        ])
        self.assert_refused([(moving_ai(3, 2, "T.\n..\n"), "", "<stdin>:2:1", "3 x 2", "2 x 2")])

    def test_a_header_over_the_usual_notation_keeps_the_meaning_of_release_1(self):
        self.assert_read([(moving_ai(1, 3, "S.O"), "", "S.o", "--legend wall=O --legend open=S")])

    def test_a_size_line(self):
        self.assert_read([
            ("2 3\n0 1 0\n0 0 1\n", BITS, ".#. ..#"),
            ("3,2,\n.,#,.\n.,.,#\n", "", ".#. ..#"),
            ("2\n\n01\n00\n", BITS, ".# .."),
            ("1 1\n0 0\n", BITS, "## .."),
            ("1x2\n01\n", BITS, ".#"),
        ])
        self.assert_refused([
            ("2 4\n...\n...\n", "", "<stdin>:1:1", "size line says 2 x 4", "2 x 3"),
            ("1 2\n0 1\n", BITS + " --legend goal=2", "<stdin>:1:1", "size or its first row"),
        ])

    def test_unknown_letters_are_listed_at_once_with_the_legend_to_add(self):
        self.assert_refused([
            ("X,X,X\nA,O,B\n", "", "<stdin>:1:1", "'X', 'A' and 'B'", "O would be taken as a pit",
             "--legend open=O --legend wall=X --legend goal=B --legend start=A"),
            ("#####\n#S ?#\n", "", "2:4", "S would be taken as the start", "--legend 'open= ' --legend 'KIND=?'"),
            ("X,X,X,the north wall\nX,X,X\n", "--legend wall=X", "<stdin>:1:7", "'t'"),
            ("####\n#  *\n", "", "--legend 'open= '"),
        ])

    def test_a_map_of_nothing_but_pits_gets_a_note(self):
        self.assert_read([("SOO\nXO*\n", "--legend wall=X", "Soo #o*", "--legend open=O")])

    def test_bad_legends(self):
        self.assert_refused([
            (".", "--legend X", "KIND=CHARACTERS"),
            (".", "--legend wal=X", "did you mean wall?"),
            (".", "--legend wall=X,T", "without commas"),
            (".", "--legend wall=X --legend open=X", "'X' already"),
            ("AS", "--legend start=A", "1:2", "second S"),
        ])
        self.assert_rejects([("duration --legend wall=X", "without --map")])


if __name__ == "__main__":
    unittest.main()
