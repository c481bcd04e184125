"""The timing screen of a qualifying session that is under way."""

from collections import defaultdict

from fnexx.cli.play.layout import Cells, Page, aligned
from fnexx.common.i18n import _, pgettext
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.weekend import Weekend
from fnexx.views.play.board import compound_label, name_columns, shortened
from fnexx.views.words import weather_name


def best_times(weekend: Weekend, attempt: int) -> dict[int, int]:
    """The times that count against this attempt, best first. Of two equal, the earlier leads."""
    afresh = weekend.setup.rules.qualifying.format == "knockout"
    times: dict[int, int] = {}
    for _turn, kind, car, data in weekend.events:
        if kind != "attempt" or data["failed"] or (afresh and data["attempt"] != attempt):
            continue
        assert car is not None
        if car not in times or data["total"] > times[car]:
            times.pop(car, None)
            times[car] = data["total"]
    return dict(sorted(times.items(), key=lambda time: -time[1]))


def timing_screen(play: HandPlay, line_up: LineUp, page: Page) -> list[str]:
    """Empty until the first attempt. A knockout shows its latest part."""
    weekend, race = play.weekend, play.weekend.state
    attempts = [event for event in weekend.events if event.kind == "attempt"]
    if not attempts:
        return []
    latest, rules = attempts[-1].data["attempt"], weekend.setup.rules.qualifying
    totals, tyres = defaultdict(list), {}
    for _turn, _kind, car, data in attempts:
        if car is not None and (rules.format != "knockout" or data["attempt"] == latest):
            totals[car].append("-" if data["failed"] else str(data["total"]))
            tyres[car] = compound_label(data["compound"])
    times = best_times(weekend, latest)
    cars = [*times, *(car for car in totals if car not in times)]
    columns = [
        Cells(_("Pos"), [str(position) for position in range(1, len(cars) + 1)]),
        *name_columns(cars, play, line_up, page),
        Cells(pgettext("on the board", "Tyre"), [tyres[car] for car in cars], left=True),
        Cells(_("Attempts"), [" ".join(totals[car]) for car in cars], left=True),
        Cells(_("Best"), [str(times.get(car, "-")) for car in cars]),
    ]
    header, *rows = aligned(columns, page.columns)
    safe = places_that_go_through(weekend, latest)
    if safe < len(rows):
        mark = _("out")
        rows[safe:] = [f"{row}  {mark}" for row in rows[safe:]]
    focus = [place for place, car in enumerate(cars) if car in play.wall.managed]
    title = f"{run_name(weekend, latest)} | {weather_name(race.weather)}"
    return [title, header, *shortened(rows, focus, page)]


def run_name(weekend: Weekend, attempt: int) -> str:
    rules = weekend.setup.rules.qualifying
    if rules.format == "knockout":
        parts = len(rules.knockout_cuts) + 1
        return _("Qualifying, part {number} of {count}").format(number=attempt, count=parts)
    return _("Qualifying, attempt {number} of {count}").format(number=attempt, count=rules.attempts)


def places_that_go_through(weekend: Weekend, attempt: int) -> int:
    """To the next part of a knockout, or else to the race."""
    rules = weekend.setup.rules.qualifying
    cuts = rules.knockout_cuts if rules.format == "knockout" else ()
    return cuts[attempt - 1] if attempt <= len(cuts) else rules.grid_size
