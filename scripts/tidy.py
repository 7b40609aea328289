"""Runs clang-tidy on each source, unless it has passed before and all that it reads is the same.

A pass is recorded as a digest of the linter, its settings, the flags and every file that was read.
So it holds in any clone, and needs no commit to compare with.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path.cwd()


@cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def name_of(file: Path) -> Path:
    """The same in every clone."""
    file = file.resolve()
    return file.relative_to(ROOT) if file.is_relative_to(ROOT) else file


class Tidy:
    def __init__(self, program: str, build: Path) -> None:
        self.command = [program, "-p", str(build), "--quiet"]
        self.build = name_of(build)
        # The lines that follow tell of the machine.
        self.version = subprocess.check_output([program, "--version"], text=True).split("\n")[0]
        entries = json.loads((build / "compile_commands.json").read_text())
        self.entries = {name_of(Path(entry["file"])): entry for entry in entries}

    def files_read_by(self, source: Path) -> list[Path]:
        """Ours and the system's, at any depth."""
        entry = self.entries[source]
        words = shlex.split(entry["command"])
        del words[words.index("-o"):words.index("-o") + 2]
        rule = subprocess.check_output([*words, "-M", "-w"], cwd=entry["directory"], text=True)
        files = {name_of(Path(entry["directory"], word))
                 for word in shlex.split(rule.replace("\\\n", ""))[1:]}
        return sorted(file for file in files if not file.is_relative_to(self.build))

    def digest_of_inputs(self, source: Path) -> str:
        inputs = [self.version, self.entries[source]["command"].replace(str(ROOT), ""),
                  *map(digest_of, [Path(".clang-tidy"), *self.files_read_by(source)])]
        return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:16]

    def passes(self, source: Path) -> bool:
        done = subprocess.run([*self.command, source], capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout + done.stderr, flush=True)
        return done.returncode == 0


def read_record(record: Path) -> dict[Path, str]:
    lines = record.read_text().splitlines() if record.exists() else []
    return {Path(source): digest for digest, _, source in (line.partition(" ") for line in lines)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tidy", required=True)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--record", type=Path, required=True)
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()
    tidy = Tidy(options.tidy, options.build)
    sources = [name_of(source) for source in options.sources]
    if unbuilt := [str(source) for source in sources if source not in tidy.entries]:
        parser.error(f"no target builds {', '.join(unbuilt)}")
    passed = read_record(options.record)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        digests = dict(zip(sources, pool.map(tidy.digest_of_inputs, sources)))
        changed = [source for source in sources if passed.get(source) != digests[source]]
        print(f"clang-tidy: {len(changed)} of {len(sources)} sources are to be checked", flush=True)
        for source, has_passed in zip(changed, pool.map(tidy.passes, changed)):
            if has_passed:
                passed[source] = digests[source]
                options.record.write_text("".join(
                    f"{passed[name]} {name}\n" for name in sorted(passed) if name in tidy.entries))
    return 0 if all(passed.get(source) == digests[source] for source in sources) else 1


if __name__ == "__main__":
    sys.exit(main())
