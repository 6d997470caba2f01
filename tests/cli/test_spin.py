"""Experiments with the spin scene, as they are typed on the command line."""

import csv

import flash
import harness

YARD = 0.9144
STATIONS = ("soccer", "golf", "pool", "bowling", "pit")


def settings(**values):
    return [word for key, value in values.items() for word in ("--set", f"spin.{key}={value}")]


def shot(*options, **values):
    return harness.report("spin", "--mode", "sim", *settings(**values), "--fire-at", 0,
                          "--seconds", 10, *options)["results"]


class Experiments(harness.Case):
    def test_a_drive_prints_its_carry(self):
        results = shot(station="golf", speed=74.7, elevation=10.9, backspin=2686)
        self.assertAlmostEqual(results["carry_m"], 276.53 * YARD, delta=1)
        self.assertAlmostEqual(results["apex_m"], 36.24 * YARD, delta=0.3)
        self.assertAlmostEqual(results["landing_deg"], 40.15, delta=0.3)
        self.assertAlmostEqual(results["side_m"], 0, delta=0.001)

    def test_a_setting_left_alone_takes_its_stations_default(self):
        self.assertEqual(shot(station="golf"),
                         shot(station="golf", speed=74.7, elevation=10.9, backspin=2686,
                              sidespin=0))
        self.assertEqual(shot(), shot(station="soccer", speed=25, sidespin=600, backspin=0))

    def test_the_trace_of_a_chip_ends_where_the_report_says(self):
        trace = self.folder / "chip.csv"
        results = shot("--trace", trace, station="golf", speed=6, elevation=35, backspin=1500)
        with open(trace, newline="") as file:
            rows = list(csv.DictReader(file))
        flight = [row for row in rows if row["body"] == rows[0]["body"]]
        landing = min(flight, key=lambda row: abs(float(row["time"]) - results["flight_s"]))
        self.assertAlmostEqual(float(flight[0]["z"]) - float(landing["z"]), results["carry_m"],
                               delta=0.03)
        self.assertAlmostEqual(results["carry_m"], 3.45, delta=0.15)  # as in a vacuum, nearly

    def test_the_tour_passes_its_checks_at_every_station(self):
        for station in STATIONS:
            with self.subTest(station):
                harness.run("spin", "--smoke", "--mode", "sim",
                            *settings(station=station, pit_balls=400))

    def test_the_signpost_leads_to_another_station_and_a_recording_follows(self):
        script, recording = self.folder / "go.txt", self.folder / "recorded.txt"
        script.write_text("arclab-script 2\nscene spin\n"
                          "0 aim right at -2.2 2.15 -4.05\n0.1 hold\n0.2 release\n0.3 end\n")
        report = harness.report("--mode", "sim", "--script", script, "--record", recording)
        self.assertEqual((report["results"]["shots"], report["results"]["holed"]), (0, 0))
        self.assertIn("set spin.station=golf", recording.read_text())
        self.assertEqual(recording.read_text().count(" set spin.station="), 1)
        self.assertEqual(harness.report("--mode", "sim", "--script", recording)["state_hash"],
                         report["state_hash"])

    def test_a_scripts_own_rebuild_keeps_what_it_holds_and_presses(self):
        script = self.folder / "go.txt"
        for lines in ("0 tap", "0 hold\n0.1 reset", "0.1 scene spin\n0.1 tap",
                      "0.1 set spin.station=golf\n0.1 hold"):
            with self.subTest(lines):
                script.write_text(f"arclab-script 1\nscene spin\n{lines}\n0.2 end\n")
                report = harness.report("--mode", "sim", "--script", script)
                self.assertEqual(report["results"]["shots"], 1)

    def test_rapid_fire_keeps_the_flash_rule(self):
        for station in ("soccer", "pit"):  # the default, and the one with most in motion
            with self.subTest(station):
                verdict = flash.measure(self.folder, "spin", *settings(station=station),
                                        "--set", "render.quality=low", "--seconds", 1.4,
                                        "--fire-at", flash.taps(10, 1.4))
                print(verdict)
                self.assertTrue(verdict.safe, verdict)
                self.assertGreater(verdict.lit, 0.005)


harness.main()
