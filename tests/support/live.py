"""What the tests of a running Arclab share, in a window (desktop/xvfb.py) or a headset
(headset/monado.py). They never sleep and hope: they wait for frames, or for a condition."""

import json
import os
import signal
import struct
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

import harness
from harness import LAYERS

PRELOAD = {"LD_PRELOAD": "libpreload_faults.so", "LD_LIBRARY_PATH": LAYERS}
PATIENCE = 60  # seconds, for a slow machine that is also busy
SHOWN_CHARACTERS = 3000


def until(condition, what, patience=PATIENCE):
    """Polls `condition` and returns its first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {patience} s for {what}")
        time.sleep(0.02)
    return value


def read_screen(folder):
    """The picture on an Xvfb that was started with `-fbdir folder`."""
    dump = (Path(folder) / "Xvfb_screen0").read_bytes()
    header = struct.unpack(">25I", dump[:100])
    pixels = dump[header[0] + 12 * header[19]:]
    return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGRX", header[12])


def read_picture(path):
    with Image.open(path) as picture:
        return picture.convert("RGB")


def brightness(picture):
    """The mean grey level, from 0 to 255."""
    return ImageStat.Stat(picture.convert("L")).mean[0]


def difference(one, other):
    """The mean difference in grey levels between two pictures of one size."""
    return brightness(ImageChops.difference(one, other))


def brightened(before, after, by=60):
    """A mask of the pixels that gained `by` grey levels: try its getbbox(), or centre()."""
    gain = ImageChops.subtract(after.convert("L"), before.convert("L"))
    return gain.point(lambda level: 255 * (level >= by))


def centre(mask):
    """The mean (x, y) of a mask's pixels, or None if it has none."""
    places = [divmod(i, mask.width) for i, on in enumerate(mask.tobytes()) if on]
    if not places:
        return None
    return (sum(x for _, x in places) / len(places) + 0.5,
            sum(y for y, _ in places) / len(places) + 0.5)


def recorded(path, start):
    """The numbers of each whole line of a recording that has `start` after its time."""
    lines = [line.partition(" ")[2] for line in Path(path).read_text().split("\n")[:-1]]
    return [[float(word) for word in line[len(start):].split()]
            for line in lines if line.startswith(start)]


