"""Refusals as the terminal words them: each remedy is a command or a flag."""

from fnexx.common.errors import Action, Refusal, Remedy
from fnexx.common.i18n import N_, _, sentences
from fnexx.common.names import quoted

WORDS: dict[Action, str] = {
    # The league file
    "start-league": N_(
        "Run `fnexx demo` to see a sample season, `fnexx season new NAME` to start your own, "
        "or name another file with --db."
    ),
    "start-season": N_("Run `fnexx season new NAME` or `fnexx demo`."),
    "restore": N_("`fnexx restore` brings back the latest backup."),
    "list-backups": N_("`fnexx backup --list` shows what can be restored."),
    "name-backup": N_("Name one: `fnexx restore FILE`."),
    "overwrite": N_("Add --force to replace it."),
    "one-job": N_("Try again with --jobs 1."),
    "confirm": N_("Add --yes to confirm."),
    # Seasons and races
    "list-seasons": N_("`fnexx season list` shows them all."),
    "use-season": N_("Choose another name, or switch to it with `fnexx season use {season}`."),
    "next-season": N_(
        "`fnexx standings` shows it, and `fnexx season new NAME --from {season}` starts the next."
    ),
    "run-round": N_("`fnexx race` runs round {round}."),
    "finish-qualifying": N_("`fnexx qualify` finishes it."),
    "show-result": N_("`fnexx results {round}` shows it."),
    "undo-races": N_("`fnexx undo` takes races back."),
    "give-reason": N_("Give it with --reason."),
    "finish-season": N_("`fnexx season run` runs the rest."),
    "begin-winter": N_("`fnexx offseason NAME` plays one."),
    "resume-winter": N_(
        "`fnexx offseason --play` resumes it, and `fnexx offseason --abandon` drops it."
    ),
    # The roster
    "list": N_("`fnexx list {kind}` shows them all."),
    "add": N_("Add it with `fnexx add {kind}`."),
    "add-round": N_("`fnexx add calendar CIRCUIT` adds a round."),
    "set": N_("Change it with `fnexx set {kind}`."),
    "set-or-merge": N_("Change it with `fnexx set`, or join two spellings with `fnexx merge`."),
    "name-compound": N_("Add --compound and its name, such as soft."),
    "make-reserve": N_("To leave later races, run `fnexx set drivers {name} --role reserve`."),
    "drop-round": N_(
        "Take it back with `fnexx undo`, or leave it out of the championship with "
        "`fnexx set calendar {round} --points-factor 0`."
    ),
    "respell-circuit": N_(
        "Take it back with `fnexx undo` first, or correct the spelling with `fnexx set circuits` "
        "or `fnexx merge`."
    ),
    "adjust": N_("To change it by an amount, run `fnexx undo` and use `fnexx adjust`."),
    "swap": N_("`fnexx swap A B` exchanges two drivers' seats in one step."),
    # Rules
    "show-rules": N_("`fnexx rules show` lists every key."),
    "export-rules": N_("`fnexx rules export` writes a file to start from."),
    "load-rules": N_("To change both at once, use `fnexx rules export` and `fnexx rules load`."),
    # Importing
    "import": N_("Bring them in with `fnexx import FILE`."),
    "name-encoding": N_("To read it as it is, name its encoding with --encoding."),
    "name-sheet": N_("To choose which sheets are read, name them with --sheet."),
    "name-round": N_("For a result, add --round N."),
    "choose-kind": N_("Add {options}."),
    "read-as-results": N_("If it holds finishing positions, add --as results."),
    "map-header": N_("To say what a column holds, add --map HEADER={field}."),
    "skip-column": N_("To leave it out, add --map {column}=skip."),
    "describe-table": N_(
        "Name other headers with --map HEADER=FIELD and the table's kind with --as KIND, "
        "or start from the template that `fnexx export roster` writes."
    ),
    "export-editable": N_(
        "To edit a season in Excel, use `fnexx export roster`; "
        "to enter a result, `fnexx export sheet`."
    ),
    "renew-sheet": N_("Write a new one with `fnexx export sheet`, and copy the positions into it."),
    "name-league": N_("Name that file with --db."),
    "import-into": N_("Import it with `fnexx --season {season} import FILE`."),
    "start-year": N_(
        "Start one with `fnexx season new {year} --empty`, or add --map {column}=skip."
    ),
    "replace-race": N_("To replace it with the file's result, add --replace --yes."),
    "merge": N_("If they are one, run `fnexx merge {kind} {name} {twin}`."),
    "import-again": N_("If that is a slip, run `fnexx undo`, correct the file and import again."),
    "race-own-field": N_(
        "To race only your own, run `fnexx season new NAME --without drivers,teams`, then import."
    ),
    "import-sprint": N_("`fnexx import FILE --sprint` brings one in."),
    "name-columns": N_(
        "To read it, add --as KIND and name its columns by letter: --map A=driver --map B=team."
    ),
    "map-column": N_("To read it all the same, add --map {pair}."),
    "edit-mapping": N_(
        "To say how it is read, add --save-mapping M.toml, edit that file and add --mapping M.toml."
    ),
    "correct-or-map": N_(
        "If the cells are right but misread, add --map HEADER=FIELD, or see how they are read with "
        "--save-mapping M.toml."
    ),
    "tell-apart": N_("If they are two people, tell them apart by an initial or Jr."),
    "name-session": N_(
        "If they are two races, name the column that tells them apart with --map HEADER=round or "
        "--map HEADER=session. If they are two people, tell them apart by an initial or Jr."
    ),
    "sheets-as-rounds": N_(
        "If each sheet is a race, in order, add --as results. For one, add --sheet NAME --round N."
    ),
    "set-trouble": N_("`fnexx rules show trouble.{row}` shows what can be set."),
    "set-factor": N_("`fnexx set calendar {round} --points-factor {factor}` makes them agree."),
    "set-rule": N_("`fnexx rules set {key} {value}` makes them agree."),
    "replace-calendar": N_("To make the file's the whole calendar, import it with --replace."),
    "was-a-sprint": N_("If that is a sprint, take any import of it back, and add --sprint."),
    "read-afresh": N_("To have it worked out anew, add --afresh."),
    # The other games
    "list-games": N_("`fnexx games --help` lists them."),
    "write-game-settings": N_("`fnexx games settings` writes a file to edit."),
    "play-one-game": N_("Replace the human seats, or leave out --games."),
}
_BLANKS = {"speed": "high|medium|low", "weather": "fine"} | dict.fromkeys(
    ("team", "chassis", "engine", "tyre_maker", "circuit"), "NAME"
)


