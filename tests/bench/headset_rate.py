"""Each scene's frames a second on Monado at render.quality=low, beside hello_xr's in the same run,
the longest gap between frames while scenes are switched, and the rate with each view.mirror.
Run it on a quiet machine:

    sudo /usr/bin/python3 tests/bench/headset_rate.py [SECONDS]
"""

import os
import statistics
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "headset"))
import monado  # noqa: E402
import harness  # noqa: E402

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 8
SETTLING_SECONDS = SECONDS / 2  # for shaders to compile, and the resolution to find its level
TARGET = 1 / 6
MIRROR_TARGET = 0.9  # of the rate with the eye's view
MIRROR_ROUNDS = 3  # taken in turn, and the best of each kept, as a shared processor's speed drifts
MIRROR_SCALES = (100, 30)  # eyes that keep a software driver busy, and ones that leave it time
LOW = ["--set", "render.quality=low", "--seed", 1]


def gaps_over(app, seconds, action=None):
    """The times between the frames of the next `seconds`, which start with `action`."""
    began = app.frames()[-1]["time"]
    if action:
        action()
    time.sleep(seconds)
    app.frames()
    times = [call["time"] for call in app.calls("xrEndFrame", began) if call["layers"]]
    return [after - before for before, after in zip(times, times[1:])]


def rate(app):
    time.sleep(SETTLING_SECONDS)
    return 1 / statistics.mean(gaps_over(app, SECONDS))


def own_views(app, since):
    """How many of the mirror's frames were drawn apart: they are submitted after xrEndFrame."""
    names = ("xrEndFrame", "vkQueueSubmit", "vkQueuePresentKHR")
    calls = sorted((call for name in names for call in app.calls(name, since)),
                   key=lambda call: call["time"])
    return sum((one["call"], other["call"]) == names[1:] for one, other in zip(calls, calls[1:]))


class Bench(monado.Case):
    """A test case for the sake of its harness."""

    def peer_rate(self):
        # The wrapper drops Arclab's options. hello_xr ends with its input, so that stays open.
        wrapper = self.folder / "hello_xr"
        wrapper.write_text(f"#!/bin/sh\nmkfifo {self.folder}/input\n"
                           f"exec hello_xr -g Vulkan2 <>{self.folder}/input\n")
        wrapper.chmod(0o755)
        app = self.start(program=wrapper)
        measured = rate(app)
        app.kill()
        return measured

    def print_switches(self, scenes):
        app = self.start(scenes[0], *LOW)
        print(f"\n{'Switch to':<10} {'longest gap':>12} {'usual gap':>10} {'ratio':>6}")
        for number in [*range(1, len(scenes)), 0]:
            before = statistics.median(gaps_over(app, SECONDS / 8))
            longest = max(gaps_over(app, SECONDS / 3, lambda: self.press(number + 1)))
            usual = max(before, statistics.median(gaps_over(app, SECONDS / 8)))
            print(f"{scenes[number]:<10} {1000 * longest:>9.0f} ms {1000 * usual:>7.0f} ms "
                  f"{longest / usual:>6.1f}", flush=True)
        self.assertEqual(app.end()["scene"], scenes[0])

    def print_mirrors(self, scene):
        """Returns the views that slow the headset."""
        print(f"\n{'Mirror':<10} {'eyes':>5} {'frames/s':>9} {'ratio':>6} {'own frames/s':>13}")
        slowing = []
        for scale in MIRROR_SCALES:
            runs = {view: [] for view in ("eye", "steady", "camera")}
            for view in [*runs] * MIRROR_ROUNDS:
                app = self.start(scene, *LOW, "--set", f"view.mirror={view}", scale=scale,
                                 window="1280x720")
                measured = rate(app)
                runs[view].append((measured, own_views(app, time.monotonic() - SECONDS) / SECONDS))
                app.end()
            for view, taken in runs.items():
                best, own = max(taken)
                ratio = best / max(runs["eye"])[0]
                print(f"{view:<10} {scale:>4}% {best:>9.1f} {ratio:>6.2f} {own:>13.1f}"
                      f"{'' if ratio >= MIRROR_TARGET else '  missed'}", flush=True)
                slowing += [view] * (ratio < MIRROR_TARGET)
        return slowing

    def runTest(self):
        scenes = [line.split()[0] for line in harness.run("--list-scenes").stdout.splitlines()]
        peer = self.peer_rate()
        print(f"Software Vulkan on {os.cpu_count()} cores, each eye %dx%d; " % monado.EYE_SIZE
              + f"the target is a ratio of {TARGET:.3f}")
        print(f"{'Program':<10} {'frames/s':>9} {'ratio':>6} {'resolution':>10}")
        print(f"{'hello_xr':<10} {peer:>9.1f} {1:>6.3f}")
        missed = []
        for scene in scenes:
            app = self.start(scene, "--tour", *LOW, env={"DISPLAY": None})
            measured = rate(app)
            resolution = app.end()["resolution"]
            print(f"{scene:<10} {measured:>9.1f} {measured / peer:>6.3f} {resolution:>10.2f}"
                  f"{'' if measured / peer >= TARGET else '  missed'}", flush=True)
            missed += [scene] * (measured / peer < TARGET)
        self.print_switches(scenes)
        missed += self.print_mirrors(scenes[0])
        self.assertEqual(missed, [], "below the target")


monado.enter()
result = unittest.TestResult()
Bench().run(result)
for _, trace in result.errors + result.failures:
    print(trace, file=sys.stderr)
sys.exit(not result.wasSuccessful())
