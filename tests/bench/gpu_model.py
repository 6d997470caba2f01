"""Estimates a frame's time on a Radeon RX 6600 from counts; docs/performance.md has the method.

With arguments, such as `arcs --tour --seconds 5`, it shows where that run's dearest frame goes.
"""

import collections
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import harness

COUNTER = Path(harness.ARCLAB).parent / "tests/bench/gpu_counter"
TREE = Path(os.environ.get("HEADSET_ROOT", "/var/cache/virtual-headset"))
SHRINK = 8  # as in gpu_counter.c
SMALL_EYE = f"{2064 // SHRINK}x{2208 // SHRINK}"
TOUR_MS, CLOSE_MS = 6, 8

# What the card can do in a millisecond, at its published rates, and the share that is reached.
CYCLES = 2.49e6
OPERATIONS, READS, PIXELS, TRIANGLES = (units * CYCLES for units in (1792, 112, 64, 2))
BYTES = 224e6
EFFICIENCY = 0.8
QUARTER_RATE = re.compile(r"v_(rcp|rsq|sqrt|exp|log|sin|cos)_|v_mul_(lo|hi)_.32|v_mad_.64")
# Pixels are shaded in squares of four, so some outside each triangle are too. This many:
WASTED = collections.defaultdict(lambda: 100, {"mesh.frag": 7, "outline.frag": 7})

Pipeline = collections.namedtuple("Pipeline", "name samples area bytes vertex fragment")


def run(arguments, icd, start=(), **env):
    command = [*start, COUNTER, *arguments, "--mode", "offscreen", "--stereo", "--size", SMALL_EYE,
               "--set", "render.quality=high"]
    env = {**os.environ, **env, "VK_ICD_FILENAMES": str(icd), "NODEVICE_SELECT": "1"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"gpu_model: {COUNTER} gave {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stderr


def tally(listing):
    """A shader's cycles and texture reads, each keyed by its loop: from 1, or 0 for none."""
    lines = [line.split() for line in listing.splitlines() if line.strip()]
    labels, loops = {}, {}
    for number, words in enumerate(lines):
        if words[0].endswith(":"):
            labels[words[0][:-1]] = number
        elif "branch" in words[0] and words[1] in labels:
            loops[labels[words[1]]] = number
    counts = collections.Counter()
    for number, (operation, *_) in enumerate(lines):
        loop = max((n for n, start in enumerate(loops, 1) if start <= number < loops[start]),
                   default=0)
        if operation.startswith("v_"):
            counts["cycles", loop] += 4 if QUARTER_RATE.match(operation) else 1
        counts["reads", loop] += operation.startswith("image_")
    return counts


def compile_pipelines():
    """Has Mesa's Radeon driver compile every pipeline, for a card that is not there."""
    libraries = TREE / "usr/lib/x86_64-linux-gnu"
    log = run(["--seconds", "0.1"], TREE / "usr/share/vulkan/icd.d/radeon_icd.json",
              [libraries / "ld-linux-x86-64.so.2", "--library-path",
               f"{libraries}:{libraries}/pulseaudio"],
              RADV_FORCE_FAMILY="navi23", RADV_DEBUG="shaders", MESA_SHADER_CACHE_DISABLE="true")
    pipelines = []
    for text, *sizes, name in re.findall(r"(.*?)@pipeline (\d+) (\d+) (\d+) (\S+)", log, re.S):
        stages = dict(re.findall(r"^(Vertex|Pixel) Shader[^\n]*\ndisasm:\n(.*?)\n\n", text,
                                 re.S | re.M))
        pipelines.append(Pipeline(name, *map(int, sizes), tally(stages["Vertex"]),
                                  tally(stages.get("Pixel", ""))))
    return pipelines


def draw_ms(pipeline, triangles, samples, trips):
    pixels = samples / pipeline.samples * pipeline.area
    shaded = pixels + WASTED[pipeline.name] * triangles if pipeline.name.endswith("frag") else 0
    cycles, reads = (sum(pipeline.fragment[what, loop] * times for loop, times in enumerate(trips))
                     for what in ("cycles", "reads"))
    geometry = triangles * max(1 / TRIANGLES, pipeline.vertex["cycles", 0] / OPERATIONS)
    return (geometry + max(shaded * cycles / OPERATIONS, shaded * reads / READS, pixels / PIXELS,
                           pixels * pipeline.bytes / BYTES)) / EFFICIENCY


def frames(pipelines, *arguments):
    """For each second of a run, the milliseconds that each shader takes."""
    icd = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
    with tempfile.TemporaryDirectory(prefix="arclab-") as pictures:
        log = run([*arguments, "--fps", "1", "--capture", pictures], icd)
    for fills, lights, moved, draws in re.findall(r"^@frame (\d+) (\d+) (\d+) (.*)", log, re.M):
        times = collections.Counter({"images": int(moved) / BYTES / EFFICIENCY})
        # The only loops that are not unrolled are mesh.frag's two, in this order.
        trips = (1, int(fills), int(lights))
        for draw in draws.split():
            number, triangles, samples = map(int, draw.split(","))
            pipeline = pipelines[number]
            times[pipeline.name] += draw_ms(pipeline, triangles, samples, trips)
        yield times


def summary(seconds, parts):
    totals = [sum(times.values()) for times in seconds]
    worst = totals.index(max(totals))
    dearest = ", ".join(f"{name.split('.')[0]} {ms:.2f}"
                        for name, ms in seconds[worst].most_common(parts))
    return max(totals), (f"{sorted(totals)[len(totals) // 2]:6.1f} {max(totals):6.1f} "
                         f"{worst + 1:4} s  {dearest}")


def check(scenes):
    if not (TREE / "usr/share/vulkan/icd.d/radeon_icd.json").exists():
        print(f"SKIPPED: there is no Mesa 25 in {TREE}; the part `headset` puts it there.")
        return True
    print("A model, not a measurement: milliseconds on an RX 6600, both eyes, high quality. "
          f"Targets: {TOUR_MS} in a tour, {CLOSE_MS} close to the arcs.")
    print(f"{'scene':10} {'median':>6} {'worst':>6} {'at':>6}  most of which is")
    pipelines = compile_pipelines()
    runs = [(scene, [scene, "--tour"], TOUR_MS) for scene in scenes]
    runs.append(("close", ["--script", Path(__file__).with_name("close-to-arcs.txt")], CLOSE_MS))
    all_met = True
    for name, arguments, target in runs:
        worst, line = summary(list(frames(pipelines, *arguments)), 4)
        all_met &= worst <= target
        print(f"{name:10} {line}{'' if worst <= target else '  MISSED'}")
    return all_met


if __name__ == "__main__":
    print(summary(list(frames(compile_pipelines(), *sys.argv[1:])), None)[1])
