"""The worker's commands, messages and exit codes."""

import json
import os
import pty
import re
import signal

import pytest

SMALL_RANGE = ["collatz", 0, "--task-size", 24, "--sieve-bits", 16]


def test_shortcuts_print_an_answer(programs):
    assert "M4423 is a probable prime" in programs.run("prp", 4423).stdout
    assert "M127 is prime" in programs.run("ll", 127).stdout
    assert "M11 is composite (Lucas-Lehmer res64 00000000000006C8)" in programs.run("ll", 11).stdout
    assert "checksum  4789986" in programs.run(*SMALL_RANGE).stdout


def test_run_gives_the_result_to_standard_output_or_to_a_file(programs):
    work = programs.write("unit.json", {"kind": "prp", "exponent": "67", "name": "first"})
    result = programs.result("run", work)
    assert list(result) == ["format", "work", "outcome", "run"]
    assert result["work"]["name"] == "first"
    assert result["outcome"] == {"res64": "2E99406CF50FC7F1", "prime": False,
                                 "res2048": f"{pow(3, 2**67 - 2, 2**67 - 1):0512X}"}
    assert {"version", "device", "transform", "seconds", "errors"} <= set(result["run"])

    assert programs.run("run", work, "--out", "out.json").stdout == ""
    assert json.loads((programs.folder / "out.json").read_text())["outcome"] == result["outcome"]


