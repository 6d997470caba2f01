"""Both models of the magnets scene keep the flash rule, however fast the trigger is pulled."""

import flash
import harness


class Magnets(harness.Case):
    def check(self, model, rate):
        verdict = flash.measure(self.folder, "magnets", "--set", f"magnets.model={model}",
                                "--fire-at", flash.taps(rate, 1.4), "--seconds", 1.4)
        print(verdict)
        self.assertTrue(verdict.safe, verdict)

    def test_the_electromagnet(self):
        self.check("dipole", 10)

    def test_a_cylinder_that_changes_colour_at_every_tap(self):
        self.check("polarity", 14)


if __name__ == "__main__":
    harness.main()
