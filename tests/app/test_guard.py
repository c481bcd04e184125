import stat

import pytest

from fnexx.app import guard
from fnexx.common.files import settings_folder
from tests.support.app import RACE, SECRET, Tab, stranger, visitor
from tests.support.leagues import LEAGUE


@pytest.mark.parametrize(
    "path", ["/", "/?token=", "/?token=5ec2e8", "/?token=秘", "/app/race.js", RACE]
)
def test_nothing_is_served_without_the_secret(league, path):
    response = stranger().get(path)
    assert (response.status_code, response.mimetype) == (403, "text/plain")
    assert "address that fnexx printed" in response.text


def test_the_secret_becomes_a_cookie_that_scripts_and_other_sites_cannot_use(league):
    response = stranger().get(f"/?token={SECRET}")
    assert response.location == "/"
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.headers["Set-Cookie"].split("; "))


def test_a_foreign_host_is_refused_even_with_the_secret(league):
    response = stranger().get(f"/?token={SECRET}", headers={"Host": "rebound.example"})
    assert response.status_code == 400
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(league, headers):
    tab, before = Tab(), LEAGUE.read_bytes()
    form = {"act": "finish", "version": tab.screen["version"]}
    assert tab.client.post(f"{RACE}/acts", data=form, headers=headers).status_code == 403
    assert LEAGUE.read_bytes() == before
    own = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert "screen" in tab.client.post(f"{RACE}/acts", data=form, headers=own).json


def test_looking_changes_nothing(league):
    client, before = visitor(), LEAGUE.read_bytes()
    for path in ("/", "/seasons", "/seasons/1", RACE, f"{RACE}/screen", f"{RACE}/panels/charge"):
        response = client.get(path, follow_redirects=True)
        assert response.status_code == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert response.headers["Cache-Control"] == "no-store"
    assert client.get(f"{RACE}/acts?act=finish").status_code == 405
    assert LEAGUE.read_bytes() == before


def test_only_scripts_styles_and_icons_are_served_as_files(league, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))  # Windows may
    client = visitor()
    with client.get("/app/race.js") as script:
        assert script.mimetype == "text/javascript"
    for path in ("/report/page.html.jinja", "/app/..%2F..%2Frules.toml", "/app/none.js"):
        assert client.get(path).status_code == 404


def test_the_secret_is_kept_for_its_owner_alone_and_renewed_if_spoilt():
    first, path = guard.kept_secret(), settings_folder() / "app-secret"
    assert guard.kept_secret() == first
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_bytes(b"")
    assert len(second := guard.kept_secret()) == len(first) >= 32
    assert second != first


def test_a_secret_that_cannot_be_kept_still_serves(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FNEXX_HOME", str(tmp_path / "file" / "home"))
    assert guard.kept_secret() != guard.kept_secret()
