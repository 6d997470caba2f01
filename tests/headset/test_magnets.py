"""A wearer lifts a chain of magnets."""

import monado

CHAIN_START = (-0.16, 0.94, -0.74)
LINKS = 10
LIFTS = 16
LIFT = 0.03


def blue_pixels(picture, centre, reach):
    """How many pixels about a place have the colour of a south pole."""
    x, y = map(round, centre)
    data = picture.crop((x - reach, y - reach, x + reach, y + reach)).convert("RGB").tobytes()
    return sum(blue > 60 and blue > 1.6 * red for red, blue in zip(data[0::3], data[2::3]))


class Magnets(monado.Case):
    steady = True

    def chain_shows_at(self, point):
        return all(blue_pixels(picture, self.place_of(point, eye), 14) > 20
                   for eye, picture in enumerate(self.eyes()))

    def test_a_chain_is_lifted_by_its_end(self):
        x, y, z = CHAIN_START
        midair = (x, y + 0.28, z)
        hand = self.wearer.right
        self.wearer.head_orientation = monado.wearer.facing(pitch=-25)
        self.wearer.left.connected = False
        hand.position = (x, y + 0.02, z + 0.02)
        app = self.start("magnets", "--set", f"magnets.count={LINKS}", scale=60)
        self.clear_welcome()
        self.assertFalse(self.chain_shows_at(midair))

        hand.squeeze = 1
        self.hold()
        for step in range(1, LIFTS + 1):
            hand.position = (x, y + 0.02 + step * LIFT, z + 0.02)
            self.hold(1)
        app.until(lambda: self.chain_shows_at(midair), "the chain to hang in both eyes")
        self.hold(4)

        self.assertIn("right", [call["hand"] for call in app.calls("xrApplyHapticFeedback")])
        results = app.end()["results"]
        self.assertEqual(results["largest_cluster"], LINKS)
        self.assertGreaterEqual(results["most_lifted"], LINKS - 1)


monado.main()
