"""The docs agree with the program. With --write, this brings docs/settings.md up to date."""

import itertools
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import harness  # noqa: E402
from harness import ROOT, run  # noqa: E402

SETTINGS_PAGE = ROOT / "docs/settings.md"
MARK = "<!-- The rest is written by: python3 tests/cli/test_docs.py --write -->\n"


def settings_page():
    scenes = [line.split()[0] for line in run("--list-scenes").stdout.splitlines()]
    listing = run("--list-settings").stdout
    rows = [re.split("  +", line, maxsplit=4) for line in listing.splitlines()]

    def heading(row):
        section = row[0].split(".")[0]
        return section if section in scenes else "Every scene"

    text = SETTINGS_PAGE.read_text(encoding="utf-8").split(MARK)[0] + MARK
    for title, group in itertools.groupby(rows, heading):
        text += f"\n## {title}\n\n| Setting | Default | Range | Meaning |\n{'| --- ' * 4}|\n"
        for key, default, values, unit, meaning in group:
            values = values.replace("|", ", ") + ("" if unit == "-" else f" {unit}")
            text += f"| `{key}` | {default} | {values} | {meaning} |\n"
    return text


class Docs(harness.Case):
    def test_the_settings_page_matches_the_table(self):
        self.assertEqual(SETTINGS_PAGE.read_text(encoding="utf-8"), settings_page(),
                         "run: python3 tests/cli/test_docs.py --write")

    def test_every_option_and_report_field_is_described(self):
        page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        options = re.findall(r"^  (--[a-z-]+)", run("--help").stdout, re.MULTILINE)
        self.assertGreater(len(options), 20)
        for name in (*options, *harness.report("--mode", "sim", "--seconds", 0)):
            self.assertRegex(page, f"`{name}[` ]")

    def test_every_relative_link_leads_to_a_file(self):
        links = [(page, link) for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
                 for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))]
        self.assertGreater(len(links), 5)
        self.assertEqual([f"{page.name}: {link}" for page, link in links
                          if not (page.parent / link).exists()], [])

    def test_every_function_and_file_in_the_walk_through_a_frame_exists(self):
        names = set(re.findall(r"`([^`\s]+)`", (ROOT / "docs/vr-frame.md").read_text("utf-8")))
        files = {name for name in names if "/" in name}
        ours = {name for name in names if re.fullmatch(r"[a-z]+(_[a-z]+)+", name)}
        self.assertGreater(min(len(files), len(ours)), 8)
        self.assertEqual([name for name in files if not (ROOT / name).is_file()], [])
        code = "".join(path.read_text("utf-8") for pattern in ("src/**/*.c", "shaders/*.*")
                       for path in ROOT.glob(pattern))
        code = re.sub(r"/\*.*?\*/", "", code, flags=re.DOTALL)
        self.assertEqual(ours - set(re.findall(r"^\w[\w *]*?(\w+)\(", code, re.MULTILINE)), set())
        self.assertEqual(names - files - set(re.findall(r"\w+", code)), set())

    def test_the_tutorial_shows_the_scene_that_the_tests_run(self):
        page = (ROOT / "docs/adding-a-scene.md").read_text(encoding="utf-8")
        self.assertIn(f"```c\n{(ROOT / 'examples/bounce.c').read_text()}```", page)

    def test_the_probe_reads_what_the_labs_page_says_and_is_not_in_the_trace(self):
        page = (ROOT / "docs/lab.md").read_text(encoding="utf-8")
        script, trace = self.folder / "script", self.folder / "trace.csv"
        script.write_text(re.search(r"```\n(.*?)```", page, re.DOTALL)[1])
        results = harness.report("--mode", "sim", "--script", script, "--trace", trace)["results"]
        self.assertAlmostEqual(results["probe_t"], 2.1e-3, delta=5e-5)
        self.assertEqual(results["stopwatch_s"], 0.1)
        self.assertEqual({row.split(",")[2] for row in trace.read_text().split()[1:]}, {"magnet"})

    def test_the_example_scripts_play(self):
        page = (ROOT / "docs/scripts.md").read_text(encoding="utf-8")
        first, throw = re.findall(r"```\n(.*?)```", page, re.DOTALL)
        script = self.folder / "script"
        script.write_text(first)
        report = harness.report("--mode", "sim", "--script", script)
        self.assertEqual(report["results"]["strikes"], 2)
        script.write_text("arclab-script 1\n" + throw)
        rows = run("--mode", "sim", "--script", script, "--trace", "-").stdout.splitlines()[1:]
        thrown = [float(row.split(",")[8]) for row in rows if row.startswith("2.225,")]
        self.assertAlmostEqual(min(thrown), -8, delta=0.5)


if sys.argv[1:] == ["--write"]:
    SETTINGS_PAGE.write_text(settings_page(), encoding="utf-8")
else:
    harness.main()
