"""What `residuum kernels` gives each GPU goes through that GPU's compiler."""

import re
import subprocess

import pytest

from support.gpu_compilers import COMPILERS, compiled
from support.programs import WORKER

# These have no benchmark, whose work `kernels` would take.
ARGUMENTS = {"prp1": [136279841, "--b1", 500000, "--b2", 10000000], "cert": [136279841, 1000]}
# Registers of a SIMD's lane, how many a wave takes at a time, and the SIMDs of a compute unit.
AMD_UNITS = {"gfx906": (256, 4, 4), "gfx1030": (1024, 16, 2), "gfx1100": (1536, 24, 2)}


def work_of_every_kind():
    listed = subprocess.check_output([WORKER, "kernels", "--help"], text=True)
    subcommands = listed.partition("Subcommands:")[2].partition("\n\n")[0]
    kinds = re.findall(r"^  (\S+)", subcommands, re.MULTILINE)
    assert {"prp", "clump"} < set(kinds)
    return [[kind, *ARGUMENTS.get(kind, [])] for kind in kinds]


def kernels_for(gpu, works):
    """Pairs of a name and its needs."""
    kernels = []
    for words in works:
        text = subprocess.check_output([WORKER, "kernels", *map(str, words), "--for", gpu],
                                       text=True)
        programs = re.findall(r"^// Options: (.*)$", text, re.MULTILINE)
        assert programs
        for number, options in enumerate(programs, 1):
            needs = compiled(gpu, text, f"{options} -DPROGRAM={number}")
            assert needs and all(each.registers > 0 for each in needs.values())
            kernels += needs.items()
    return kernels


def groups_in_a_unit(gpu, needs):
    registers, granule, simds = AMD_UNITS[gpu]
    waves = simds * (registers // (-(-needs.registers // granule) * granule))
    return min(waves // -(-needs.items // needs.lanes), 65536 // max(needs.local_bytes, 1))


@pytest.mark.parametrize("gpu", COMPILERS)
def test_no_kernel_spills(gpu):
    spilling = sorted({(name, needs.spills)
                       for name, needs in kernels_for(gpu, work_of_every_kind()) if needs.spills})
    if gpu == "sm_86" and spilling:
        for name, spills in spilling:
            assert name in {"multiply_rows", "run_batch", "square_chain"} and spills <= 8, spilling
        pytest.xfail(f"With 16 points in 128 registers, fp32+p28 spills these bytes: {spilling}")
    assert spilling == []


@pytest.mark.parametrize("gpu", AMD_UNITS)
def test_two_groups_fit_a_compute_unit_of_amd(gpu):
    others = [["prp", exponent] for exponent in (43112609, 332192831)]
    for name, needs in kernels_for(gpu, work_of_every_kind() + others):
        assert needs.spills == 0 and groups_in_a_unit(gpu, needs) >= 2, (name, needs)
