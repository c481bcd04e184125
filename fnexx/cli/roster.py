"""`fnexx list`, `add`, `set`, `remove` and `merge`, for every kind of record."""

from collections.abc import Callable
from functools import partial

import click

from fnexx.cli.kit.base import Command, Group, command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell, warn
from fnexx.cli.remedies import advice, flag, worded
from fnexx.common.i18n import N_, _, comma_list, sentences
from fnexx.common.values import Flag, Number
from fnexx.league.league import League
from fnexx.league.roster import edits, fields, merging
from fnexx.league.roster.fields import ROSTER_KINDS, Field, Kind
from fnexx.views.roster import edit_words, receipt_notes, receipt_warnings, roster_table

KINDS = {name: kind for name, kind in ROSTER_KINDS.items() if kind is not fields.TYRE_MAKERS}
_OTHER_WORDS = {"tire": "tyres", "tires": "tyres", "round": "calendar", "rounds": "calendar"}
_VERBS = ("add", "set", "adjust")
_EXAMPLES = {
    "chassis": ("Arden --high 4 --medium 3 --low 3", "Sigmatec --low 4", "Sigmatec --low +1"),
    "engines": ("Voltra --high 5 --medium 4 --low 3", "DMW --name DMW-Turbo", "DMW --high -1"),
    "tyres": (
        "Gripwell --compound Monsoon --weather heavy --grip 3 --life 11",
        "Yokosuka --compound soft --life 11",
        "Yokosuka --compound soft --life +2",
    ),
    "teams": (
        "Kestrel --chassis Sigmatec --engine DMW --tyre-maker Yokosuka",
        "Abramovich --engine Raiden",
        "",
    ),
    "drivers": (
        '"Ann Lee" --team Tulipa --high 5 --medium 6 --low 5',
        "Chapman --medium 8",
        "Chapman --medium +1 --low -1",
    ),
    "circuits": (
        "Aida --length-km 3.7 --laps 83 --speed low",
        "Monaco --turns 28",
        "Monaco --laps -4",
    ),
    "calendar": (
        "Suzuka --round 5",
        '5 --name "Japanese GP" --date 2027-04-11 --sprint',
        "5 --turns -3",
    ),
}


def kind_named(word: str) -> Kind:
    word = word.lower()
    for name in (word, f"{word}s", _OTHER_WORDS.get(word)):
        if name in KINDS:
            return KINDS[name]
    message = _('There is no kind called "{name}". The kinds are: {names}.')
    raise click.UsageError(message.format(name=word, names=comma_list(list(KINDS))))


kind_argument = click.argument(
    "kind",
    callback=lambda ctx, param, word: kind_named(word),
    shell_complete=lambda ctx, param, typed: [name for name in KINDS if name.startswith(typed)],
)


@command(
    "list",
    N_("List the season's drivers, teams, chassis, engines, tyres, circuits or calendar."),
    ["fnexx list drivers", "fnexx list calendar --format csv"],
)
@kind_argument
@format_option
@pass_league
def list_(league: League, kind: Kind, format: str) -> None:
    with league.reading() as season:
        show(roster_table(season, kind), format)


@command(
    "remove",
    N_("Remove a record that nothing uses. Removing a round moves the later ones up."),
    ["fnexx remove drivers Velankar", "fnexx remove calendar 18"],
)
@kind_argument
@click.argument("name")
@click.option("--compound", help=N_("For tyres: just this one, not all of the maker's."))
@pass_league
def remove(league: League, kind: Kind, name: str, compound: str | None) -> None:
    key = edits.find(league, kind, name, compound)
    tell(_("Removed {subject}.").format(subject=edits.remove(league, kind, key)))


def _add(kind: Kind, league: League, subject: str, **options: str | None) -> None:
    receipt = edits.add(league, kind, _given(options) | {edits.subject_field(kind): subject})
    tell("\n".join([_("Added {subject}.").format(subject=receipt.subject), *_notes(receipt)]))


def _set(kind: Kind, league: League, subject: str, **options: str | None) -> None:
    if not _given(options):
        raise click.UsageError(_("Give at least one field to change."))
    key = edits.find(league, kind, subject, options.get("compound"))
    receipt = edits.change(league, kind, key, _given(options))
    _tell_change(receipt)


