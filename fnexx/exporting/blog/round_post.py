"""A round: what decided it, then the weekend in order, the result and the title fight."""

from collections.abc import Iterator

from fnexx.common.i18n import _, sentences
from fnexx.common.table import Column, Table, plain
from fnexx.exporting.blog.post import (
    Block,
    Bullets,
    Figures,
    Grid,
    Heading,
    Moment,
    Picture,
    Post,
    Scene,
    Slot,
    pictured,
)
from fnexx.exporting.report.championship import Listing
from fnexx.exporting.report.narrative import Narrative, narrate
from fnexx.exporting.report.rounds import RoundReport, round_reports
from fnexx.league.stored_season import StoredSeason
from fnexx.views.cast import Cast
from fnexx.views.results import result_heading, round_title
from fnexx.views.words import cause_name

_STANDINGS_SHOWN = 10


def round_post(season: StoredSeason, number: int) -> Post:
    reports = round_reports(season, Cast(season), number)
    stories = {report: narrate(report) for report in reports}
    main = next((it for it in reports[::-1] if it.result), reports[-1])
    blocks: list[Block] = [*stories[main].opening, *_circuit(main)]
    blocks += _qualifying(reports[-1], stories[reports[-1]])
    for sprint in (it for it in reports if it.sprint and it is not main and it.result):
        blocks += [Heading(_("Sprint")), *stories[sprint].race, *_result(sprint, "sprint")]
    blocks += _race(main, stories[main])
    if main.result:
        blocks += [Heading(result_heading(main.sprint)), *_result(main, "result")]
    return Post(_title(main, stories[main]), [*blocks, *_championships(main)])


def _title(report: RoundReport, story: Narrative) -> str:
    facts = {"season": report.season.name, "round": report.number}
    if story.turns_left == 0 and report.winner == report.cars[report.timeline.boards[-1].order[0]]:
        form = _("{season}, round {round}, {race}: {driver} wins on the last turn")
        return form.format(**facts, race=report.name, driver=report.winner and report.winner.name)
    form = _("{season}, round {round}: {headline}")
    if report.held.name or report.sprint:  # its headline has a colon already
        form = _("{season}, round {round}, {headline}")
    return form.format(**facts, headline=report.headline)


def _caption(report: RoundReport) -> str:
    return round_title(report.season, *report.key)


def _circuit(report: RoundReport) -> Iterator[Block]:
    if facts := report.facts():
        table = Table([Column(label, label) for label in facts], [facts])
        lines = [_("{label}: {value}").format(label=key, value=it) for key, it in facts.items()]
        yield Heading(report.circuit)
        yield Figures(Listing(table, ()), Bullets(lines))


def _qualifying(report: RoundReport, story: Narrative) -> Iterator[Block]:
    listing, slots = report.grid(), _slots(report)
    if not (listing or slots):
        if report.race and not report.sprint:
            yield _("Qualifying is not over yet.")
        return
    yield Heading(_("Qualifying"))
    yield from story.qualifying
    if slots:
        yield Picture("grid", _("Starting grid"), _caption(report), Grid(slots))
    if listing:
        yield Figures(listing)


def _slots(report: RoundReport) -> list[Slot]:
    if listing := report.grid():
        return [
            Slot(row["position"], who, row["team"] or "", _total(row.get("best")))
            for row, who in zip(listing.table.rows, listing.entrants, strict=True)
            if row["position"]
        ]
    placings = report.result.placings if report.result else ()
    shown = report.season.shown
    slots = [
        Slot(line.grid, report.drivers[line.driver_id], shown("teams", line.team_id) or "", "")
        for line in placings
        if line.grid
    ]
    return sorted(slots, key=lambda slot: slot.position) if slots[1:] else []


def _total(best: int | None) -> str:
    return "" if best is None else _("total {cell}").format(cell=plain(best))


def _race(report: RoundReport, story: Narrative) -> Iterator[Block]:
    charts = report.charts()
    if not (story.course or story.finish or charts):
        return
    yield Heading(_("Sprint") if report.sprint else _("The race"))
    yield from story.course
    if story.deciding_turn:
        yield _board(report, story.deciding_turn)
    yield from story.finish
    for key, chart in charts.items():
        yield Picture(key, chart.title, _caption(report), chart)


def _board(report: RoundReport, turn: int) -> Picture:
    timeline = report.timeline
    before, after = timeline.boards[turn - 1], timeline.boards[turn]
    remarks = {it.car: _("pit stop") for it in timeline.stops if it.turn == turn}
    lost = {
        car: cause_name(it.cause) or _("retirement")
        for car, it in timeline.retirements.items()
        if it.turn == turn
    }
    scenes = [
        Scene(_scene_title(report, it.turn), it.places, it.squares, its_remarks)
        for it, its_remarks in ((before, lost), (after, remarks))
    ]
    stars = {car for car in (before.leader, after.leader) if car is not None}
    title = _("The deciding moment: turn {turn}") if len(stars) > 1 else _("The last turn")
    moment = Moment(scenes[0], scenes[1], report.cars, stars)
    return Picture("board", title.format(turn=turn), _caption(report), moment)


def _scene_title(report: RoundReport, turn: int) -> str:
    if turn == report.timeline.turns:
        return _("Chequered flag")
    return _("After turn {turn}").format(turn=turn) if turn else _("Starting grid")


def _result(report: RoundReport, key: str) -> Iterator[Block]:
    if listing := report.classification():
        yield pictured(listing, key, result_heading(report.sprint), _caption(report))
        yield from report.notes()


def _championships(report: RoundReport) -> Iterator[Block]:
    for key, championship in zip(("standings", "teams"), report.championships, strict=False):
        yield Heading(championship.title)
        yield sentences(*championship.story())
        title, caption = championship.title, championship.view.table().title
        if len(championship.rows) > _STANDINGS_SHOWN:
            title = _("{title}: the top {count}").format(title=title, count=_STANDINGS_SHOWN)
        yield pictured(championship.listing(_STANDINGS_SHOWN), key, title, caption)
        if key == "standings" and (chart := championship.chart()):
            yield Picture("points", chart.title, caption, chart)
