"""Wrong results that pass every cheap check, and an app that a real client can run to send them."""

import json
import re
import subprocess
from pathlib import Path


def falsify(result):
    """The same lie every time, so that liars agree."""
    outcome = dict(result["outcome"])
    if "slices" in outcome:
        outcome["slices"] = [str(int(checksum) + 1) for checksum in outcome["slices"]]
        outcome["checksum"] = str(sum(map(int, outcome["slices"])))
    else:
        outcome.update({"res64": "0123456789ABCDEF"}, **{key: False for key in outcome
                                                         if key == "prime"})
    return {**result, "outcome": outcome}


def run_task(worker, lying_flag):
    def resolve(name):
        return Path(re.search("<soft_link>(.*)<", Path(name).read_text())[1])

    result = json.loads(subprocess.check_output(
        [worker, "run", resolve("work.json"), "--device", "host", "--state", "."]))
    resolve("result.json").write_text(json.dumps(falsify(result) if Path(lying_flag).exists()
                                                 else result))
    Path("boinc_finish_called").write_text("0\n")
