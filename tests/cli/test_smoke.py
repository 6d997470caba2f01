"""Every scene passes --smoke, at full quality and under the validation layers."""

import subprocess

from PIL import Image

import harness
from harness import run


class Smoke(harness.Case):
    def test_every_scene(self):
        scenes = [line.split()[0] for line in run("--list-scenes").stdout.splitlines()]
        done = subprocess.run([harness.ARCLAB, "--smoke", "--validate", "--size", "320x180",
                               "--pictures", self.folder], stdout=subprocess.PIPE, text=True)
        print(done.stdout)
        self.assertEqual(done.returncode, 0)
        self.assertEqual([line.split()[:2] for line in done.stdout.splitlines()],
                         [[scene, "ok"] for scene in scenes])
        for scene in scenes:
            with Image.open(self.folder / f"{scene}.png") as picture:
                self.assertEqual(picture.size, (320, 180))


harness.main()
