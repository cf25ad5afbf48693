"""examples/run and tests/run, on a pretended machine whose package and build tools only record their calls."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import TOP

# The pretended command prints its arguments, its working folder and its input.
NINJA = r"""
program=build/examples/cli/knightwalk
if [[ $3 == -n ]]; then [[ -f $program ]] && echo "ninja: no work to do."; exit; fi
cat >/dev/null
mkdir -p "${program%/*}"
printf '#!/usr/bin/env bash\nprintf "[%%s]" "$@" "${PWD##*/}" "$(cat)"' >"$program"
chmod +x "$program"
"""


class RunScripts(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        for folder in ("bin", "elsewhere", "the checkout/examples", "the checkout/tests"):
            (self.scratch / folder).mkdir(parents=True)
        for script in ("examples/run", "examples/setup.sh", "tests/run"):
            shutil.copy(TOP / script, self.scratch / "the checkout" / script)
        for tool in ("bash", "cat", "chmod", "dirname", "env", "mkdir"):
            (self.scratch / "bin" / tool).symlink_to(shutil.which(tool))
        self.pretend("meson", "echo noise")
        self.pretend("ninja", NINJA)

    def pretend(self, tool, body):
        path = self.scratch / "bin" / tool
        path.write_text(f'#!/usr/bin/env bash\necho "{tool} $*" >>"{self.scratch}/calls"\n{body}\n')
        path.chmod(0o755)

    def pretend_debian(self, missing, user=0):
        self.pretend("apt-get", "echo noise")
        self.pretend("dpkg-query", f'[[ " {missing} " != *" $3 "* ]] && echo installed')
        self.pretend("id", f"echo {user}")

    def start(self, script, *arguments):
        (self.scratch / "calls").write_text("")
        return subprocess.run(
            [self.scratch / "the checkout" / script, *arguments],
            cwd=self.scratch / "elsewhere",
            env={"PATH": str(self.scratch / "bin")},
            input="a map",
            capture_output=True,
            text=True,
        )

    def calls(self, tool):
        return [line for line in (self.scratch / "calls").read_text().splitlines() if line.startswith(tool)]

    def test_the_command_keeps_its_arguments_folder_input_and_output(self):
        self.pretend_debian(missing="libgmp-dev")
        self.assertEqual(self.start("examples/run", "--map", "a b").stdout, "[--map][a b][elsewhere][a map]")
        self.assertEqual(self.calls("ninja")[-1], "ninja -C build examples/cli/knightwalk")

    def test_a_second_call_only_answers(self):
        self.start("examples/run")
        result = self.start("examples/run", "8")
        self.assertEqual((result.stdout, result.stderr), ("[8][elsewhere][a map]", ""))
        self.assertEqual(self.calls("meson"), [])

    def test_root_installs_what_is_missing_and_says_so(self):
        self.pretend_debian(missing="libgmp-dev libfmt-dev catch2")
        self.pretend("sudo", "")
        self.assertIn("packages: libgmp-dev libfmt-dev\n", self.start("examples/run").stderr)
        self.assertRegex(self.calls("apt-get")[-1], r" install( --\S+)* libgmp-dev libfmt-dev$")
        self.assertEqual(self.calls("sudo"), [])

    def test_others_use_sudo(self):
        self.pretend_debian(missing="catch2", user=1000)
        self.pretend("sudo", "")
        self.assertEqual(self.start("tests/run").returncode, 0)
        self.assertRegex(self.calls("sudo")[-1], r"apt-get .*install .* catch2$")

    def test_nothing_is_installed_when_nothing_is_missing(self):
        self.pretend_debian(missing="", user=1000)
        self.pretend("sudo", "")
        self.assertEqual(self.start("tests/run").returncode, 0)
        self.assertEqual(self.calls("apt-get") + self.calls("sudo"), [])

    def test_without_sudo_it_gives_the_command_for_root(self):
        self.pretend_debian(missing="libgmp-dev", user=1000)
        result = self.start("examples/run")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("apt-get install libgmp-dev\n", result.stderr)

    def test_a_failed_installation_stops_the_run(self):
        self.pretend_debian(missing="libgmp-dev")
        self.pretend("apt-get", "exit 100")
        self.assertEqual(self.start("examples/run").returncode, 100)
        self.assertEqual(self.calls("meson setup"), [])

    def assert_stops_at_old_meson(self):
        for script in ("examples/run", "tests/run"):
            result = self.start(script)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertRegex(result.stderr, r"needs Meson 1\.0 .* is 0\.61\.2\. ")
            self.assertNotIn(" install ", "".join(self.calls("apt-get")))

    def test_an_old_meson_stops_the_run_before_anything_is_installed(self):
        self.pretend_debian(missing="libgmp-dev")
        self.pretend("meson", "echo 0.61.2")
        self.assert_stops_at_old_meson()

    def test_meson_is_installed_only_if_it_is_new_enough(self):
        (self.scratch / "bin" / "meson").unlink()
        self.pretend_debian(missing="meson libgmp-dev")
        self.pretend("apt-cache", r"printf 'meson:\n  Installed: (none)\n  Candidate: 0.61.2-1\n'")
        self.assert_stops_at_old_meson()
        self.pretend("apt-cache", r"printf 'meson:\n  Installed: (none)\n  Candidate: 1.0.1-5\n'")
        self.start("examples/run")
        self.assertRegex(self.calls("apt-get")[-1], r" install .* meson libgmp-dev$")

    def test_other_systems_are_told_what_to_install(self):
        (self.scratch / "bin" / "meson").unlink()
        result = self.start("tests/run")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, "Meson 1.0.*libboost-dev.*catch2")

    def test_a_failed_test_fails_the_run(self):
        self.pretend("meson", '[[ $1 != test ]]')
        self.assertEqual(self.start("tests/run", "--suite", "cli").returncode, 1)
        self.assertRegex(self.calls("meson")[-1], "^meson test .* --suite cli$")


if __name__ == "__main__":
    unittest.main()
