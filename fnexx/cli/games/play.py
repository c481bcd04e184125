"""`fnexx games tycoon|area-race|traders|resume`: one game at the table, or a match of bots."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fnexx.cli.games.table import Console, GameTable
from fnexx.cli.kit import output
from fnexx.cli.kit.base import command
from fnexx.common.errors import NotAllowed, Remedy
from fnexx.common.i18n import N_, _
from fnexx.games import catalogue, match, reports, saves, settings
from fnexx.games.game import Game, fresh_seed
from fnexx.games.in_play import HUMAN, GameInPlay, Setup
from fnexx.games.settings import Document
from fnexx.games.text import items

FILE: dict[str, Any] = {"metavar": "FILE", "type": click.Path(path_type=Path, readable=False)}

seed_option = click.option(
    "--seed", type=int, metavar="N", help=N_("The same seed gives the same dice and cards.")
)
force_option = click.option("--force", is_flag=True, help=N_("Replace the file if it exists."))
rules_option = click.option(
    "--rules", **FILE, help=N_("Your own numbers, in a file from `fnexx games settings`.")
)
deck_option = click.option(
    "--deck",
    "--rules",
    "rules",
    **FILE,
    help=N_("Your own deck, in a file from `fnexx games settings traders`."),
)
variant_option = click.option(
    "--variant",
    type=click.Choice([g.variant for g in catalogue.GAMES if g.variant], case_sensitive=False),
    help=N_("Which Sea Traders. Default: central-market."),
)
_TABLE_OPTIONS = (
    click.option(
        "--seats",
        metavar="A,B,...",
        help=N_("Each is human, random, greedy or strong. Default: you against bots."),
    ),
    seed_option,
    click.option("--save", **FILE, help=N_("Keep the game in this file as it goes.")),
    force_option,
    click.option(
        "--games", type=int, metavar="N", help=N_("Play a match between bots, seats rotating.")
    ),
    click.option(
        "--report",
        type=click.Choice(reports.MATCH_REPORTS, case_sensitive=False),
        help=N_("Print only this table of a match. Default for JSON and CSV: players."),
    ),
    click.option(
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help=N_("How many cores a match uses. Default: all."),
    ),
    output.format_option,
)


def _table_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_TABLE_OPTIONS):
        function = option(function)
    return function


@command(
    "tycoon",
    N_("Play Dwevo Profit TYCOON: buy dice, roll them and grow rich."),
    [
        "fnexx games tycoon --seats human,strong",
        "fnexx games tycoon --seats strong,strong --games 400 --rules my.toml",
    ],
)
@_table_options
@rules_option
@click.option("--target", type=int, metavar="G", help=N_("Win with more than this. Default: 30."))
def tycoon(target: int | None, **options: Any) -> None:
    _play(catalogue.find("tycoon"), {} if target is None else {"target": target}, **options)


@command(
    "area-race",
    N_("Play Dwevo Area Acquisition Race: claim squares on a board of dice."),
    ["fnexx games area-race", "fnexx games area-race --seats strong,greedy --games 100"],
)
@_table_options
@rules_option
def area_race(**options: Any) -> None:
    _play(catalogue.find("area-race"), {}, **options)


@command(
    "traders",
    N_("Play Sea Traders: collect goods for majorities and pairs."),
    [
        "fnexx games traders --variant port-city --seats human,human,strong",
        "fnexx games traders --games 400 --deck my.toml",
    ],
)
@variant_option
@_table_options
@deck_option
def traders(variant: str | None, **options: Any) -> None:
    _play(catalogue.find("traders", variant), {}, **options)


@command(
    "resume",
    N_("Carry on with a saved game, by default the latest."),
    ["fnexx games resume", "fnexx games resume saved-games/tycoon-7.json"],
)
@click.argument("path", required=False, metavar="[FILE]", type=FILE["type"])
@output.format_option
def resume(path: Path | None, format: str) -> None:
    path = path or saves.latest()
    _sit(saves.load(path), path, format)


def check_free(path: Path, force: bool) -> None:
    if saves.taken(path) and not force:
        raise NotAllowed(_("{path} already exists.").format(path=path), Remedy("overwrite"))


def _play(
    game: Game,
    overrides: Document,
    rules: Path | None,
    seats: str | None,
    seed: int | None,
    save: Path | None,
    force: bool,
    games: int | None,
    report: str | None,
    jobs: int | None,
    format: str,
) -> None:
    document = settings.load(game.name, rules, game.read_settings) | overrides
    if seats is None:
        kinds = [HUMAN if games is None else "greedy", *game.usual_bots]
    else:
        kinds = items(seats)
    setup = Setup(game, tuple(kinds), fresh_seed() if seed is None else seed, document)
    if games is not None:
        if save:
            raise click.UsageError(_("A match cannot be saved. Its --seed repeats it."))
        _play_match(setup, games, jobs, report, format)
        return
    if report:
        raise click.UsageError(_("--report is for a match. Add --games N."))
    in_play = GameInPlay(setup)
    if save:
        check_free(save, force)
        saves.save(in_play, save)
    _sit(in_play, save, format)


def _sit(in_play: GameInPlay, path: Path | None, format: str) -> None:
    if standings := GameTable(in_play, Console(err=format != "table"), path).play():
        columns = in_play.game.words.columns()
        output.show(reports.result(in_play.setup.seats, standings, columns), format)


def _play_match(
    setup: Setup, games: int, jobs: int | None, report: str | None, format: str
) -> None:
    try:
        with output.progress(games, _("Games")) as advance:
            tables = reports.match_tables(match.play(setup, games, jobs, advance), setup)
    except KeyboardInterrupt:
        output.warn("\n" + _("Stopped before the end of the match. Try fewer --games."))
        sys.exit(130)
    heading = _("{game}, seed {seed}. Games: {count}, with the seats rotating.")
    output.tell(heading.format(game=_(setup.game.title), seed=setup.seed, count=games), format)
    for_people = format in ("table", "markdown")
    for name in [report] if report else tables if for_people else ["players"]:
        if for_people:
            output.tell("")
        output.show(tables[name], format)
