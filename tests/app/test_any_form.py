"""Every form, filled in with anything, is carried out or refused whole, and every page opens."""

import io
import json
import re
from collections import defaultdict
from contextlib import suppress
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlsplit

import pytest
from werkzeug.exceptions import HTTPException

from fnexx.app.forecast import Forecast
from fnexx.exporting import saving
from fnexx.league import backups
from fnexx.league.league import League
from fnexx.league.races import racing, sanctions
from fnexx.league.winter import winters
from tests.support.app import visitor
from tests.support.fuzzing import SCALE
from tests.support.leagues import LEAGUE, small_league
from tests.support.operations import accused, add_driver, change, run_season, start, verdicts

ODD = ["", " ", "0", "-1", "1", "2", "7", "201", "2.5", "1e999", "nan", "9" * 30, "9" * 5000, "１"]
ODD += ["²", "x", "all", "Ann", "Red", "null", "[]", "{0}", "%s", "<b>", "../x", "\0", "\x1b[2J"]
ODD += ["\u202e", "あ" * 300, "a\r\nb", "A1:B2", "drivers.name", ".pdf", "soft"]
ODD_DATA = [*ODD, None, True, 1.5, 10**30, [], {}, [[1]], "\ud800"]
CSV = b"driver,team,high,medium,low\nGus,Red,5,5,5\n"
FILES = [("a.csv", CSV), ("a.toml", b"[points]\npole = 1"), ("a.xlsx", b"PK\3\4"), ("a.db", b"")]
FILES += [("x" * 300, CSV), ("\x1b\u202e.csv", CSV), ("a\0.csv", CSV), (".", CSV), ("", b"")]

SLOW = ("print.", "blog.")
FINISHED, WINTRY, UNDER_WAY = "/seasons/1", "/seasons/2", "/seasons/3"
BOARD = f"{UNDER_WAY}/round-2/board"
RACE_ACTS = "go roll choose charge manage own-dice order stop cancel rule correct turn finish undo"
RACE_FIELDS = {"dice": "34", "option": "soft", "car": "0", "kind": "push", "turn": "3", "roll": "0"}
RACE_FIELDS |= {
    "compound": "hard",
    "action": "note",
    "reason": "why",
    "squares": "1",
    "amount": "1",
}
WINTER_ACTS = "go roll choose overrule correct rename charge step finish skip undo"
WINTER_FIELDS = {"dice": "34", "outcome": "1", "key": "x", "driver": "1", "managed": "1"}
WINTER_FIELDS |= {"name": "Gus", "name_ja": "ガス", "nationality": "JP"}


def three_seasons():
    league = small_league(rounds=2)
    for circuit in ("Surfers", "Ricard"):
        change(league, "circuits", circuit, turns=4)
    run_season(league)
    sanctions.impose(league, 1, accused(league, "Ann"), "deduct", 1, "why")
    winters.run(league, winters.Plan("2028", seed=1))
    run_season(league)
    winters.begin(league, winters.Plan("2029", seed=1, dice="all"))
    start(league, "other", source="2027", seed=1)
    racing.race(league)
    add_driver(league, "Hal", "Red")


class Page(HTMLParser):
    """Its links, and what each of its forms would send."""

    def __init__(self, address, markup):
        super().__init__()
        self.address, self.links, self.forms, self.select = address, [], [], None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "a" and it.get("href", "").startswith("/"):
            self.links.append(urlsplit(it["href"]).path)
        elif tag == "form":
            is_sent = it.get("method") == "post"
            self.forms.append((it.get("action", self.address) if is_sent else "/nowhere", {}))
        elif self.forms and "name" in it and tag != "meta":
            self.forms[-1][1][it["name"]] = it.get("value") or ("Gus" if "required" in it else "")
            self.select = it["name"] if tag == "select" else None
        elif tag == "option" and self.select:
            self.forms[-1][1][self.select], self.select = it.get("value", ""), None
        if "formaction" in it:
            self.forms.append((it["formaction"], self.forms[-1][1]))


