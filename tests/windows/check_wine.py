"""The Windows zip, unpacked and run under Wine. `./run windows test` runs this, with the zip's path
in ARCLAB_ZIP."""

import csv
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "desktop"))
import xvfb  # noqa: E402
import harness  # noqa: E402
import live  # noqa: E402

ZIP = Path(os.environ["ARCLAB_ZIP"]).resolve()
WINE = {"WINEPREFIX": str(ZIP.parent / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml=", "ALSOFT_DRIVERS": "null"}
SIM = ("--mode", "sim")
LOW = ("--set", "render.quality=low")


def kept(name):
    """The file of this name in Arclab's folder under %APPDATA%, as a list that may be empty."""
    return list(Path(WINE["WINEPREFIX"]).glob(f"drive_c/users/*/AppData/Roaming/arclab/{name}"))


def rows(text):
    return list(csv.DictReader(text.splitlines()))


class Windows(xvfb.Case):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.folder / "Prögram 文")
        self.exe, = self.folder.glob("*/*/arclab.exe")
        for path in kept("*.*"):
            path.unlink()

    def spawn(self, *arguments, **options):
        process = subprocess.Popen(["wine", self.exe, *map(str, arguments)], cwd=self.folder,
                                   env={**os.environ, **WINE}, stdin=subprocess.DEVNULL, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wine(self, *arguments, status=0):
        # To a file, since Wine's servers would hold a pipe open.
        with open(self.folder / "output", "wb") as output:
            process = self.spawn(*arguments, stdout=output, stderr=output)
        process.wait(900)
        text = (self.folder / "output").read_text()
        self.assertEqual(process.returncode, status, text)
        return text

    def test_every_scene_passes_its_smoke_run(self):
        self.wine("--smoke", "--size", "320x180", "--pictures", "bilder ø")
        self.assertEqual(len(list((self.folder / "bilder ø").glob("*.png"))), 6)

    def test_a_recording_replays_through_paths_outside_any_code_page(self):
        self.wine(*SIM, "--fire-at", 0.2, "--seconds", 1, "--record", "é 录.txt",
                  "--report", "α.json")
        self.wine(*SIM, "--script", "é 录.txt", "--report", "ω.json")
        first, second = (json.loads((self.folder / f"{name}.json").read_text()) for name in "αω")
        self.assertEqual(first["results"]["strikes"], 1)
        self.assertEqual(first["state_hash"], second["state_hash"])

    def test_a_set_up_is_saved_and_opens_and_so_does_a_released_one(self):
        def ends(*arguments):
            self.assertEqual(self.wine(*SIM, *arguments, "--trace", "след.csv"), "")
            trace = rows((self.folder / "след.csv").read_text())
            return {row["body"]: [round(float(row[axis]), 3) for axis in "xyz"] for row in trace}
        played = ends("spin", "--set", "spin.station=pool", "--fire-at", 0, "--seconds", 1,
                      "--save", "stół.txt")
        self.assertGreaterEqual(len(played), 16)
        self.assertEqual(ends("--script", "stół.txt", "--seconds", 0), played)
        self.assertTrue(ends("--script", harness.ROOT / "tests/data/released/setup-magnets.txt"))

    def test_a_sweep_prints_what_single_runs_report(self):
        shot = ("spin", "--set", "spin.station=golf", "--fire-at", 0, "--seconds", 12)
        table = rows(self.wine(*shot, "--sweep", "spin.air=0,1.2"))
        self.assertEqual([row["spin.air"] for row in table], ["0", "1.2"])
        single = json.loads(self.wine(*SIM, *shot, "--set", "spin.air=0", "--report", "-"))
        self.assertAlmostEqual(float(table[0]["carry_m"]), single["results"]["carry_m"], 2)
        self.assertNotEqual(table[0]["carry_m"], table[1]["carry_m"])

    def test_a_film_has_the_frames_and_the_sound_at_the_asked_field_of_view(self):
        arc = (*LOW, "--size", "96x54", "--fps", 10, "--fire-at", 0.1, "--seconds", 0.5)
        self.assertIn("needs ffmpeg", self.wine(*arc, "--video", "映画 1.mkv", status=1))
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", Path(__file__).with_name("fake_ffmpeg.c"),
                        "-municode", "-o", self.exe.with_name("ffmpeg.exe")], check=True)
        self.wine(*arc, "--video", "映画 1.mkv", "--fov", 30, "--screenshot", "narrow.png")
        self.wine(*arc, "--mode", "offscreen", "--screenshot", "wide.png")

        def decode(*how):
            return subprocess.check_output(
                ["ffmpeg", "-nostdin", "-loglevel", "error", "-i", "映画 1.mkv", *how, "-"],
                cwd=self.folder)
        narrow, wide = (live.read_picture(self.folder / f"{n}.png") for n in ("narrow", "wide"))
        frames = decode("-f", "rawvideo", "-pix_fmt", "rgb24")
        self.assertEqual(len(frames), 5 * len(narrow.tobytes()))
        self.assertTrue(frames.endswith(narrow.tobytes()))
        self.assertTrue(any(decode("-f", "s16le")))
        # Half the angle shows tan 15° / tan 30°, or 0.464, of the picture.
        middle = wide.resize(wide.size, box=(25.7, 14.5, 70.3, 39.5))
        self.assertLess(live.difference(narrow, middle), 0.6 * live.difference(narrow, wide))

    def test_the_graph_is_saved_by_a_click(self):
        (self.folder / "pair.txt").write_text(
            "arclab-script 2\nscene magnets\nset magnets.layout=pair\n"
            "0 teleport to graph 0.5 0 1.5\n0 look at graph 0.5 -0.44 0.08 # Save CSV\n0.3 end\n")
        self.spawn(*LOW, "--size", "480x270", "--script", "pair.txt")
        self.xdotool("windowfocus", "--sync", live.until(self.window, "a window"))
        self.point(240, 135)
        saved = self.folder / "arclab-magnets-001.csv"
        # Clicks do nothing until the script has ended.
        live.until(lambda: self.xdotool("click", 1, "sleep", 0.5) or saved.exists(), "the CSV")
        self.assertEqual({row["source"] for row in rows(saved.read_text())}, {"measured", "theory"})

    def test_no_runtime_is_said_plainly(self):
        self.assertIn("OpenXR", self.wine("--mode", "vr", status=1))

    def test_space_fires_in_a_window_and_its_goal_and_a_setting_are_saved_in_appdata(self):
        process = self.spawn("--size", "480x270", "--set", "arcs.duration=10", "--report", "r.json")
        live.until(self.window, "a window")
        live.until(lambda: 20 < live.brightness(self.see_window()) < 120, "the hall")
        self.xdotool("windowfocus", "--sync", self.window())
        before = self.see_window()
        self.xdotool("key", "space")
        live.until(lambda: live.brightened(before, self.see_window()).histogram()[255] > 500,
                   "an arc")
        self.xdotool("key", "v")
        live.until(lambda: kept("settings.ini"), "the settings file")
        self.xdotool("key", "Escape")
        self.assertEqual(process.wait(live.PATIENCE), 0)
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["results"]["strikes"], 1)
        self.assertIn("maths", kept("settings.ini")[0].read_text())
        self.assertIn("goal arcs knob\n", kept("goals.txt")[0].read_text())


if __name__ == "__main__":
    try:
        xvfb.main()
    finally:
        subprocess.run(["wineserver", "-k"], env={**os.environ, **WINE}, check=False)
