"""--video and --fov."""

import os
import shutil
import signal
import subprocess

import numpy
from PIL import Image

import harness
import live

SMALL = ("--set", "render.quality=low", "--size", "65x37")
FPS, RATE = 20, 44100


def decode(film, *how):
    return subprocess.run(["ffmpeg", "-loglevel", "error", "-i", f"file:{film}", *how, "-"],
                          capture_output=True, check=True, stdin=subprocess.DEVNULL).stdout


def frames_of(film):
    raw = decode(film, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24")
    return numpy.frombuffer(raw, numpy.uint8).reshape(-1, 38, 66, 3)[:, :37, :65].astype(float)


class Video(harness.Case):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_an_arc_is_heard_in_the_frame_that_first_shows_it(self):
        name = "-pipe:1 $(x) %d.mp4"
        harness.run(*SMALL, "--video", name, "--fps", FPS, "--fire-at", 1.21, "--seconds", 1.5,
                    "--capture-from", 0.9, "--screenshot", "last.png", "--fov", 30)
        self.assertEqual(sorted(os.listdir()), [name, "last.png"])
        frames = frames_of(name)
        self.assertEqual(len(frames), 0.6 * FPS)
        with Image.open("last.png") as last:
            self.assertLess(abs(frames[-1] - numpy.asarray(last.convert("RGB"))).mean(), 8)

        sound = numpy.frombuffer(decode(name, "-f", "f32le", "-ac", "1"), numpy.float32)
        self.assertAlmostEqual(len(sound) / RATE, 0.6, delta=0.03)
        change = abs(numpy.diff(frames, axis=0)).mean(axis=(1, 2, 3))
        seen = 1 + numpy.argmax(change > 0.3 * change.max())
        heard = numpy.argmax(abs(sound) > 0.3 * abs(sound).max()) / RATE
        self.assertEqual(seen, 0.3 * FPS)
        self.assertAlmostEqual(heard, seen / FPS, delta=0.02)

    def test_a_shot_at_the_very_start_is_as_loud_as_a_later_one(self):
        peaks = []
        for start in (0, 1):
            harness.run("spin", *SMALL, "--video", f"{start}.mkv", "--fps", FPS, "--fire-at", start,
                        "--capture-from", start, "--seconds", start + 0.2)
            sound = decode(f"{start}.mkv", "-f", "f32le", "-ac", "1")
            peaks.append(abs(numpy.frombuffer(sound, numpy.float32)).max())
        self.assertAlmostEqual(peaks[0] / peaks[1], 1, delta=0.3)

    def test_ctrl_c_leaves_a_film_that_plays(self):
        command = [harness.ARCLAB, *SMALL, "--video", "cut.mp4", "--seconds", "3000"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as app:
            try:
                live.until(lambda: any(p.stat().st_size for p in self.folder.iterdir()), "a film")
            finally:
                os.killpg(app.pid, signal.SIGINT)  # as a terminal does
            self.assertIn(b"interrupted", app.stderr.read())
        self.assertEqual(app.returncode, 130)
        self.assertEqual(os.listdir(), ["cut.mp4"])
        self.assertGreater(len(frames_of("cut.mp4")), 0)

    def test_an_ffmpeg_that_is_missing_or_fails_leaves_the_earlier_film(self):
        (self.folder / "a.mkv").write_text("earlier")
        film = (*SMALL, "--video", "a.mkv", "--seconds", 0.1)
        done = harness.run(*film, status=1, env={"PATH": str(self.folder)})
        self.assertIn("needs ffmpeg, which was not found", done.stderr)
        (self.folder / "ffmpeg").symlink_to(shutil.which("false"))
        done = harness.run(*film, status=1, env={"PATH": str(self.folder)})
        self.assertIn("cannot write a.mkv: ffmpeg failed", done.stderr)
        self.assertEqual(sorted(os.listdir()), ["a.mkv", "ffmpeg"])
        self.assertEqual((self.folder / "a.mkv").read_text(), "earlier")

    def test_wrong_usage(self):
        for words, *arguments in (("ends in .mp4", "--video", "a.png"),
                                  ("ends in .mp4", "--video", "-"),
                                  ("cannot write", "--video", "none/a.mp4"),
                                  ("made offscreen", "--video", "a.mp4", "--mode", "vr"),
                                  ("both name", "--video", "a.mp4", "--trace", "a.mp4"),
                                  ("--fov", "--fov", "180")):
            self.assertIn(words, harness.run(*arguments, status=2).stderr)
        self.assertEqual(os.listdir(), [])


if not shutil.which("ffmpeg"):
    harness.skip_all("ffmpeg is not installed")
harness.main()
