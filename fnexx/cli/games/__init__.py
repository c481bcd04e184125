"""`fnexx games`: the index of the games, and the commands that are not a game at the table."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from fnexx.cli.games import play
from fnexx.cli.games.play import Console
from fnexx.cli.kit import output
from fnexx.cli.kit.base import group
from fnexx.cli.remedies import worded
from fnexx.common import files
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, printable
from fnexx.games import catalogue, dwevo, reports, settings
from fnexx.games.game import Luck, fresh_seed, items
from fnexx.games.traders import deck, words
from fnexx.games.traders.tally import PLAYERS, named_hands, tally

game_argument = click.argument(
    "name",
    metavar="tycoon|area-race|traders",
    type=click.Choice(sorted({game.name for game in catalogue.GAMES}), case_sensitive=False),
)


@group(
    "games",
    N_("Play the Dwevo games and Sea Traders."),
    [
        "fnexx games tycoon",
        "fnexx games traders --variant barter --seats human,human,greedy,strong",
        "fnexx games area-race --seats strong,greedy --games 100",
    ],
)
def games() -> None:
    """None of these needs a league file."""


for playing in (play.tycoon, play.area_race, play.traders, play.resume):
    games.add_command(playing)


@games.command(
    "dwevo", help=N_("List the 29 Dwevo dice and their faces."), examples=["fnexx games dwevo"]
)
@output.format_option
def list_dice(format: str) -> None:
    output.show(reports.dice(), format)
    if format == "table":
        output.tell("\n" + reports.face_totals())


@games.command(
    "roll",
    help=N_("Roll Dwevo dice, named or drawn from the bag."),
    examples=["fnexx games roll A K Z", "fnexx games roll --draw 5"],
)
@click.argument("names", metavar="[DIE]...", nargs=-1)
@click.option("--draw", type=int, metavar="N", help=N_("Draw N more dice from the bag."))
@play.seed_option
@output.format_option
def roll(names: Sequence[str], draw: int | None, seed: int | None, format: str) -> None:
    luck = Luck(fresh_seed() if seed is None else seed)
    dice = [dwevo.named(name) for name in items(" ".join(names))]
    if draw is not None or not dice:
        dice += dwevo.draw(1 if draw is None else draw, luck, held=dice)
    results = [die.roll(luck) for die in dice]
    output.show(reports.roll(results), format)
    faces = [rolled.face for rolled in results]
    totals = _("Pips: {pips}. Blanks: {blanks}.").format(pips=sum(faces), blanks=faces.count(0))
    output.tell("\n" + totals, format)


@games.command(
    "score",
    help=N_(
        "Score Sea Traders hands from a game with real cards.\n\n"
        "Give each hand in quotes, or give none and type one a line."
    ),
    examples=[
        'fnexx games score "Ann=amber 2, jute 5" "Bo=furs 3, jute 2" "Cy=BBF" "Di=HHH"',
        "fnexx games score --ties-to 3",
    ],
)
@click.argument("hands", metavar="[HAND]...", nargs=-1)
@click.option(
    "--dummy",
    metavar="HAND",
    help=N_("The dummy's cards. Default: the rest of the deck, if three hands hold 16 each."),
)
@click.option(
    "--ties-to",
    metavar="N,...",
    default="",
    help=N_("Who wins a tie: the hand with the priority card, or the hands from last to leave."),
)
@play.deck_option
@output.format_option
def score(
    hands: Sequence[str], dummy: str | None, ties_to: str, rules: Path | None, format: str
) -> None:
    document = settings.load("traders", rules, deck.read)
    goods = deck.read(document)
    names, breakdown, dummys, standings = tally(goods, hands or _typed_hands(goods), dummy, ties_to)
    if len(names) == 3 and not dummys:
        output.warn(_("Scored with no dummy, as these are not three hands of 16. See --dummy."))
    output.tell(words.score_sheet(goods, breakdown, dummys, names) + "\n", format)
    output.show(reports.result(names, standings, [Column("cards", _("Cards"))]), format)


def _typed_hands(goods: deck.Deck) -> list[str]:
    console = Console(err=True)
    if not console.has_keyboard:
        return [line for line in sys.stdin.read().lstrip("\ufeff").splitlines() if line.strip()]
    console.say(words.goods_table(goods))
    console.say("\n" + _("Type a hand a line, such as Ann=AABJJ. An empty line ends them."))
    hands: list[str] = []
    with suppress(EOFError):
        while len(hands) < PLAYERS[-1] and (line := console.ask(f"#{len(hands) + 1}> ").strip()):
            try:
                named_hands(goods, [*hands, line])
                hands.append(line)
            except Refusal as refusal:
                console.say(printable(worded(refusal)))
    return hands


@games.command(
    "rules",
    help=N_("Show a game's rules."),
    examples=["fnexx games rules tycoon", "fnexx games rules traders --variant port-city"],
)
@game_argument
@play.variant_option
def show_rules(name: str, variant: str | None) -> None:
    game = catalogue.find(name, variant)
    output.tell(game.words.rules(game.read_settings(settings.shipped(name))))


@games.command(
    "settings",
    help=N_("Write a game's numbers, or the deck, as a file to edit."),
    examples=["fnexx games settings tycoon -o my.toml", "fnexx games tycoon --rules my.toml"],
)
@game_argument
@click.option("-o", "--output", "path", **play.FILE, help=N_("The file. Default: the screen."))
@play.force_option
def write_settings(name: str, path: Path | None, force: bool) -> None:
    text = settings.shipped_text(name)
    if path is None:
        click.echo(text.rstrip())  # not `tell`: a folded comment would no longer be TOML
        return
    play.check_free(path, force)
    files.write_whole(path, text.encode("utf-8"))
    output.tell(
        _("Edit {path}, then try it: fnexx games {game} --rules {path}").format(
            path=path, game=name
        )
    )
