"""Golf in a headset: the putter is fetched from its rack, and a short putt drops."""

import csv
import io
import math

import monado
import harness
from wearer import facing

PUTTER = (-0.81, 0.3, -3.675)  # a point on its shaft
X, Z = -1.51, -10.716  # 10 cm short of the pin
SPEED = 0.4  # m/s, of the stroke
LIE = 70  # degrees, of the shaft
FIST = math.degrees(math.atan2(0.8, 0.6))  # how far above its aim a rod points out of a fist


class Golf(monado.Case):
    steady = True

    def test_a_putt_drops(self):
        golf = ("spin", "--set", "spin.station=golf")
        trace = harness.run(*golf, "--mode", "sim", "--seconds", 0, "--trace", "-").stdout
        ball = next(row["body"] for row in csv.DictReader(io.StringIO(trace))
                    if row["kind"] == "golf-ball" and float(row["z"]) < -7)
        script = self.folder / "lie.txt"
        script.write_text(f"arclab-script 2\n0 place {ball} at {X} 0.11 {Z}\n0.05 end\n")
        right = self.wearer.right
        hands = (X - 0.04 - 0.72 / math.tan(math.radians(LIE)), 0.8)
        right.position = (*hands, Z + 0.1)
        right.point_at(PUTTER)
        app = self.start(*golf, "--script", script, "--set", "render.quality=low", scale=15)
        self.hold(3)
        right.squeeze = 1
        self.hold()
        app.let_time_pass(1.1)
        right.orientation = facing(-90, 0)
        self.hold()
        right.position = (*hands, Z + 0.15)
        for share in (0.25, 0.5, 0.75, 1):
            right.orientation = facing(-90, -share * (LIE + FIST))
            self.hold(1)
        self.hold()
        while right.position[2] > Z - 0.03:
            right.position = (*hands, right.position[2] - SPEED * app.beat)
            self.hold(1)
        app.let_time_pass(1)
        results = app.end()["results"]
        self.assertEqual((results["swings"], results["holed"]), (1, 1), results)
        self.assertAlmostEqual(results["implement_speed_m_s"], SPEED, delta=0.05)


monado.main()
