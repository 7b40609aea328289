from support.programs import ADMIN
from support.usage import assert_grows_in_step, make_huge, run_capped


def start_from_list(programs, project, name):
    return run_capped(programs, "campaign", "start", name, "collatz", "--list", "list.txt",
                      "--again", "--project", project.folder, program=ADMIN)


def test_a_huge_list_is_refused_at_once(programs, project):
    make_huge(programs.folder / "list.txt")
    usage = start_from_list(programs, project, "huge")
    assert (usage.status, usage.cpu_seconds < 2) == (2, True)
    assert "larger than the limit of 64 MiB" in usage.message


def test_a_list_of_many_lines(programs, project):
    def usage_at(lines):
        (programs.folder / "list.txt").write_text("".join(f"{2 * n}\n" for n in range(lines)))
        return start_from_list(programs, project, f"of-{lines}")

    assert_grows_in_step(usage_at, 10_000)


def test_a_dry_recheck_of_many_jobs_is_quick_and_small(programs, project):
    project.ledger(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) "
        "INSERT INTO jobs (name, work, purpose, quorum, credit, state, verdict, finished_at) "
        "SELECT i, '{\"kind\": \"prp\", \"exponent\": 136279841}', 'campaign', 2, 5, 'done', "
        "'digest', 1800000000 FROM n")
    usage = run_capped(programs, "recheck", "--since", "2020-01-01", "--dry-run", "--project",
                       project.folder, program=ADMIN)
    assert (usage.status, usage.cpu_seconds < 3) == (0, True)
