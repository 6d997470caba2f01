"""The flash rule of WCAG 2.3.1, measured on rendered frames. docs/comfort.md words it.

    verdict = flash.measure(self.folder, "arcs", "--fire-at", flash.taps(10, 2), "--seconds", 2)
    self.assertTrue(verdict.safe, verdict)  # or verdict.safe_for_lights, which is stricter
"""

import math
import tempfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

import harness

FPS = 90
SIZE = "384x216"
VIEW_DEGREES = 60
QUARTER = 0.25
MOST_CHANGES = 6  # in a second: three flashes
TOGETHER = FPS // 30  # frames within which changes are concurrent
QUICK = {"LP_NUM_THREADS": "0",  # software drawing costs least on one thread
         "LD_PRELOAD": "libplain_pictures.so", "LD_LIBRARY_PATH": str(harness.LAYERS)}

VALUES = np.arange(256, dtype=np.float32) / 255
LINEAR = np.where(VALUES <= 0.04045, VALUES / 12.92, ((VALUES + 0.055) / 1.055) ** 2.4)


@dataclass
class Verdict:
    """Each figure is that of the worst 10 degree square in the worst second."""

    changes: int  # of over a quarter of its pixels together, in alternate directions
    red_changes: int
    share: float  # of its pixels that each change too often, together or not
    red_share: float
    swing: float  # the most that its mean luminance changes: the drama
    lit: float  # the share of the whole view whose luminance ever rises by half or more

    @property
    def safe(self):
        """The first measure, which everything must keep."""
        return max(self.changes, self.red_changes) <= MOST_CHANGES

    @property
    def safe_for_lights(self):
        """Both measures, which hold where only light changes."""
        return self.safe and max(self.share, self.red_share) <= QUARTER


def taps(per_second, seconds, start=0.1):
    """The argument of --fire-at for a steady rate."""
    count = math.ceil((seconds - start) * per_second)
    return ",".join(f"{start + i / per_second:.4f}" for i in range(count))


def run_sums(rows, length):
    """The sum of every run of that many rows, by doubling: it is quicker than a cumulative sum."""
    if length == 1:
        return rows
    half = length // 2
    halves = run_sums(rows, half)
    sums = halves[:-half] + halves[half:]
    return sums[:-1] + rows[length - 1:] if length % 2 else sums


def square_means(plane, side):
    """The mean of every square of that side."""
    if not plane.any():
        return np.zeros(np.subtract(plane.shape, side - 1), np.float32)
    sums = plane.astype(np.min_scalar_type(side ** 2)) if plane.dtype == bool else plane
    return run_sums(run_sums(sums, side).T, side).T / np.float32(side ** 2)


class LastSecond:
    """Counts marks in each place over the last second."""

    def __init__(self):
        self.marks, self.counts = deque(), np.int8(0)

    def add(self, marks):
        self.marks.append(marks)
        self.counts = self.counts + marks.view(np.int8)
        if len(self.marks) > FPS:
            self.counts -= self.marks.popleft()
        return self.counts


