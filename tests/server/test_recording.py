"""What leaves the ledger, and what becomes of users' names in it."""

import csv
import io
import json

NAME = "=cmd|' /C calc'!A0 <script>\"; DROP TABLE user; -- Zoë"


def test_names_stay_text_and_vanish_with_their_account(grid, project):
    def outputs():
        project.admin("report", "--out", "page.html")
        return (project.admin("export", "csv"), project.admin("export", "jsonl"),
                (project.folder / "page.html").read_text())

    project.sql("UPDATE user SET name = %s WHERE id = 1", NAME)
    job = grid.start("collatz", "--from", 2**64 - 1, "--to", 2**64 - 1, "--task-size", 24,
                     "--sieve-bits", 16)
    grid.answer(job, 1, 2)
    grid.answer(grid.open_checks()[0], 3)
    project.admin("release", job["name"])

    table, lines, page = outputs()
    row = next(csv.DictReader(io.StringIO(table)))
    assert (row["finder"], row["confirmer"], row["basis"]) == ("'" + NAME, "Bob", "agreed")
    record = json.loads(lines.splitlines()[0])
    assert (record["finder"], record["campaign"], record["state"]) == (NAME, "test", "done")
    assert record["outcome"] == grid.truth(job)["outcome"]
    assert json.loads(row["outcome"])["peak"] == record["outcome"]["peak"]
    assert "Zoë" in page and "<script" not in page

    project.sql("DELETE FROM user WHERE id = 1")
    project.sql("UPDATE user SET authenticator = 'deleted_1' WHERE id = 2")
    for text in outputs():
        assert "Zoë" not in text and "Bob" not in text
    assert b"calc" not in (project.folder / "residuum/ledger.sqlite").read_bytes()


def test_status_shows_a_name_as_it_is_but_for_control_codes(grid, project):
    project.sql("UPDATE user SET name = %s WHERE id = 1", "Özlem 李\x1b[2J\x9b\u202e")
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    grid.lie(job, 1)
    grid.answer(job, 2)
    grid.answer(job, 3)
    assert r'"Özlem 李\u001b[2J\u009b\u202e"' in project.admin("status")
