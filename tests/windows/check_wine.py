"""The Windows zip, unpacked and run under Wine. `./run windows test` runs this, with the zip's path
in ARCLAB_ZIP."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "desktop"))
import xvfb  # noqa: E402
import live  # noqa: E402

ZIP = Path(os.environ["ARCLAB_ZIP"]).resolve()
WINE = {"WINEPREFIX": str(ZIP.parent / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml=", "ALSOFT_DRIVERS": "null"}


class Windows(xvfb.Case):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.folder / "Prögram 文")
        self.exe, = self.folder.glob("*/*/arclab.exe")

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
        self.wine("--mode", "sim", "--fire-at", 0.2, "--seconds", 1, "--record", "é 录.txt",
                  "--report", "α.json")
        self.wine("--mode", "sim", "--script", "é 录.txt", "--report", "ω.json")
        first, second = (json.loads((self.folder / f"{name}.json").read_text()) for name in "αω")
        self.assertEqual(first["results"]["strikes"], 1)
        self.assertEqual(first["state_hash"], second["state_hash"])

    def test_no_runtime_is_said_plainly(self):
        self.assertIn("OpenXR", self.wine("--mode", "vr", status=1))

    def test_space_fires_in_a_window_and_a_setting_is_saved_in_appdata(self):
        def saved():
            return list(Path(WINE["WINEPREFIX"]).glob("**/AppData/Roaming/arclab/settings.ini"))
        for path in saved():
            path.unlink()
        process = self.spawn("--size", "480x270", "--set", "arcs.duration=10", "--report", "r.json")
        live.until(self.window, "a window")
        live.until(lambda: 20 < live.brightness(self.see_window()) < 120, "the hall")
        self.xdotool("windowfocus", "--sync", self.window())
        before = self.see_window()
        self.xdotool("key", "space")
        live.until(lambda: live.brightened(before, self.see_window()).histogram()[255] > 500,
                   "an arc")
        self.xdotool("key", "v")
        live.until(saved, "the settings file")
        self.xdotool("key", "Escape")
        self.assertEqual(process.wait(live.PATIENCE), 0)
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["results"]["strikes"], 1)
        self.assertIn("maths", saved()[0].read_text())


if __name__ == "__main__":
    try:
        xvfb.main()
    finally:
        subprocess.run(["wineserver", "-k"], env={**os.environ, **WINE}, check=False)
