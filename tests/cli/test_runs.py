"""Runs in --mode sim: the clock, settings, scripts, recordings, and the files that come out."""

import csv
import json
import os
import pty
import resource
import signal
import subprocess

import harness
import watched
from harness import run
from live import until

SIM = ("--mode", "sim")
SCRIPT = """arclab-script 1
scene arcs
seed 9
set arcs.duration=0.25
0.1 aim right at 0.5 1.5 -3 over 0.2
0.4 tap
0.6 set arcs.style=jagged
0.7 tap left
1.5 end
"""


def sim(*arguments, **options):
    return harness.report(*SIM, *arguments, **options)


def state(*arguments, **options):
    return sim(*arguments, **options)["state_hash"]


class Case(harness.Case):
    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def start(self, *arguments, **options):
        process = subprocess.Popen([harness.ARCLAB, *SIM, *map(str, arguments)], **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process


class Clock(Case):
    def test_the_report(self):
        report = sim()
        expected = {"scene": "arcs", "mode": "sim", "runtime": None, "device": None, "seed": 1,
                    "frames": 300, "steps": 600, "draw_calls": None, "gpu_ms": None}
        self.assertEqual({key: report[key] for key in expected}, expected)
        self.assertRegex(report["state_hash"], "^[0-9a-f]{16}$")
        cpu = report["cpu_ms"]
        self.assertTrue(0 < cpu["median"] <= cpu["p99"] <= cpu["max"], cpu)
        self.assertEqual(report["results"]["strikes"], 0)
        self.assertEqual(sim("--seconds", 0, "--seed", 2**64 - 1)["seed"], 2**64 - 1)

    def test_every_scene_has_one_state_at_any_frame_rate(self):
        for line in run("--list-scenes").stdout.splitlines():
            scene = line.split()[0]
            with self.subTest(scene):
                reports = [sim(scene, "--tour", "--seconds", 3, "--fps", fps)
                           for fps in (24, 72, 90, 144)]
                self.assertEqual([report["frames"] for report in reports], [72, 216, 270, 432])
                self.assertEqual({report["steps"] for report in reports}, {360})
                self.assertEqual(len({report["state_hash"] for report in reports}), 1)

    def test_the_tour_of_the_arcs_tries_every_toy(self):
        results = sim("arcs", "--tour", "--seconds", 29, "--fps", 5)["results"]
        for name in "bridges", "bulbs_burst", "balloons_popped", "wires_melted", "coil_notes":
            self.assertGreater(results[name], 0, name)

    def test_the_seed_and_the_input_change_the_state(self):
        runs = [(), ("--fire-at", 0.5), ("--fire-at", 0.6), ("--fire-at", 0.5, "--seed", 2)]
        self.assertEqual(len({state("--seconds=1", *more) for more in runs}), len(runs))

    def test_every_tap_fires(self):
        self.assertEqual(sim("--fire-at", "3,0, 0.005,1.5")["results"]["strikes"], 4)
        self.assertIn("before the last time", run(*SIM, "--seconds", 1, "--fire-at", 2).stderr)

    def test_a_shot_that_has_not_landed_asks_for_more_time(self):
        drive = ("spin", *SIM, "--set", "spin.station=golf", "--fire-at", 0)
        self.assertIn("before carry_m was known", run(*drive).stderr)
        self.assertEqual(run(*drive, "--seconds", 10).stderr, "")

    def test_progress_shows_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start("--seconds", 1000000, stderr=theirs)
        os.close(theirs)
        self.assertRegex(os.read(ours, 100).decode(),
                         r"arcs: \[[# ]+\] +\d+% \(\d+ of 1000000 s\)\r")


class Settings(Case):
    def test_set_wins_over_a_header_and_that_over_config(self):
        script = self.file("script", "arclab-script 2\nset arcs.duration=2\n0 tap\n1 end")
        config = self.file("config", "[arcs]\nduration = 0.1\n")
        long, short = (state("--script", script, "--set", f"arcs.duration={s}") for s in (2, 0.1))
        self.assertNotEqual(long, short)
        self.assertEqual(state("--script", script, "--config", config), long)
        tap = ("--fire-at", 0, "--seconds", 1)
        self.assertEqual(state(*tap, "--config", config), short)
        self.assertEqual(state(*tap, "--set", "arcs.duration=2", "--config", config), long)

    def test_set_wins_all_through_a_tour(self):
        tour = (*SIM, "--tour", "--seconds", 9, "--record", "-")
        self.assertIn("style=smooth", run(*tour).stdout)
        self.assertNotIn("style=smooth", run(*tour, "--set", "arcs.style=jagged").stdout)

    def test_the_saved_file_is_ignored(self):
        (self.folder / "arclab").mkdir()
        self.file("arclab/settings.ini", "[arcs]\nduration = 9\n")
        tap = ("--fire-at", 0, "--seconds", 1)
        self.assertEqual(state(*tap, env={"XDG_CONFIG_HOME": str(self.folder)}), state(*tap))

    def test_files_as_people_save_them(self):
        def forms(text):
            yield text.replace("\n", "\r\n").encode("utf-8-sig")
            yield text.replace("\n", "\r\n").encode("utf-16")
            yield ("\ufeff" + text).encode("utf-16-be")
            yield text.replace("jagged", "“jagged”").encode("cp1252")
            yield text.replace("\n", " # déjà vu\n").encode("cp1252")
            yield text.upper().rstrip().replace("\n", "\r")
            yield "".join(f"\t  {line}  ; {'.' * 3000}\n" for line in text.splitlines())
            yield text.replace("0.", "0,").replace("jagged", "“jagged”")

        tap = ("--fire-at", 0, "--seconds", 1)
        for more, option, text in (((), "--script", SCRIPT),
                                   (tap, "--config", "[arcs]\nstyle = jagged\nduration = 0.25\n")):
            expected = state(*more, option, self.file("clean", text))
            self.assertNotEqual(expected, state(*tap))
            for form in forms(text):
                with self.subTest(form=form[:40]):
                    path = self.file("Über uns.txt", form)
                    self.assertEqual(state(*more, option, path), expected)

    def test_a_decimal_comma_locale_changes_no_file(self):
        source = self.file("source", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\n'
                                     "grouping 3\nEND LC_NUMERIC\n")
        subprocess.run(["localedef", "-c", "-i", source, self.folder / "comma"],
                       capture_output=True)
        if not (self.folder / "comma/LC_NUMERIC").exists():
            self.skipTest("localedef could not make a locale; install the package 'locales'")
        written = []
        for locale, half in (("C", "0.5"), ("comma", "0,5")):
            names = {option: self.folder / option for option in ("record", "trace", "export")}
            with watched.in_use():
                done = run(*SIM, "--script", self.file("script", SCRIPT), "--report", "-",
                           *(f"--{option}={path}" for option, path in names.items()),
                           env={"LOCPATH": str(self.folder), "LC_NUMERIC": locale, "LC_ALL": None})
            self.assertIn(f"writes {half}", done.stderr)
            written.append([json.loads(done.stdout)["results"],
                            *(path.read_text() for path in names.values())])
        self.assertEqual(written[0], written[1])


class Recordings(Case):
    def test_a_run_across_scenes_replays_and_records_the_same(self):
        script = self.file("script", SCRIPT.replace("1.5 end", "1 scene dogfight\n1.2 hold\n"
                                                    "1.3 set dogfight.fighters=9\n3 end"))
        first, second = self.folder / "first", self.folder / "second"
        made = sim("--script", script, "--record", first, "--fire-at", 0.9)
        again = sim("--script", first, "--record", second, "--fps", 24)
        self.assertEqual((made["scene"], made["seed"], made["steps"]), ("dogfight", 9, 360))
        for key in ("scene", "seed", "steps", "state_hash", "results"):
            self.assertEqual(again[key], made[key])
        self.assertEqual(first.read_text(), second.read_text())

    def test_a_killed_run_plays_up_to_the_cut(self):
        record = self.folder / "record"
        process = self.start("--tour", "--seconds", 1000000, "--record", record)
        until(lambda: record.exists() and record.stat().st_size > 60000, "the recording to grow")
        process.kill()
        process.wait()
        for size in (60000, 31234):
            cut = self.file("cut", record.read_bytes()[:size])
            done = run(*SIM, "--script", cut, "--report", "-")
            self.assertIn("cut short", done.stderr)
            report = json.loads(done.stdout)
            self.assertGreater(report["steps"], 60)
            seconds = report["steps"] / 120
            self.assertEqual(report["state_hash"], state("--tour", "--seconds", seconds))


class Outputs(Case):
    def test_the_trace(self):
        rows = list(csv.reader(run(*SIM, "--seconds", 0.5, "--trace", "-").stdout.splitlines()))
        self.assertEqual(",".join(rows[0]), "time,body,kind,x,y,z,vx,vy,vz,wx,wy,wz,qx,qy,qz,qw")
        bodies = {row[1] for row in rows[1:]}
        self.assertGreater(len(bodies), 1)
        self.assertEqual([round(float(row[0]) * 120) for row in rows[1:]],
                         [step for step in range(61) for _ in bodies])
        for row in rows[1:]:
            self.assertAlmostEqual(sum(float(q) ** 2 for q in row[12:]), 1, places=4)

    def test_the_export(self):
        path = self.folder / "arc.obj"
        run(*SIM, "--fire-at", 0, "--seconds", 0.3, "--export", path)
        text = path.read_text()
        lines = [line.split() for line in text.splitlines()]
        points = [[float(x) for x in line[1:]] for line in lines if line[0] == "v"]
        paths = [[int(i) for i in line[1:]] for line in lines if line[0] == "l"]
        self.assertEqual(sum(paths, []), list(range(1, len(points) + 1)))
        self.assertGreater(points[0][1], points[paths[0][-1] - 1][1] + 0.3)  # from above, downward

        self.assertIn("--fire-at", run(*SIM, "--export", path, status=1).stderr)
        self.assertEqual(path.read_text(), text)

    def test_ctrl_c_ends_the_run_with_its_outputs(self):
        record, report, arc = (self.folder / name for name in ("record", "report", "arc"))
        process = self.start("--seconds", 1000000, "--fire-at", 0, "--record", record,
                             "--report", report, "--export", arc)
        until(lambda: record.exists() and "\n1.000 " in record.read_text(), "a recorded second")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(90), 128 + signal.SIGINT)
        self.assertEqual(state("--script", record), json.loads(report.read_text())["state_hash"])
        self.assertIn("\nl ", arc.read_text())

    def test_a_full_disk_is_reported_and_leaves_earlier_files_whole(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for option in ("--report", "--trace", "--export", "--record"):
            with self.subTest(option):
                path = self.file("output", "earlier")
                process = self.start("--fire-at", 0, option, path, preexec_fn=fill_disk,
                                     stderr=subprocess.PIPE, text=True)
                self.assertIn(f"cannot write {path}", process.communicate(timeout=90)[1])
                self.assertEqual(process.returncode, 1)
                self.assertEqual([p.read_text() for p in self.folder.iterdir()], ["earlier"])
                self.assertIn("No space", run(*SIM, "--fire-at", 0, option, "/dev/full",
                                              status=1).stderr)

    def test_an_output_goes_through_a_link(self):
        (self.folder / "link").symlink_to(self.file("target", "earlier"))
        run(*SIM, "--seconds", 0, "--report", self.folder / "link")
        self.assertEqual(json.loads((self.folder / "target").read_text())["steps"], 0)


harness.main()
