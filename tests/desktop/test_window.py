"""The window, with real keys and a real mouse."""

import math
import subprocess
import time

from PIL import Image

import xvfb
import harness
import live


class Window(xvfb.Case):
    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.window(), width, height)
        self.app.until(lambda: self.app.calls("vkCreateSwapchainKHR")[-1]["width"] == width,
                       "a swapchain of the new size")
        self.app.frames(3)

    def assert_shows_the_scene(self):
        """The window has the same picture as an offscreen run of its size."""
        seen = self.see_window()
        harness.run("arcs", "--mode", "offscreen", "--seconds", 0.1, "--size", "%dx%d" % seen.size,
                    "--set", "render.quality=low", "--screenshot", self.folder / "wanted.png")
        wanted = live.read_picture(self.folder / "wanted.png")
        upturned = wanted.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        self.assertLess(live.difference(seen, wanted), live.difference(seen, upturned) / 4)
        self.assertAlmostEqual(live.brightness(seen) / live.brightness(wanted), 1, delta=0.1)

    def test_the_largest_scene_arrives_whole_after_a_switch(self):
        """Its meshes are uploaded in slices while the view is black."""
        steady = ("--set", "render.quality=high", "--set", "lightning.auto=off")
        app = self.start("arcs", "--validate", *steady)
        width, height = self.see_window().size
        harness.run("lightning", "--mode", "offscreen", "--seconds", 4, *steady,
                    "--size", f"{width}x{height}", "--screenshot", self.folder / "wanted.png")
        land = (width // 4, 3 * height // 4, width // 2, height)  # clear of the sign and the hand
        wanted = live.read_picture(self.folder / "wanted.png").crop(land)
        self.clear_welcome()
        self.press("3")
        app.until(lambda: live.difference(self.see_window().crop(land), wanted) < 4, "its land")
        app.end()
        self.assertNotIn("validation", app.messages)

    def test_space_fires_one_arc_and_resizing_works_and_escape_ends_it(self):
        app = self.start("arcs", "--validate", "--set", "arcs.duration=10",
                         "--screenshot", "last.png")
        self.clear_welcome()
        self.assert_shows_the_scene()
        self.resize(200, 260)
        self.assert_shows_the_scene()

        before = self.see_window()
        self.press("space")
        app.until(lambda: live.brightened(before, self.see_window(), 120).getbbox(), "an arc")
        self.press("Escape")
        report = app.wait()
        self.assertEqual((report["mode"], report["results"]["strikes"]), ("desktop", 1))
        self.assertEqual(live.read_picture(self.folder / "last.png").size, (200, 260))
        self.assertNotIn("validation", app.messages)

    def test_the_keys_walk_and_the_right_button_looks(self):
        app = self.start("arcs", "--record", "run.txt", size="160x90")

        def head():
            return (live.recorded(self.folder / "run.txt", "pose head") or [[0] * 7])[-1]

        self.xdotool("keydown", "d")
        app.until(lambda: head()[0] > 0.3, "a step to the right")
        self.xdotool("keyup", "d")
        self.point(80, 45)
        self.xdotool("mousedown", 3)
        app.frames(3)
        self.xdotool("mousemove_relative", 40, 0)
        app.frames(3)
        self.xdotool("mouseup", 3)
        app.end()
        yaw = 2 * math.atan2(head()[4], head()[6])
        self.assertAlmostEqual(yaw, -40 * 0.003, delta=0.02)

    def test_on_dvorak_the_key_that_says_r_resets_and_the_one_that_says_p_does_not(self):
        subprocess.run(["setxkbmap", "us", "-variant", "dvorak"], check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us", "-variant", ""])
        app = self.start("arcs", "--record", "run.txt", size="64x36")
        for key in ("p", "p", "r"):
            self.press(key)
            app.frames(3)
        app.end()
        self.assertEqual((self.folder / "run.txt").read_text().count(" reset\n"), 1)

    def test_a_window_like_waylands_does_not_present_by_fifo(self):
        app = self.start("arcs", size="64x36", faults=["no-extent"])
        app.end()
        fifo = 2
        self.assertNotIn(fifo, [call["mode"] for call in app.calls("vkCreateSwapchainKHR")])

    def test_full_screen_and_back(self):
        app = self.start("arcs", size="160x90")
        for width in (xvfb.SCREEN[0], 160):
            self.press("F11")
            app.until(lambda: app.calls("vkCreateSwapchainKHR")[-1]["width"] == width,
                      f"a width of {width}")
        app.end()

    def test_running_frames_take_no_gpu_memory_and_wait_for_no_idle_queue(self):
        app = self.start("arcs", size="160x90")
        self.assertTrue(app.calls("vkAllocateMemory") and app.calls("vkQueueWaitIdle"))
        running = time.monotonic()
        self.press("space")
        app.frames(20)
        for call in ("vkAllocateMemory", "vkQueueWaitIdle", "vkDeviceWaitIdle"):
            self.assertEqual(app.calls(call, running), [])
        self.assertEqual(app.end()["results"]["strikes"], 1)

    def test_stereo_shows_both_eyes_side_by_side(self):
        app = self.start("arcs", "--stereo", size="160x120")
        self.clear_welcome()
        both = self.see_window()
        self.assertEqual(both.size, (320, 120))
        left, right = both.crop((0, 0, 160, 120)), both.crop((160, 0, 320, 120))
        self.assertGreater(live.difference(left, right), 0.5)
        self.assertLess(live.difference(left, right), live.brightness(left) / 2)
        app.end()

    def test_with_no_runtime_the_default_is_a_window_and_one_line_on_why(self):
        app = self.start("arcs", mode="auto", env={"XR_RUNTIME_JSON": "/no/such/runtime.json"})
        self.assertEqual(app.end()["mode"], "desktop")
        self.assertRegex(app.messages, r"\Aarclab: no headset.*/no/such/runtime.json.*\n\Z")

    def test_with_no_display_it_says_what_to_do(self):
        app = self.start("arcs", env={"DISPLAY": None, "XDG_RUNTIME_DIR": self.folder}, wait=False)
        app.wait(status=1)
        self.assertRegex(app.messages, r"\Aarclab: there is no display.*--mode offscreen.*\n\Z")


xvfb.main()
