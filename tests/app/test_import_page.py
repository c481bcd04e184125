"""The import page: what it shows of a file, and that only its last button writes."""

import re
from io import BytesIO
from pathlib import Path

import pytest

from fnexx.common import limits
from fnexx.league.races import racing
from scripts.chromium import prefer, resize
from tests.support.app import page, version_on, visitor, words
from tests.support.browser import PHONE, needs_chromium, serious_faults
from tests.support.leagues import contents, sql
from tests.support.operations import placings
from tests.support.spreadsheets import write

IMPORT = "/seasons/1/import"
ROSTER = """
    My drivers
    Driver     | Team    | High | Medium | Low | Splash
    Ann        | Kestrel | 3    | 6      | 7   | 2
    <b>Gil</b> | Kestrel | 4    | 4      | 4   | 1
    Total      |         | 7    | 10     | 11  |
"""


def drop(client, rows=ROSTER, name="私の.xlsx"):
    content = rows if isinstance(rows, bytes) else write(name, rows).read_bytes()
    return client.post(IMPORT, data={"file": (BytesIO(content), name)}).json


def labels(client, address):
    return re.findall(r'class="label[^>]*>([^<]*)', client.get(address).text)


def rating(name, field):
    ((value,),) = sql(f"select {field} from driver where name = ?", name)
    return value


def test_a_file_is_shown_as_read_with_its_changes_and_nothing_is_written(league):
    client, before = visitor(), contents()
    address = drop(client)["go"]
    assert labels(client, address) == ["Driver", "Team", "High", "Medium", "Low", "not read"]
    shown = page(client, address)
    assert "a total or an average" in shown
    assert re.search(r"Ann \([^)]*High: \d → 3", shown)
    assert "<b>Gil</b>" in shown
    assert contents() == before


def test_a_correction_has_its_own_address_and_is_remembered_once_imported(league):
    client = visitor()
    first = drop(client)["go"]
    form = {"table": 0, "column": "F", "field": "drivers.wet"}
    second = client.post(f"{first}/column", data=form).json["go"]
    assert [labels(client, it)[-1] for it in (first, second)] == ["not read", "Wet"]
    client.post(second)
    assert rating("Ann", "wet") == 2

    again = drop(client, ROSTER.replace("| 2", "| 1"))["go"]
    assert "Wet: 2 → 1" in page(client, again)
    afresh = client.post(f"{again}/options", data={"afresh": ""}).json["go"]
    assert labels(client, afresh)[-1] == "not read"


def test_a_bad_value_is_shown_in_its_cell_and_its_row_can_be_left_out(league):
    client = visitor()
    address = drop(client, ROSTER.replace("| 3 ", "| fast "))["go"]
    markup = client.get(address).text
    assert '"fast"' in words(re.search(r'id="C3".*?</td>', markup, re.DOTALL)[0])
    assert "Import into season" not in markup
    address = client.post(f"{address}/line", data={"table": 0, "line": 3}).json["go"]
    assert "Import into season 2027" in page(client, address)


def test_a_cell_that_speaks_for_a_table_is_labelled(league):
    client = visitor()
    address = drop(client, "Team | Kestrel\n\nDriver | High | Medium | Low\nGil | 4 | 4 | 4")["go"]
    assert labels(client, address) == ["Team", "Driver", "High", "Medium", "Low"]


@pytest.mark.parametrize("content", [b"%PDF-1.7\n" + bytes(range(256)), b"PK\3\4cut"])
def test_a_wrong_file_is_refused_by_its_own_name(league, content):
    refusal = words(drop(visitor(), content)["refused"])
    assert "私の.xlsx" in refusal
    assert "fnexx-" not in refusal


def test_an_empty_file_says_that_it_has_nothing(league):
    client = visitor()
    assert "Found nothing to import in 私の.xlsx" in page(client, drop(client, b"")["go"])


def test_an_oversized_file_is_refused_with_the_limit(league, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    assert "limit of 1 MB" in words(drop(visitor(), bytes(2_000_000))["refused"])


def test_only_the_last_two_files_are_held(league):
    client = visitor()
    addresses = [drop(client)["go"] for _each in range(3)]
    assert [client.get(it).status_code for it in addresses] == [404, 200, 200]
    assert "Choose it again" in page(client, addresses[0])


def test_changes_that_are_out_of_date_are_not_written(league):
    client = visitor()
    address = drop(client)["go"]
    seen = version_on(client, address)
    racing.race(league)
    before = contents()
    assert "Nothing was saved" in client.post(address, data={"seen": seen}).json["refused"]
    assert contents() == before


def test_a_race_that_was_run_here_is_replaced_only_when_confirmed(league):
    racing.race(league)
    client, order = visitor(), [*reversed(placings(league))]
    lines = [f"1 | {place} | {name}" for place, name in enumerate(order, start=1)]
    address = drop(client, "\n".join(["Round | Pos | Driver", *lines]))["go"]
    assert "tick Replace" in page(client, address)
    address = client.post(f"{address}/options", data={"replace": "on"}).json["go"]
    assert "its log lost" in client.get(address).text
    assert "refused" in client.post(address).json
    client.post(address, data={"confirmed": ""})
    assert [*placings(league)] == order


def choose_file(seat, path):
    seat.see("#drop")
    seat.browser.find_element("name", "file").send_keys(str(path.absolute()))
    seat.see("#cells")


@needs_chromium
def test_from_the_first_run_to_ones_own_drivers_with_a_guess_corrected_and_a_sheet(seat, app):
    rows = """
        ドライバー | チーム | シャシー | エンジン | タイヤ   | 高速 | 中速 | 低速 | 水しぶき
        山田       | 隼     | Sigmatec | DMW      | Yokosuka | 7    | 6    | 5    | 2
        佐藤       | 隼     | Sigmatec | DMW      | Yokosuka | 5    | 6    | 7    | 0
    """
    seat.click("[value=workbook]")
    seat.click("#start .primary")
    choose_file(seat, write("名簿.xlsx", rows))
    seat.click(".label.unread")
    seat.click("dialog[open] [value='drivers.wet']")
    seat.until("document.activeElement.matches('.label[value=\"drivers.wet\"]')")
    assert "Wet 2" in seat.text(".changes")
    seat.click("#write .primary")
    seat.see("#sheet")
    assert (rating("山田", "high"), rating("山田", "wet")) == (7, 2)

    folder = {"behavior": "allow", "downloadPath": str(Path.cwd())}
    seat.browser.execute_cdp_cmd("Browser.setDownloadBehavior", folder)
    seat.click("#sheet")
    seat.wait_for(lambda: [*Path.cwd().glob("*-round-01.xlsx")])


@needs_chromium
@pytest.mark.axe
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(league, seat, app, colours):
    prefer(seat.browser, colours)
    if colours == "dark":
        resize(seat.browser, *PHONE)
    for rows in (ROSTER, ROSTER.replace("| 3 ", "| fast ")):
        seat.browser.get(app.origin + IMPORT)
        assert serious_faults(seat) == []
        choose_file(seat, write("mine.xlsx", {"Drivers": rows, "Notes": "to do"}))
        assert serious_faults(seat) == []
        assert seat.run("return document.documentElement.scrollWidth <= innerWidth")
    seat.click(".label.unread")
    assert serious_faults(seat) == []
