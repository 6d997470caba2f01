"""Every tour meets a goal, and standing idle meets none."""

import re

import harness

IDLE_SECONDS = 12  # four breaks of the ladder's arc, two flashes, and the fighters' first run


def places():
    scenes = [line.split()[0] for line in harness.run("--list-scenes").stdout.splitlines()]
    stations = re.search(r"^spin\.station +\S+ +(\S+)", harness.run("--list-settings").stdout,
                         re.MULTILINE)[1].split("|")
    return [[scene] for scene in scenes if scene != "spin"] + [
        ["spin", "--set", f"spin.station={station}"] for station in stations]


def results(place, *options):
    return harness.report(*place, "--mode", "sim", *options)["results"]


class Goals(harness.Case):
    def test_every_tour_meets_one_and_standing_idle_meets_none(self):
        for place in places():
            with self.subTest(place):
                idle = results(place, "--seconds", 2 if place[0] == "spin" else IDLE_SECONDS)
                self.assertEqual(idle["goals_done"], 0)
                self.assertGreaterEqual(idle["goals_total"], 3)
                self.assertTrue(results(place, "--tour", "--seconds", 3)["goals_done"]
                                or results(place, "--tour")["goals_done"])


if __name__ == "__main__":
    harness.main()
