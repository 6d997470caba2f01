"""What releases shipped or wrote, in tests/data/released, still opens and does its job."""

import csv
import math
import re

import harness
from harness import ROOT, run

RELEASED = ROOT / "tests/data/released"
SIM = ("--mode", "sim")
UNTRACED = ("tape", "tape-end", "stopwatch", "probe")


class Released(harness.Case):
    def test_each_tour_passes_its_scenes_check(self):
        for scene in ("arcs", "ladder", "lightning", "magnets", "spin", "dogfight"):
            with self.subTest(scene):
                done = run("--smoke", *SIM, "--script", RELEASED / f"tour-{scene}.txt")
                self.assertRegex(done.stdout, f"^{scene} +ok ")

    def test_the_headset_recording_replays(self):
        recording = RELEASED / "headset-recording.txt"
        text = recording.read_text()
        seconds = float(re.search(r"^(\S+) end$", text, re.MULTILINE)[1])
        report = harness.report(*SIM, "--script", recording)
        self.assertEqual((report["scene"], report["seed"], report["steps"]),
                         ("arcs", 549641394, round(seconds * 120)))
        self.assertEqual(report["results"]["strikes"], 1)
        self.assertEqual(run(*SIM, "--script", recording).stderr, "")

    def test_the_settings_load_whole(self):
        path = RELEASED / "settings.ini"
        header = run(*SIM, "--seconds", 0, "--config", path, "--record", "-").stdout
        for line in ("arcs.style=jagged", "arcs.duration=1.5", "spin.station=golf",
                     "spin.speed=61.5"):
            self.assertIn(f"\nset {line}\n", header)

    def test_each_set_up_puts_the_same_kinds_of_body_in_the_same_places(self):
        """They name bodies by number, so a new loose thing must be made after the old ones."""
        paths = sorted(RELEASED.glob("setup-*.txt"))
        self.assertEqual(len(paths), 10)
        for path in paths:
            with self.subTest(path.name):
                done = run(*SIM, "--script", path, "--trace", "-")
                self.assertEqual(done.stderr, "")
                traced = [(row["kind"], [float(row[axis]) for axis in "xyz"])
                          for row in csv.DictReader(done.stdout.splitlines())]
                saved = re.findall(r"^0 place \d+ at +(\S+) (\S+) (\S+) .*# (\S+)$",
                                   path.read_text(), re.MULTILINE)
                self.assertTrue(saved)
                for *place, kind in (line for line in saved if line[-1] not in UNTRACED):
                    self.assertLess(min(math.dist(at, map(float, place))
                                        for other, at in traced if other == kind), 1e-5, kind)


harness.main()