class App:
    """A running Arclab, under the layers of tests/layers, which log its calls and inject faults."""

    beat = None  # the seconds that every frame counts as, if a layer fixes them

    def __init__(self, folder, command, env, faults, frame_call):
        self.folder, self.frame_call = folder, frame_call
        self._calls = []
        self.set_faults(*faults)
        (folder / "calls").touch()
        self._log = open(folder / "calls", "rb")
        env = {**os.environ, "ALSOFT_DRIVERS": "null", "WAYLAND_DISPLAY": None,
               "XDG_CONFIG_HOME": folder.parent / "config",
               "ARCLAB_FAULTS": folder / "faults", "ARCLAB_CALLS": folder / "calls",
               "VK_ADD_LAYER_PATH": LAYERS / "vulkan.d",
               "VK_INSTANCE_LAYERS": "VK_LAYER_ARCLAB_faults", **env}
        command = [*map(str, command), "--report", folder / "report.json"]
        with open(folder / "stderr", "wb") as errors:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=errors, stderr=errors, cwd=folder.parent,
                env={name: str(value) for name, value in env.items() if value is not None})

    def set_faults(self, *faults):
        """Replaces the faults, from the next frame on. The layers' sources list them."""
        (self.folder / "faults.new").write_text("".join(f"{fault}\n" for fault in faults))
        (self.folder / "faults.new").replace(self.folder / "faults")

    @property
    def messages(self):
        """All that it has printed."""
        return (self.folder / "stderr").read_text(errors="replace")

    def calls(self, name, since=0):
        """Its calls of one function, as dictionaries; `since` is a time.monotonic()."""
        while (line := self._log.readline()).endswith(b"\n"):
            self._calls.append(json.loads(line))
        self._log.seek(-len(line), os.SEEK_CUR)
        return [call for call in self._calls if call["call"] == name and call["time"] >= since]

    def until(self, condition, what):
        """As until(), but fails at once, with its messages, if the program ends."""
        def met():
            ended = self.process.poll() is not None
            value = condition()
            assert value or not ended, f"it ended ({self.process.returncode}) before {what}"
            return value
        try:
            return until(met, what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}:\n{self.messages[:SHOWN_CHARACTERS]}") from None

    def frames(self, count=1):
        """Waits for `count` whole frames, all begun after this call, and returns their calls."""
        now = time.monotonic()
        self.until(lambda: len(self.calls(self.frame_call, now)) > count, f"{count} frames")
        return self.calls(self.frame_call, now)[1:]

    def let_time_pass(self, seconds):
        """Waits for simulated time, of which a stalled frame gives little."""
        first = len(self.calls(self.frame_call))

        def passed():
            times = [call["time"] for call in self.calls(self.frame_call)[first:]]
            return sum(self.beat or min(after - before, 0.2)
                       for before, after in zip(times, times[1:]))
        self.until(lambda: passed() > seconds, f"{seconds} s to pass")

    def wait(self, status=0):
        """Waits for it to end by itself, checks its status, and returns its report, if any."""
        self.until(lambda: self.process.poll() is not None, "its end")
        assert self.process.returncode == status, \
            f"it gave {self.process.returncode}, not {status}:\n{self.messages[:SHOWN_CHARACTERS]}"
        report = self.folder / "report.json"
        return json.loads(report.read_text()) if report.exists() else None

    def end(self, status=0):
        """Presses Ctrl-C, then as wait()."""
        self.process.send_signal(signal.SIGINT)
        return self.wait(status)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._log.close()


class Case(harness.Case):
    """Runs in a test share its scratch `folder`, which is their current folder, and their saved
    settings, under `folder`/config. `app` is the latest run."""

    screen_folder = None  # of the Xvfb on $DISPLAY
    newcomer = False  # or else the labels that teach are kept out of the pictures

    def launch(self, command, env, faults, frame_call):
        folder = self.folder / f"run{len(list(self.folder.glob('run*')))}"
        folder.mkdir()
        if not self.newcomer:
            taught = self.folder / "config/arclab/taught.txt"
            taught.parent.mkdir(parents=True, exist_ok=True)
            taught.write_text("".join(f"{device} {lesson}\n" for lesson in ("grab", "move", "menu")
                                      for device in ("mouse", "controllers", "hands", "gamepad")))
        self.app = App(folder, command, env, faults, frame_call)
        self.addCleanup(self.app.kill)
        return self.app

    def clear_welcome(self):
        """Without firing: by opening the menu and closing it."""
        for _ in range(2):
            self.press("Tab")
            self.app.frames(3)

    def await_pose(self, part, wanted, within=0.02):
        """Waits until a run with `--record run.txt` has "head", "left" or "right" at `wanted`:
        the first numbers of a `pose` line, in the world."""
        def there():
            poses = recorded(self.folder / "run.txt", f"pose {part}")
            return poses and all(abs(a - b) <= within for a, b in zip(poses[-1], wanted))
        self.app.until(there, f"{part} to be at {wanted}")

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                              timeout=PATIENCE).stdout

    def window(self):
        """The X id of Arclab's window, or None."""
        found = self.xdotool("search", "--onlyvisible", "--name", "^Arclab$").split()
        return found[0] if found else None

    def window_box(self):
        """Left, top, right and bottom, on the screen."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window()).split()
        box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return box["X"], box["Y"], box["X"] + box["WIDTH"], box["Y"] + box["HEIGHT"]

    def see_window(self):
        return read_screen(self.screen_folder).crop(self.window_box())

    def press(self, *keys):
        """Taps real keys in the window, by their X names: "space", "Tab", "Escape", "F1", "w"."""
        self.xdotool("windowfocus", "--sync", self.app.until(self.window, "a window"), "key", *keys)
