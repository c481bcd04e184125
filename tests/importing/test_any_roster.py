"""Properties of reading: any roster comes back equal, and no sheet at all can crash the reader."""

import random
from itertools import zip_longest

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fnexx.common.errors import Refusal
from fnexx.common.names import exact_key
from fnexx.league.roster.fields import RESULTS, ROSTER_KINDS
from tests.support.fuzzing import SCALE
from tests.support.spreadsheets import read, write, write_text

"""Set it higher for a longer search."""

FIELDS = ("name", "team", "high", "medium", "low", "street")
HEADERS = (
    ("Driver", "Team", "High", "Medium", "Low", "Street"),
    ("NAME ", "team name", "High\nspeed", "Mid", "slow", "Street bonus"),
    ("氏名", "所属", "高 速", "中速", "低速", "市街地補正"),
)
WESTERN = ("Inés", "Räikkönen", "O'Rourke", "NA", "007", "1e5", "Lee, Jr", "Søren", 'Jo "B" Bo')
JAPANESE = ("髙瀬", "颯太", "ルカ・ベッリーニ", "森﨑", "ｻﾄｳ", "表", "None", "A;B")
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
WIDE = str.maketrans("0123456789+-", "０１２３４５６７８９＋－")


@st.composite
def saved_rosters(draw):
    """A roster, and a function that saves it in some layout and format."""
    headers = draw(st.sampled_from(HEADERS))
    japanese = headers is HEADERS[2] or draw(st.booleans())
    words = st.lists(st.sampled_from(JAPANESE if japanese else WESTERN), min_size=1, max_size=2)
    name, rating = words.map(" ".join), st.integers(-99, 99)
    driver = st.tuples(name, name, rating, rating, rating, rating)
    drivers = draw(st.lists(driver, min_size=1, max_size=8, unique_by=lambda d: exact_key(d[0])))
    styles = [float, str, "{:+}".format, "{},0".format]
    if japanese:
        styles += [lambda n: str(n).translate(WIDE), lambda n: str(n).replace("-", "▲")]
    rows = [[*d[:2], *(draw(st.sampled_from(styles))(n) for n in d[2:])] for d in drivers]
    laid_out = draw(layouts([*headers], rows))
    encodings = (*UNICODE, "cp932" if japanese else "cp1252")
    format = draw(st.sampled_from((".xlsx", ".xls", ".ods", *encodings)))
    dialect = draw(st.sampled_from(",;\t")), draw(st.sampled_from(("\n", "\r\n")))
    if format in encodings:
        return drivers, lambda: write_text("a.txt", laid_out, format, *dialect)
    return drivers, lambda: write(f"a{format}", laid_out)


@st.composite
def layouts(draw, header, rows):
    body = []
    for row in rows:
        between = ([], [], [[None] * len(header)], [header]) if body else ([],)
        body += [*draw(st.sampled_from(between)), row]
    if draw(st.booleans()):
        body.append(["Average", None, 5.5, 5.5, 5.5, 0.5])
    order = draw(st.permutations(range(len(header))))
    table = [[row[column] for column in order] for row in (header, *body)]
    if draw(st.booleans()):
        at = draw(st.integers(0, len(header)))
        for row in table:
            row.insert(at, (any(row) and ("Memo" if row[:1] == table[0][:1] else "ok")) or None)
    if draw(st.booleans()):
        table = [list(column) for column in zip(*table, strict=True)]
    above = draw(st.sampled_from(([], [[None]], [["Entry list 2027"]], [["Season 2"], [None]])))
    below = draw(st.sampled_from(([], [[None], ["* Ratings as of the last round."]])))
    margin = [None] * draw(st.integers(0, 2))
    return [margin + row for row in (*above, *table, *below)]


@settings(max_examples=100 * SCALE, suppress_health_check=list(HealthCheck))
@given(saved_rosters())
def test_any_roster_reads_back_equal(roster):
    drivers, save = roster
    items = read(save()).items["drivers"]
    assert [tuple(item.values.get(field) for field in FIELDS) for item in items] == drivers


def test_any_sheet_is_read_or_refused():
    dice = random.Random(3)
    data = ["Ann", "Bob", "Team: K", "Round 2", "R1", "DNF", "3/12/1", "〃", "Total", "-", "#REF!"]
    data += ["2位", "²", "Engine High", "(km)", 0.0, 1.0, 2.0, 3.0, 5.5, *[None] * 6]
    known = [field.name for kind in (*ROSTER_KINDS.values(), RESULTS) for field in kind.fields]
    known += ["Soft", "Hard", "Race", "Type", "Result", "Points", "Surname", "id"]
    known += ["Year", "Reserve", "Q", "フリガナ"]
    read_some = 0
    for _trial in range(250 * SCALE):
        words, width = [*dice.sample(known, 5), "driver", "high", "team"], dice.randint(1, 7)
        pools = dice.choices((words, data, data, words + data), k=dice.randint(1, 8))
        rows = [dice.choices(pool, k=width) for pool in (words, *pools)]
        if dice.random() < 0.3:
            rows[0] += ["high", "low"]
            rows[2::2] = [[*row, 1.0, 2.0] for row in rows[2::2]]
        if dice.random() < 0.3:
            rows = [list(column) for column in zip_longest(*rows)]
        path = write("a.ods", rows, dice.choice(([], [], ["A1:B1"], ["A2:A3"], ["B1:C2"])))
        kind = dice.choice(["", "", "", "", "results", "tyres", "calendar", "teams", "engines"])
        try:
            read_some += bool(read(path, kind=kind, round=dice.choice([None, 1])).items)
        except Refusal:
            continue
    assert read_some > 10
