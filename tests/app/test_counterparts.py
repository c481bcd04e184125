"""Whatever can be done with a command can be done in the app, or there is a reason why not."""

import click

from tests.support.app import stranger
from tests.support.help import every_command

# A group's route serves all of its commands.
ROUTES = {
    "status": "home.page",
    "season new": "seasons.start",
    "season list": "seasons.season_list",
    "season use": "seasons.use",
    "season delete": "seasons.delete",
    "season run": "home.run",
    "offseason": "winter.winter_page",
    "qualify": "home.qualify",
    "race": "race.page",
    "results": "results.race",
    "log": "results.log",
    "standings": "results.standings",
    "records": "results.all_records",
    "penalty": "stewards.impose",
    "undo": "safety.undo",
    "redo": "safety.redo",
    "backup": "safety.back_up",
    "restore": "safety.restore",
    "verify": "safety.verify",
    "list": "roster.grid_page",
    "turns": "roster.grid_page",
    "value": "roster.team_page",
    "add": "roster_changes.write_cells",
    "set": "roster_changes.write_cells",
    "adjust": "roster_changes.adjust",
    "swap": "roster_changes.swap",
    "remove": "roster_changes.remove",
    "merge": "roster_changes.merge",
    "rules show": "rules.page",
    "rules set": "rules.apply",
    "rules points": "rules.apply",
    "rules preset": "rules.apply",
    "rules export": "rules.download",
    "rules load": "rules.load",
    "balance": "rules.balance",
    "import": "import.write",
    "export sheet": "print.sheet",
    "export standings": "print.standings",
    "export roster": "print.roster",
    "export report": "print.report",
    "export counters": "print.counters",
    "export blog": "blog.preview",
    "export records": "print.records",
    "odds": "odds.odds",
    "strategy": "odds.strategy",
}
REASONS = {
    "app": "It is the app.",
    "demo": "It is a tour of the commands. The first run offers the sample league.",
    "games": "The other games stay in the terminal.",
}


def test_every_command_has_a_counterpart_or_a_reason():
    accounted = ROUTES | REASONS
    commands = [line for line, it in every_command() if not isinstance(it, click.Group)]
    needed = {line.split()[0] if line.split()[0] in accounted else line for line in commands}
    assert needed == accounted.keys()


def test_every_counterpart_is_a_route():
    assert set(ROUTES.values()) - stranger().application.view_functions.keys() == set()
