"""The next thing to do, so that each command's output leads on to another."""

from textwrap import indent

from fnexx.cli.remedies import worded
from fnexx.common.i18n import _, ngettext
from fnexx.common.names import quoted
from fnexx.league.races.entries import gaps
from fnexx.league.races.racing import is_sprint_next
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.report import winter_row

_MOST_GAPS_SHOWN = 6


def next_step(season: StoredSeason) -> str:
    number = season.next_round
    if season.calendar and number is None:
        return _after_the_season(season)
    if number in season.phases:
        return _round_under_way(season, number)
    if not season.drivers:
        return _(
            "Next: bring in your drivers with `fnexx import FILE`, or one by one with "
            "`fnexx add drivers`. `fnexx export roster` writes a template."
        )
    if missing := gaps(season, [number] if number else []):
        lines = [_("Next: complete the season. Still missing:")]
        lines += [indent(worded(gap), "  ") for gap in missing[:_MOST_GAPS_SHOWN]]
        if more := len(missing[_MOST_GAPS_SHOWN:]):
            lines.append(
                "  " + ngettext("and {count} more", "and {count} more", more).format(count=more)
            )
        lines.append(_("Or fill the gaps in Excel: `fnexx export roster`, then import that file."))
        return "\n".join(lines)
    assert number is not None, "an empty calendar is a gap"
    return _(
        "Next: round {round}, {circuit}. `fnexx race` runs it, `fnexx app` or "
        "`fnexx race --play` plays it by hand, and `fnexx season run` runs all that remain."
    ).format(round=number, circuit=season.race_name(number, season.awaits_sprint(number)))


def _after_the_season(season: StoredSeason) -> str:
    if season.row.is_demo:
        return _("Next: `fnexx season new NAME` starts a season of your own.")
    if winter_row(season, finished=False):
        return _(
            "Next: the off-season is under way. "
            "`fnexx offseason --play` resumes it, and `fnexx offseason` finishes it."
        )
    return _(
        "Next: `fnexx export standings` writes the workbook, and `fnexx offseason NAME` plays the "
        "winter. `fnexx season new NAME --from {season}` starts another season without one."
    ).format(season=quoted(season.name))


def _round_under_way(season: StoredSeason, number: int) -> str:
    sprint = is_sprint_next(season, number)
    message = {
        "qualifying": _(
            "Next: qualifying for round {round}, {circuit}, is under way. "
            "`fnexx qualify --play` resumes it, and `fnexx qualify` finishes it."
        ),
        "grid": _(
            "Next: the grid is set for round {round}, {circuit}. `fnexx race` runs it, "
            "`fnexx race --play` plays it by hand, and `fnexx export sheet` prints it."
        ),
        "racing": _(
            "Next: round {round}, {circuit}, is under way. "
            "`fnexx race --play` resumes it, and `fnexx race` finishes it."
        ),
    }[season.phases_of(sprint).get(number, "grid")]
    return message.format(round=number, circuit=season.race_name(number, sprint))
