"""--sweep: its values, its CSV, and what it refuses."""

import csv
import os
import pty
import signal
import subprocess

import harness

CHIP = ("spin", "--set", "spin.station=golf", "--fire-at", 0, "--seconds", 1.2)
STILL = ("magnets", "--set", "magnets.layout=pair", "--seconds", 0)
ENDLESS = (harness.ARCLAB, *map(str, STILL[:3]), "--seconds=0.2", "--sweep=world.gravity=0:99:0.01")


def table(*arguments):
    return list(csv.DictReader(harness.run(*arguments).stdout.splitlines()))


def figures(row):
    return {name: float(cell) for name, cell in row.items() if cell and "." not in name}


def measured(*arguments):
    results = harness.report(*arguments, "--mode", "sim")["results"]
    return {name: value for name, value in results.items() if value is not None}


class Sweeps(harness.Case):
    def test_ranges_keep_their_ends_and_do_not_drift(self):
        for values, expected in (("-0.3:0.3:0.1", "-0.3 -0.2 -0.1 0 0.1 0.2 0.3"),
                                 ("0,7:0,1:0,2", "0.7 0.5 0.3 0.1"), ("2:1:-1", "2 1"),
                                 ("5:5:1", "5"), ("0:10:4", "0 4 8"), ("3, auto,1e0", "3 auto 1")):
            rows = table("spin", "--set", "spin.station=pool", "--seconds", 0,
                         "--sweep", f"spin.heading={values}")
            self.assertEqual([row["spin.heading"] for row in rows], expected.split())

    def test_each_row_of_a_grid_is_that_of_a_single_run(self):
        rows = table(*CHIP, "--sweep", "spin.speed=10:20:10", "--sweep", "spin.ghost=on,off")
        self.assertEqual([tuple(row.values())[:2] for row in rows],
                         [("10", "on"), ("10", "off"), ("20", "on"), ("20", "off")])
        for row in rows[0], rows[3]:
            self.assertEqual(figures(row), measured(*CHIP, f"--set=spin.speed={row['spin.speed']}",
                                                    f"--set=spin.ghost={row['spin.ghost']}"))
        self.assertEqual(rows[3]["ghost_carry_m"], "")

    def test_stations_share_one_header_and_play_their_own_tours(self):
        tour = ("spin", "--tour", "--seconds", 3)
        rows = table(*tour, "--sweep", "spin.station=pool,bowling")
        self.assertEqual((rows[0]["score"], rows[1]["potted"]), ("", ""))
        for row in rows:
            self.assertEqual(figures(row),
                             measured(*tour, f"--set=spin.station={row['spin.station']}"))

    def test_what_is_wrong_is_refused_before_any_run(self):
        for words, message in (
                ("spin.speed", "KEY=FROM:TO:STEP"), ("spin.sped=1,2", "did you mean 'spin.speed'"),
                ("spin.speed=1,2,500", "nearest is 120"), ("spin.speed=1,,2", "value 2"),
                ("spin.speed=1:2", "FROM:TO:STEP"), ("spin.speed=1:2:0", "leads nowhere"),
                ("spin.speed=1:2:-1", "leads nowhere"), ("spin.speed=auto:2:1", "not a number"),
                ("spin.bowlers=1:2:0.5", "whole numbers"), ("spin.station=1:2:1", "list them"),
                ("spin.speed=0:100:1e-300", "the most is 10000"),
                ("spin.speed=0:100:1 --sweep spin.elevation=0:90:0.5", "18281 runs"),
                ("spin.air=1 --sweep spin.air=2", "twice"), ("arcs.gap=0.1", "arclab arcs"),
                ("spin.air=1 --set spin.air=2", "both give"), ("spin.air=1 --mode vr", "in sim"),
                ("spin.air=1 --report -", "for --report"), ("spin.air=1 --smoke", "keep one")):
            with self.subTest(words):
                done = harness.run("spin", "--sweep", *words.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_only_a_terminal_gets_a_bar_and_an_interrupt_keeps_whole_rows(self):
        self.assertEqual(harness.run(*STILL, "--sweep", "world.gravity=1,2").stderr, "")
        screen, terminal = pty.openpty()
        with subprocess.Popen(ENDLESS, stdout=subprocess.PIPE, stderr=terminal, text=True) as app:
            os.close(terminal)
            output = app.stdout.readline()
            self.assertRegex(os.read(screen, 4096).decode(), r"sweep: \[[# ]+\] +\d+% ")
            app.send_signal(signal.SIGINT)
            output += app.stdout.read()
        os.close(screen)
        self.assertEqual(app.returncode, 128 + signal.SIGINT)
        self.assertRegex(output, r"\n0,.*\n(.*\n)*\Z")
        self.assertEqual(len({line.count(",") for line in output.splitlines()}), 1)

    def test_it_stops_when_nobody_can_read(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(ENDLESS, stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write standard output: No space", done.stderr)


harness.main()