@pytest.mark.parametrize(
    "arguments, named",
    [
        (["run", "bad.json", "--out", "out.json", "--state", "new"], 'bad.json: field "exponent"'),
        (["run", "missing.json"], "missing.json"),
        (["run", "/dev/zero"], "larger than"),
        (["prp", 4423, "--length", 100], "--length"),
        (["prp", 4423, "--transform", "slow"], "--transform"),
        (["prp", 4423, "--device", 99], "--device"),
        (["prp", 4423, "--out", "nowhere/out.json"], "--out"),
        (["prp", 4423, "--state", "bad.json"], "--state"),
        (["prp", 4423, "--checkpoint-seconds", "nan"], "--checkpoint-seconds"),
        (["collatz", 1, "--mod-sieve", 4], "mod_sieve"),
        (["prp"], "exponent"),
        (["clump", 5], "end"),
        (["clump", 5, 5], "end"),
        (["clump", 0, 54_000_001], "end"),
        (["clump", 0, 1, "--min-size", 11], "min_size"),
        (["clump", "--at", 1], "--at"),
        (["clump", "--at", 1, "2.5"], "--at"),
        (["clump", "--at", 1, -31_000_001], "--at"),
        (["clump", 0, 1, "--at", 1, 2], "--at"),
        ([], "no command"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(programs, arguments, named):
    programs.write("bad.json", {"kind": "prp", "exponent": 4425})
    done = programs.run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr
    assert programs.files() == ["bad.json"]


def test_a_clump_is_drawn_from_any_of_its_blocks(programs):
    drawing = programs.run("clump", "--at", 21783528, -800007).stdout
    assert drawing.startswith("A clump of 64 blocks, anchored at (21783512, -800011)")
    assert drawing.count("██") == 64
    assert "-800009   . .██ . . .████████████ . .████████ . . .\n" in drawing
    assert "(-1, -2) is not bedrock" in programs.run("clump", "--at", -1, -2).stdout


def test_help_has_examples(programs):
    assert "residuum prp 86243" in programs.run("--help").stdout


def test_a_terminal_gets_a_bar_with_rate_and_time_left(programs):
    ours, theirs = pty.openpty()
    process = programs.start("prp", 1398269, "--device", "host", stderr=theirs)
    os.close(theirs)
    seen = ""
    while "left" not in seen:
        seen += os.read(ours, 1000).decode()
    assert re.search(r"\[#*\.+\] +\d+\.\d\d% +\S+ iterations/s .* left", seen)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130


def test_bench_reports_each_kernel(programs):
    prp, collatz = programs.result(
        "bench", "--exponent", 4423, "--sieve-bits", 16, "--seconds", 0.4, "--kernels", "--json",
        "--device", "cpu", "--length", 224,
    )
    kernels = {kernel["name"]: kernel for kernel in prp["kernels"] + collatz["kernels"]}
    for name in ["forward_columns", "square_rows", "inverse_columns", "follow_tiles"]:
        assert kernels[name]["mean_us"] > 0 and kernels[name]["bytes"] > 0
    assert (prp["unit"], collatz["unit"]) == ("us per iteration", "s per 2^40 numbers")
    assert prp["figure"] > 0 and collatz["figure"] > 0


def test_bench_times_twenty_shards_of_a_sweep(programs):
    (sweep,) = programs.result("bench", "collatz-sweep", "--seconds", 0, "--device", "host",
                               "--json")
    assert (sweep["unit"], len(sweep["samples"])) == ("days for all below 2^72", 20)
    assert sweep["figure"] == pytest.approx(sum(sweep["samples"]) / 20)
    assert sweep["figure"] > 0


def test_bench_quotes_clumps_as_a_rate(programs):
    (clump,) = programs.result("bench", "clump", "--seconds", 1, "--kernels", "--device", "cpu",
                               "--json")
    tile_seconds = sum(kernel["mean_us"] * 1e-6 * 8_652_800 / kernel["bytes"]
                       for kernel in clump["kernels"])
    assert clump["unit"] == "tiles a second"
    assert 0.2 < clump["figure"] * tile_seconds < 5


def test_bench_foresees_the_time_of_stage_two(programs):
    (trial,) = programs.result("bench", "stage2", "--exponent", 4423, "--device", "host", "--json")
    run = programs.result("pm1", 4423, "--b1", 500_000, "--b2", 10_000_000, "--device", "host",
                          "--json")["run"]
    assert run["seconds"] / 20 < trial["figure"] < run["seconds"] * 2


def test_a_figure_reaches_a_pipe_while_the_next_is_measured(programs):
    process = programs.start("bench", "prp", "--exponent", 4423, 6972593, "--seconds", 0,
                             "--device", "host")
    assert process.stdout.readline().startswith("prp M4423: ")
    process.kill()
    assert process.stdout.read() == ""


@pytest.mark.parametrize("command", [
    ["--version"],
    ["devices"],
    ["bench", "prp", "--exponent", 4423, "--seconds", 0, "--device", "host"],
    ["limits", "--check", "--device", "cpu", "--transform", "fp64", "--length", 224],
])
def test_output_that_cannot_be_written_is_a_failure(programs, command):
    with open("/dev/full", "w") as full:
        done = programs.run(*command, stdout=full)
    assert done.returncode == 1
    assert "cannot write" in done.stderr


def test_selftest_passes(programs):
    done = programs.run("selftest", "--device", "cpu")
    assert done.returncode == 0, done.stdout
    assert (passed := done.stdout.count("ok  ")) >= 10
    assert f"passed {passed} of {passed} " in done.stdout


def test_numbers_may_be_typed_with_an_m_or_with_commas(programs):
    def work_of(*words):
        return programs.result(*words, "--device", "host", "--json")["work"]

    assert work_of("ll", "M4423") == work_of("ll", "4,423") == work_of("ll", 4423)
    assert work_of("pm1", "m4,423", "--b1", "1,000", "--b2", "2,000")["b2"] == 2000
    assert work_of("prp", 179, "--known-factors", "1433,359")["known_factors"] == ["359", "1433"]
    assert programs.run("ll", "44,23").returncode == 2


def test_a_new_sweep_reports_whatever_could_be_a_record(programs):
    def report_bits(*command):
        return programs.result(*command, "--device", "host")["work"]["report_bits"]

    tiny = ["--shards", 2**32, "--slice", 5, "--json"]
    assert [report_bits("collatz-sweep", bits, *tiny) for bits in [71, 73, 80]] == [136, 138, 138]
    assert report_bits("collatz-sweep", 73, *tiny, "--report-bits", 140) == 140
    unit = {"kind": "collatz-sweep", "bound_bits": 73, "shards": 2**32, "slice": 5}
    assert report_bits("run", programs.write("unit.json", unit)) == 140


def test_the_answer_names_the_factors_of_a_number_that_was_found_whole(programs):
    for kind in ["pm1", "prp1"]:
        assert "193707721, 761838257287" in programs.run(kind, 67, "--b1", 50000).stdout
