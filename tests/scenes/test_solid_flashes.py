"""Solid things that move close to a still head keep the flash rule, thanks to the flash guard."""

import flash
import harness

HELD_AT = 0.5  # s


def holding_up(target):
    return [f"0 move right to {target}", "0.05 hold grip",
            "0.1 move right to -0.15 1.5 -0.35 over 0.3"]


def waving(per_second, seconds):
    stroke = 0.5 / per_second
    return [f"{HELD_AT + i * stroke:.4f} move right by {0.3 * (-1) ** i} 0 0 over {stroke:.4f}"
            for i in range(round(seconds / stroke))]


class Triggers(harness.Case):
    def test_a_pool_break_from_half_a_metre(self):
        lines = ["0 move head to 0 1.1 -1.8", "0 look at 0 0.8 -2.3", "0.05 tap"]
        verdict = flash.play(self.folder, "spin", lines, 1.4, "spin.station=pool")
        self.assertTrue(verdict.safe, verdict)
        self.assertGreater(verdict.changes, 2, "the balls should pass close by")

    def test_ten_shots_a_second_into_the_pit_with_the_face_over_it(self):
        lines = ["0 move head to mark 0 0.5 0.3", "0 look at mark", *flash.tapping(10, 1.2)]
        verdict = flash.play(self.folder, "spin", lines, 1.2, "spin.station=pit")
        self.assertTrue(verdict.safe, verdict)
        self.assertGreater(verdict.changes, 2, "the balls should be stirred")


class Gestures(harness.Case):
    def check(self, scene, lines):
        verdict = flash.play(self.folder, scene, lines, HELD_AT + 1.2, skip=HELD_AT)
        self.assertTrue(verdict.safe, verdict)
        verdict = flash.play(self.folder, scene, lines, HELD_AT + 0.9, "comfort.flashes=full",
                             skip=HELD_AT + 0.5)
        self.assertFalse(verdict.safe, "with no guard, it should break the rule")

    def test_a_ball_thrown_from_before_the_face(self):
        lines = [*holding_up("ball"), "0.55 move right by 0.4 0.3 -0.8 over 0.2 evenly",
                 "0.55 turn right by 0 400 0 over 0.2 evenly", "0.7 release grip"]
        self.assertTrue(flash.play(self.folder, "spin", lines, 1.3, skip=HELD_AT).safe)
        self.assertFalse(flash.play(self.folder, "spin", lines, 1, "comfort.flashes=full",
                                    skip=HELD_AT).safe)

    def test_a_shield_waved_before_the_eyes(self):
        self.check("dogfight", holding_up("shield") + waving(4.5, 1.5))

    def test_a_soccer_ball_spun_before_the_eyes(self):
        self.check("spin", holding_up("ball") + [f"{HELD_AT} turn right by 0 2400 0 over 2 evenly"])


if __name__ == "__main__":
    harness.main()
