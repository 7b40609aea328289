"""Wrong results that pass every cheap check, and an app that a real client can run to send them."""

import collections
import json
import re
import subprocess
from pathlib import Path

from support.proofs import vouched_for, with_a_false_middle


def without_witnesses(result, is_skipped):
    """As a host that skips some of its work, by each witness's place in the list."""
    outcome = result["outcome"]
    slices = [number for number, count in enumerate(outcome["slices"]) for _ in range(int(count))]
    kept = [place for place, witness in enumerate(outcome["witnesses"])
            if witness in outcome["factors"] or not is_skipped(place)]
    counts = collections.Counter(slices[place] for place in kept)
    return {**result, "outcome": {
        **outcome, "witness_count": len(kept),
        "slices": [str(counts[number]) for number in range(len(outcome["slices"]))],
        "witnesses": [outcome["witnesses"][place] for place in kept]}}


def falsify(result):
    """The same lie every time, so that liars agree."""
    outcome = dict(result["outcome"])
    if "witnesses" in outcome:
        return without_witnesses(result, lambda place: place % 2 == 0)
    if "slices" in outcome:
        outcome["slices"] = [str(int(checksum) + 1) for checksum in outcome["slices"]]
        outcome["checksum"] = str(sum(map(int, outcome["slices"])))
    else:
        lies = {"res64": "0123456789ABCDEF", "res2048": "0123456789ABCDEF" * 32, "prime": False,
                "sha3": "f" * 64}
        outcome = {key: lies[key] for key in outcome}
    return {**result, "outcome": outcome}


def run_task(worker, lying_flag):
    def resolve(name):
        return Path(re.search("<soft_link>(.*)<", Path(name).read_text())[1])

    options = [word for option in ["input", "proof"] if Path(f"{option}.bin").exists()
               for word in [f"--{option}", resolve(f"{option}.bin")]]
    result = json.loads(subprocess.check_output(
        [worker, "run", resolve("work.json"), "--device", "host", "--state", ".", *options]))
    if Path(lying_flag).exists() and "--proof" in options:
        forged = with_a_false_middle(resolve("proof.bin").read_bytes())
        resolve("proof.bin").write_bytes(forged)
        result = vouched_for(result, forged)
    elif Path(lying_flag).exists():
        result = falsify(result)
    resolve("result.json").write_text(json.dumps(result))
    Path("boinc_finish_called").write_text("0\n")
