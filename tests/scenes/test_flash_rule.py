"""The flash checker on made-up frames, and the arcs scene under it."""

import numpy as np

import flash
import harness

GREY, WHITE = (90, 90, 90), (230, 230, 230)
FRAMES = np.arange(3 * flash.FPS // 2)
SECONDS = 1.3
AT_THE_SPHERE = ["0 move head to 0.25 1.7 -3.5", "0 look at 0.2 2.2 -3.95",
                 "0 move right to 0.35 1.75 -3.8", "0 aim right at emitter",
                 "0 move left to 0.05 1.75 -3.8", "0 aim left at emitter"]
AT_A_KNOB = ["0 aim at knob", "0 aim left at knob", "0 move head to knob 0 0.1 0.3",
             "0 look at knob"]


def blank(color=GREY):
    """The frames of a narrow view whose 10 degree square is 22 pixels."""
    return np.full((len(FRAMES), 144, 48, 3), color, np.uint8)


def blinking(rate, side, dark=GREY, bright=WHITE):
    frames = blank(dark)
    frames[FRAMES * rate % flash.FPS >= flash.FPS / 2, 60:60 + side, :side] = bright
    return flash.judge(frames)


class Checker(harness.Case):
    def test_three_flashes_a_second_pass_and_four_fail(self):
        self.assertTrue(blinking(3, 40).safe_for_lights)
        verdict = blinking(4, 40)
        self.assertEqual((verdict.safe, verdict.changes, verdict.share), (False, 8, 1))

    def test_a_quarter_of_the_square_may_flash(self):
        self.assertTrue(blinking(10, 11).safe_for_lights)
        verdict = blinking(10, 12)
        self.assertFalse(verdict.safe)
        self.assertGreater(verdict.share, flash.QUARTER)

    def test_small_changes_and_those_between_bright_states_do_not_count(self):
        for dark, bright in (GREY, (120, 120, 120)), ((235, 235, 235), (255, 255, 255)):
            self.assertTrue(blinking(10, 40, dark, bright).safe_for_lights)

    def test_red_fails_even_at_equal_luminance(self):
        verdict = blinking(10, 40, dark=(97, 97, 97), bright=(200, 0, 0))
        self.assertEqual((verdict.safe, verdict.share, verdict.red_share), (False, 0, 1))

    def test_a_change_may_take_many_frames(self):
        frames = blank()
        frames[:] = (110 + 20 * np.sin(2 * np.pi * 4 * FRAMES / flash.FPS))[:, None, None, None]
        self.assertFalse(flash.judge(frames).safe)

    def test_pixels_that_flash_in_turn_fail_only_the_measure_for_lights(self):
        frames = blank()
        frame, row, column = np.indices(frames.shape[:3])
        frames[(frame + row + 5 * column) % 18 < 9] = WHITE
        verdict = flash.judge(frames)
        self.assertEqual((verdict.safe, verdict.safe_for_lights, verdict.share), (True, False, 1))

    def test_parts_that_change_within_a_thirtieth_of_a_second_count_together(self):
        for delay, safe in (2, False), (3, True):
            frames = blank()
            frames[FRAMES % 18 < 9, 60:64] = WHITE
            frames[(FRAMES - delay) % 18 < 9, 64:68] = WHITE
            self.assertEqual(flash.judge(frames).safe, safe)


class Arcs(harness.Case):
    def check(self, lines, *settings):
        verdict = flash.play(self.folder, "arcs", lines, SECONDS, *settings)
        self.assertTrue(verdict.safe_for_lights, verdict)
        return verdict

    def test_holding_is_safe_and_still_dramatic(self):
        verdict = self.check(["0.1 hold fire"])
        self.assertGreater(verdict.swing, 0.15)
        self.assertGreater(verdict.lit, 0.1)

    def test_ten_taps_a_second_at_two_knobs_are_safe(self):
        self.check([line for i, time in enumerate(flash.taps(10, SECONDS).split(","))
                    for line in (f"{time} aim at {('knob', 'far-knob')[i % 2]}", f"{time} tap")])

    def test_two_wands_at_the_sphere_are_safe_and_still_dramatic(self):
        verdict = self.check([*AT_THE_SPHERE, "0 hold fire", "0 hold left fire"])
        self.assertGreater(verdict.swing, 0.15)

    def test_the_shortest_arcs_at_the_sphere_are_safe_slow_and_fast(self):
        for rate in 4, 10:
            self.check(AT_THE_SPHERE + flash.tapping(rate, SECONDS, ("left", "right")),
                       "arcs.duration=0.01")

    def test_wands_that_join_and_spark_at_the_face_are_safe(self):
        pose = ["0 look at 0 1.5 -0.5", "0 hold left fire",
                "0 move left to -0.45 1.45 -0.25", "0 aim left at 0 1.5 -0.5",
                "0 move right to 0.45 1.45 -0.25", "0 aim right at 0 1.5 -0.5"]
        self.check(pose + flash.tapping(8, SECONDS), "arcs.duration=0.06")

    def at_a_knob(self, seconds, *settings):
        lines = AT_A_KNOB + flash.tapping(7, seconds, ("left", "right"))
        return flash.play(self.folder, "arcs", lines, seconds, "arcs.duration=0.01", *settings)

    def test_the_shortest_arcs_are_safe_with_the_face_at_a_knob(self):
        verdict = self.at_a_knob(SECONDS)
        self.assertTrue(verdict.safe_for_lights, verdict)

    def test_full_flashes_break_the_rule(self):
        verdict = self.at_a_knob(0.8, "comfort.flashes=full")
        self.assertFalse(verdict.safe)
        self.assertGreater(verdict.share, flash.QUARTER)


if __name__ == "__main__":
    harness.main()
