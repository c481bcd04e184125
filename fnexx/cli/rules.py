"""`fnexx rules`, and the game's two sums: `turns` and `value`."""

from pathlib import Path
from typing import cast

import click

from fnexx.cli.export import export_options, save
from fnexx.cli.kit.base import command, group
from fnexx.cli.kit.context import league_options, open_league, pass_league
from fnexx.cli.kit.output import format_option, show, show_object, tell
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table, plain
from fnexx.exporting import exports
from fnexx.league import rule_changes
from fnexx.league.league import League
from fnexx.league.presets import named_rules
from fnexx.league.races.entries import driving_value
from fnexx.league.races.racing import require_next_round
from fnexx.league.roster.fields import CIRCUITS
from fnexx.league.roster.values import CHOICES, require_number, word_key
from fnexx.league.rule_changes import Amendment
from fnexx.league.rulesets import default_rules, read_rules
from fnexx.race.rules.length import turn_count
from fnexx.race.ruleset import find_key
from fnexx.race.setup import WEATHERS, Weather
from fnexx.season.standings import PRESETS
from fnexx.views.roster import value_table
from fnexx.views.rule_sheet import meant
from fnexx.views.rules import consequences, presets_table, rules_table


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
    _report(rule_changes.change(league, {key: meant(find_key(key), typed)}))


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
    "preset",
    help=N_("Replace the ruleset with a named one, or without a name list them."),
    examples=["fnexx rules preset", "fnexx rules preset grand-prix"],
)
@click.argument("name", required=False)
@format_option
@league_options
def preset(name: str | None, format: str) -> None:
    if name:
        _report(rule_changes.replace(open_league(), named_rules(name)))
    else:
        show(presets_table(), format)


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
    for note in consequences(amendment):
        tell(note)


@command(
    "turns",
    N_("Work out a race's turns from its laps, by the author's formula."),
    ["fnexx turns 68"],
    context_settings={"ignore_unknown_options": True},
)
@click.argument("laps")
@format_option
def turns(laps: str, format: str) -> None:
    count = int(require_number(CIRCUITS.field("laps"), laps))
    data = {"laps": count, "turns": turn_count(count, default_rules())}
    show_object(
        data, Table([Column("laps", _("Laps")), Column("turns", _("Turns"))], [data]), format
    )


def _weather(ctx: click.Context, param: click.Parameter, typed: str) -> Weather:
    if weather := CHOICES["weather"].get(word_key(typed)):
        return cast(Weather, weather)
    raise click.BadParameter(_("Choose fine, light or heavy."))


@command(
    "value",
    N_("Work out a driver's driving value, term by term, on new tyres."),
    ['fnexx value Chapman --circuit "Surfers Paradise" --tyre soft'],
)
@click.argument("driver")
@click.option("--circuit", metavar="NAME", help=N_("Default: the next round's."))
@click.option("--tyre", metavar="COMPOUND", help=N_("Default: the first that its maker lists."))
@click.option(
    "--weather",
    metavar="|".join(WEATHERS),
    default="fine",
    callback=_weather,
    help=N_("Fine, light rain or heavy rain. Default: fine."),
)
@format_option
@pass_league
def value(
    league: League,
    driver: str,
    circuit: str | None,
    tyre: str | None,
    weather: Weather,
    format: str,
) -> None:
    with league.reading() as season:
        who = season.find("drivers", driver)
        where = season.find("circuits", circuit or season.circuit_name(require_next_round(season)))
        car, place, compound, terms = driving_value(season, who.id, where.id, tyre, weather)
        table = value_table(season, car, place, compound, weather, terms)
    show_object({**terms, "total": sum(terms.values())}, table, format)
