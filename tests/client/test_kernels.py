"""`residuum kernels`, which needs no device. tests/drivers compiles what it prints."""

import re

import pytest


def programs_in(programs, *words):
    programs.remove_opencl()
    done = programs.run("kernels", *words)
    assert done.returncode == 0, done.stderr
    return re.findall(r"^// For: (.*)\n// Options: (.*)$", done.stdout, re.MULTILINE)


def test_each_gpu_gets_the_transform_and_the_options_that_suit_it(programs):
    [(plan, options)] = programs_in(programs, "prp", "--for", "gfx906")
    assert plan.startswith("fp64, 7,864,320 words") and "PTX" not in options
    (plan, options), *others = programs_in(programs, "prp", "--for", "SM_86")
    assert plan.startswith("fp32+") and plan.endswith("chained") and "-DHAS_PTX" in options
    assert len(others) == 3


def test_it_takes_the_arguments_of_the_kind_and_the_options_of_a_plan(programs):
    for words in (["ll", "M86243"], ["ll", "--exponent", 86243]):
        [(plan, options)] = programs_in(programs, *words, "--transform", "m61", "--length", 4096,
                                        "--portable", "--for", "sm_90")
        assert plan.startswith("m61, 4,096 words") and "chained" not in plan + options
        assert "PTX" not in options
    assert len(programs_in(programs, "--for", "arc", "collatz", "clump", 0, 1)) == 3


@pytest.mark.parametrize("words, reason", [
    (["prp", "--for", "voodoo"], "gfx1100"), (["prp"], "--for"), (["--for", "arc"], "subcommand"),
    (["prp", 2204, "--for", "arc"], "prime"), (["prp", 127, "--for", "arc"], "no kernels"),
    (["cert", "--for", "arc"], "exponent"),
    (["prp", "--for", "arc", "--transform", "fp64"], "needs FP64")])
def test_what_cannot_be_printed_is_bad_input(programs, words, reason):
    done = programs.run("kernels", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
