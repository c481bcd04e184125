import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from fnexx.common.i18n import speaking
from fnexx.exporting import exports
from fnexx.exporting.blog.pictures import fonts
from fnexx.league.league import League
from fnexx.race.rules.referee import Ruling
from tests.support.leagues import LEAGUE
from tests.support.reports import AWKWARD, awkward_season, import_round, play, stop_everyone
from tests.support.short_seasons import one_round


class Document(HTMLParser):
    """A page, or a draft as a blog would render it."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.rows, self.images, self.text, self._in = [], [], [], "", ""
        source = Path(path).read_text(encoding="utf-8")
        markdown = MarkdownIt().enable("table")
        self.feed(markdown.render(source) if path.endswith(".md") else source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self._in = tag if tag in ("td", "th", "script", "style") else self._in
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
        elif tag == "img":
            self.images.append(unquote(dict(attributes)["src"]))

    def handle_endtag(self, tag):
        self._in = "" if tag == self._in else self._in

    def handle_data(self, data):
        if self._in in ("td", "th"):
            self.rows[-1][-1] += data
        elif not self._in:
            self.text += data


def export(path, round=None):
    exports.report(League(LEAGUE), Path(path), round=round).save()
    return Document(path)


def test_the_page_lists_the_field_before_round_1(small):
    page = export("r.html")
    assert "Before the first round" in page.text
    assert ["", "Flo", "0", "", "", ""] in page.rows
    assert "figure" not in page.tags


def test_an_empty_season_still_has_a_page(fnexx):
    fnexx("season new Bare --empty")
    assert "Bare" in export("r.html").text


def test_the_seasons_table_has_each_finish_and_brackets_the_dropped(small):
    small("rules set points.best_results 1")
    import_round(1)
    import_round(2)
    small("penalty 2 Ann --disqualify --reason fuel")
    page = export("r.html")
    assert ["1", "Bob", "25", "43", "−18", "(2)", "1", ""] in page.rows
    assert ["2", "Ann", "25", "25", "", "1", "DSQ", ""] in page.rows
    assert ["1", "Red", "68", "43", "25", ""] in page.rows
    assert "2 of 3 rounds run" in page.text


@pytest.mark.parametrize("path", ["r.html", "r.md"])
def test_a_round_is_told_with_the_standings_as_it_left_them(small, path):
    small("season run")
    document = export(path, round=1)
    for row in small.json("results 1"):
        cells = [str(row["position"] or "-"), row["driver"], row["team"], str(row["grid"])]
        assert cells in [line[:4] for line in document.rows]
    leader = small.json("standings --after 1")[0]["driver"]
    assert f"{leader} leads on 25 points, 7 ahead of" in document.text
    assert "Monaco" not in document.text


@pytest.mark.parametrize("path", ["r.html", "r.md"])
def test_names_stay_text(prepared, path):
    fnexx = prepared(awkward_season)
    fnexx("race")
    winner = fnexx.json("results 1")[0]["driver"]
    fnexx("penalty 1 --places 1 --reason", "</script><u>late", "--", winner)
    document = export(path)
    assert {*AWKWARD, "<!--<script>"} <= {cell for row in document.rows for cell in row}
    assert f"{winner} drops 1 place: </script><u>late" in document.text
    assert "is awarded the win at <img src=x> #" in document.text
    if path.endswith(".md"):
        tables = {"table", "thead", "tbody", "tr", "th", "td"}
        assert set(document.tags) == {"h1", "h2", "p", "img", *tables}
    else:
        assert document.tags.count("script") == 2
        assert not {"img", "u"} & set(document.tags)


@pytest.mark.parametrize("name", ["1. Al", "# Al", "- Al", "+ Al", "2) Al", "> Al"])
def test_a_paragraph_that_begins_with_a_name_stays_a_paragraph(prepared, name):
    fnexx = prepared(one_round)
    import_round(1)
    fnexx("set drivers Ann --name", name)
    fnexx("penalty 1 Al --points 1 --reason late")
    assert f"{name} loses 1 point: late" in export("r.md").text


@pytest.mark.parametrize("path", ["r.html", "r.md"])
def test_notes_and_rulings_are_told_where_they_were_made(small, path):
    early, late = "# <b>Wet</b> paddock", "1. What a *move*"
    lines = [f"note {early}", "weather heavy", "finish"]
    small("qualify --play", input="\n".join(lines))
    lines = ["until 3", "retire Flo: no fuel", "turn", f"note {late}", "life Ann 1", "finish"]
    small("race --play", input="\n".join(lines))
    text = " ".join(export(path, round=1).text.split())
    assert re.search(f"The referee set the weather for qualifying.*“{re.escape(early)}”", text)
    story = [
        "Citing “no fuel”, the referee took Flo out of the race on turn 3.",
        f"At the time, I noted: “{late}”",
        "tyre life of Ann to 1 on turn 4",
    ]
    assert re.search(".*".join(map(re.escape, story)), text)


def test_a_draft_of_the_latest_round_has_its_charts_beside_it(small):
    small("season run --until 2")
    small("qualify")
    draft = export("blog/第2戦 (a)#.md")
    assert draft.text.startswith("2027, round 2: ")
    assert ["France", "5.8 km", "54", "23", "high"] in [row[:5] for row in draft.rows]
    assert len(draft.images) == 3
    for name in draft.images:
        with Image.open(Path("blog", name)) as picture:
            assert (picture.format, picture.width) == ("PNG", 1200)
            # The colour that the first team is given when it has none.
            assert (0xD6, 0x2F, 0x2F) in {rgb for _count, rgb in picture.getcolors(1 << 20)}


def test_an_imported_result_without_its_winner_does_not_say_that_nobody_won(small):
    import_round(1, first_place=2)
    page = export("r.html")
    assert ["2", "Ann", "Red", "", "18", ""] in page.rows
    assert "No winner" not in page.text


def test_the_replays_grid_shows_the_weather_of_the_start(small):
    downpour = iter([Ruling("weather", weather="heavy")])
    play(lambda state: next(downpour, None))
    export("r.html")
    frames = re.findall(r'"title":"([^"]+)","weather":"([^"]+)"', Path("r.html").read_text("utf-8"))
    assert frames[:2] == [("Starting grid", "heavy rain"), ("Turn 1 of 25", "heavy rain")]


def test_an_imported_round_gets_its_winner_and_the_title_fight(small):
    import_round(1)
    draft = export("r.md", round=1)
    assert ["1", "Ann", "Red", "", "25", ""] in draft.rows
    assert draft.text.startswith(
        "2027, round 1: Ann wins at Surfers Paradise\nAnn won the race for Red."
    )
    assert "Ann leads on 25 points, 7 ahead of Bob." in draft.text
    assert draft.images == ["r-points.png"]


@pytest.mark.parametrize("path", ["r.html", "r.md"])
def test_a_weekend_is_told_as_far_as_it_has_come(small, path):
    play(until=lambda weekend: len(weekend.events) > 3)
    assert "Qualifying is not over yet." in export(path).text
    small("qualify")
    text = export(path).text
    assert "took pole" in text
    assert "started on" not in text
    play(until=lambda weekend: weekend.turn == 4)
    text = export(path).text
    assert "The weekend at Surfers Paradise is under way" in text
    assert "After turn 3 of 25" in text
    play(lambda state: stop_everyone(state, turn=5))
    assert "No winner at Surfers Paradise" in export(path).text


@pytest.mark.parametrize("path", ["r.html", "r.md"])
def test_japanese_leaves_no_english_sentence(fnexx, path):
    fnexx("season new 第1期 --seed 3")
    fnexx("season run --until 2")
    with speaking("ja"):
        text = export(path).text
    assert "ポールポジションを獲得" in text
    assert re.findall(r"[a-z]+ [a-z]+", text) == []


def test_a_tie_at_the_top_names_all_who_share_it(small):
    play(stop_everyone)
    assert "Nobody has any points." in export("r.html").text
    small("rules set points.table 5,5,5,1")
    import_round(2)
    assert "Ann, Bob and Cy are level at the top on 5 points." in export("r.html").text


def test_a_name_that_no_font_can_write_brings_a_warning(small, monkeypatch):
    small("set drivers Ann --name 中嶋")
    small("race")
    monkeypatch.setattr(fonts, "_JAPANESE", ())
    export = exports.report(League(LEAGUE), Path("r.md"))
    paths, (warning,) = export.save(), export.warnings
    assert "No font was found for 中 嶋" in warning
    assert Path("r-positions.png") in paths
