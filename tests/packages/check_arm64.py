"""The ARM64 archive, unpacked and run under qemu-user. `./run arm64 test` runs this, with the
archive's path in ARCLAB_ARCHIVE."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import harness

SYSROOT = harness.ROOT / "build/arm64-sysroot/root"


class Arm64(harness.Case):
    def test_every_scene_passes_its_smoke_run_in_sim(self):
        shutil.unpack_archive(os.environ["ARCLAB_ARCHIVE"], self.folder)
        program, = self.folder.glob("*/bin/arclab")
        here = harness.run("--smoke", "--mode", "sim").stdout.splitlines()

        def smoke(line):
            command = ["qemu-aarch64", "-L", SYSROOT, program, "--smoke", "--mode", "sim"]
            return subprocess.check_output([*command, line.split()[0]], text=True).strip()
        with ThreadPoolExecutor() as pool:
            arm = list(pool.map(smoke, here))
        # cglm and libm round differently there, so unlike hashes are told, and no failure.
        for theirs, ours in zip(arm, here):
            print(theirs, "(the same as on this machine)" if theirs == ours else "(differs)")
        self.assertEqual([line.split()[:2] for line in arm],
                         [[line.split()[0], "ok"] for line in here])


harness.main()
