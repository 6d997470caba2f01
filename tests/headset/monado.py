"""Tests of Arclab on a real OpenXR runtime, with a virtual wearer.

    import monado

    class Firing(monado.Case):
        def test_trigger_fires(self):
            app = self.start("arcs")            # returns once the headset shows the scene
            self.wearer.right.trigger = 1       # see wearer.py
            self.hold(2)                        # sends that, and lets two frames see it
            left, right = self.eyes()           # PIL images; live.py has ways to compare them
            x, y = self.place_of((0, 1, -2), monado.LEFT)
            self.assertTrue(app.calls("xrApplyHapticFeedback"))  # hand, strength, seconds
            self.assertEqual(app.end()["results"]["strikes"], 1)

    monado.main()

The file runs again under with-headset, in a Debian 13 tree that has PIL but no numpy, and all its
tests share one Monado. The picture lags a few frames, so wait for what you expect with
app.until(lambda: ..., "what"). self.press() and self.see_window() reach the mirror window.
Looking is costly: call self.look_away() when a long test has seen enough.
The room is the world only for a wearer who starts at its origin, facing ahead. A hand that is moved
faster than an arm can has jumped, and meets nothing on the way: use self.carry().
A test in which hands move things sets `steady`, or its speeds would depend on the machine's load.
"""

import atexit
import math
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))
import harness  # noqa: E402
import live  # noqa: E402
import wearer  # noqa: E402

LEFT, RIGHT = 0, 1
CANNOT_SET_UP = 125
FADE_SECONDS = 0.2
BEAT_MS = 75  # of simulated time in each frame of a steady test
STRIDE = 0.08  # m that a hand at rest can move in one of Monado's frames, without having jumped
LAYER_ENVIRONMENT = {
    "XR_API_LAYER_PATH": f"{live.LAYERS}/openxr.d:/usr/share/openxr/1/api_layers/explicit.d",
    "XR_ENABLE_API_LAYERS": "XR_APILAYER_ARCLAB_faults",
}
# The optics of Monado's remote headset, whose panel shows each eye without distortion.
EYE_SIZE = (480, 540)
PANEL, UNSEEN_PANEL = "/run/panel", (32, 18)
EYE_SPACING = 0.063
FOCAL_LENGTH = EYE_SIZE[0] / 2 / math.tan(math.radians(85 / 2))  # pixels


