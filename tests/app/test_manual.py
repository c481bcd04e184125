"""The manual in the app, which needs no league."""

import html
import re
from urllib.parse import unquote

import pytest

from fnexx.app import addresses
from fnexx.app.manual import page_names
from tests.support.app import stranger, visitor, words


def reader(language):
    client = visitor()
    client.set_cookie("fnexx-language", language)
    return client


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_picture_and_anchor_is_reached_from_the_first_page(language):
    client, pages = reader(language), {}
    waiting = {"/manual/", *(f"/manual/{topic}" for topic in addresses.HELP_TOPICS.values())}
    seen = set(waiting)
    while waiting:
        path, _, anchor = waiting.pop().partition("#")
        if path not in pages:
            response = client.get(path)
            assert response.status_code == 200, path
            pages[path] = response.text if response.mimetype == "text/html" else ""
            article = pages[path].partition("<article>")[2].partition("</article>")[0]
            assert "**" not in re.sub(r"(?s)<code.*?</code>", "", article), path
            targets = re.findall(r'(?:href|src)="(?!https:)([^"]*)"', article)
            found = {path * it.startswith("#") + unquote(html.unescape(it)) for it in targets}
            waiting |= found - seen
            seen |= found
        assert not anchor or f'id="{anchor}"' in pages[path], f"{path}#{anchor}"
    assert {f"/manual/{name}" for name in page_names()} - pages.keys() == {"/manual/README"}


def test_a_page_is_in_the_requests_language_or_says_that_it_is_not():
    japanese = reader("ja").get("/manual/playing").text
    assert "レースを遊ぶ" in words(japanese.partition("<h1>")[2])
    assert 'src="/manual/images/board.ja.png"' in japanese
    assert "英語版のみ" not in japanese
    assert "英語版のみ" in reader("ja").get("/manual/commands").text
    # The switch of language keeps the address.
    assert '<a id="keys"></a><a id="キー"></a>Keys' in reader("en").get("/manual/playing").text


@pytest.mark.parametrize("path", ["nothing", "../README", "ja/playing", "images/nothing.png"])
def test_only_the_manual_is_served(path):
    assert visitor().get(f"/manual/{path}").status_code == 404


def test_each_page_has_help_on_its_own_topic(small):
    for path, topic in {
        "/seasons/1/round-1/board": "playing",
        "/seasons/1/import": "importing",
        "/seasons/1/records": "league#records",
        "/nowhere": "",
    }.items():
        assert f'class="help" href="/manual/{topic}"' in visitor().get(path).text
    site = stranger().application
    assert addresses.HELP_TOPICS.keys() - site.blueprints - site.view_functions.keys() == set()
