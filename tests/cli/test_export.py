"""What the terminal adds to an export: its options, its hints and its remedies."""

from pathlib import Path

import pytest

from fnexx.exporting.blog.pictures import fonts
from tests.support.reports import import_round


def test_each_file_is_announced(small):
    paths = [Path("all", f"2027-round-0{number}.xlsx") for number in (1, 2, 3)]
    assert small("export sheet --round ALL -o all").splitlines() == [f"Wrote {p}" for p in paths]
    assert '`fnexx import "my roster.xlsx"`' in small("export roster -o 'my roster.xlsx'")


def test_a_warning_goes_to_standard_error(small, monkeypatch):
    small("set drivers Ann --name 中嶋")
    small("race")
    monkeypatch.setattr(fonts, "_JAPANESE", ())
    assert "No font was found" in small.run("export report --round 1 -o r.md").stderr


def test_force_replaces_an_edited_file(small):
    Path("mine.toml").write_text("# mine\n")
    assert "--force" in small.refuses("rules export -o mine.toml")
    small("rules export -o mine.toml --force")
    assert Path("mine.toml").read_text(encoding="utf-8") == small("rules export")


def test_refusals_name_the_command_that_helps(small):
    assert small.run("export sheet --round next").exit_code == 2
    assert "`fnexx race` runs round 1" in small.refuses("export report -o r.md")
    small("add drivers Gus --team Red")
    assert "fnexx set drivers Gus --high N" in small.refuses("export sheet")
    small("season new bare --empty")
    assert "fnexx add calendar" in small.refuses("export sheet")
    assert not Path("exports").exists()


@pytest.mark.parametrize(
    ("line", "wanted"),
    [("rules export", set()), ("export report", {"jinja2"}), ("export records", {"openpyxl"})],
)
def test_an_export_loads_only_its_own_library(small, line, wanted):
    trace = small.process(line, env={"PYTHONPROFILEIMPORTTIME": "1"}, check=True).stderr.decode()
    loaded = {entry.split("|")[-1].strip() for entry in trace.splitlines()}
    assert loaded & {"jinja2", "openpyxl", "pandas", "PIL.ImageDraw"} == wanted


def test_a_post_is_about_one_thing_and_may_go_without_tables(small):
    assert small.run("export blog --round 1 --season-review").exit_code == 2
    import_round(1)
    small("export blog --season-review --no-tables -o post.md")
    assert "(post-standings.png)" in Path("post.md").read_text(encoding="utf-8")
    assert "did not come from an off-season" in small.refuses("export blog --winter")
