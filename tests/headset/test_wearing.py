"""What a wearer sees and does, on Monado as it is."""

import math
import subprocess

import monado
import harness
import live
from monado import LEFT, RIGHT
from wearer import Eye, facing

STEADY_ARC = ["--set", "arcs.style=jagged", "--set", "arcs.duration=10", "--seed", 1]
HEAD = (0, 1.6, 0)


def points_along(path):
    """Points on the main channel of an exported arc, clear of its ends."""
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
    vertices = [[float(word) for word in line[1:]] for line in lines if line[0] == "v"]
    corners = [vertices[int(word) - 1] for word in next(x for x in lines if x[0] == "l")[1:]]
    points = [[a + (b - a) * i / 8 for a, b in zip(*pair)]
              for pair in zip(corners, corners[1:]) for i in range(8)]
    return points[len(points) // 8:-len(points) // 8]


class Wearing(monado.Case):
    def best_fit(self, picture, points, eye):
        """How far the bright line in a picture is from where the points should show, in pixels,
        and its grey level."""
        grey = picture.convert("L")
        places = [self.place_of(point, eye) for point in points]

        def level(shift):
            return sum(grey.getpixel((int(x + shift[0]), int(y + shift[1])))
                       for x, y in places) / len(places)
        shift = max(((x / 2, y / 2) for x in range(-24, 25) for y in range(-24, 25)), key=level)
        return math.hypot(*shift), level(shift)

    def fire_and_look(self):
        """Ends the run, checks that the arc is in its place in each eye, and returns the eyes."""
        dark = self.see()
        self.tap(self.wearer.right, "trigger")
        self.app.until(lambda: live.brightened(dark, self.see(), 120).getbbox(), "an arc")
        self.press("p")  # a pause, so that the arc that is exported is the one that is seen
        self.hold(6)
        eyes = self.eyes()
        report = self.app.end()
        self.assertEqual((report["mode"], report["results"]["strikes"]), ("vr", 1))
        self.assertIn("Monado", report["runtime"])
        points = points_along(self.folder / "arc.obj")
        for eye in (LEFT, RIGHT):
            miss, level = self.best_fit(eyes[eye], points, eye)
            self.assertLess(miss, 2)
            self.assertGreater(level, 170)
            # The check can fail: the other eye's picture does not fit.
            self.assertGreater(self.best_fit(eyes[1 - eye], points, eye)[0], 3)
        return eyes

    def test_the_trigger_puts_an_arc_in_both_eyes(self):
        app = self.start("arcs", *STEADY_ARC, "--validate", "--export", "arc.obj",
                         "--record", "run.txt")
        self.wearer.head_position = (0.2, 1.5, -0.4)
        self.wearer.head_orientation = facing(8, 4)
        self.hold(6)
        left, _ = self.fire_and_look()
        self.assertNotIn("validation", app.messages)

        # The same moment, drawn with no runtime: a flat view is the middle 60 degrees of an eye.
        side = 2 * round(monado.FOCAL_LENGTH * math.tan(math.radians(30)))
        harness.run("--mode", "offscreen", "--script", self.folder / "run.txt", "--stereo",
                    "--set", "render.quality=low", "--size", f"{side}x{side}",
                    "--screenshot", self.folder / "flat.png")
        flat = live.read_picture(self.folder / "flat.png").crop((0, 0, side, side))
        x, y = (left.width - side) // 2, (left.height - side) // 2
        seen = left.crop((x, y, x + side, y + side))
        self.assertAlmostEqual(live.brightness(seen) / live.brightness(flat), 1, delta=0.1)

        shown = [call for call in app.calls("xrEndFrame") if call["layers"]]
        self.assertTrue(all(call["near"] > call["far"] > 0 for call in shown), "reversed depth")
        self.assertTrue(app.calls("xrGetVisibilityMaskKHR"))
        self.assertEqual({call["samples"] for call in app.calls("xrCreateSwapchain")}, {1})
        suggestions = app.calls("xrSuggestInteractionProfileBindings")
        self.assertEqual([call["result"] for call in suggestions], [0] * 13)
        self.assertTrue(app.calls("xrEndSession") and app.calls("xrDestroyInstance"))

    def test_canted_and_lopsided_displays(self):
        self.wearer.eyes = (Eye((-48, 36, 44, -48), (-0.035, 0, 0), facing(10)),
                            Eye((-36, 48, 44, -48), (0.035, 0, 0), facing(-10)))
        self.start("arcs", *STEADY_ARC, "--export", "arc.obj")
        self.fire_and_look()

    def test_the_stick_teleports_and_turns_and_recentring_is_honoured(self):
        app = self.start("arcs", "--record", "run.txt", "--set", "comfort.turn=45", scale=25)
        hand = self.wearer.right
        self.await_pose("head", (*HEAD, *facing()))

        hand.orientation = facing(0, -70)
        before = self.see()
        hand.stick = (0, 1)
        self.hold(12)
        self.await_pose("head", HEAD)  # only letting go moves the wearer
        hand.stick = (0, 0)
        self.hold()

        def head():
            return live.recorded(self.folder / "run.txt", "pose head")[-1]
        app.until(lambda: head()[2] < -0.7, "the teleport")
        landed = head()[:3]
        self.assertAlmostEqual(landed[0], hand.position[0], delta=0.02)
        self.assertAlmostEqual(landed[1], HEAD[1], delta=0.02)
        app.until(lambda: live.difference(before, self.see()) > 3, "a new view")

        self.tap(hand, "stick", (1, 0))
        self.await_pose("head", (*landed, *facing(-45)))
        self.tap(self.wearer.left, "stick", (-1, 0))
        self.await_pose("head", (*landed, *facing()))

        self.wearer.head_position, self.wearer.head_orientation = (0.5, 1.2, 0.25), facing(70)
        self.hold()
        self.await_pose("head", (landed[0] + 0.5, 1.2, landed[2] + 0.25, *facing(70)))
        self.addCleanup(self.recentre_at_origin)
        self.recentre()
        self.await_pose("head", (0, 1.2, 0, *facing()))
        app.end()

    def test_a_wearer_anywhere_in_the_room_begins_each_scene_at_its_start(self):
        self.wearer.head_position, self.wearer.head_orientation = (1.4, 1.2, 0.6), facing(140)
        app = self.start("arcs", "--record", "run.txt", scale=10)
        self.await_pose("head", (0, 1.2, 0, *facing()))
        self.assertLess(abs(live.recorded(self.folder / "run.txt", "pose head")[0][0]), 0.02)
        self.wearer.head_position, self.wearer.head_orientation = (-1, 1.7, -1), facing(-60)
        self.hold()
        self.press("2")
        self.await_pose("head", (0, 1.7, 0, *facing()))
        self.assertEqual(app.end()["scene"], "ladder")

    @staticmethod
    def recentre():
        subprocess.run(["monado-ctl", "-c"], check=True, capture_output=True)

    def recentre_at_origin(self):
        self.wearer.reset()
        app = self.start("arcs", scale=10)  # its frames show that Monado has the new pose
        self.recentre()
        app.end()

    def test_hands_arrive_with_their_motion_and_a_lost_one_is_gone(self):
        hand = self.wearer.right
        hand.position, hand.velocity, hand.spin = (0.3, 1.1, -0.4), (1, 2, -3), (0, 4, 0)
        app = self.start("arcs", "--record", "run.txt", "--validate", scale=10)
        pose = (*hand.position, *facing())
        self.await_pose("right", (*pose, *pose, *hand.velocity, *hand.spin))
        app.set_faults("unseen-hands")
        app.until(lambda: not any(live.recorded(self.folder / "run.txt", "pose right")[-1][14:]),
                  "a hand that is out of sight to lose its velocities")
        app.set_faults()

        hand.connected = False
        self.hold()
        app.until(lambda: live.recorded(self.folder / "run.txt", "hide right"), "no right hand")
        hand.hand_tracked = True
        known = len(live.recorded(self.folder / "run.txt", "pose right"))
        self.hold()
        app.until(lambda: len(live.recorded(self.folder / "run.txt", "pose right")) > known,
                  "a bare hand")
        app.end()

    def test_late_frames_fill_less_of_the_image_and_look_the_same(self):
        too_much = 250  # for a software driver, so the first look cannot wait
        app = self.start("arcs", "--seed", 1, scale=too_much, looking=True)
        app.until(lambda: live.brightness(self.see_window()) > 10, "a picture in the mirror")
        before = self.see(), self.see_window()
        first = app.frames(1)[-1]["width"]
        app.until(lambda: app.frames(1)[-1]["width"] < 0.75 * first, "a lower resolution")
        self.hold(4)
        for was, now in zip(before, (self.see(), self.see_window())):
            self.assertLess(live.difference(was, now), 8)  # a wrong part differs by 25 or more
        app.end()

    def test_the_mirrors_camera_sees_the_wearer_until_the_gpu_is_late(self):
        app = self.start("arcs", "--set", "view.mirror=camera", "--validate", scale=20,
                         faults=["ticks=1000"])

        def sees_visor():
            red, _, blue = self.see_window().crop((140, 50, 180, 80)).split()
            return live.brightened(red, blue, 80).getbbox() and live.brightness(blue) < 120
        app.until(sees_visor, "the headset's blue light")
        app.set_faults("ticks=100000000")
        app.until(lambda: not sees_visor(), "the eye's view")
        app.end()

    def test_the_mirror_shows_the_view_and_takes_space_and_escape(self):
        app = self.start("arcs", *STEADY_ARC, scale=40)
        app.until(lambda: live.brightness(self.see_window()) > 10, "a picture in the mirror")
        dark = self.see_window()
        self.press("space")
        app.until(lambda: live.brightened(dark, self.see_window(), 80).getbbox(), "an arc there")
        left, right = map(live.brightness, self.eyes())
        self.assertAlmostEqual(left / right, 1, delta=0.15, msg="the copy spoils no eye")
        self.press("Escape")
        app.until(self.shows_words, "the question")
        self.press("Escape")
        self.assertEqual(app.wait()["results"]["strikes"], 1)
        self.assertEqual({call["timeout"] for call in app.calls("vkAcquireNextImageKHR")}, {0})
        fifo = 2
        self.assertNotIn(fifo, [call["mode"] for call in app.calls("vkCreateSwapchainKHR")])


monado.main()