class Case(live.Case):
    screen_folder = "/run/desktop"
    wearer = None
    steady = False  # whether every frame counts as BEAT_MS, however long it takes
    looking = True  # whether the panel has its full size

    def setUp(self):
        super().setUp()
        if not Case.wearer:
            Case.wearer = wearer.Wearer()
            atexit.register(Case.wearer.close)
        self.wearer.reset()

    def start(self, *arguments, scale=100, mode="vr", faults=(), env=None, wait=True,
              program=None, looking=False, window="320x180"):
        """Starts Arclab. It draws `scale` percent of EYE_SIZE: less is much faster.
        `faults` are those of tests/layers. With `looking`, the first see() takes no frames."""
        env = {**LAYER_ENVIRONMENT, "OXR_VIEWPORT_SCALE_PERCENTAGE": scale, **(env or {})}
        if any(fault.startswith(("hide=", "offer=")) for fault in faults):
            env["XR_RUNTIME_JSON"] = live.LAYERS / "openxr_front.json"
        if self.steady:
            faults = (*faults, f"beat={BEAT_MS}")
        self.wearer.send()
        self.looking = True
        app = self.launch([program or harness.ARCLAB, *arguments, "--mode", mode,
                           "--size", window], env, faults, "xrEndFrame")
        app.beat = BEAT_MS / 1000 if self.steady else None
        if wait:
            self.await_picture(looking)
        return app

    def await_picture(self, looking=False):
        def faded_in():
            shown = [call["time"] for call in self.app.calls("xrEndFrame") if call["layers"]]
            return len(shown) > 5 and shown[-2] - shown[3] > FADE_SECONDS
        if not looking:
            self.app.until(lambda: self.app.calls("xrEndFrame"), "a frame")
            self.look_away()
        self.app.until(faded_in, "frames in the headset")

    def resize_panel(self, width, height):
        """Returns whether there was one: Monado opens it anew, at full size, for each session."""
        command = f"xdotool search --name ^Monado$ windowsize {width} {height}"
        return subprocess.run(command.split(), env={**os.environ, "DISPLAY": ":0"},
                              timeout=live.PATIENCE).returncode == 0

    def look_away(self):
        """Shrinks the panel until the next see(). Painting it costs twice what Arclab does."""
        self.app.until(lambda: self.resize_panel(*UNSEEN_PANEL), "the panel")
        self.looking = False

    def hold(self, frames=2):
        """Sends the wearer's state, and returns the calls of `frames` frames that saw it."""
        self.wearer.send()
        return self.app.frames(frames)

    def tap(self, hand, control, value=1):
        """Presses and releases: self.tap(self.wearer.right, "trigger"), or "stick", (0, 1)."""
        rest = getattr(hand, control)
        setattr(hand, control, value)
        self.hold()
        setattr(hand, control, rest)
        self.hold()

    def carry(self, hand, to):
        """Moves a hand there, a stride in each frame."""
        start = hand.position
        strides = math.ceil(math.dist(start, to) / STRIDE)
        for stride in range(1, strides + 1):
            hand.position = tuple(a + (b - a) * stride / strides for a, b in zip(start, to))
            self.hold(1)

    def see(self):
        """The compositor's output: the left eye and the right, side by side. The first look takes
        a few frames, and waits for a picture that is not all black."""
        if not self.looking:
            width, height = 2 * EYE_SIZE[0], EYE_SIZE[1]
            self.resize_panel(width, height)
            lower_half = (0, height // 2, width, height)
            self.app.until(lambda: live.read_screen(PANEL).crop(lower_half).getbbox(), "the panel")
            self.app.frames(1)
            self.looking = True
        return live.read_screen(PANEL)

    def eyes(self):
        both = self.see()
        width, height = EYE_SIZE
        return [both.crop((eye * width, 0, (eye + 1) * width, height)) for eye in (LEFT, RIGHT)]

    def shows_words(self):
        """Whether the mirror window has its grey banner across the middle, with words on it."""
        seen = self.see_window()
        middle = seen.height // 2
        line = seen.crop((0, middle - 8, seen.width, middle + 8)).convert("L")
        return seen.getpixel((1, middle)) == (40, 40, 40) and line.getextrema()[1] > 150

    def place_of(self, point, eye):
        """The pixel of an eye's picture that should show a point of the wearer's room."""
        seen = wearer.local(point, self.wearer.head_position, self.wearer.head_orientation)
        if self.wearer.eyes:
            optics = self.wearer.eyes[eye]
            x, y, z = wearer.local(seen, optics.position, optics.orientation)
        else:
            x, y, z = wearer.local(seen, ((eye - 0.5) * EYE_SPACING, 0, 0), (0, 0, 0, 1))
        return EYE_SIZE[0] / 2 - FOCAL_LENGTH * x / z, EYE_SIZE[1] / 2 + FOCAL_LENGTH * y / z


def enter():
    """Returns in a copy of the calling script that runs under with-headset; this one ends."""
    if "MONADO_PID" in os.environ:
        return
    program = Path(harness.ARCLAB).resolve()
    env = {**os.environ, "ARCLAB": str(program), "HEADSET_BIND": f"{harness.ROOT}:{program.parent}"}
    status = subprocess.run([HERE / "with-headset", "python3", *sys.argv], env=env).returncode
    if status == CANNOT_SET_UP:
        harness.skip_all("Monado cannot be set up here, for the reason above")
    sys.exit(status)


def main():
    """Runs the calling file's tests."""
    enter()
    harness.main()
