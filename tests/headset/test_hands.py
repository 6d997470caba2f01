"""Solid hands in a headset, with controllers and bare: a bat, a lean, a pass, and a teleport."""

import csv
import math
import time

import monado

import harness  # found through monado
import live
import places
from wearer import facing

OPEN, PINCH, FIST = (0, 0, 0, 0, 0), (0, 0, 0, 0.8, 0.8), (1, 1, 1, 1, 1)
PALM_TO_FACE = (0, 0.5, -0.866, 0)
LEFT_SHOULDER = (-0.16, 1.4, 0)
LINKS = 10
CHAIN_START = (-0.16, 0.94, -0.74)
WOOD = (-0.48, 0.94, -0.73)
REEL = (-0.3, 0.9, -0.24)
CLEAR_TABLE = (0.3, 0.92, -0.7)


def shifted(point, x=0, y=0, z=0):
    return point[0] + x, point[1] + y, point[2] + z


class Hands(monado.Case):
    steady = True

    def find_palms(self):
        """A bare hand's palm is some way from the place that the runtime is given."""
        self.offsets = {}
        for name in ("left", "right"):
            def poses():
                return live.recorded(self.folder / "run.txt", f"pose {name}")
            palm = self.app.until(poses, f"a {name} hand")[-1]
            self.offsets[name] = [a - b for a, b in zip(getattr(self.wearer, name).position, palm)]
            if name == "left":
                self.knuckle_to_palm = [a - b for a, b in zip(palm[:3], palm[7:])]

    def move(self, name, palm, frames=1):
        hand = getattr(self.wearer, name)
        start, end = hand.position, shifted(palm, *self.offsets[name])
        for frame in range(1, frames + 1):
            hand.position = tuple(a + (b - a) * frame / frames for a, b in zip(start, end))
            self.hold(1)

    def close(self, name, closed):
        hand = getattr(self.wearer, name)
        hand.squeeze, hand.curl = (1, FIST) if closed else (0, OPEN)
        self.hold(2)

    def appear(self, name, palm):
        """Tracking is lost, and found again there: the hand sweeps nothing on its way."""
        hand = getattr(self.wearer, name)
        seen = hand.connected, hand.hand_tracked
        hand.connected = hand.hand_tracked = False
        self.move(name, palm)
        hand.connected, hand.hand_tracked = seen
        self.hold(2)

    def bat(self):
        self.appear("right", shifted(WOOD, 0, 0.035, 0.2))
        self.wearer.right.velocity = (0, 0, -2)
        self.move("right", shifted(WOOD, 0, 0.035, -0.04), 3)
        self.wearer.right.velocity = (0, 0, 0)

    def lean(self):
        self.appear("right", shifted(CLEAR_TABLE, y=0.25))
        before, since = self.eyes(), time.monotonic()
        self.move("right", shifted(CLEAR_TABLE, y=-0.2), 4)
        self.hold(3)
        self.assertIn("right", [call["hand"] for call in
                                self.app.calls("xrApplyHapticFeedback", since)])
        for eye, picture in enumerate(self.eyes()):
            x, y = map(round, self.place_of(shifted(CLEAR_TABLE, y=0.04), eye))
            box = (x - 12, y - 12, x + 12, y + 12)
            self.assertGreater(live.difference(before[eye].crop(box), picture.crop(box)), 8,
                               "the glove is on the table, and not under it")
        self.look_away()

    def pass_over(self):
        middle = (0, 1.3, -0.35)
        self.appear("left", REEL)
        self.close("left", True)
        self.move("left", middle, 3)
        self.appear("right", shifted(middle, x=0.06))
        self.close("right", True)
        self.close("left", False)
        self.appear("left", (-0.3, 1.3, 0))
        self.move("right", (0.4, 1.3, 0.1), 3)
        self.close("right", False)

    def pinch_at(self, point):
        """A bare hand's ray runs from its shoulder through its first knuckle."""
        share = 0.25 / math.dist(point, LEFT_SHOULDER)
        knuckle = [a + share * (b - a) for a, b in zip(LEFT_SHOULDER, point)]
        self.appear("left", shifted(knuckle, *self.knuckle_to_palm))
        self.tap(self.wearer.left, "curl", PINCH)

    def teleport_by_menu(self):
        left = self.wearer.left
        self.wearer.head_orientation = facing()
        left.position, left.orientation = (-0.1, 1.38, -0.3), PALM_TO_FACE
        self.hold()
        self.tap(left, "curl", PINCH)
        left.orientation = facing()
        for place in (places.MOVE, places.TELEPORT):
            self.pinch_at(places.in_room(place, self.wearer.head_position, bare=True))
        self.pinch_at((-0.16, 0.9, 1))

    def teleport_with_chain(self, bare):
        self.appear("right", shifted(CHAIN_START, y=0.02))
        self.close("right", True)
        self.move("right", shifted(CHAIN_START, y=0.55), 10)
        places.let_run(self.app, 0.7)
        if bare:
            self.teleport_by_menu()
        else:
            self.wearer.left.orientation = facing(180, -30)
            self.tap(self.wearer.left, "stick", (0, 1))
        self.app.until(lambda: live.recorded(self.folder / "run.txt", "teleport to"), "a teleport")
        places.let_run(self.app, 0.5)

    def play(self, bare):
        self.wearer.head_orientation = facing(pitch=-40)
        for hand in (self.wearer.left, self.wearer.right):
            hand.connected, hand.hand_tracked = not bare, bare
        app = self.start("magnets", "--set", f"magnets.count={LINKS}", "--record", "run.txt",
                         scale=25)
        self.find_palms()
        self.bat()
        self.lean()
        self.pass_over()
        self.teleport_with_chain(bare)
        worn = app.end()

        trace = self.folder / "trace.csv"
        replayed = harness.report("--mode", "sim", "--script", self.folder / "run.txt",
                                  "--trace", trace)
        self.assertEqual(replayed["state_hash"], worn["state_hash"])
        paths = {}
        for row in csv.DictReader(trace.read_text().splitlines()):
            paths.setdefault(row["kind"], {}).setdefault(row["body"], []).append(
                tuple(float(row[axis]) for axis in "xyz"))
        wood = min(paths["wood"].values(), key=lambda path: math.dist(path[0], WOOD))
        self.assertGreater(120 * max(map(math.dist, wood, wood[1:])), 0.3, "the bat")
        self.assertGreater(math.dist(wood[0], wood[-1]), 0.1)

        reel, = paths["reel"].values()
        lifted = next(i for i, at in enumerate(reel) if at[1] > 1.25)
        passed = next(i for i, at in enumerate(reel) if at[0] > 0.25)
        self.assertGreater(min(at[1] for at in reel[lifted:passed]), 1.2, "the pass")

        arrival = live.recorded(self.folder / "run.txt", "teleport to")[-1]
        self.assertGreater(arrival[2], 1)
        for path in paths["magnet"].values():
            self.assertGreater(path[-1][1], 1)
            self.assertAlmostEqual(path[-1][2], arrival[2] + CHAIN_START[2], delta=0.3)

    def test_with_controllers(self):
        self.play(bare=False)

    def test_with_bare_hands(self):
        self.play(bare=True)


monado.main()
