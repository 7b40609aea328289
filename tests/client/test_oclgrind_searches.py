from support.kinds import for_each_kind
from support.oclgrind import assert_clean


@for_each_kind("oclgrind")
def test_the_searches_are_clean(tmp_path, kind, oclgrind):
    assert_clean(tmp_path, oclgrind)
