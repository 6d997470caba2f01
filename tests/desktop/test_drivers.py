"""Weak and failing Vulkan drivers, imitated by tests/layers/vulkan_layer.c: each recovers, or ends
with a clear message."""

import glob
import shutil
import time

import xvfb
import live

OUT_OF_DEVICE_MEMORY, DEVICE_LOST = -2, -4
SURFACE_LOST, OUT_OF_DATE, NOT_READY = -1000000000, -1000001004, 1
SMALL = "96x64"


class Drivers(xvfb.Case):
    def assert_refuses(self, message, **options):
        app = self.start("arcs", size=SMALL, wait=False, **options)
        app.wait(status=1)
        self.assertRegex(app.messages, rf"\Aarclab: .*{message}.*\n\Z")

    def test_no_driver(self):
        for mode in ("desktop", "offscreen"):
            self.assert_refuses("no Vulkan driver.*install", mode=mode,
                                env={"VK_ICD_FILENAMES": "/no/such/driver.json"})

    def test_no_multiview(self):
        self.assert_refuses("lacks multiview.*update its driver", faults=["no-multiview"])

    def test_no_msaa_draws_without_it(self):
        app = self.start("arcs", "--set", "render.quality=high", size=SMALL, faults=["no-msaa"])
        self.assertGreater(live.brightness(self.see_window()), 10)
        app.end()
        self.assertIn("no 4x MSAA", app.messages)
        self.assertEqual({call["samples"] for call in app.calls("vkCreateImage")}, {1})

    def test_memory_that_runs_out_at_the_start_or_in_a_resize(self):
        app = self.start("arcs", size=SMALL)
        needed = len(app.calls("vkAllocateMemory"))
        app.set_faults(f"vkAllocateMemory={OUT_OF_DEVICE_MEMORY}")
        self.xdotool("windowsize", self.window(), 120, 80)
        self.assertGreater(app.wait(status=1)["frames"], 0)
        self.assertIn("the GPU is out of memory", app.messages)
        for granted in {0, needed // 3, 2 * needed // 3, needed - 1}:
            with self.subTest(granted=granted):
                self.assert_refuses("the GPU is out of memory", faults=[f"allocations={granted}"])

    def test_a_loss_ends_the_run_with_its_outputs_written(self):
        cases = [(f"{call}={DEVICE_LOST}", "the GPU was lost") for call in
                 ("vkQueueSubmit", "vkWaitForFences", "vkAcquireNextImageKHR", "vkQueuePresentKHR")]
        for fault, message in [*cases, (f"vkQueuePresentKHR={SURFACE_LOST}", "surface was lost")]:
            with self.subTest(fault):
                app = self.start("arcs", size=SMALL)
                app.set_faults(fault)
                self.assertGreater(app.wait(status=1)["frames"], 0)
                self.assertIn(message, app.messages)

    def test_it_recovers_from_a_surface_that_is_out_of_date_busy_or_has_no_area(self):
        app = self.start("arcs", "--validate", size=SMALL)
        asked = "vkGetPhysicalDeviceSurfaceCapabilitiesKHR"
        stale = f"vkQueuePresentKHR={OUT_OF_DATE}"
        for faults, call in (
                ([f"vkAcquireNextImageKHR={OUT_OF_DATE}"], asked),
                ([stale], asked),
                ([stale, f"vkCreateSwapchainKHR={OUT_OF_DATE}"], asked),
                ([f"vkAcquireNextImageKHR={NOT_READY}"], "vkAcquireNextImageKHR"),
                (["no-area"], asked)):
            with self.subTest(faults):
                began = time.monotonic()
                app.set_faults(*faults)
                app.until(lambda: len(app.calls(call, began)) > 8, "more tries")
                tries = len(app.calls(call, began))
                self.assertLess(tries / (time.monotonic() - began), 600, "it must not spin")
                app.set_faults()
                app.frames(2)
                self.assertGreater(live.brightness(self.see_window()), 10)
        app.end()
        self.assertTrue(all(call.get("width", 1) > 0 for call in app.calls("vkCreateSwapchainKHR")))

    def test_it_follows_the_window_when_the_surface_never_says_so(self):
        app = self.start("arcs", size=SMALL, faults=["no-extent"])
        self.xdotool("windowsize", self.window(), 150, 110)
        app.until(lambda: app.calls("vkCreateSwapchainKHR")[-1]["height"] == 110, "the new size")
        app.frames(2)
        self.assertGreater(live.brightness(self.see_window().crop((100, 70, 150, 110))), 3)
        app.end()

    def test_a_discrete_gpu_is_chosen_unless_the_setting_says_otherwise(self):
        # The loader lists the software driver twice if it is named by two files.
        driver = glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json")[0]
        twin = shutil.copy(driver, self.folder / "twin.json")
        options = {"env": {"VK_ICD_FILENAMES": f"{driver}:{twin}"}, "faults": ["discrete=2"],
                   "mode": "offscreen", "size": SMALL, "wait": False}
        brief = ["arcs", "--seconds", 0.1, "--set", "render.quality=low"]
        self.assertEqual(self.start(*brief, **options).wait()["device"], "Discrete")
        app = self.start(*brief, "--set", "render.gpu=1", **options)
        self.assertIn("llvmpipe", app.wait()["device"])


xvfb.main()
