"""Builds parsers.c with libFuzzer and the sanitizers, and gives it a short seeded run.
For a long one: FUZZ_RUNS=5000000 FUZZ_SEED=2 python3 tests/fuzz/test_parsers.py"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import harness  # noqa: E402
from harness import ROOT  # noqa: E402

PARSERS = ["core/number", "core/words", "core/text_file", "app/script/script",
           "app/script/script_line", "app/settings/settings", "app/settings/settings_file",
           "app/cli/options"]
SEEDS = [
    b"[arcs]\n style = 'smooth' ; why\nduration: 1,5 s\n[world]\ngravity=1e0\nview.maths = yes\n",
    "\ufeff[comfort]\r\nturn = \u201c45\u201d\r\n".encode("utf-16-le"),
    b"spin\n--mode=sim\n--set\nspin.speed=auto\n--fire-at\n0,1.5\n--size\n64x32\n--seed\n7\n",
    b"arclab-script 1\nrecorded\nseed 3\n0 pose head 0 1 0 0 0 0 1\n+1 hide left\n"
    b"2 scene ladder\n"
    b"2 pose left 0 1 0 0 0 0 1 0 1 0 0 0 0 1 1 2 3 4 5 6 0\n3 turn by 0 9 0 over 1 evenly",
    b"arclab-script 2\nsetup\n0 seed 7\n0 remove 65540\n0 add rag 1 at 0 1 0 0 0 0 1\n0 end",
    b"arclab-script 2\n0 teleport to knob 0 0 1\n0 place ball at 0 1 0 0 0 0 1 1 2 3 4 5 6\n"
    b"1 place 65540 at 0 1 0\n1 fingers left 0 0.5 1 1 1 0 0 0 1\n2 fingers auto",
]


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


class Fuzz(harness.Case):
    def test_no_input_crashes_or_breaks_a_promise(self):
        fuzzer, corpus = self.folder / "fuzzer", self.folder / "corpus"
        output("clang", "-std=c17", "-O1", "-g1", "-fsanitize=fuzzer,address,undefined",
               "-fno-sanitize-recover=all", f"-I{ROOT}/src", f"-I{ROOT}/shaders", "-o", fuzzer,
               ROOT / "tests/fuzz/parsers.c", *(ROOT / f"src/{name}.c" for name in PARSERS),
               "-Wl,--start-group", *Path(harness.ARCLAB).parent.glob("src/*/lib*.a"),
               "-Wl,--end-group",
               *output("pkg-config", "--cflags", "--libs", "inih", "cglm", "stb").split())
        shutil.copytree(ROOT / "assets/tours", corpus)
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_bytes(seed)
        runs = os.environ.get("FUZZ_RUNS", "5000")
        done = subprocess.run(
            [fuzzer, corpus, f"-runs={runs}", f"-seed={os.environ.get('FUZZ_SEED', 1)}",
             "-max_len=1500", "-timeout=60", f"-artifact_prefix={Path(harness.ARCLAB).parent}/"],
            stderr=subprocess.PIPE, text=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stderr[-4000:])
        self.assertIn(f"Done {runs} runs", done.stderr)
        print(re.search(r"#\d+\s+DONE.*", done.stderr)[0])


if not shutil.which("clang"):
    harness.skip_all("clang, with libFuzzer, is not installed")
harness.main()
