"""`fnexx rules`."""

from pathlib import Path

import click

from fnexx.cli.export import export_options, save
from fnexx.cli.kit.base import group
from fnexx.cli.kit.context import league_options, open_league, pass_league
from fnexx.cli.kit.output import format_option, show, tell
from fnexx.common.i18n import N_, _, ngettext
from fnexx.common.table import Column, Table, plain
from fnexx.exporting import exports
from fnexx.league import rule_changes
from fnexx.league.league import League
from fnexx.league.rule_changes import Amendment
from fnexx.league.rulesets import read_rules
from fnexx.season.standings import PRESETS
from fnexx.views.rules import rules_table


@group("rules", N_("Show or change the season's ruleset."), ["fnexx rules set points.pole 1"])
def rules() -> None:
    pass


@rules.command(
    "show",
    help=N_("Show the settings, or those whose key starts with PREFIX."),
    examples=["fnexx rules show points"],
)
@click.argument("prefix", default="")
@format_option
@pass_league
def show_(league: League, prefix: str, format: str) -> None:
    with league.reading() as season:
        show(rules_table(season.rules, prefix), format)


@rules.command(
    "set",
    help=N_("Change one setting, from the next race on."),
    examples=["fnexx rules set points.table 9,6,4,3,2,1", "fnexx rules set lapping.enabled true"],
    context_settings={"ignore_unknown_options": True},
)
@click.argument("key")
@click.argument("value", nargs=-1, required=True)
@pass_league
def set_(league: League, key: str, value: tuple[str, ...]) -> None:
    # PowerShell may split 9,6,4 into three words.
    typed = ",".join(word.strip(",") for word in value)
    _report(rule_changes.change(league, {key: typed}))


@rules.command(
    "points",
    help=N_("Score the season by a preset, or without one list the presets."),
    examples=["fnexx rules points", "fnexx rules points 10-6-4-3-2-1"],
)
@click.argument("preset", required=False)
@format_option
@league_options
def points(preset: str | None, format: str) -> None:
    if preset:
        _report(rule_changes.score_by(open_league(), preset))
        return
    columns = [
        Column("name", _("Preset")),
        Column("table", _("Points")),
        Column(
            "best_results", _("Results counted"), lambda r: plain(r["best_results"] or _("all"))
        ),
    ]
    show(Table(columns, [{"name": name, **it._asdict()} for name, it in PRESETS.items()]), format)


@rules.command(
    "export",
    help=N_("Print the ruleset as commented TOML, or write it to a file to edit and load."),
    examples=["fnexx rules export -o my-rules.toml"],
)
@export_options
def export(league: League, output: Path | None, force: bool) -> None:
    made = exports.rules(league, output)
    if output:
        save(made, force)
    else:
        (content,) = made.files.values()
        click.echo(content.decode(), nl=False)


@rules.command(
    "load",
    help=N_("Replace the ruleset with a file's. Keys that it leaves out take their defaults."),
    examples=["fnexx rules load my-rules.toml"],
)
@click.argument("file", type=click.Path(path_type=Path))
@pass_league
def load(league: League, file: Path) -> None:
    _report(rule_changes.replace(league, read_rules(file)))


def _report(amendment: Amendment) -> None:
    for key, (old, new) in amendment.changes.items():
        tell(f"{key}: {plain(old)} → {plain(new)}")
    if not amendment.changes:
        tell(_("The rules are already so."))
    if count := amendment.rescored_rounds:
        note = ngettext(
            "This rescores the {count} round already run.",
            "This rescores the {count} rounds already run.",
            count,
        )
        tell(note.format(count=count))
    if amendment.first_round:
        tell(_("This applies from round {round}.").format(round=amendment.first_round))
