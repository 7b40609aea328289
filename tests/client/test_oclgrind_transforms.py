import subprocess

import pytest

from support.oclgrind import TESTS, assert_clean

SAMPLE = "DeviceRing/SamplePlan.RunsEveryKernel"


def sample_count():
    listing = [TESTS, "--gtest_list_tests", f"--gtest_filter={SAMPLE}/*"]
    count = subprocess.check_output(listing, text=True).count("RunsEveryKernel")
    assert count > 0
    return count


@pytest.mark.parametrize("plan", range(sample_count()))
def test_the_transforms_are_clean(tmp_path, plan):
    assert_clean(tmp_path, f"{SAMPLE}/{plan}")