def _adjust(kind: Kind, league: League, subject: str, **options: str | None) -> None:
    compound = options.pop("compound", None)
    if not _given(options):
        raise click.UsageError(_("Give at least one field to change."))
    key = edits.find(league, kind, subject, compound)
    _tell_change(edits.adjust(league, kind, key, _given(options)))


def _tell_change(receipt: edits.Receipt) -> None:
    heading = _("Changed {subject}:") if receipt.edits else _("Nothing to change in {subject}.")
    lines = [f"  {edit_words(edit)}" for edit in receipt.edits]
    tell("\n".join([heading.format(subject=receipt.subject), *lines, *_notes(receipt)]))
    for warning in receipt_warnings(receipt):
        warn(_("Warning: {text}").format(text=sentences(warning.message, advice(warning.remedy))))


def _notes(receipt: edits.Receipt) -> list[str]:
    return [*map(worded, receipt.gaps), *receipt_notes(receipt)]


def _given(options: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


class ByKind(Group):
    """A verb with a subcommand for each kind, whose options are that kind's fields."""

    def __init__(self, verb: str, act: Callable[..., None], help: str) -> None:
        examples = {
            kind: f"fnexx {verb} {kind} {example}"
            for kind, lines in _EXAMPLES.items()
            if (example := lines[_VERBS.index(verb)])
        }
        super().__init__(verb, help=help, examples=[examples["drivers"], examples["calendar"]])
        for kind in (KINDS[name] for name in examples):
            offered = _offered(verb, kind)
            callback = pass_league(partial(act, kind))
            for field in reversed(offered):
                callback = _field_option(field)(callback)
            callback = click.argument("subject", metavar="NAME")(callback)
            make = click.command(
                kind.name, Command, help=kind.title, examples=[examples[kind.name]]
            )
            self.add_command(make(callback))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0] if ctx.resilient_parsing else kind_named(args[0]).name
        return super().resolve_command(ctx, [word, *args[1:]])


def _offered(verb: str, kind: Kind) -> list[Field]:
    if verb == "adjust":
        which = [kind.field("compound")] if kind is fields.TYRES else []
        return which + edits.adjustable_fields(kind)
    named_by = "name" if kind is fields.TYRES else edits.subject_field(kind)
    return [
        field for field in edits.typeable_fields(kind) if verb == "set" or field.name != named_by
    ]


def _field_option(field: Field) -> Callable[[Callable[..., None]], Callable[..., None]]:
    spellings = [flag(field.name), f"--{field.name}", flag(field.name).replace("colour", "color")]
    names = [*dict.fromkeys(spellings), field.name]
    if isinstance(field.holds, Flag):
        return click.option(
            *names, is_flag=False, flag_value="yes", metavar="[yes|no]", help=field.label
        )
    metavar = "|".join(field.choices) or ("N" if isinstance(field.holds, Number) else "TEXT")
    return click.option(*names, metavar=metavar, help=field.label)


add = ByKind(
    "add", _add, N_("Add a record. A round added to the calendar moves the later ones down.")
)
set_ = ByKind(
    "set",
    _set,
    N_('Change a record from the next race on. --name renames it, and "" empties a field.'),
)
adjust = ByKind("adjust", _adjust, N_("Raise or lower a record's numbers by an amount."))


@command(
    "swap",
    N_("Give two drivers each other's team and role, in one step."),
    ["fnexx swap Chapman Bellandi", "fnexx swap Chapman Velankar --numbers"],
)
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--numbers", is_flag=True, help=N_("The numbers stay with the cars."))
@pass_league
def swap(league: League, first: str, second: str, numbers: bool) -> None:
    one, other = (edits.find(league, fields.DRIVERS, name).id for name in (first, second))
    for receipt in edits.swap(league, one, other, numbers):
        _tell_change(receipt)


@command(
    "merge",
    N_(
        "Make two spellings one driver, team or circuit, with one history in every season. "
        "B keeps its name and values, and takes from A only those that it lacks."
    ),
    ['fnexx merge drivers "J. Chapman" "John Bull Chapman"'],
)
@kind_argument
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@pass_league
def merge(league: League, kind: Kind, first: str, second: str) -> None:
    with league.reading() as season:
        ids = [merging.find(season, kind, name) for name in (first, second)]
    gone, kept = merging.merge(league, kind, *ids)
    tell(_("{gone} is now part of {kept}. `fnexx undo` parts them.").format(gone=gone, kept=kept))
