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
    job = grid.start("prp", "--from", 9689, "--to", 9689)
    grid.answer(job, 1, 2)
    grid.answer(grid.open_checks()[0], 3)
    project.admin("release", job["name"])

    table, lines, page = outputs()
    row = next(csv.DictReader(io.StringIO(table)))
    assert (row["finder"], row["confirmer"]) == ("'" + NAME, "Bob")
    record = json.loads(lines.splitlines()[0])
    assert (record["finder"], record["campaign"], record["state"]) == (NAME, "test", "done")
    assert record["outcome"] == json.loads(row["outcome"]) == grid.truth(job)["outcome"]
    assert "Zoë" in page and "<script" not in page

    project.sql("DELETE FROM user WHERE id = 1")
    project.sql("UPDATE user SET authenticator = 'deleted_1' WHERE id = 2")
    for text in outputs():
        assert "Zoë" not in text and "Bob" not in text
    assert b"calc" not in (project.folder / "residuum/ledger.sqlite").read_bytes()
