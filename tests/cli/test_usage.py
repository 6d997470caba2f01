"""Wrong usage gets one line that names the cause and the nearest valid choice, and status 2."""

import harness
from harness import run

SIM = ("--mode", "sim")


class Usage(harness.Case):
    def refused(self, arguments, *words):
        with self.subTest(arguments=arguments):
            done = run(*arguments, status=2, timeout=60)
            self.assertEqual(done.stdout, "")
            self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
            for word in words:
                self.assertIn(word, done.stderr)

    def test_misspellings_name_the_nearest(self):
        self.refused(["arsc"], "'arsc'", "'arcs'")
        self.refused(["--secnods", "1"], "'--secnods'", "'--seconds'")
        self.refused(["-tour"], "'--tour'")
        self.refused(["--mode", "desk"], "'desk'", "'desktop'")
        self.refused(["--set", "arcs.stlye=smooth"], "'arcs.stlye'", "'arcs.style'")
        self.refused(["--set", "gravity=1"], "'world.gravity'")
        self.refused(["--set", "arcs.style=smoth"], "'smoth'", "'smooth'")
        self.refused(["two\nlines"], "unknown scene")

    def test_values_out_of_range_name_the_nearest(self):
        self.refused(["--set", "arcs.duration=11"], "arcs.duration", "nearest is 10")
        self.refused(["--set", "comfort.turn=30.4"], "whole", "nearest is 30")
        self.refused(["--seconds", "-1"], "nearest is 0")
        self.refused(["--seconds", "1e9"], "nearest is 1000000")
        self.refused(["--fps", "0"], "nearest is 1")
        self.refused(["--size", "99999x0"], "nearest is 8192x16")
        self.refused(["--fire-at", "1,-2"], "--fire-at", "-2")

    def test_what_is_no_number_is_refused(self):
        for text in ("nan", "inf", "1e999", "0x10", "fast", "1" * 5000):
            self.refused(["--set", f"world.gravity={text}"], "world.gravity")
            self.refused(["--seconds", text], "--seconds")
        self.refused(["--set", "world.gravity=9,810"], "ambiguous")
        self.refused(["--seed", "1.5"], "--seed")
        self.refused(["--seed", str(2**64)], "--seed")
        self.refused(["--size", "big"], "1280x720")
        self.refused(["--fire-at", "1,,2"], "--fire-at")
        self.refused(["--fire-at", ",".join(["1"] * 10001)], "at most 10000")

    def test_missing_and_clashing_arguments(self):
        self.refused(["--report"], "--report needs a value")
        self.refused(["--report", "--tour"], "--report needs a value")
        self.refused(["--tour=yes"], "takes no value")
        self.refused(["--set", "world.gravity"], "KEY=VALUE")
        self.refused(["arcs", "arcs"], "already")
        self.refused(["--config", "a", "--config", "b"], "twice")
        self.refused(["--tour", "--script", "x"], "--tour", "--script")
        self.refused([*SIM, "--screenshot", self.folder / "x.png"], "offscreen")
        self.refused(["--smoke", "--mode", "vr"], "--smoke")
        self.refused(["--smoke", "--report", "-"], "--smoke")
        self.refused(["dogfight", *SIM, "--export", self.folder / "x.obj"], "dogfight has neither")

    def test_unreadable_endless_and_binary_input(self):
        huge = self.folder / "huge"
        with open(huge, "wb") as file:
            file.truncate(600 << 20)
        for option in ("--script", "--config"):
            self.refused([*SIM, option, self.folder / "absent"], "absent", "No such file")
            self.refused([*SIM, option, self.folder], "folder")
            self.refused([*SIM, option, "/dev/zero"], "binary")
            self.refused([*SIM, option, "/dev/urandom"], "binary")
            self.refused([*SIM, option, huge], "limit")

    def test_a_bad_line_is_given_with_its_file(self):
        script = self.folder / "mon été.txt"
        script.write_text("arclab-script 1\nscene arcs\n\n1 aim at knbo\n")
        self.refused([*SIM, "--script", script], f"{script}:4:", "'knob'")
        script.write_text("arclab-script 1\n1 tap " + "x" * 2000)
        self.refused([*SIM, "--script", script], f"{script}:2:", "longer than")

    def test_outputs_are_checked_before_the_run(self):
        endless = ("--mode", "offscreen", "--seconds", "1000000")
        (self.folder / "file").write_text("mine")
        for option in ("--report", "--trace", "--export", "--record", "--screenshot"):
            self.refused([*endless, option, self.folder / "absent/x"], "cannot write", "absent/x")
            self.refused([*endless, option, self.folder], "cannot write", "directory")
        self.refused([*endless, "--capture", self.folder / "file/frames"], "cannot write")
        self.refused([*endless, "--report", "-", "--trace", "-"], "both name")
        script = self.folder / "script"
        script.write_text("arclab-script 1\n")
        self.refused([*endless, "--script", script, "--record", f"{self.folder}/./script"], "both")
        self.assertEqual(script.read_text(), "arclab-script 1\n")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["file", "script"])

    def test_information(self):
        self.assertRegex(run("--version").stdout, r"^arclab \d+\.\d+\.\d+\n$")
        self.assertIn("Usage: arclab [SCENE]", run("--smoke", "--help").stdout)
        scenes = [line.split()[0] for line in run("--list-scenes").stdout.splitlines()]
        self.assertEqual(scenes, ["arcs", "ladder", "lightning", "magnets", "spin", "dogfight"])
        self.assertRegex(run("--list-settings").stdout, r"\nworld.gravity +9.81 +0 to 100 +m/s² +D")


harness.main()
