"""A post's formats, pictures and files."""

import io
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from fnexx.common.errors import Invalid, NotFound
from fnexx.common.i18n import speaking
from fnexx.exporting import exports
from fnexx.exporting.blog import post_on
from fnexx.exporting.blog.formats import Html, Markdown, Text
from fnexx.exporting.blog.pictures import Painter
from fnexx.league.league import League, Step
from fnexx.league.races.paper import store_paper
from fnexx.league.races.storing import store_result
from fnexx.race.paper import CarFacts, Note, RaceFacts
from fnexx.race.rules.referee import Ruling
from fnexx.season.results import Placing, RaceKey
from tests.support.app import words
from tests.support.leagues import LEAGUE, small_league
from tests.support.operations import change, run_season
from tests.support.reports import AWKWARD, awkward_season, import_round, play
from tests.support.winter import finished_league, run_winter

PICTURES = ["grid", "board", "positions", "tyres", "result", "standings", "points", "teams"]


def raced():
    run_season(small_league(), until=2)


def post(topic=1):
    with League(LEAGUE).reading() as season:
        return post_on(season, topic)


def text(topic=1):
    return Text("p").whole(post(topic))


def test_the_latest_round_is_written_with_its_pictures_beside_it(built):
    files = exports.blog(built(raced)).files
    page, *pictures = files
    assert page == Path("exports/2027-round-02-blog.html")
    assert pictures == [Path(f"exports/2027-round-02-blog-{key}.png") for key in PICTURES]
    shown = re.findall(r'src="([^"]+)"', files[page].decode())
    assert len(shown) == 5 and {page.with_name(unquote(it)) for it in shown} <= {*pictures}
    for path in pictures:
        picture = Image.open(io.BytesIO(files[path]))
        assert picture.width == 1200
        # The colour that the second team is given when it has none.
        assert (0x1F, 0x63, 0xC6) in {rgb for _count, rgb in picture.getcolors(1 << 20)}, path


def test_the_html_has_only_what_an_editor_keeps_and_names_stay_text(prepared):
    fnexx = prepared(awkward_season)
    fnexx("race")
    for topic in (1, "review"):
        html = Html('"><b ').whole(post(topic))
        tags = set(re.findall(r"<(\w+|!)", html))
        assert tags <= {"h1", "h2", "p", "ul", "li", "img", "table", "tr", "th", "td"}
        inside = " ".join(re.findall(r"<\w+ ([^>]*)>", html))
        attributes = set(re.findall(r'(\w+)="[^"]*"', inside))
        assert attributes == {"src", "alt", "width", "style", "border", "cellpadding", "align"}
        assert html.count("\n") == 1, "an editor may turn each line's end into a break"
        assert [name for name in AWKWARD if name not in words(html)] == []


def test_without_tables_each_has_a_picture_or_a_list_in_its_place(built):
    built(raced)
    plain = post().without_tables()
    assert "<table" not in Html("p").body(plain)
    assert re.findall(r"\(p-(\w+)\.png\)", Markdown("p").body(plain)) == PICTURES
    assert "\n- Laps: 68\n" in Markdown("p").body(plain)


def test_plain_text_has_a_line_for_each_row(built, fnexx):
    built(raced)
    first = fnexx.json("results 1")[0]
    assert f"\nP1 {first['driver']} ({first['team']}) 25 pts" in text()
    assert "\n[Picture: Starting grid (p-grid.png)]\n" in text()
    with speaking("ja"):
        assert f"\n1位 {first['driver']} ／ {first['team']} 25点" in text()


def test_a_win_on_the_last_turn_has_the_title_the_opening_and_the_board(league):
    change(league, "circuits", "Surfers", turns=3)
    due = {1: 50, 3: 100}

    def referee(state):
        squares = due.pop(state.turn, None)
        return squares and Ruling("move", state.order[-1].index, squares)

    play(referee)
    made = post()
    moment = made.pictures["board"].subject
    was, winner = (moment.cars[next(iter(it.places))].name for it in moment[:2])
    assert made.title == f"2027, round 1, Surfers Paradise: {winner} wins on the last turn"
    assert made.blocks[0].startswith(
        f"It came down to the very last turn, when {was} lost the race"
    )
    assert made.pictures["board"].title == "The deciding moment: turn 3"


def test_a_bare_result_has_its_winner_and_the_title_fight(league):
    import_round(1)
    assert text().startswith(
        "2027, round 1: Ann wins at Surfers Paradise\n\nAnn won the race for Red."
    )
    assert "Ann took the flag, followed by Bob. Cy crossed the line third." in text()
    assert "Ann leads on 25 points, 7 ahead of Bob." in text()
    assert list(post().pictures) == ["result", "standings", "points", "teams"]


def test_a_race_on_paper_is_told_and_drawn_as_far_as_it_was_written_down(league):
    import_round(1)
    essay = "A long note. " * 8 + "The end."
    with league.changing(Step("test")) as season:
        ann, bob, *_others = season.drivers
        facts = RaceFacts(10, notes=[Note("Close!", 8), Note(essay)])
        cars = {
            ann: CarFacts(positions={2: 2, 8: 2, 9: 1}, stops=[4]),
            bob: CarFacts(positions={2: 1, 8: 1}, stops=[5], tyres={1: "soft"}),
        }
        store_paper(season.session, season.row.id, RaceKey(1), facts, cars)
    told = text()
    assert "\n\nAnn took the lead from Bob on turn 9, and held it to the flag.\n\n" in told
    assert "My note for turn 8 reads: “Close!”" in told
    assert "Ann stopped on turn 4." in told and f"\n\n{essay}\n\n" in told
    assert "passed" not in told and "square" not in told
    pictures = post().pictures
    for key in ("board", "positions", "tyres"):
        assert Painter().png(pictures[key]).startswith(b"\x89PNG")