def worded(refusal: Refusal) -> str:
    cause = f"{refusal.cell}: {refusal.cause}" if refusal.cell else refusal.cause
    if refusal.problems:
        lines = "\n".join([cause, *map(worded, refusal.problems)]).replace("\n", "\n  ")
        return f"{lines}\n{advice(refusal.remedy)}".rstrip()
    if refusal.remedy and refusal.remedy.action == "fill-in":
        return f"{cause}\n  {advice(refusal.remedy)}"  # on a line of its own, to be copied
    return sentences(cause, advice(refusal.remedy))


def advice(remedy: Remedy | None) -> str:
    """Facts are quoted, so that the command can be pasted into any shell."""
    if remedy is None:
        return ""
    if remedy.action == "fill-in":
        return _filling_in(**remedy.facts)
    facts = {"field": "FIELD"} | {name: quoted(str(fact)) for name, fact in remedy.facts.items()}
    if remedy.action == "choose-kind":
        facts["options"] = " | ".join(f"--as {kind}" for kind in remedy.facts["kinds"])
    return _(WORDS[remedy.action]).format(**facts)


def flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def _filling_in(
    kind: str, name: object, fields: list[str], is_new: bool = False, **key: str
) -> str:
    values = {field: quoted(value) for field, value in key.items()}
    values |= {field: _BLANKS.get(field, "N") for field in fields}
    options = " ".join(f"{flag(field)} {value}" for field, value in values.items())
    return f"fnexx {'add' if is_new else 'set'} {kind} {quoted(str(name))} {options}"
