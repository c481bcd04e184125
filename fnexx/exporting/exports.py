"""Every export, as files to save. The ending of `output` picks the format.

Each imports its own writer, since openpyxl, Jinja and Pillow all load slowly.
"""

from collections.abc import Container
from pathlib import Path
from typing import Literal, NamedTuple

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.common.paths import file_stem
from fnexx.exporting.saving import Export, as_pdf, in_format_of, is_pdf, season_stem
from fnexx.league.league import League
from fnexx.league.rulesets import rules_toml
from fnexx.league.stored_season import StoredSeason

Rounds = int | Literal["all"] | None


class Ending(NamedTuple):
    """In place of a path: the usual name, in this format."""

    suffix: str


Output = Path | Ending | None

_PRINTABLE = (".xlsx", ".pdf")
_CARS_ON_A_PAGE = 35
"""A smaller field takes no fewer pages."""


def sheet(
    league: League, output: Output = None, *, round: Rounds = None, paper: str = "a4"
) -> Export:
    """By default of the next round, or of the last once the season is over."""
    from fnexx.exporting.workbooks.race_sheet import race_sheets

    with league.reading() as season:
        files = _rounds_by_file(season, round, output)
        for path, rounds in files.items():
            _refuse_too_long_a_pdf(path, season, rounds, limits.SHEET_PDF_LINES)
        # LibreOffice's time and memory grow much faster than a workbook's tabs.
        books = {
            path: [race_sheets(season, [number], paper) for number in rounds]
            if is_pdf(path)
            else [race_sheets(season, rounds, paper)]
            for path, rounds in files.items()
        }
    return Export({path: as_pdf(made) if is_pdf(path) else made[0] for path, made in books.items()})


def counters(
    league: League, output: Output = None, *, round: int | None = None, paper: str = "a4"
) -> Export:
    """Of the cars in a round, which is by default the race sheet's."""
    from fnexx.exporting.workbooks.race_sheet.counters import counters_workbook

    with league.reading() as season:
        path = _target(output, season_stem(season), "counters", *_PRINTABLE)
        workbook = counters_workbook(season, _round_to_print(season, round), paper)
    return Export({path: in_format_of(path, workbook)})


def standings(league: League, output: Output = None, *, paper: str = "a4") -> Export:
    from fnexx.exporting.workbooks.standings import standings_csv, standings_workbook

    with league.reading() as season:
        path = _target(output, season_stem(season), "standings", ".xlsx", ".csv", ".pdf")
        _refuse_too_long_a_pdf(path, season, season.calendar, limits.STANDINGS_PDF_LINES)
        is_csv = path.suffix.lower() == ".csv"
        content = standings_csv(season) if is_csv else standings_workbook(season, paper)
    return Export({path: in_format_of(path, content)})


def roster(league: League, output: Output = None) -> Export:
    from fnexx.exporting.workbooks.roster_workbook import roster_workbook

    with league.reading() as season:
        return Export(
            {_target(output, season_stem(season), "roster", ".xlsx"): roster_workbook(season)}
        )


def report(league: League, output: Output = None, *, round: int | None = None) -> Export:
    """A web page, by default of the whole season; or a blog's draft, of the latest round."""
    from fnexx.exporting.report.page import web_page

    with league.reading() as season:
        number = None if round is None else season.round(round).round
        what = "report" if number is None else f"round-{number:02}-report"
        path = _target(output, season_stem(season), what, ".html", ".htm", ".md")
        if path.suffix.lower() != ".md":
            return web_page(season, path, number)
        from fnexx.exporting.blog import latest_round, post_on, with_pictures

        post = post_on(season, number or latest_round(season))
    return with_pictures(post.with_charts_alone(), path)


def blog(
    league: League,
    output: Output = None,
    *,
    round: int | None = None,
    season_review: bool = False,
    winter: bool = False,
    tables: bool = True,
) -> Export:
    """A post and its pictures, by default of the latest round. The winter is the one before."""
    from fnexx.exporting.blog import Topic, latest_round, post_on, with_pictures

    if (round is not None) + season_review + winter > 1:
        raise Invalid(_("A post is about one thing: a round, the season or the winter."))
    with league.reading() as season:
        topic: Topic = "review" if season_review else "winter"
        if not (season_review or winter):
            topic = latest_round(season) if round is None else round
        path, post = post_path(season, topic, output), post_on(season, topic)
    return with_pictures(post if tables else post.without_tables(), path)


def post_path(season: StoredSeason, topic: int | str, output: Output = None) -> Path:
    what = f"round-{topic:02}" if isinstance(topic, int) else topic
    return _target(output, season_stem(season), f"{what}-blog", ".html", ".htm", ".txt", ".md")


def records(league: League, output: Output = None, *, paper: str = "a4") -> Export:
    from fnexx.exporting.workbooks.tables import records_workbook

    path = _target(output, file_stem(league.path.stem), "records", *_PRINTABLE)
    return Export({path: in_format_of(path, records_workbook(league, paper))})


def rules(league: League, output: Path | None = None) -> Export:
    """TOML, whatever the file is called."""
    with league.reading() as season:
        path = output or _target(None, season_stem(season), "rules", ".toml")
        return Export({path: rules_toml(season.rules).encode()})


def _refuse_too_long_a_pdf(
    path: Path, season: StoredSeason, rounds: Container[int], most_lines: int
) -> None:
    cars, races = len(season.race_drivers), sum(race.round in rounds for race in season.races)
    most = most_lines // max(cars, _CARS_ON_A_PAGE)
    if is_pdf(path) and races > most:
        cause = _(
            "With {cars} cars, this PDF can hold {most} races, not {races}. Export an .xlsx file "
            "instead and print it from Excel, or make a PDF of one round's sheet."
        )
        raise NotAllowed(cause.format(cars=cars, most=most, races=races))


def _target(output: Output, stem: str, what: str, *endings: str) -> Path:
    """`output` if its ending is one of these, else `exports/SEASON-WHAT` with the first."""
    if not isinstance(output, Path):
        ending = output.suffix if output and output.suffix in endings else endings[0]
        return Path("exports", f"{stem}-{what}{ending}")
    if output.suffix.lower() not in endings:
        cause = _("Cannot tell the format of {path}. End its name with one of: {endings}.")
        raise Invalid(cause.format(path=output, endings=comma_list(endings)), field="output")
    return output


def _round_to_print(season: StoredSeason, chosen: int | None) -> int:
    if not season.calendar:
        raise NotFound(_("The calendar is empty."), Remedy("add-round"))
    if chosen is None:
        return season.next_round or max(season.calendar)
    return season.round(chosen).round


def _rounds_by_file(season: StoredSeason, which: Rounds, output: Output) -> dict[Path, list[int]]:
    """All the rounds get a file each in a folder, unless `output` names one file."""

    def path(number: int, chosen: Output = None) -> Path:
        return _target(chosen, season_stem(season), f"round-{number:02}", *_PRINTABLE)

    number = _round_to_print(season, None if which == "all" else which)
    if which != "all":
        return {path(number, output): [number]}
    if isinstance(output, Ending) or (output and output.suffix and not output.is_dir()):
        return {_target(output, season_stem(season), "sheets", *_PRINTABLE): list(season.calendar)}
    folder = output or _target(None, season_stem(season), "sheets", "")
    return {folder / path(number).name: [number] for number in season.calendar}