def sent_by_scripts(client, draft):
    version = client.get(f"{BOARD}/screen").json["screen"]["version"]
    for act in RACE_ACTS.split():
        yield f"{BOARD}/acts", RACE_FIELDS | {"act": act, "version": version}
    with League(LEAGUE).reading("2028") as season:
        version = winters.under_way(season).version
        ann, cy = (season.find("drivers", name).id for name in ("Ann", "Cy"))
    yield f"{WINTRY}/winter/end", {"version": version, "name": "2029"}
    yield f"{FINISHED}/round-1/penalties/lift", {"accused": f"d{ann}"}
    yield f"{UNDER_WAY}/roster/drivers/swap", {"driver": ann, "other": cy, "numbers": "on"}
    yield f"{UNDER_WAY}/roster/drivers/transfer", {"driver": ann, "team": "Blue", "role": "race"}
    yield "/forecasts/unknown/stop", {}
    for act in WINTER_ACTS.split():
        yield f"{WINTRY}/winter/acts", WINTER_FIELDS | {"act": act, "version": version}
    for what in ("cells", "adjust", "remove", "merge"):
        for kind, cells in (("drivers", {"high": "3"}), ("calendar", {"sprint": "yes"})):
            key = re.search(
                r'"key":\s*"(.*?)"', client.get(f"{UNDER_WAY}/roster/{kind}/state").text
            )
            form = {"lines": [[key[1], cells]], "amount": "1", "gone": "Ann", "kept": "Hal"}
            yield f"{UNDER_WAY}/roster/{kind}/{what}", form
    for what in ("", "/review", "/balance"):
        yield f"{UNDER_WAY}/rules{what}", {"points.pole": "1", "seasons": "2", "runs": "2"}
    yield f"{UNDER_WAY}/odds/strategy", {"driver": "1", "runs": "2", "seed": "1"}
    yield f"{UNDER_WAY}/run", {"until": "2", "total": "2"}
    yield "/safety/verify", {"checked": "1", "faults": "0"}
    yield f"{draft}/column", {"table": "0", "column": "C", "field": "drivers.low"}
    yield f"{draft}/line", {"table": "0", "line": "2"}


def survey(client):
    """The sound forms of each route that takes one, and a page of each kind."""
    routes = client.application.url_map
    upload = client.post(f"{UNDER_WAY}/import", data={"file": (io.BytesIO(CSV), "a.csv")})
    draft = upload.json["go"]
    waiting, pages = [UNDER_WAY, f"{FINISHED}/winter", f"{WINTRY}/winter", draft], {}
    sent = [*sent_by_scripts(client, draft)]
    for address in waiting:
        endpoint = routes.bind("").match(address)[0]
        if (endpoint not in pages or address.endswith("winter")) and "manual" not in address:
            pages[endpoint], response = address, client.get(address)
            page = Page(address, response.text if response.mimetype == "text/html" else "")
            waiting += sorted({*page.links} - {*waiting})
            sent += page.forms
    forms = defaultdict(list)
    for address, form in sent:
        with suppress(HTTPException):  # a form that is not sent
            known = forms[routes.bind("").match(urlsplit(address).path, "POST")[0]]
            known += [(address, form)] * ((address, form) not in known)
    for rule in routes.iter_rules():
        if "POST" in rule.methods and rule.endpoint not in forms:
            address = rule.rule.replace("<race:key>", "round-2").replace("<int:season_id>", "3")
            forms[rule.endpoint].append((re.sub(r"<(?:any\((\w+))?.*?>", r"\1", address), {}))
    return forms, [*pages.values()]


def spoiled(form, luck):
    form = dict(form)
    if form.get("lines") and luck.random() < 0.7:
        ((key, cells),), odd = form["lines"], luck.choice(ODD_DATA)
        field = luck.choice([*cells, "name", "team", "round", "circuit", "date"])
        lines = [[key, {field: odd}], [None, {field: odd}], [odd, cells], [key, odd], odd]
        form["lines"] = [luck.choice(lines)]
    elif form:
        for name in luck.choices([*form], k=luck.choice([0, 1, 1, 1, 2, 4])):
            form[name] = luck.choice([*ODD, None])
    if isinstance(form.get("lines"), list):
        form["lines"] = json.dumps(form["lines"])
    if "file" in form:
        name, content = luck.choice(FILES)
        form["file"] = (io.BytesIO(content), name)
    return {name: value for name, value in form.items() if value is not None}


@pytest.mark.parametrize("seed", range(SCALE))
def test_any_form_is_carried_out_or_refused_whole(built, monkeypatch, seed):
    monkeypatch.setattr(Forecast, "go_on", lambda forecast: None)
    monkeypatch.setattr(saving, "find_libreoffice", lambda: None)
    league, client, luck = built(three_seasons), visitor(), Random(seed)
    backups.back_up(league)
    client.set_cookie("fnexx-language", ("ja", "en")[seed % 2])
    (forms, pages), untouched, changes = survey(client), LEAGUE.read_bytes(), 0
    for endpoint, sound in sorted(forms.items()):
        tries = 1 if endpoint.startswith(SLOW) else min(len(sound) + 1, 8) * min(SCALE, 4)
        for address, form in luck.choices(sound, k=tries):
            if luck.random() < 0.1:
                address = re.sub(r"\b\d\b", lambda _: luck.choice(["0", "1", "9" * 30]), address)
            sent = spoiled(form, luck)
            response, what = client.post(address, data=sent), f"{address} {sent!r:.600}"
            assert response.status_code < 500, what
            if LEAGUE.read_bytes() == untouched:
                continue
            assert not response.json.keys() & {"refused", "refusal", "cells"}, what
            assert client.get(luck.choice(pages)).status_code < 500, what
            assert SCALE == 1 or verdicts(league) <= {"ok", "imported"}, what
            LEAGUE.write_bytes(untouched)
            changes += 1
    assert changes > 10
