"""The flash rule of WCAG 2.3.1, measured on rendered frames.

A flash is a pair of opposite changes of 0.10 or more in a pixel's relative luminance, the darker
state below 0.80; or a pair of opposite changes to or from a saturated red. No more than a quarter
of any 10 degree square of the view may flash more than three times in a second.

    verdict = flash.measure(self.folder, "arcs", "--fire-at", flash.taps(10, 2), "--seconds", 2)
    self.assertTrue(verdict.safe, verdict)
"""

import math
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

import harness

VIEW_DEGREES = 60
LIMIT = 0.25
MOST_CHANGES = 6  # in a second: three flashes


@dataclass
class Verdict:
    share: float  # of the worst 10 degree square, that flashes too often
    red_share: float
    swing: float  # the most that the mean luminance of any such square changes: its drama
    lit: float  # the share of the view whose luminance ever rises by half or more

    @property
    def safe(self):
        return self.share <= LIMIT and self.red_share <= LIMIT


def taps(per_second, seconds, start=0.1):
    """The argument of --fire-at for a steady rate."""
    count = math.ceil((seconds - start) * per_second)
    return ",".join(f"{start + i / per_second:.4f}" for i in range(count))


def linear(frames):
    """8-bit sRGB to linear light."""
    value = np.arange(256, dtype=np.float32) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)[frames]


def changes(levels, step, darker_below=math.inf, counts=None):
    """Marks each frame in which a pixel completes a change against the direction of its last.

    With `counts`, a change is one only if that holds for the state at either end of it.
    """
    counts = np.ones(levels.shape, bool) if counts is None else counts
    low, high = levels[0].copy(), levels[0].copy()
    low_counts, high_counts = counts[0].copy(), counts[0].copy()
    direction = np.zeros(low.shape, np.int8)
    marks = np.zeros(levels.shape, bool)
    for i, level in enumerate(levels):
        rose = (direction <= 0) & (level - low >= step) & (low < darker_below)
        rose &= low_counts | counts[i]
        fell = (direction >= 0) & (high - level >= step) & (level < darker_below) & ~rose
        fell &= high_counts | counts[i]
        marks[i] = rose | fell
        direction[rose], direction[fell] = 1, -1
        for extreme, flags, new in ((low, low_counts, fell | (level < low)),
                                    (high, high_counts, rose | (level > high))):
            extreme[new], flags[new] = level[new], counts[i][new]
    return marks


def square_means(planes, side):
    """The mean of every square of that side, in each plane."""
    sums = np.pad(planes.cumsum(-1).cumsum(-2), ((0, 0), (1, 0), (1, 0)))
    return (sums[:, side:, side:] - sums[:, :-side, side:] - sums[:, side:, :-side]
            + sums[:, :-side, :-side]) / side ** 2


def worst_share(marks, fps, side):
    so_far = np.pad(marks.cumsum(0, dtype=np.int16), ((1, 0), (0, 0), (0, 0)))
    window = min(fps, len(marks))
    too_often = so_far[window:] - so_far[:-window] > MOST_CHANGES
    return float(square_means(too_often, side).max())


def judge(frames, fps):
    """`frames` is 8-bit sRGB, by time, row, column and channel, of a view 60 degrees high."""
    light = linear(frames[..., :3])
    red, green, blue = np.moveaxis(light, -1, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    # A square is smallest in pixels, and so strictest, at the centre of the view.
    side = round(frames.shape[1] * math.tan(math.radians(5))
                 / math.tan(math.radians(VIEW_DEGREES / 2)))
    saturated = red >= 0.8 * np.maximum(red + green + blue, 1e-6)
    redness = np.maximum(red - green - blue, 0) * 320
    means = square_means(luminance, side)
    return Verdict(share=worst_share(changes(luminance, 0.1, darker_below=0.8), fps, side),
                   red_share=worst_share(changes(redness, 20, counts=saturated), fps, side),
                   swing=float((means.max(0) - means.min(0)).max()),
                   lit=float((luminance.max(0) > 1.5 * luminance.min(0) + 0.004).mean()))


def measure(folder, *arguments, fps=30, size="256x144", skip=0):
    """Renders a run offscreen and judges it, less its first `skip` seconds."""
    frames = Path(tempfile.mkdtemp(dir=folder))
    harness.run(*arguments, "--mode", "offscreen", "--fps", fps, "--size", size,
                "--capture", frames)
    paths = sorted(frames.glob("*.png"))[round(skip * fps):]
    assert len(paths) > fps, "the rule needs more than a second of frames"
    return judge(np.stack([np.asarray(Image.open(path).convert("RGB")) for path in paths]), fps)
