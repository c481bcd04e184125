"""A winter's lines, questions and news as text."""

from fnexx.cli.kit.terminal import Terminal
from fnexx.common.i18n import _, comma_list
from fnexx.common.table import printable
from fnexx.league.winter.report import WinterReport
from fnexx.season.winter.paddock import Paddock
from fnexx.season.winter.state import STEPS, Ask, Line, StepName
from fnexx.views.winter import lines
from fnexx.views.winter.entry_list import drivers_table, teams_table
from fnexx.views.winter.news import news
from fnexx.views.winter.steps import step_name


def step_heading(step: StepName) -> str:
    return f"== {STEPS.index(step) + 1}/{len(STEPS)} {step_name(step)} =="


def told(paddock: Paddock, line: Line) -> str:
    return printable(f"{lines.subject_name(paddock, line)} · {lines.line_text(paddock, line)}")


def asked(paddock: Paddock, ask: Ask) -> str:
    if ask.dice:
        chances = comma_list([f"{it.rolls} {it.outcome}" for it in lines.chances(paddock, ask)])
        details = [f"{lines.roll_wanted(ask)}  {chances}".strip()]
    else:
        details = [*numbered_options(paddock, ask), *filter(None, [lines.cost_note(ask)])]
    return "\n  ".join(map(printable, [f"? {lines.headline(paddock, ask)}", *details]))


def numbered_options(paddock: Paddock, ask: Ask) -> list[str]:
    return [f"{n}. {it}" for n, it in enumerate(lines.options(paddock, ask).values(), start=1)]


def board(report: WinterReport, terminal: Terminal) -> str:
    room = terminal.size.columns - 1 if terminal.size else None
    drivers, teams = (it(report).render("table", room) for it in (drivers_table, teams_table))
    key = _("* is a new supplier. Brackets are against last year.")
    return f"{drivers}\n\n{teams}\n{key}"


def outlook(report: WinterReport, terminal: Terminal) -> str:
    sections = (
        "\n  ".join(map(printable, [heading, *(item.text for item in items)]))
        for heading, items in news(report).items()
    )
    heading = "== {} ==".format(_("The winter's news"))
    return "\n\n".join([heading, *sections, board(report, terminal)])