class Meter:
    """Both measures of one quantity, which is given frame by frame."""

    def __init__(self, side, step, darker_below=math.inf):
        self.side, self.step, self.darker_below = side, step, darker_below
        self.pixels, self.squares = LastSecond(), LastSecond()
        self.low = None
        self.pixel_direction = self.square_direction = np.int8(0)
        self.recent = deque(maxlen=TOGETHER)
        self.changes, self.share = 0, 0.0

    def pixel_changes(self, level, counts):
        """Where a pixel completes a rise, and a fall, against the direction of its last change.

        A change is one only if `counts` holds for the state at either end of it.
        """
        if self.low is None:
            self.low, self.high = (level.copy(), counts.copy()), (level.copy(), counts.copy())
        (low, low_counts), (high, high_counts) = self.low, self.high
        rose = (self.pixel_direction <= 0) & (level - low >= self.step) & (low < self.darker_below)
        rose &= low_counts | counts
        fell = (self.pixel_direction >= 0) & (high - level >= self.step) & ~rose
        fell &= (level < self.darker_below) & (high_counts | counts)
        self.pixel_direction = self.pixel_direction * ~(rose | fell) + rose - fell.view(np.int8)
        for (extreme, flags), new in ((self.low, fell | (level < low)),
                                      (self.high, rose | (level > high))):
            np.copyto(extreme, level, where=new)
            np.copyto(flags, counts, where=new)
        return rose, fell

    def square_changes(self, rose, fell):
        """Where a square changes. The pixels' changes that make it do so count only once."""
        self.recent.append(np.stack([square_means(marks, self.side) for marks in (rose, fell)]))
        rising, falling = sum(self.recent)
        up = (self.square_direction <= 0) & (rising > QUARTER)
        down = (self.square_direction >= 0) & (falling > QUARTER) & ~up
        same = ~(up | down)
        self.square_direction = self.square_direction * same + up - down.view(np.int8)
        for shares in self.recent:
            shares *= same
        return ~same

    def add(self, level, counts):
        rose, fell = self.pixel_changes(level, counts)
        changes = self.squares.add(self.square_changes(rose, fell))
        self.changes = max(self.changes, int(changes.max()))
        too_often = self.pixels.add(rose | fell) > MOST_CHANGES
        if too_often.any():
            self.share = max(self.share, float(square_means(too_often, self.side).max()))


def judge(frames):
    """Each frame is 8-bit sRGB, by row, column and channel, of a view 60 degrees high."""
    # A square is smallest in pixels, and so strictest, at the centre of the view.
    side = round(len(frames[0]) * math.tan(math.radians(5))
                 / math.tan(math.radians(VIEW_DEGREES / 2)))
    general, reds = Meter(side, 0.1, darker_below=0.8), Meter(side, 20)
    least, most = [math.inf] * 2, [0] * 2
    for frame in frames:
        red, green, blue = LINEAR.take(np.moveaxis(frame, 2, 0)[:3])
        luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
        general.add(luminance, np.ones(luminance.shape, bool))
        reds.add(np.maximum(red - green - blue, 0) * 320, red > 0.8 * (red + green + blue))
        both = square_means(luminance, side), luminance
        least, most = list(map(np.minimum, least, both)), list(map(np.maximum, most, both))
    return Verdict(changes=general.changes, red_changes=reds.changes,
                   share=round(general.share, 3), red_share=round(reds.share, 3),
                   swing=round(float((most[0] - least[0]).max()), 3),
                   lit=round(float((most[1] > 1.5 * least[1] + 0.004).mean()), 3))


def read(folder):
    """The frames that --capture left there."""
    return [np.asarray(Image.open(path)) for path in sorted(Path(folder).glob("*.png"))]


def measure(folder, *arguments, skip=0):
    """Renders a run offscreen and judges it. Its first `skip` seconds are not drawn."""
    frames = tempfile.mkdtemp(dir=folder)
    harness.run(*arguments, "--mode", "offscreen", "--fps", FPS, "--size", SIZE,
                "--capture", frames, "--capture-from", skip, env=QUICK)
    return judge(read(frames))


def play(folder, scene, lines, seconds, *settings, **window):
    """Judges these lines of script at low quality: the cheapest, and with no MSAA the one that
    flickers most."""
    script = Path(folder) / "flashes.txt"
    script.write_text("\n".join(["arclab-script 1", *lines]))
    options = [word for setting in ("render.quality=low", *settings) for word in ("--set", setting)]
    verdict = measure(folder, scene, "--script", script, "--seconds", seconds, "--seed", 1,
                      *options, **window)
    print(verdict)
    return verdict


def tapping(per_second, seconds, hands=("right",)):
    """Lines of script that pull these hands' triggers at a steady rate."""
    return [f"{time} tap {hand}" for time in taps(per_second, seconds).split(",") for hand in hands]
