"""A round as a Markdown draft to paste into a blog, with its charts as pictures."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from fnexx.common.i18n import _, language, sentences
from fnexx.common.table import Column, Table, markdown_text
from fnexx.exporting.blog.pictures import Fonts, chart_png
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport
from fnexx.exporting.saving import Export
from fnexx.league.stored_season import StoredSeason
from fnexx.views.cast import Cast
from fnexx.views.results import round_title

_STANDINGS_SHOWN = 10
_CHARACTERS_SHOWN = 10
# What would turn a paragraph that begins with a name into a list or a heading.
_BLOCK_SYNTAX = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+#=])")


def draft_with_pictures(season: StoredSeason, number: int, path: Path) -> Export:
    draft, fonts = _Draft(season, number, path), Fonts(prefer_japanese=language() == "ja")
    files = {path: draft.text().encode()}
    for key, chart in draft.charts.items():
        files[draft.picture(key)] = chart_png(chart, round_title(season, number), fonts)
    warning = _(
        "No font was found for {characters}, so the pictures show boxes there. "
        "Install IPAex Gothic or Noto Sans CJK for Japanese, and export again."
    ).format(characters=" ".join(sorted(fonts.missing)[:_CHARACTERS_SHOWN]))
    return Export(files, [warning] if fonts.missing else [])


class _Draft:
    def __init__(self, season: StoredSeason, number: int, path: Path) -> None:
        self._report = report = RoundReport(season, Cast(season), number)
        self._path = path
        self.charts = report.charts()
        if report.race and report.championships and (points := report.championships[0].chart()):
            self.charts["points"] = points

    def picture(self, key: str) -> Path:
        """Where the text expects a chart: beside it."""
        return self._path.with_name(f"{self._path.stem}-{key}.png")

    def text(self) -> str:
        blocks = [*self._opening(), *self._weekend(), *self._result(), *self._title_fight()]
        return "\n\n".join(blocks) + "\n"

    def _opening(self) -> Iterator[str]:
        report = self._report
        title = _("{season}, round {round}: {headline}").format(
            season=report.season.name,
            round=report.number,
            headline=report.headline if report.race else report.circuit,
        )
        yield _heading(1, title)
        if facts := report.facts():
            yield _heading(2, report.circuit)
            yield Table([Column(label, label) for label in facts], [facts]).render("markdown")

    def _weekend(self) -> Iterator[str]:
        narrative = narrate(self._report)
        if grid := self._report.grid():
            yield _heading(2, _("Qualifying"))
            yield from map(_paragraph, narrative.qualifying)
            yield grid.table.render("markdown")
        elif self._report.race:
            yield _("Qualifying is not over yet.")
        if narrative.race:
            yield _heading(2, _("The race"))
            yield from map(_paragraph, narrative.race)
            yield from self._images("positions", "tyres")

    def _result(self) -> Iterator[str]:
        if result := self._report.classification():
            yield _heading(2, _("Result"))
            yield result.table.render("markdown")
            yield from map(_paragraph, self._report.notes())

    def _title_fight(self) -> Iterator[str]:
        for index, championship in enumerate(self._report.championships):
            yield _heading(2, championship.title)
            if self._report.race:
                yield _paragraph(sentences(*championship.story()))
            yield championship.listing(_STANDINGS_SHOWN).table.render("markdown")
            if index == 0:
                yield from self._images("points")

    def _images(self, *keys: str) -> Iterator[str]:
        for key in keys:
            if chart := self.charts.get(key):
                yield f"![{markdown_text(chart.title)}]({_address(self.picture(key).name)})"


def _heading(level: int, text: str) -> str:
    return "#" * level + " " + markdown_text(text).replace("#", r"\#")


def _paragraph(text: str) -> str:
    return _BLOCK_SYNTAX.sub(r"\1\\\2", markdown_text(text))


def _address(name: str) -> str:
    """Japanese stays readable; only what would break the link is encoded."""
    return "".join(char if char.isalnum() else quote(char) for char in name)
