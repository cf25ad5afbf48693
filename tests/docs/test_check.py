"""The checks of the manual fail on a page that is wrong."""

import sys
import tempfile
import unittest
from pathlib import Path

import check
from pages import Sample, read_samples


class Checks(unittest.TestCase):
    def page(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        page = Path(folder.name, "page.md")
        page.write_text(text, encoding="utf-8")
        return page

    def console_faults(self, session):
        return list(check.console(self.page(f"```console\n{session}```\n"), Path(sys.executable)))

    def test_commands_share_files_and_may_span_lines(self):
        self.assertEqual(self.console_faults("$ cat > map <<'EOF'\n#.\nEOF\n$ cat \\\n  map\n#.\n"), [])

    def test_wrong_output_fails(self):
        self.assertIn("-2\n+1\n", self.console_faults("$ echo 1\n2\n")[0])

    def test_failing_command_fails(self):
        self.assertIn("exit status 3", self.console_faults("$ exit 3\n")[0])

    def test_command_that_nothing_runs_fails(self):
        page = self.page("```sh\ntests/run  # all\nmeson\n.ci/run lint\n.ci/run absent\n```\n")
        self.assertEqual(
            list(check.coverage(page)),
            ["page.md:1: nothing runs `meson`", "page.md:1: nothing runs `.ci/run absent`"],
        )

    def test_command_that_runs_only_with_other_arguments_fails(self):
        page = self.page("```sh\ntests/benchmarks/run\nmeson test\n```\n")
        self.assertEqual(len(list(check.coverage(page))), 2)

    def test_unknown_kind_of_block_fails(self):
        self.assertIn("`c++`", next(check.coverage(self.page("```c++\nint x;\n```\n"))))

    def test_link_that_leads_nowhere_fails(self):
        page = self.page("# A title\n[a](#a-title) [b](page.md#a-title) [c](#other) [`d`](absent.md)\n")
        self.assertEqual([fault.split("`")[1] for fault in check.links(page)], ["#other", "absent.md"])

    def test_output_belongs_to_the_sample_before_it(self):
        page = self.page("```cpp\na\n```\n```cpp\nb\n```\nIt prints:\n```text\nc\n```\n")
        self.assertEqual(read_samples(page), {"page_1": Sample("a\n", ""), "page_2": Sample("b\n", "c\n")})


if __name__ == "__main__":
    unittest.main()
