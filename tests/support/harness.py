"""What every Python test shares: running the program, and skipping loudly."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCLAB = os.environ.get("ARCLAB", str(ROOT / "build/release/arclab"))
LAYERS = Path(ARCLAB).resolve().parent / "tests/layers"
SKIPPED = 77


def skip_all(why):
    """Ends the file's tests as skipped; in CI, as failed."""
    in_ci = bool(os.environ.get("CI"))
    print(f"{'FAILED, as CI may skip nothing' if in_ci else 'SKIPPED'}: {why}", file=sys.stderr)
    sys.exit(1 if in_ci else SKIPPED)


def run(*arguments, status=0, env=None, timeout=600):
    """Runs arclab to its end and checks its exit status. A None in `env` unsets that variable."""
    merged = {k: v for k, v in {**os.environ, **(env or {})}.items() if v is not None}
    done = subprocess.run([ARCLAB, *map(str, arguments)], capture_output=True, text=True,
                          errors="replace", env=merged, timeout=timeout, stdin=subprocess.DEVNULL)
    if done.returncode != status:
        raise AssertionError(f"{done.args} gave {done.returncode}, not {status}:\n{done.stderr}")
    return done


def report(*arguments, **options):
    """Runs arclab and returns its report."""
    return json.loads(run(*arguments, "--report", "-", **options).stdout)


class Case(unittest.TestCase):
    """A test with a scratch folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="arclab-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)


def main():
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)
    if result.skipped:
        skip_all("; ".join(why for _, why in result.skipped))
