"""One visit in the headset: the menu by ray, a carried receptor, a bare hand, haptics; and its
recording, replayed."""

import time

import monado

import harness  # found through monado
import places

OPEN, PINCH, FIST = (0, 0, 0, 0, 0), (0, 0, 0, 0.8, 0.8), (1, 1, 1, 1, 1)
PALM_DOWN, PALM_TO_FACE = (0, 0, 0, 1), (0, 0.5, -0.866, 0)


class Kit(monado.Case):
    steady = True

    def felt(self, action, hand="right"):
        """Does something, and returns the strongest pulse that it sent to a hand."""
        since = time.monotonic()
        action()
        pulses = [call for call in self.app.calls("xrApplyHapticFeedback", since)
                  if call["hand"] == hand]
        self.assertTrue(all(call["result"] == 0 for call in pulses))
        return max((call["strength"] for call in pulses), default=0)

    def change(self, **state):
        vars(self.wearer.right).update(state)
        self.hold(3)

    def pinch(self):
        self.change(curl=PINCH)
        self.change(curl=OPEN)

    def test_a_visit_replays_to_the_same_state(self):
        recording = self.folder / "visit.txt"
        app = self.start("arcs", "--record", recording, scale=25)
        right = self.wearer.right

        self.assertGreater(self.felt(lambda: self.tap(self.wearer.left, "b", True), "left"), 0)
        right.point_at(places.in_room(places.SETTINGS, self.wearer.head_position))
        self.tap(right, "trigger")
        right.point_at(places.in_room(places.SMOOTH_STYLE, self.wearer.head_position))
        self.hold()
        self.assertGreater(self.felt(lambda: self.tap(right, "trigger")), 0.3)
        self.tap(right, "b", True)

        right.point_at(places.receptor(self.folder))
        self.hold()
        self.assertGreater(self.felt(lambda: self.change(squeeze=1)), 0.3)
        self.carry(right, (-0.2, 1.5, -0.5))
        places.let_run(app, 0.7)
        self.change(squeeze=0)

        self.change(connected=False, hand_tracked=True, curl=OPEN, orientation=PALM_DOWN,
                    position=(0.1, 1.38, -0.3))
        self.change(curl=FIST)
        self.change(curl=OPEN)
        self.pinch()
        self.change(orientation=PALM_TO_FACE)
        self.pinch()  # opens the menu
        self.change(orientation=PALM_DOWN)
        self.press("F1")  # a page with no place on it to go to
        self.hold()
        self.pinch()  # lands on it

        worn = app.end()
        self.assertIn("set arcs.style=smooth", recording.read_text())
        self.assertGreater(worn["results"]["receptor_moved_m"], 0.2)
        self.assertEqual(worn["results"]["strikes"], 1, "only the first pinch fires")
        self.assertEqual(recording.read_text().count("hold right grip"), 2, "the grip and the fist")
        replayed = harness.report("--mode", "sim", "--script", recording)
        for field in ("steps", "state_hash", "results"):
            self.assertEqual(replayed[field], worn[field])


monado.main()
