"""--save, and the set-ups that it writes."""

import csv
import math

import harness

SIM = ("--mode", "sim")
STATE = "x y z vx vy vz wx wy wz qx qy qz qw".split()
PAIR = ("magnets", "--set", "magnets.layout=pair")
BRIEF = (*SIM, *PAIR, "--seconds", 0)


def bodies(*arguments):
    """The traced bodies at the end of a run, by kind, as their states. There is no warning."""
    done = harness.run(*SIM, *arguments, "--trace", "-")
    assert done.stderr == "", done.stderr
    head, *lines = done.stdout.splitlines()
    last = lines[-1].split(",")[0] + ","
    found = {}
    for row in csv.DictReader([head, *(line for line in lines if line.startswith(last))]):
        found.setdefault(row["kind"], []).append([float(row[name]) for name in STATE])
    return {kind: sorted(states) for kind, states in found.items()}


def results(*arguments):
    return harness.report(*SIM, *arguments)["results"]


class Setups(harness.Case):
    def setUp(self):
        super().setUp()
        self.saved = self.folder / "saved.txt"

    def script(self, text):
        path = self.folder / "typed.txt"
        path.write_text("arclab-script 2\n" + text)
        return "--script", path

    def assert_alike(self, these, those, within, columns=slice(None)):
        self.assertEqual({kind: len(states) for kind, states in these.items()},
                         {kind: len(states) for kind, states in those.items()})
        for kind, states in these.items():
            for state in states:
                self.assertLess(min(math.dist(state[columns], other[columns])
                                    for other in those[kind]), within, kind)

    def test_every_place_opens_with_every_body_where_it_was(self):
        """Each is saved in the middle of its tour, at a moment that calls for these lines."""
        for scene, settings, seconds, lines in (
                ("arcs", "", 24, "remove,add stump,add rag"), ("ladder", "", 12, ""),
                ("lightning", "", 18, "add stone"), ("magnets", "count=12", 5, ""),
                ("magnets", "model=polarity count=12", 1, ""), ("magnets", "layout=pipe", 0.5, ""),
                ("magnets", "layout=gauge", 1, ""), ("spin", "", 3, "add soccer-ball"),
                ("spin", "station=golf", 3, "add golf-ball"), ("dogfight", "", 0.3, ""),
                ("spin", "station=pool", 14, "remove"), ("spin", "station=bowling", 3.5, "remove"),
                ("spin", "station=pit pit_balls=30", 2, "add bowling-ball")):
            with self.subTest(f"{scene} {settings}"):
                self.saved.unlink(missing_ok=True)
                played = bodies(scene, *(f"--set={scene}.{word}" for word in settings.split()),
                                "--tour", "--seconds", seconds, "--save", self.saved)
                opened = bodies("--script", self.saved)
                self.assert_alike(played, opened, 1e-6, slice(0, 3))
                self.assert_alike(played, opened, 1e-6, slice(9, 13))
                for line in filter(None, lines.split(",")):
                    self.assertIn(f"\n0 {line} ", self.saved.read_text())

    def test_what_was_moving_goes_on_as_it_would_have(self):
        for text in ("scene spin\nset spin.wind=9\n0 tap",
                     "scene magnets\nset magnets.layout=pair\nset world.gravity=0\n"
                     "0 place 65536 at -0.15 1.2 -0.88 0.6 0 0 0.8 0 0 0 0 3 0"):
            start = self.script(text)
            self.saved.unlink(missing_ok=True)
            harness.run(*SIM, *start, "--seconds", 0.3, "--save", self.saved)
            self.assert_alike(bodies(*start, "--seconds", 0.5),
                              bodies("--script", self.saved, "--seconds", 0.2), 0.02)

    def test_controls_stay_as_they_were_set(self):
        for scene, seconds in ("ladder", 14), ("arcs", 24):
            self.saved.unlink(missing_ok=True)
            played = results(scene, "--tour", "--seconds", seconds, "--save", self.saved)
            self.assertAlmostEqual(results("--script", self.saved, "--seconds", 0.1)["voltage_kv"],
                                   played["voltage_kv"], delta=0.01 * played["voltage_kv"])

    def test_what_was_held_is_let_go_at_rest(self):
        lifted = bodies(*self.script("scene spin\n0 move right to ball\n0.1 hold grip\n"
                                     "0.2 move right by 0 1 0 over 1 evenly\n2 end"),
                        "--seconds", 0.7, "--save", self.saved)["soccer-ball"]
        opened = bodies("--script", self.saved)["soccer-ball"]
        self.assertAlmostEqual(max(state[4] for state in lifted), 1, delta=0.1)
        self.assertEqual(max(opened, key=lambda state: state[1])[3:9], [0] * 6)

    def test_a_shot_at_a_setup_takes_the_ball_that_is_on_the_tee(self):
        drive = ("--fire-at", 0, "--seconds", 2)
        chip = ("spin", "--set=spin.station=golf", "--set=spin.speed=12", "--set=spin.height=2")
        first = results(*chip, *drive, "--save", self.saved)
        self.assertAlmostEqual(results("--script", self.saved, *drive)["carry_m"],
                               first["carry_m"], delta=0.001)

    def test_the_command_line_cannot_give_it_other_bodies_or_move_them_unawares(self):
        harness.run(*BRIEF, "--save", self.saved)
        opened = (*SIM, "--script", self.saved)
        for argument, words in (("spin", "a set-up of magnets"),
                                ("--set=magnets.layout=table", "magnets.layout=pair"),
                                ("--sweep=magnets.layout=pair,pipe", "magnets.layout=pair"),
                                ("--sweep=arcs.voltage=100,200", "changes nothing in magnets")):
            self.assertIn(words, harness.run(*opened, argument, status=2).stderr)
        self.assertIn("whatever magnets.distance is",
                      harness.run(*opened, "--sweep=magnets.distance=0.1,0.2").stderr)
        self.assertEqual(harness.run(*opened, *PAIR, "--set=magnets.coil=0").stderr, "")

    def test_a_dogfight_is_saved_without_the_scrap_that_it_cannot_make_again(self):
        self.assertIn("scrap", bodies("dogfight", "--fire-at", 0, "--seconds", 1.5,
                                      "--save", self.saved))
        self.assertEqual(harness.run(*SIM, "--script", self.saved).stderr, "")

    def test_saving_never_replaces_a_file(self):
        self.saved.write_text("a term's work")
        done = harness.run(*BRIEF, "--save", self.saved, status=2)
        self.assertIn("never replaces", done.stderr)
        self.assertEqual(self.saved.read_text(), "a term's work")
        self.assertIn("No space", harness.run(*BRIEF, "--save", "/dev/full", status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.saved])

    def test_one_that_was_cut_short_is_refused(self):
        text = harness.run(*BRIEF, "--save", "-").stdout
        self.saved.write_text(text[:text.rindex("  #")])
        self.assertIn("cut short", harness.run(*SIM, "--script", self.saved, status=2).stderr)

    def test_it_holds_nothing_personal_and_can_set_nothing_personal(self):
        text = harness.run(*BRIEF, "--set=audio.volume=5", "--save", "-").stdout
        self.assertNotRegex(text, "set (audio|comfort|render|hands|spin)")
        for header, solid in (("setup\n", "on"), ("", "off")):
            recording = harness.run(*SIM, *self.script(header + "set hands.solid=off\n0 end"),
                                    "--record", "-").stdout
            self.assertIn(f"set hands.solid={solid}", recording)

    def test_what_cannot_come_or_go_is_skipped_with_a_warning(self):
        done = harness.run(*SIM, *self.script(
            "0 remove knob\n0 remove 7\n0 add cage at 0 1 0\n0 add rag 99 at 0 1 0\n"
            + "0 add stump at 0 1 0\n" * 9 + "0.1 end"))
        for warning in ("always has its receptor", "cannot remove 7", "add cage 0", "add rag 99",
                        "add stump 0"):
            self.assertIn(warning, done.stderr)


harness.main()
