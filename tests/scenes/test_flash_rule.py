"""The flash checker on made-up frames, and the arcs scene under it."""

import numpy as np

import flash
import harness

FPS = 30
GREY, WHITE = (90, 90, 90), (230, 230, 230)


def blinking(rate, side, dark=GREY, bright=WHITE):
    """Two seconds of a square that blinks, in a view whose 10 degree square is 22 pixels."""
    frames = np.full((2 * FPS, 144, 256, 3), dark, np.uint8)
    on = np.arange(2 * FPS) * rate % FPS >= FPS / 2
    frames[on, 60:60 + side, 100:100 + side] = bright
    return flash.judge(frames, FPS)


class Checker(harness.Case):
    def test_three_flashes_a_second_pass_and_four_fail(self):
        self.assertTrue(blinking(3, 40).safe)
        self.assertFalse(blinking(4, 40).safe)

    def test_a_quarter_of_the_square_may_flash(self):
        self.assertTrue(blinking(10, 11).safe)
        self.assertFalse(blinking(10, 12).safe)

    def test_small_changes_and_those_between_bright_states_do_not_count(self):
        self.assertTrue(blinking(10, 40, bright=(120, 120, 120)).safe)
        self.assertTrue(blinking(10, 40, dark=(235, 235, 235), bright=(255, 255, 255)).safe)

    def test_red_fails_even_at_equal_luminance(self):
        verdict = blinking(10, 40, dark=(97, 97, 97), bright=(200, 0, 0))
        self.assertEqual((verdict.share, verdict.red_share), (0, 1))


class Arcs(harness.Case):
    def measure(self, lines, *settings):
        script = self.folder / "script.txt"
        script.write_text("\n".join(["arclab-script 1", *lines]))
        options = [word for setting in settings for word in ("--set", setting)]
        verdict = flash.measure(self.folder, "arcs", "--script", script, "--seconds", 1.4, *options)
        print(verdict)
        return verdict

    @staticmethod
    def tapping(rate, knobs=("knob",)):
        times = flash.taps(rate, 1.4).split(",")
        return [line for i, time in enumerate(times)
                for line in (f"{time} aim at {knobs[i % len(knobs)]}", f"{time} tap")]

    def test_holding_is_safe_and_still_dramatic(self):
        verdict = self.measure(["0.1 hold fire"])
        self.assertTrue(verdict.safe)
        self.assertGreater(verdict.swing, 0.15)
        self.assertGreater(verdict.lit, 0.1)

    def test_ten_taps_a_second_are_safe(self):
        self.assertTrue(self.measure(self.tapping(10, ("knob", "far-knob"))).safe)

    def test_the_shortest_arcs_are_safe_slow_and_fast(self):
        for rate in 4, 10:
            self.assertTrue(self.measure(self.tapping(rate), "arcs.duration=0.01").safe)

    def test_full_flashes_break_the_rule(self):
        verdict = self.measure(self.tapping(5), "arcs.duration=0.05", "comfort.flashes=full")
        self.assertFalse(verdict.safe)


if __name__ == "__main__":
    harness.main()
