#!/usr/bin/python3
"""Runs the commands in docs/lessons.md, and plots what they print against theory.

The theory here knows nothing of the program. tests/cli/test_lessons.py holds the one to the other.
"""

import csv
import math
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
import harness  # noqa: E402

PAGE = harness.ROOT / "docs/lessons.md"
G, MU0 = 9.81, 4e-7 * math.pi
MAGNET_RADIUS, MAGNET_DENSITY, COPPER = 0.02, 4900, 5.8e7
MAGNET_VOLUME = 4 / 3 * math.pi * MAGNET_RADIUS ** 3


def carry(degrees, drag, lift, speed=45):
    """Newton's second law for a golf ball, by the midpoint rule. A vector is x + iy."""
    k, step = 1.2 * math.pi * 0.021335 ** 2 / (2 * 0.04593), 0.005

    def acceleration(v):
        return -1j * G + k * abs(v) * v * (1j * lift - drag)

    place, velocity = 0j, speed * 1j ** (degrees / 90)
    while True:
        middle = velocity + step / 2 * acceleration(velocity)
        if (place + step * middle).imag < 0:
            return place.real - place.imag * middle.real / middle.imag
        place, velocity = place + step * middle, velocity + step * acceleration(middle)


def moment(remanence):
    return remanence * MAGNET_VOLUME / MU0


def pull(distance):
    return 3 * MU0 * moment(0.4) ** 2 / (2 * math.pi * distance ** 4)


def sinking_speed(remanence):
    inner, outer = 1.1 * MAGNET_RADIUS, 1.6 * MAGNET_RADIUS
    drag = 15 / 1024 * (MU0 * moment(remanence)) ** 2 * COPPER * (inner ** -3 - outer ** -3)
    return MAGNET_DENSITY * MAGNET_VOLUME * G / drag


def peek_field(radius=0.25):
    """In kV/m."""
    return 2720 * (1 + 0.54 / math.sqrt(100 * radius))


def breakdown(gap, radius=0.25):
    """Kelvin's images, for one kilovolt: each is a charge at a distance from the live centre."""
    apart, charge, at, field = 2 * radius + gap, radius, 0, 0
    while charge > 1e-9:
        image, image_at = -charge * radius / (apart - at), apart - radius ** 2 / (apart - at)
        field += charge / (radius - at) ** 2 - image / (image_at - radius) ** 2
        charge, at = -image * radius / image_at, radius ** 2 / image_at
    return peek_field(radius) / field


@dataclass
class Curve:
    label: str
    column: str  # of the CSV; with none, it is only a line to compare with
    theory: Callable
    air: str = None  # the rows that it takes


@dataclass
class Axis:
    label: str
    ticks: tuple
    log: bool = False

    def share(self, value):
        low, high, value = map(math.log if self.log else float,
                               (self.ticks[0], self.ticks[-1], value))
        return (value - low) / (high - low)


@dataclass
class Lesson:
    name: str
    key: str
    x: Axis
    y: Axis
    curves: tuple
    percent: float  # by which a run may differ from theory

    def points(self, curve, rows):
        return [(float(row[self.key]), float(row[curve.column])) for row in rows
                if curve.column and row.get("spin.air") == curve.air]


LESSONS = (
    Lesson("spin", "spin.elevation", Axis("Launch angle, degrees", range(0, 71, 10)),
           Axis("Carry, m", range(0, 251, 50)),
           (Curve("Vacuum", "carry_m", lambda a: 45 ** 2 * math.sin(math.radians(2 * a)) / G, "0"),
            Curve("Drag and backspin", "carry_m", lambda a: carry(a, 0.25, 0.2), "1.2"),
            Curve("Drag alone", "ghost_carry_m", lambda a: carry(a, 0.25, 0), "1.2")), 0.5),
    Lesson("fourth-power", "magnets.distance",
           Axis("Distance between centres, m", (0.04, 0.06, 0.1, 0.2, 0.4), log=True),
           Axis("Force, N", (0.001, 0.01, 0.1, 1, 10, 100), log=True),
           (Curve("Two dipoles: 1/r⁴", "force_n", pull),
            Curve("An inverse square", None, lambda r: pull(0.04) * (0.04 / r) ** 2)), 0.1),
    Lesson("lenz", "magnets.remanence", Axis("Remanence, T", (0.1, 0.3, 0.5, 0.7, 0.9)),
           Axis("Speed half way down, m/s", (0, 0.2, 0.4, 0.6, 0.8)),
           (Curve("In copper: 1/B²", "pipe_speed_m_s", sinking_speed),), 3),
    Lesson("breakdown", "arcs.gap", Axis("Gap, m", (0, 0.1, 0.2, 0.3, 0.4)),
           Axis("Breakdown voltage, kV", range(0, 1201, 300)),
           (Curve("Spheres of 0.5 m", "breakdown_kv", breakdown),
            Curve("An even field", None, lambda gap: peek_field() * gap)), 0.5),
)


def run_page():
    """Each lesson, with the rows that its command in the page prints."""
    commands = re.findall(r"```sh\narclab (.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    for lesson, command in zip(LESSONS, commands, strict=True):
        done = harness.run(*shlex.split(command.replace("\\\n", "")))
        yield lesson, list(csv.DictReader(done.stdout.splitlines()))


def picture_path(lesson):
    return PAGE.parent / f"pictures/lesson-{lesson.name}.svg"


def plot(lesson, rows):
    left, top, width, height = 64, 56, 470, 250
    colors = ("#0b62b0", "#c2500a", "#20794a")

    def across(x):
        return round(left + width * lesson.x.share(x), 1)

    def down(y):
        return round(top + height * (1 - lesson.y.share(y)), 1)

    def text(x, y, words, anchor="middle", more=""):
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{more}>{words}</text>'

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="560" height="356" '
             'font-family="sans-serif" font-size="13">',
             '<rect width="560" height="356" fill="white"/>',
             text(left + width / 2, 346, lesson.x.label),
             text(-top - height / 2, 18, lesson.y.label, more=' transform="rotate(-90)"'),
             text(left, 44, "Dots are Arclab's results, and dashes are theory.", "start",
                  ' fill="#555"')]
    for tick in lesson.x.ticks:
        parts += [f'<path d="M{across(tick)} {top}v{height}" stroke="#ddd"/>',
                  text(across(tick), top + height + 18, tick)]
    for tick in lesson.y.ticks:
        parts += [f'<path d="M{left} {down(tick)}h{width}" stroke="#ddd"/>',
                  text(left - 7, down(tick) + 4, tick, "end")]
    xs = [float(row[lesson.key]) for row in rows]
    samples = [min(xs) + (max(xs) - min(xs)) * (i / 40) ** 1.5 for i in range(41)]
    for number, (curve, color) in enumerate(zip(lesson.curves, colors)):
        line = " ".join(f"{across(x)},{down(curve.theory(x))}" for x in samples)
        parts += [f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="1.5" '
                  'stroke-dasharray="6 4"/>',
                  text(left + 160 * number, 22, curve.label, "start",
                       f' fill="{color}" font-weight="bold"')]
        parts += [f'<circle cx="{across(x)}" cy="{down(y)}" r="4" fill="{color}"/>'
                  for x, y in lesson.points(curve, rows)]
    return "\n".join((*parts, "</svg>\n"))


if __name__ == "__main__":
    for each, its_rows in run_page():
        picture_path(each).write_text(plot(each, its_rows), "utf-8")
