"""The Debian package: what it holds, and that the program in it needs no source tree."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import harness

BUILD = Path(harness.ARCLAB).parent


def output(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, text=True, stdout=subprocess.PIPE,
                          **options).stdout


class Packages(harness.Case):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="arclab-")
        cls.addClassCleanup(scratch.cleanup)
        made = Path(scratch.name)
        output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", made)
        cls.deb, = made.glob("*.deb")
        output("dpkg-deb", "-x", cls.deb, made / "deb")
        cls.prefix = made / "deb/usr"

    def test_it_holds_all_its_parts_and_runs_from_any_folder(self):
        for part in ("man/man6/arclab.6", "icons/hicolor/scalable/apps/arclab.svg",
                     "doc/arclab/LICENSE", "doc/arclab/licences/dejavu.txt",
                     "doc/arclab/NOTICES.md", "doc/arclab/docs/controls.md"):
            self.assertTrue((self.prefix / "share" / part).is_file(), part)
        output("desktop-file-validate", self.prefix / "share/applications/arclab.desktop")
        output(self.prefix / "bin/arclab", "arcs", "--smoke", "--size", "160x90", cwd=self.folder)

    def test_the_program_looks_for_nothing_in_the_source_tree(self):
        calls = self.folder / "calls"
        output("strace", "-f", "-e", "trace=%file", "-o", calls, self.prefix / "bin/arclab", "spin",
               "--mode", "sim", "--tour", "--seconds", 1, cwd=self.folder)
        self.assertIn("libvulkan", calls.read_text())
        self.assertNotIn(str(harness.ROOT), calls.read_text())

    def test_the_deb_depends_on_what_it_links_and_on_a_driver(self):
        depends = output("dpkg-deb", "-f", self.deb, "Depends")
        for name in ("libvulkan1", "libglfw3", "libopenxr-loader1", "libopenal1", "libcjson1",
                     "libinih1", "libstb0", "vulkan-icd"):
            self.assertIn(name, depends)
        self.assertNotRegex(depends, "cmocka|libode|-dev")

    def test_the_man_page_has_every_option_and_no_other(self):
        page = (self.prefix / "share/man/man6/arclab.6").read_text().replace("\\-", "-")
        self.assertEqual(re.findall(r"^\.BI? (--\S+)", page, re.M),
                         re.findall(r"^  (--\S+)", harness.run("--help").stdout, re.M))

    def test_completion_offers_scenes_options_and_settings(self):
        def complete(*words):
            script = ('. "$1"; COMP_WORDS=(arclab "${@:2}"); COMP_CWORD=$(($# - 1)); '
                      '_arclab arclab; echo "${COMPREPLY[@]}"')
            path = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
            return output("bash", "-c", script, "-",
                          self.prefix / "share/bash-completion/completions/arclab", *words,
                          env={"PATH": path}).split()
        self.assertEqual(complete("l"), ["ladder", "lightning"])
        self.assertEqual(complete("--smo"), ["--smoke"])
        self.assertEqual(complete("--set", "arcs.sty"), ["arcs.style="])


if __name__ == "__main__":
    for tool in ("dpkg-shlibdeps", "desktop-file-validate", "strace"):
        if not shutil.which(tool):
            harness.skip_all(f"{tool} is not installed")
    harness.main()
