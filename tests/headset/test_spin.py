"""The spin scene in a headset: a throw with a twist of the wrist, and the trigger."""

import monado

STAND = (0.68, 0.97, -1.3)  # the ball that the soccer station offers to the hand


class Spin(monado.Case):
    steady = True

    def throw(self, spin):
        """Throws the ball up and ahead while the controller turns about the vertical."""
        hand = self.wearer.right
        hand.position = STAND
        app = self.start("spin", scale=25)
        self.hold(3)
        hand.squeeze = 1
        self.hold(3)
        self.carry(hand, (0.3, 1.5, -1.0))
        hand.velocity, hand.spin = (-3, 4, -9), (0, spin, 0)
        self.hold(12)
        hand.squeeze = 0
        self.hold(2)
        app.let_time_pass(2)  # the flight takes 1.1 s
        results = app.end()["results"]
        self.assertEqual(results["throws"], 1)
        self.assertAlmostEqual(results["launch_spin_rpm"], 239, delta=15)
        self.assertAlmostEqual(results["ghost_side_m"], 0, delta=0.01)
        return results["side_m"]

    def test_a_clockwise_twist_curves_right(self):
        self.assertGreater(self.throw(-25), 0.4)

    def test_an_anticlockwise_twist_curves_left(self):
        self.assertLess(self.throw(25), -0.4)

    def test_the_trigger_kicks_and_is_felt(self):
        app = self.start("spin", scale=25)
        self.tap(self.wearer.left, "trigger")
        app.until(lambda: any(call["hand"] == "left" and call["strength"] > 0.5
                              for call in app.calls("xrApplyHapticFeedback")), "the kick's jolt")
        self.assertEqual(app.end()["results"]["shots"], 1)


monado.main()
