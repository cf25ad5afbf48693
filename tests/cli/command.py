"""Runs the knightwalk command as a process. Meson says where it is."""

import csv
import os
import shlex
import subprocess
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

PROGRAM = os.environ["KNIGHTWALK"]
COMPILER = [word for word in shlex.split(os.environ.get("COMPILER", "")) if not word.startswith("-stdlib")]
CHECKOUT = Path(__file__).resolve().parents[2]
HANG_SECONDS = 120


def command_for(arguments):
    """Arguments are a list, or a string that is split as a shell would."""
    return [PROGRAM, *(shlex.split(arguments) if isinstance(arguments, str) else arguments)]


def run(arguments, **options):
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": HANG_SECONDS}
    if "stdin" not in options:
        defaults["input"] = b""
    return subprocess.run(command_for(arguments), check=False, **(defaults | options))


class CommandTest(unittest.TestCase):
    maxDiff = None

    def output(self, arguments, **options):
        """Standard output of a run that must succeed and say nothing else."""
        result = run(arguments, **options)
        self.assertEqual((result.returncode, result.stderr.decode()), (0, ""), arguments)
        return result.stdout.decode()

    def assert_prints(self, arguments, expected, **options):
        self.assertEqual(self.output(arguments, **options), expected + "\n", arguments)

    def assert_fails(self, status, arguments, *words, **options):
        """The run ends with this status, prints no result, and has all the words in its message."""
        result = run(arguments, **options)
        message = result.stderr.decode()
        self.assertEqual((result.returncode, result.stdout or b""), (status, b""), f"{arguments}: {message}")
        self.assertTrue(message.startswith("knightwalk: "), message)
        for word in words:
            self.assertIn(word, message)

    def assert_notes(self, result, *words):
        """Standard error has one note with all the words, or nothing if there are none."""
        message = result.stderr.decode()
        self.assertRegex(message, r"\Aknightwalk: note: .*\n\Z" if words else r"\A\Z")
        for word in words:
            self.assertIn(word, message)

    def assert_rejects(self, cases):
        """Each case is the arguments, then words of the message."""
        for arguments, *words in cases:
            with self.subTest(arguments):
                self.assert_fails(2, arguments, *words)

    def values(self, arguments):
        """The answer as {coordinates: Fraction}."""
        rows = list(csv.reader(self.output(arguments + " --format csv").splitlines()))
        return {tuple(map(int, row[:-1])): Fraction(row[-1]) for row in rows[1:]}

    def scratch_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)
