"""Kernels in a simulator that sees races, uninitialised reads and bad accesses."""

import os
import subprocess

from support.programs import BUILD

# Oclgrind cannot run some of what its own optimiser and inliner emit.
OCLGRIND = ["oclgrind", "--build-options", "-cl-opt-disable -Dalways_inline=unused",
            "--data-races", "--uniform-writes", "--uninitialized", "--check-api",
            # It cannot see that atomics order groups. On one thread, one group does a whole chain.
            "--num-threads", "1"]
# The mock must come before the library that Oclgrind preloads.
WITH_MOCK = ["sh", "-c", 'LD_PRELOAD="$0:$LD_PRELOAD" exec "$@"', BUILD / "lib/libmock_opencl.so"]
TESTS = BUILD / "bin/client_tests"


# One to a process, since Oclgrind confuses a new buffer with a released one.
def assert_clean(tmp_path, test):
    log = tmp_path / "oclgrind.log"
    done = subprocess.run(
        [*OCLGRIND, "--log", log, *WITH_MOCK, TESTS, f"--gtest_filter={test}"],
        env={**os.environ, "RESIDUUM_TEST_DEVICE": "0", "MOCK_OPENCL": "whole-writes"},
        capture_output=True, text=True, check=False,
    )
    # Oclgrind makes the log when it starts, so this also shows that it was the device.
    assert log.read_text()[:4000] == ""
    assert "PASSED  ] 1 test" in done.stdout, done.stdout + done.stderr
