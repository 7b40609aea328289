"""The environment in which a program suffers a fault. faults/plan.hpp explains it."""

from support.programs import BUILD


def fault_plan(fault, moment, folder, trace):
    trace.mkdir(exist_ok=True)
    for path in trace.iterdir():
        path.unlink()
    return {"LD_PRELOAD": str(BUILD / "lib/libfaults.so"), "FAULT": fault,
            "FAULT_MOMENT": " ".join(map(str, moment)), "FAULT_FOLDER": str(folder),
            "FAULT_TRACE": str(trace)}


def kill_before_change(number, folder):
    return fault_plan("kill-at-change", [0, 0, number - 1], folder, folder / "trace")


def run_with_fault(programs, fault, moment, *arguments):
    """Returns how it went, and whether the fault came about."""
    usual, trace = programs.environment, programs.folder / "trace"
    programs.environment = {**usual, **fault_plan(fault, moment, programs.folder, trace)}
    done = programs.run(*arguments)
    programs.environment = usual
    return done, (trace / "struck").exists()
