"""Tests of Arclab in a real window, on an X server of their own.

    import xvfb

    class Firing(xvfb.Case):
        def test_space_fires(self):
            app = self.start("arcs")       # returns once frames are showing
            self.press("space")
            app.frames(3)
            self.see_window().save(...)    # a PIL image; live.py has ways to compare them
            self.assertEqual(app.end()["results"]["strikes"], 1)

    xvfb.main()
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import harness  # noqa: E402
import live  # noqa: E402

SCREEN = (1280, 720)


class Case(live.Case):
    def setUp(self):
        super().setUp()
        # A window that opens under the pointer would take it to be aiming.
        self.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)

    def start(self, *arguments, size="320x180", mode="desktop", faults=(), env=None, wait=True):
        """Starts Arclab. `faults` are those of tests/layers/vulkan_layer.c."""
        app = self.launch([harness.ARCLAB, *arguments, "--mode", mode, "--size", size], env or {},
                          faults, "vkQueuePresentKHR")
        if wait:
            app.frames(2)
            self.xdotool("windowfocus", "--sync", self.window())
        return app

    def point(self, x, y):
        """Moves the mouse to a pixel of the window."""
        self.xdotool("mousemove", "--window", self.window(), round(x), round(y))

    def click(self, x, y):
        """Points, lets a frame see that, and clicks. To drag, use self.xdotool("mousedown", 1)."""
        self.point(x, y)
        self.app.frames(2)
        self.xdotool("click", 1)
        self.app.frames(3)


def main():
    """Runs the calling file's tests."""
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            harness.skip_all(f"{program} is not installed")
    with tempfile.TemporaryDirectory(prefix="arclab-screen-") as folder:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "%dx%dx24" % SCREEN, "-fbdir", folder,
             "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        try:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            Case.screen_folder = folder
            harness.main()
        finally:
            server.terminate()
            server.wait()
