"""The ARM64 archive, unpacked and run under qemu-user. `./run arm64 test` runs this, with the
archive's path in ARCLAB_ARCHIVE."""

import os
import shutil
import subprocess

import harness

SYSROOT = harness.ROOT / "build/arm64-sysroot/root"


class Arm64(harness.Case):
    def test_every_scene_passes_its_smoke_run_in_sim(self):
        shutil.unpack_archive(os.environ["ARCLAB_ARCHIVE"], self.folder)
        program, = self.folder.glob("*/bin/arclab")
        arm = subprocess.run(["qemu-aarch64", "-L", SYSROOT, program, "--smoke", "--mode", "sim"],
                             stdout=subprocess.PIPE, text=True).stdout.splitlines()
        here = harness.run("--smoke", "--mode", "sim").stdout.splitlines()
        # cglm and libm round differently there, so unlike hashes are told, and no failure.
        for theirs, ours in zip(arm, here):
            print(theirs, "(the same as on this machine)" if theirs == ours else "(differs)")
        self.assertEqual([line.split()[:2] for line in arm],
                         [[line.split()[0], "ok"] for line in here])


harness.main()
