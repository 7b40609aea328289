"""Runs ctest, without the tests that have passed on this machine and that nothing has changed for.

tests/parts.ini says which parts of the source each group of tests can reach.
"""

import argparse
import configparser
import hashlib
import subprocess
import sys
from pathlib import Path


def digests_of_files() -> dict[str, str]:
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], text=True)
    return {name: hashlib.sha256(Path(name).read_bytes()).hexdigest()
            for name in sorted(listing.split("\0")) if Path(name).is_file()}


def digests_of_groups(setup: str) -> dict[str, str]:
    table = configparser.ConfigParser()
    table.optionxform = str  # type: ignore  # Names keep their case.
    table.read_string(Path("tests/parts.ini").read_text())
    files = digests_of_files()
    digests = {}
    for group, reached in table["tests"].items():
        others = {part: paths.split() for part, paths in table["parts"].items()}
        for part in reached.split():
            del others[part]
        out_of_reach = tuple(path for paths in others.values() for path in paths)
        inputs = [file for file in files.items() if not file[0].startswith(out_of_reach)]
        digests[group] = hashlib.sha256(repr([setup, group, inputs]).encode()).hexdigest()
    return digests


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--setup", required=True, help="the kind of build, and its packages")
    parser.add_argument("ctest", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    records = {group: options.cache / digest
               for group, digest in digests_of_groups(options.setup).items()}
    passed = [group for group, record in records.items() if record.exists()]
    print(f"{len(passed)} of {len(records)} groups of tests have passed as they are", flush=True)
    left_out = "|".join(f"^{start}" for group in passed for start in group.split())
    status = subprocess.call([*options.ctest, *(["-E", left_out] if left_out else [])])
    if status == 0:
        options.cache.mkdir(parents=True, exist_ok=True)
        for record in records.values():
            record.touch()
    return status


if __name__ == "__main__":
    sys.exit(main())
