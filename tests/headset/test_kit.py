"""One visit in the headset: the menu by ray, a carried receptor, a bare hand, haptics; and its
recording, replayed."""

import time

import monado

import harness  # found through monado
import menu

RECEPTOR = (1.3, 0.3, -3.35)
OPEN, PINCH, FIST = (0, 0, 0, 0, 0), (0, 0, 0, 0.8, 0.8), (1, 1, 1, 1, 1)


class Kit(monado.Case):
    def felt(self, action, hand="right"):
        """Does something, and returns the strongest pulse that it sent to a hand."""
        since = time.monotonic()
        action()
        pulses = [call for call in self.app.calls("xrApplyHapticFeedback", since)
                  if call["hand"] == hand]
        self.assertTrue(all(call["result"] == 0 for call in pulses))
        return max((call["strength"] for call in pulses), default=0)

    def change(self, frames=3, **state):
        vars(self.wearer.right).update(state)
        self.hold(frames)

    def test_a_visit_replays_to_the_same_state(self):
        recording = self.folder / "visit.txt"
        app = self.start("arcs", "--record", recording, scale=25)
        right = self.wearer.right

        self.assertGreater(self.felt(lambda: self.tap(self.wearer.left, "b", True), "left"), 0)
        right.point_at(menu.in_room(menu.SMOOTH_STYLE, self.wearer.head_position))
        self.hold()
        self.assertGreater(self.felt(lambda: self.tap(right, "trigger")), 0.3)
        self.tap(right, "b", True)

        right.point_at(RECEPTOR)
        self.hold()
        self.assertGreater(self.felt(lambda: self.change(squeeze=1)), 0.3)
        self.change(15, position=(-0.2, 1.5, -0.5))
        self.change(squeeze=0)

        self.change(connected=False, hand_tracked=True, curl=OPEN, orientation=(0, 0, 0, 1))
        self.change(curl=FIST)
        self.change(curl=OPEN)
        self.change(curl=PINCH)
        self.change(curl=OPEN)

        worn = app.end()
        self.assertIn("set arcs.style=smooth", recording.read_text())
        self.assertGreater(worn["results"]["receptor_moved_m"], 0.2)
        self.assertEqual(worn["results"]["strikes"], 1, "only the pinch fires")
        replayed = harness.report("--mode", "sim", "--script", recording)
        for field in ("steps", "state_hash", "results"):
            self.assertEqual(replayed[field], worn[field])


monado.main()
