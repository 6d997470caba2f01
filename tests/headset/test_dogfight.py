"""The dogfight on Monado: aim with the controller, pull the trigger, destroy a fighter, and
take a handle."""

import itertools

import monado

KILL_STRENGTH = 0.8  # of the haptic pulse; a shot is weaker, and damage stronger
RECOIL_STRENGTH = 0.7


class Gunner(monado.Case):
    def pulses(self):
        return [call["strength"] for call in self.app.calls("xrApplyHapticFeedback")
                if call["hand"] == "right"]

    def felt(self, wanted):
        return any(abs(strength - wanted) < 1e-3 for strength in self.pulses())

    def test_a_shot_where_the_controller_points_destroys_a_fighter(self):
        app = self.start("dogfight", "--seed", 1, "--set", "dogfight.fighters=24", scale=40)
        hand = self.wearer.right

        hand.point_at((0, -4, -15))  # the ship's own hull
        self.hold()
        hand.trigger = 1
        self.hold()
        app.until(lambda: len(self.pulses()) >= 5, "the kick of five shots")
        self.assertFalse(self.felt(KILL_STRENGTH))

        sweep = itertools.cycle([(x, y, -80) for y in (12, 20) for x in range(-30, 31, 6)])

        def rake_the_sky():
            hand.point_at(next(sweep))
            hand.trigger = 0  # a fresh pull also starts a new game, should this one be lost
            self.hold(1)
            hand.trigger = 1
            self.hold(1)
            return self.felt(KILL_STRENGTH)

        app.until(rake_the_sky, "the jolt of a kill")

        hand.trigger = 0
        self.carry(hand, (0.15, 1.0, -0.44))  # the right handle
        hand.squeeze = 1
        self.hold()
        hand.trigger = 1
        self.hold()
        app.until(lambda: self.felt(RECOIL_STRENGTH), "the recoil in the handles")
        results = app.end()["results"]
        self.assertGreaterEqual(results["kills"], 1)
        self.assertGreaterEqual(results["shots"], results["kills"])


monado.main()
