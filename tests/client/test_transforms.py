"""Choosing among the Mersenne transforms, from the command line."""

import json

import pytest
from support.programs import BUILD, wait_until

PRP = ["prp", 2203, "--device", "cpu", "--json"]
ENDLESS = ["prp", 2203, "--iterations", 2**40, "--device", "cpu", "--length", 96]


def test_a_device_without_fp64_tests_mersenne_numbers(programs):
    programs.mock_opencl("no-fp64")
    for kind in ["prp", "ll"]:
        result = programs.result(kind, *PRP[1:])
        assert (result["outcome"]["prime"], result["run"]["transform"]) == (True, "fp32+p28")
    done = programs.run(*PRP, "--transform", "fp64")
    assert done.returncode == 2
    assert "needs FP64" in done.stderr


def test_no_fp64_plans_without_it_at_any_length(programs):
    assert programs.result(*PRP, "--no-fp64")["run"]["transform"] == "fp32+p28"
    run = programs.result(*PRP, "--no-fp64", "--length", 64)["run"]
    assert run["transform"] == "fp32+2p28"


@pytest.mark.parametrize("mock, exponent", [("bad-compiler", 2203), ("small-buffers", 2000003)])
def test_a_plan_that_the_device_cannot_run_gives_way_to_another(programs, mock, exponent):
    work = ["prp", exponent, "--iterations", 24, "--json", "--device"]
    expected = programs.result(*work, "plain")["outcome"]
    programs.mock_opencl(mock)
    result = programs.result(*work, "cpu")
    assert result["outcome"] == expected
    assert result["run"]["transform"].startswith("fp32+")


def test_a_longer_plan_that_does_not_compile_gives_way_too(programs):
    work = ["prp", 4801, "--iterations", 24, "--json", "--device"]
    expected = programs.result(*work, "plain")["outcome"]
    programs.mock_opencl("bad-fallback")
    done = programs.run(*work, "cpu", "--length", 192)
    assert "Trying another plan" in done.stderr
    assert json.loads(done.stdout)["outcome"] == expected


def test_a_script_that_does_not_compile_is_run_pass_by_pass(programs):
    programs.mock_opencl("bad-fallback")
    # No command gives a CPU a chained plan.
    done = programs.run("--gtest_filter=DeviceRing/SamplePlan.RunsEveryKernel/4",
                        program=BUILD / "bin/client_tests")
    assert "Launching each pass apart" in done.stderr
    assert "PASSED  ] 1 test" in done.stdout


@pytest.mark.parametrize(
    "command, reason",
    [(["limits", "--transform", "gmp"], "no limits"),
     (["prp", 2203, "--no-fp64", "--transform", "fp64"], "rules out"),
     (["tune", 4801, "--length", 192, "--seconds", 0], "too short"),
     (["ll", 1700021, "--transform", "fp32", "--length", "256K"], "above its limit"),
     (["ll", 4801, "--length", 100], "these can: 224,")],
)
def test_options_that_cannot_work_are_bad_input(programs, command, reason):
    done = programs.run(*command, "--device", "cpu")
    assert done.returncode == 2
    assert reason in done.stderr


@pytest.mark.parametrize(
    "transform, exponent, reason",
    [("fp32", 6972593, "above its limit of"), ("m31", 999999937, "above its limit of"),
     ("m61", 127, "too small")],
)
def test_a_transform_refuses_what_it_cannot_hold(programs, transform, exponent, reason):
    done = programs.run("prp", exponent, "--device", "cpu", "--transform", transform)
    assert done.returncode == 2
    assert f"--transform {transform} cannot hold exponent {exponent}" in done.stderr
    assert reason in done.stderr


def test_selftest_takes_a_transform_for_its_mersenne_cases(programs):
    done = programs.run("selftest", "--device", "cpu", "--transform", "gmp")
    assert (done.returncode, done.stdout.count("ok  ") >= 10) == (0, True), done.stderr
    assert done.stderr.count("Computing with GMP") == 6


def test_long_work_is_tuned_once_and_short_work_never(programs):
    options = ["--device", "cpu", "--length", 96]
    assert "Timed" not in programs.run("prp", 2203, *options).stderr
    bench = ["bench", "prp", "--exponent", 2203, "--seconds", 0, *options]
    first = programs.run(*bench).stderr
    assert "Timed fp64, 96 words" in first and "the fastest of" in first
    second = programs.run(*bench).stderr
    assert "Timed" not in second and "remembered" in second


def test_work_goes_on_while_other_plans_compile_and_a_stop_does_not_wait(programs):
    programs.mock_opencl("slow-rival")
    process = programs.start(*ENDLESS, "--checkpoint-seconds", 0)
    while "in the background" not in process.stderr.readline():
        assert process.poll() is None
    wait_until(lambda: list(programs.state.glob("*.checkpoint.old")))
    process.send_signal(programs.stop_signal)
    assert process.wait(30) == 128 + programs.stop_signal


def test_a_tuning_that_crashes_the_driver_twice_is_not_begun_again(programs):
    programs.mock_opencl("segv-rival")
    bench = ["bench", "prp", "--exponent", 2203, "--seconds", 0, "--device", "cpu", "--length", 96]
    assert [programs.run(*bench).returncode for _ in range(3)] == [1, 1, 0]


def test_tune_remembers_for_later_runs(programs):
    options = ["--device", "cpu", "--length", 96]
    done = programs.run("tune", 2203, "--seconds", 0, *options)
    assert done.stdout == "M2203: fp64 at 96 words\n"
    assert "remembered" in programs.run("prp", 2203, *options).stderr
    assert programs.run("tune", 2204).returncode == 2


def test_limits_measures_what_is_built_in(programs):
    limits = ["limits", "--device", "cpu", "--transform", "fp64", "--length", 224]
    measured, built_in = (
        int(programs.run(*limits, *more).stdout.split(",")[-1]) for more in ([], ["--check"])
    )
    assert abs(measured - built_in) / 224 < 0.15
