"""The compilers of GPUs that are not here. Each says what every kernel of a program needs."""

import hashlib
import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

DRIVERS = Path(os.environ["RESIDUUM_DRIVERS"])
CLANG = ["clang-19", "-x", "cl", "-O3", "-Xclang", "-finclude-default-header"]


@dataclass
class Needs:
    registers: int  # Of a work-item.
    spills: int
    private_bytes: int  # In memory: for spills, and for arrays that did not become registers.
    local_bytes: int = 0
    items: int = 0
    lanes: int = 0


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def number(name, text):
    found = re.search(rf"{name}:? +(\d+)", text)
    return int(found[1]) if found else 0


def for_amd(gpu, source, options):
    assembly = run(*CLANG, "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}", *options, source, "-S",
                   f"--rocm-device-lib-path={DRIVERS}/conda/lib/amdgcn/bitcode", "-o", "-")
    kernels = assembly.partition("amdhsa.kernels:")[2].split("\n  - ")[1:]
    return {
        re.search(r"\n    \.name: +(\w+)", text)[1]: Needs(
            *(number(name, text) for name in ["vgpr_count", "vgpr_spill_count",
                                              "private_segment_fixed_size",
                                              "group_segment_fixed_size",
                                              "max_flat_workgroup_size", "wavefront_size"]))
        for text in kernels if "vgpr_count" in text
    }


def for_arc(gpu, source, options):
    tree = DRIVERS / "arc/usr"
    libraries = f"{tree}/lib/x86_64-linux-gnu:{tree}/lib/x86_64-linux-gnu/intel-opencl"
    log = run(tree / "bin/ocloc", "compile", "-device", "dg2", "-file", source, "--format", "zebin",
              "-options", " ".join(options), "-output", "program", "-output_no_suffix",
              cwd=source.parent, env={**os.environ, "LD_LIBRARY_PATH": libraries})
    assert "Build succeeded" in log, log
    binary = next(source.parent.glob("program*")).read_bytes().decode("latin-1")
    kernels = binary.partition("kernels:\n")[2].partition("\0")[0].split("\n  - name:")
    return {
        re.search(r"(\w+)\n", text)[1]: Needs(
            number("grf_count", text),
            number(r"spill_fill_space\s+size", text), number(r"private_space\s+size", text),
            number("slm_size", text), lanes=number("simd_size", text))
        for text in kernels if "simd_size" in text
    }


def for_nvidia(gpu, source, options):
    limit = number("maxrregcount", " ".join(options).replace("=", " "))
    ptx = source.with_suffix(".ptx")
    run(*CLANG, "--target=nvptx64-nvidia-nvcl", f"-march={gpu}", "--cuda-feature=+ptx78",
        "-nocudalib", "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
        "/usr/lib/clc/nvptx64--nvidiacl.bc", "-S", source, "-o", ptx,
        *(option for option in options if not option.startswith("-cl-nv-")))
    log = run(DRIVERS / "conda/bin/ptxas", "-v", f"-arch={gpu}", ptx, "-o", ptx.with_suffix(".bin"),
              *([f"-maxrregcount={limit}"] if limit else []))
    return {
        name: Needs(number("Used", text), *(
            int(re.search(rf"(\d+) bytes {use}", text)[1]) for use in ["spill stores", "stack"]))
        for name, text in re.findall(r"entry function '(\w+)'(.*?Used.*?)$", log, re.S | re.M)
    }


COMPILERS = {"gfx906": for_amd, "gfx1030": for_amd, "gfx1100": for_amd, "arc": for_arc,
             "sm_86": for_nvidia}


def compiled(gpu, text, options):
    """The needs of each kernel, by its name. Some take a minute, so they are remembered."""
    key = repr([gpu, text, options, Path(__file__).read_text(), run(CLANG[0], "--version")])
    memory = DRIVERS / "cache/needs" / hashlib.sha256(key.encode()).hexdigest()
    if not memory.exists():
        memory.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=memory.parent) as folder:
            source = Path(folder) / "kernels.cl"
            source.write_text(text)
            needs = COMPILERS[gpu](gpu, source, options.split())
            (Path(folder) / "needs").write_text(json.dumps(needs, default=vars))
            (Path(folder) / "needs").rename(memory)
    return {name: Needs(**each) for name, each in json.loads(memory.read_text()).items()}
