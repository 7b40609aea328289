"""What the site's tables and the page of progress are given."""

import datetime
import json

SMALL_TASKS = ["--task-size", 24, "--sieve-bits", 20]


def shown(project):
    totals = project.sql("SELECT user, results FROM residuum_total WHERE month = 0 AND results > 0")
    users = [row["user"] for row in project.sql("SELECT user FROM residuum_result")]
    assert {row["user"]: row["results"] for row in totals} == {u: users.count(u) for u in users}
    return sorted(users)


def test_the_site_follows_a_retraction_and_a_restore(grid, project, programs):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    grid.back_up()
    grid.lie(job, 1, 2)
    grid.settle()
    assert shown(project) == [1, 2]
    project.sql("DELETE FROM residuum_result")
    project.sql("UPDATE residuum_publication SET number = 0")
    grid.settle()
    assert shown(project) == [1, 2]

    project.admin("confirm", programs.folder / programs.write("mine.json", grid.truth(job)))
    grid.settle()
    (row,) = project.sql("SELECT * FROM residuum_result")
    residue = grid.truth(job)["outcome"]["res64"]
    assert (row["user"], row["exponent"], row["basis"]) == (0, 9697, "trusted")
    assert residue[:8] in row["summary"] and residue not in row["summary"]
    grid.restore()
    grid.settle()
    assert shown(project) == []


def test_a_ledger_that_is_one_publication_behind_is_noticed(grid, project):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    grid.back_up()
    grid.answer(job, 1, 2)
    grid.settle()
    assert project.sql("SELECT number FROM residuum_publication") == [{"number": 1}]
    grid.restore()
    grid.settle()
    assert shown(project) == []


def test_a_new_prime_looks_unfinished_until_its_release(grid, project):
    job = grid.start("prp", "--from", 9689, "--to", 9689)
    project.ledger("""UPDATE jobs SET work = '{"kind":"prp","exponent":11,"known_factors":["23"]}',
                      takes_proof = 0, quorum = 2""")
    project.sql("UPDATE workunit SET target_nresults = 2, min_quorum = 2")
    project.tick()
    grid.answer_without_proof(project.jobs()[0], 1, 2)
    grid.settle()
    assert grid.discoveries() == [("confirmed", "proved")]
    assert project.campaign("test")["state"] == "finished"
    page = grid.page()
    assert "Jobs done: 0" in page and "nothing yet" in page and '<rect class="open"' in page
    assert not shown(project) and not project.sql("SELECT * FROM notify")

    project.admin("release", job["name"])
    for _ in range(2):
        grid.settle()
        assert shown(project) == [1, 2]
        assert [row["userid"] for row in project.sql("SELECT * FROM notify")] == [1]
        assert [row["user_id"] for row in project.sql("SELECT * FROM badge_user")] == [1]
        project.sql("DELETE FROM residuum_publication")
    assert "Jobs done: 1" in grid.page() and "Ann" in grid.page()
    project.sql("UPDATE user SET show_hosts = 0")
    grid.settle()
    assert "Ann" not in grid.page() and not project.sql("SELECT * FROM badge_user")


def test_the_page_has_rate_and_end_and_round_numbers_but_no_cancelled_trial(grid, project):
    job = grid.start("collatz", "--from-start", "2^50", "--to-start", "2^50+2^26", *SMALL_TASKS,
                     "--seconds", 0)
    grid.answer(job, 1, 2)
    project.ledger("UPDATE jobs SET finished_at = finished_at - 2 * 86400")
    page = grid.page()
    assert "25.00% of the work on the starts from 2^50 to below 2^50 + 2^26" in page
    assert 'class="history"' in page and "% of the whole" in page
    soon = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(days=6)
    assert any(f"on {soon + datetime.timedelta(hours=late):%F}" in page for late in [-1, 4])
    project.admin("campaign", "cancel", "test")
    assert "2^50" not in grid.page()


def test_slices_take_little_room_and_come_back_whole(grid, project):
    job = grid.start("collatz", "--from", 2**39, "--to", 2**39, "--task-size", 32,
                     "--sieve-bits", 26)
    grid.answer(job, 1, 2)
    truth = grid.truth(job)["outcome"]
    (size,) = project.ledger(
        "SELECT LENGTH(outcome) + LENGTH(packed) AS n FROM claims JOIN slices ON claim = id")
    assert size["n"] < len(json.dumps(truth["slices"], separators=",:")) / 3
    exported = json.loads(project.admin("export", "jsonl"))["outcome"]
    assert list(exported.items()) == list(truth.items())
    project.admin("recheck", job["name"])
    grid.settle()
    grid.answer(*grid.open_checks(), 3)
    assert [check["agrees"] for check in project.jobs("purpose = 'check'")] == [1]
