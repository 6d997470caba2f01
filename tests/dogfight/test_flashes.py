"""The dogfight keeps the flash rule, in its fireballs, its damage and its close passes."""

import flash
import harness


class Flashes(harness.Case):
    def judge(self, *arguments, during, seed=1):
        """Judges the seconds in which most flashes, at low quality: that is the cheapest, and with
        no MSAA the one that flickers most."""
        arguments = ("dogfight", "--seed", seed, "--set", "render.quality=low", *arguments)
        verdict = flash.measure(self.folder, *arguments, "--seconds", during[1], skip=during[0])
        print(verdict)
        self.assertTrue(verdict.safe, verdict)
        return verdict, harness.report(*arguments, "--mode", "sim")["results"]

    def script(self, *lines):
        path = self.folder / "script.txt"
        path.write_text("\n".join(["arclab-script 2", *lines, "99 end"]))
        return path

    def test_explosions_as_fast_as_the_trigger_goes(self):
        verdict, results = self.judge("--set", "dogfight.fighters=100", "--fire-at",
                                      flash.taps(20, 2.5), during=(0.3, 2.1))
        self.assertGreaterEqual(results["kills"], 3)
        self.assertGreater(verdict.swing, 0.25, "the fireballs should still be bright")

    def test_a_crowded_wave_against_a_gunner_who_never_misses(self):
        script = self.folder / "gunner.txt"
        script.write_text("arclab-script 1\n0 aim right at lead-marker\n0.5 hold fire\n9 end\n")
        verdict, results = self.judge("--script", script, "--set", "dogfight.fighters=120",
                                      seed=4, during=(1.2, 3.2))
        self.assertGreaterEqual(results["kills"], 8)
        self.assertGreater(max(verdict.changes, verdict.red_changes), 3)

    def test_damage(self):
        verdict, results = self.judge("--script", self.script("0 aim right at 0 0 -20", "0 tap"),
                                      during=(1.2, 2.5))
        self.assertGreaterEqual(results["hits_taken"], 1)
        self.assertGreater(verdict.lit, 0.1, "a hit should light the deck")

    def test_a_flight_that_sweeps_by_abreast_in_full_sun(self):
        verdict, _ = self.judge(seed=3, during=(7.3, 9.3))
        self.assertGreater(verdict.changes, 1, "they should pass in this time")


harness.main()
