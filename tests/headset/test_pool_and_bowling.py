"""Pool and bowling in a headset: a pot with a cue in two hands, and a spare."""

import monado

QUICK = ("--set", "render.quality=low", "--set", "spin.ghost=off")
CUE = (0.62, 0.914, 0.25)  # its middle, on its rest
WHITE, LINE = (-0.0047, 0.8186, -1.3094), (0.7137, 0, -0.7005)  # of the set shot "draw"
OVER_THE_STAND = (0.72, 1.1, -1.25)  # just clear of the ball


def behind_the_white(distance, rise=0):
    x, y, z = (at - distance * along for at, along in zip(WHITE, LINE))
    return x, y + rise, z


class PoolAndBowling(monado.Case):
    steady = True

    def test_a_cue_that_slides_through_the_bridge_pots_a_ball(self):
        app = self.start("spin", *QUICK, "--set", "spin.station=pool", "--set", "spin.rack=draw",
                         scale=15)
        right, left = self.wearer.right, self.wearer.left
        for hand, z in ((right, 0.25), (left, -0.5)):
            self.carry(hand, (CUE[0], CUE[1] + 0.03, CUE[2] + z))
            hand.squeeze = 1
            self.hold(4)
        self.carry(left, behind_the_white(0.3, rise=0.3))
        self.carry(right, behind_the_white(1.5))
        self.carry(left, behind_the_white(0.3))
        self.hold(3)
        right.velocity = tuple(1.5 * along for along in LINE)
        self.carry(right, behind_the_white(1.15))
        right.velocity = (0, 0, 0)
        self.hold()
        app.let_time_pass(1.2)
        results = app.end()["results"]
        self.assertEqual((results["swings"], results["potted"]), (1, 1), results)

    def bowl(self, x):
        """Bowls straight, `x` to the right of the head pin."""
        hand = self.wearer.right
        self.carry(hand, OVER_THE_STAND)
        self.hold(3)
        hand.squeeze = 1
        self.hold(4)
        self.carry(hand, (x, 1.15, -1.6))
        hand.velocity = (0, 0, -9)
        self.hold(8)
        hand.squeeze = 0
        self.hold()
        hand.velocity, hand.position = (0, 0, 0), (0.72, 1.3, -1.25)
        self.hold()

    def test_two_balls_make_a_spare(self):
        self.wearer.right.position = (0.72, 1.3, -1.25)
        app = self.start("spin", *QUICK, "--set", "spin.station=bowling", scale=15)
        self.bowl(0.65)
        app.let_time_pass(8.5)  # until it is back on the stand
        self.bowl(0.063)
        app.let_time_pass(7)
        results = app.end()["results"]
        tally = [results[key] for key in ("spares", "frame", "score")]
        self.assertEqual(tally, [1, 2, 10], results)


monado.main()
