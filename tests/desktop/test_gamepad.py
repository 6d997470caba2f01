"""A gamepad in a real window. tests/layers/preload.c stands in for the device."""

import math

import xvfb

import live  # found through xvfb


class Gamepad(xvfb.Case):
    def hold(self, state=""):
        self.app.set_faults(f"gamepad={state}")
        self.app.until(lambda: [c["state"] for c in self.app.calls("glfwGetGamepadState")][-1:]
                       == [state], state)
        self.app.frames(2)

    def poses(self, part):
        return live.recorded(self.folder / "run.txt", f"pose {part}")

    def test_it_comes_plays_a_stroke_and_goes_and_the_mouse_points_through_the_field(self):
        app = self.start("spin", "--set", "spin.station=soccer", "--record", "run.txt",
                         "--fov", 90, size="128x72", env=live.PRELOAD)
        self.hold(",lx:0.15,ry:-0.15")  # worn sticks
        self.hold(",rt:1")
        app.let_time_pass(0.6)
        self.hold()
        self.app.until(lambda: self.poses("head"), "a head")
        for pose in self.poses("head"):
            self.assertLess(math.dist(pose, self.poses("head")[0]), 1e-4)

        self.hold(",ly:-1")
        app.until(lambda: self.poses("head")[-1][2] < -0.1, "a walk")
        app.set_faults()  # unplugged with its stick pushed
        app.let_time_pass(0.7)

        def pitch(x, y, z, w):
            return math.degrees(math.asin(2 * (w * x - y * z)))

        def rise():
            return pitch(*self.poses("right")[-1][10:14]) - pitch(*self.poses("head")[-1][3:7])
        self.point(64, 0)
        app.until(lambda: abs(rise() - 45) < 1, "a ray to the top of the view")
        results = app.end()["results"]
        self.assertEqual(results["shots"], 1)
        self.assertGreater(self.poses("head")[-1][2], -4)


xvfb.main()