def test_the_winters_news_has_every_item_and_the_new_field(built, fnexx):
    run_winter(built(finished_league))
    told = text("winter")
    assert "The winter is over, and the field for 2028 is set." in told
    for driver in fnexx.json("list drivers"):
        assert f"\n{driver['name']} ({driver['team']}) aged {driver['age']}" in told
    items = re.findall(r"^- (.+\.)$", told, re.MULTILINE)
    shown = " ".join(fnexx("offseason --show").split())
    assert items and [item for item in items if item not in shown] == []


@pytest.mark.parametrize("topic", [1, "review"])
def test_a_japanese_post_has_no_english_sentence(built, topic):
    built(raced)
    with speaking("ja"):
        assert re.findall(r"[a-z]+ [a-z]+", text(topic)) == []


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({}, NotFound, "No round has been run"),
        ({"round": 0}, NotFound, "has no round 0"),
        ({"round": 2}, NotFound, "Round 2 has not been run"),
        ({"season_review": True}, NotFound, "No round has been run"),
        ({"winter": True}, NotFound, "did not come from an off-season"),
        ({"round": 1, "winter": True}, Invalid, "about one thing"),
        ({"round": 1, "output": Path("post.docx")}, Invalid, ".html, .htm, .txt, .md"),
    ],
)
def test_what_cannot_be_posted_is_refused(league, options, kind, cause):
    with pytest.raises(kind, match=cause):
        exports.blog(league, **options)


def on_paper(league, facts, cars, **changes):
    """A first round in roster order. `cars` and `changes` to the result go by name."""
    with league.changing(Step("test")) as season:
        rows = {row.name: row for row in season.drivers.values()}
        lines = [
            Placing(row.id, row.team_id, n, "finished", n)._replace(**changes.get(name, {}))
            for n, (name, row) in enumerate(rows.items(), start=1)
        ]
        store_result(season, 1, sorted(lines, key=lambda line: line.position or 99))
        by_id = {rows[name].id: it for name, it in cars.items()}
        store_paper(season.session, season.row.id, RaceKey(1), facts, by_id)


def test_a_sparse_sheet_is_told_from_the_turns_that_it_has(league):
    cars = {
        "Ann": CarFacts(positions={3: 2, 8: 2}, damage="wing"),
        "Bob": CarFacts(positions={3: 1, 8: 1}),
    }
    on_paper(league, RaceFacts(10, weather={6: "heavy"}), cars, Ann={"grid": 2}, Bob={"grid": 1})
    told = text()
    assert "Pole-sitter Bob still led on turn 8." in told
    assert "Ann, P2 on turn 8, had got in front by the flag." in told
    assert "Weather: heavy rain (recorded from turn 6)" in told
    assert "The car of Ann took damage: “wing”" in told


@pytest.mark.parametrize(("last", "line"), [(20, "a total of 40, 1 clear"), (45, "Pole went to")])
def test_pole_has_a_margin_only_if_the_totals_agree_with_the_grid(league, last, line):
    totals = {"Ann": 40, "Bob": 39, "Flo": last}
    on_paper(league, RaceFacts(10), {name: CarFacts({1: it}) for name, it in totals.items()})
    assert line in text()


def test_an_imported_disqualification_opens_the_post_and_leaves_the_others_ranked(league):
    cars = {"Bob": CarFacts(positions={3: 2})}
    on_paper(league, RaceFacts(10), cars, Ann={"position": None, "status": "dsq"})
    assert post().blocks[0] == (
        "Ann was disqualified. The result names no winner: the best placed is Bob, in P2."
    )
    ranks = [it.rank for it in post().pictures["positions"].subject.series]
    assert ranks == ["2", "3", "4", "5", "6", ""]


def test_the_teams_do_not_repeat_that_nobody_is_out_of_the_running(league):
    import_round(1)
    assert text().count("nobody is out of the running") == 1


def test_the_champions_move_is_the_winters_top_story(fnexx):
    fnexx("season new 2027 --seed 7")
    fnexx("season run")
    places = {row["driver"]: row["position"] for row in fnexx.json("standings")}
    before = {row["name"]: row["team"] for row in fnexx.json("list drivers")}
    fnexx("offseason 2028 --seed 1")
    after = {row["name"]: row["team"] for row in fnexx.json("list drivers")}
    moved = sorted((it for it in places if after.get(it, before[it]) != before[it]), key=places.get)
    assert places[moved[0]] == 1 and len(moved) > 3
    told = text("winter")
    assert told.startswith(f"The winter's news: champion {moved[0]} joins {after[moved[0]]}")
    assert re.findall(r"^- (.+) \((?:champion|P\d+ last season)\): ", told, re.MULTILINE) == moved
    with speaking("ja"):
        assert re.search(r"歳、[ァ-ー日本]+）", text("winter"))


def test_a_champion_who_retires_is_the_top_story(built, fnexx):
    league = built(finished_league)
    champion = fnexx.json("standings")[0]["driver"]
    change(league, "drivers", champion, age=60)
    run_winter(league)
    assert f"the champion, {champion}, has left the series." in post("winter").blocks[0]
