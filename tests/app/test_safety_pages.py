import io

from fnexx.app import safety_pages
from tests.support.app import downloaded, page, version_on, visitor, words
from tests.support.leagues import contents, sql
from tests.support.operations import played, run_season, start


def verified(client):
    reply, lines = {"fields": {}}, []
    while "fields" in reply:
        reply = client.post("/safety/verify", data=reply["fields"]).json
        lines += reply.get("lines", [])
    return lines, words(reply.get("refused", ""))


def test_undo_and_redo_name_their_steps_and_take_only_the_one_that_was_named(league):
    run_season(league, until=2)
    client = visitor()
    assert "Undo: the race of round 2 (season 2027)" in page(client, "/safety")
    form = {"seen": version_on(client, "/safety")}
    client.post("/undo", data=form)
    again = client.post("/undo", data=form).json
    assert played(league) == [1]
    assert "Redo: the race of round 2" in words(again["steps"])
    client.post("/redo", data={"seen": again["version"]})
    assert played(league) == [1, 2]


def test_a_backup_is_listed_and_restored(league):
    client, before = visitor(), contents()
    name = client.post("/safety/backup").json["notices"][0].rpartition("/")[2]
    run_season(league, until=1)
    assert "Made by you" in page(client, "/safety")
    assert "There is no backup" in client.post("/safety/restore", data={"name": "../x.db"}).text
    client.post("/safety/restore", data={"name": name})
    assert contents() == before
    assert "Before a restore" in page(client, "/safety")


def test_a_downloaded_copy_restores_a_league_on_a_machine_that_has_none(league):
    name, content = downloaded(visitor(), "/safety/copy")
    before = contents()
    league.path.unlink()
    client = visitor()
    client.post("/safety/restore-file", data={"file": (io.BytesIO(content), name)})
    assert contents() == before
    assert "To the board" in page(client, "/")


def test_a_wrong_or_oversized_file_is_named_and_restores_nothing(league, monkeypatch):
    def refusal(content, name):
        form = {"file": (io.BytesIO(content), name)}
        return words(visitor().post("/safety/restore-file", data=form).json["refused"])

    before = contents()
    assert refusal(b"PK", r"C:\\書類\\名簿.xlsx").startswith(
        "名簿.xlsx is damaged or is not a league"
    )
    assert refusal(b"", "") == "Choose a file first."
    monkeypatch.setattr(safety_pages, "_LARGEST_UPLOAD", 2_000_000)
    assert refusal(bytes(3_000_000), "big.db") == "The file is larger than the limit of 2 MB."
    assert contents() == before


def test_the_check_goes_season_by_season_and_names_a_fault(league):
    run_season(league, until=2)
    start(league, "2028", source="2027")
    lines = ["2027 — Replayed exactly: 2", "2028 — No round has been run yet."]
    assert verified(visitor()) == ([*lines, "fnexx.db is sound."], "")
    sql("UPDATE result SET grid = 9 WHERE round = 2")
    lines, refusal = verified(visitor())
    assert lines[1].startswith("Season 2027, round 2: the stored result")
    assert refusal.startswith("Not every race replays")
