import io
import zipfile

from selenium.webdriver import ActionChains, Keys

from tests.support.app import downloaded, page, visitor
from tests.support.browser import AXE, needs_chromium, serious_faults
from tests.support.operations import change
from tests.support.reports import import_round
from tests.support.winter import finished_league, run_winter

BLOG = "/seasons/1/blog"
EDITOR = """
document.querySelector("#editor")?.remove();
const editor = document.createElement("div");
Object.assign(editor, { id: "editor", contentEditable: true });
editor.onpaste = (event) => {
  editor.dataset.types = [...event.clipboardData.items].map((it) => it.type).sort();
  if (event.clipboardData.files.length) event.preventDefault();
};
document.querySelector("main").prepend(editor);
editor.focus();
"""


def test_a_finished_race_the_print_page_and_the_winters_news_lead_to_their_posts(built):
    run_winter(built(finished_league))
    client = visitor()
    assert f'href="{BLOG}?on=1"' in client.get("/seasons/1/round-1").text
    assert 'href="/seasons/2/blog?on=winter"' in client.get("/seasons/2/news").text
    assert "Season review" in page(client, "/seasons/1/print")
    assert "2027 in review" in page(client, f"{BLOG}?on=review")
    assert "Entry list for 2028" in page(client, "/seasons/2/blog?on=winter")


def test_what_is_not_there_says_so(league):
    assert "No round has been run yet." in page(visitor(), BLOG)
    import_round(1)
    assert "Round 2 has not been run." in page(visitor(), f"{BLOG}?on=2")
    assert visitor().get(f"{BLOG}/board.png?on=1").status_code == 404


def test_the_download_follows_the_page(league):
    import_round(1)
    name, content = downloaded(visitor(), BLOG, on="1", tables="no", ending=".txt")
    archive = zipfile.ZipFile(io.BytesIO(content))
    text, *pictures = archive.namelist()
    assert (name, text) == ("2027-round-01-blog.zip", "2027-round-01-blog.txt")
    assert [it in archive.read(text).decode() for it in pictures] == [True] * 4


@needs_chromium
def test_what_is_copied_pastes_into_an_editor(league, seat, app):
    def pasted(button):
        seat.run("document.querySelectorAll('#toasts p:not([id])').forEach((it) => it.remove())")
        seat.click(button)
        seat.until("document.querySelector('#toasts').innerText.includes('Copied')")
        seat.run(EDITOR)
        ActionChains(seat.browser).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL
        ).perform()
        return seat.until("document.querySelector('#editor').dataset.types")

    change(league, "drivers", "Ann", name="</textarea>&amp;")
    import_round(1)
    seat.browser.get(f"{app.origin}/seasons/1/print")
    seat.click("#blog button")
    seat.until("document.querySelector('.post img')?.naturalWidth === 1200")
    assert not AXE.exists() or serious_faults(seat) == []
    assert pasted("[data-rich]") == "text/html,text/plain"
    assert "</textarea>&amp;" in seat.texts("#editor td")
    assert "[Picture: The points race (2027-round-01-blog-points.png)]" in seat.texts("#editor p")
    assert pasted("[data-copy=source]") == "text/plain"
    assert seat.text("#editor").startswith(
        "<p>&lt;/textarea&gt;&amp;amp; won the race for Red.</p>"
    )
    assert "image/png" in pasted("[data-picture]")
