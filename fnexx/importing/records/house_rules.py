"""House rules from the lines of a table of points, of trouble, or of keys and settings."""

import datetime
import re

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Invalid, NotFound, Remedy
from fnexx.common.i18n import _, sentences
from fnexx.common.values import BadValue, Number, Value, ValueKind
from fnexx.importing.cells.cells import Cell, Fault
from fnexx.importing.mapping import POINTS, RULES, TROUBLE
from fnexx.importing.records.collector import in_cell
from fnexx.importing.table import Located
from fnexx.importing.vocabulary import folded
from fnexx.league.imports.batch import Batch, Remark
from fnexx.league.roster.fields import RESULTS, Kind
from fnexx.league.roster.values import value_in
from fnexx.race.ruleset import TROUBLE_ROWS, find_key, settings
from fnexx.views.rule_sheet import expected_words, meant

Cells = dict[str, Located]

_AMOUNT = r"(?P<amount>\d?d(?:\+\d+)?|\d+)"
_EFFECTS = {
    "retire": r"(一発|即)?リタイ[アヤ]|retire[sd]?|retirement|dnf|out( of the race)?",
    "burst": r"最後尾(へ|[へに]後退)?|(go(es)? |drops? )?to (the back|last( place)?)",
    "none": r"(影響|効果|異常|何も)?なし|no effect|nothing",
    "drop": rf"(?:drops? |loses? )?{_AMOUNT} ?(?:マス(?:後退|下がる|戻る)|squares?(?: back)?)",
    "body-damage": rf"(?:車体ダメージ|body damage) ?[-−]?{_AMOUNT}",
    "mechanical-damage": rf"(?:走行判定値|driving value|mechanical damage) ?[-−]?{_AMOUNT}",
}
"""How people word each effect."""
_SEQUELS = {"safety_car": r"sc|safety car|セーフティー?カー", "penalty": r"penalty|ペナルティー?"}


def read_rules(lines: list[tuple[Kind, Cells]], is_ours: bool, batch: Batch) -> None:
    for kind, cells in lines:
        if kind is RULES and cells["key"].raw is not None:
            _take(as_text(cells["key"].raw), cells["setting"], batch)
        elif kind is TROUBLE and cells["dice"].raw is not None:
            _take_trouble(cells, is_ours, batch)
    points = [cells for kind, cells in lines if kind is POINTS and cells["points"].raw is not None]
    for key, is_sprint in (("points.table", False), ("points.sprint", True)):
        if scoring := [cells for cells in points if ("session" in cells) == is_sprint]:
            _take_points(key, scoring, batch)


def _take(typed_key: str, cell: Located, batch: Batch) -> None:
    try:
        key = find_key(typed_key)
    except NotFound as refusal:
        batch.problems.append(refusal.at(cell.place))
        return
    if key in batch.rules:
        cause = _("{key} is given twice").format(key=key)
        batch.problems.append(Invalid(cause, field=key, cell=cell.place))
    elif (value := _checked(key, settings()[key], cell, batch)) is not None:
        batch.rules[key] = value


def _checked(key: str, kind: ValueKind[Value], cell: Located, batch: Batch) -> Value | None:
    text = "" if cell.raw is None else as_text(cell.raw)
    if isinstance(kind, Number):
        text = re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", re.sub(r"(?i)\s*(pts?|点)$", "", text))
    is_odd = isinstance(cell.raw, Fault | datetime.date | datetime.time)
    if (value := None if is_odd else kind.parse(meant(key, text))) is None:
        batch.problems.append(in_cell(BadValue(key, text, expected_words(key, kind)), cell))
    return value


def dice_in(roll: Cell | None) -> str:
    """The row of the trouble table, if it names one."""
    # Excel turns a typed 1-2 into a date. Whichever is the month, the dice are the same.
    text = f"{roll.month}-{roll.day}" if isinstance(roll, datetime.date) else as_text(roll)
    row = "-".join(sorted(re.findall(r"\d", folded(text))))
    return row if row in TROUBLE_ROWS else ""


def _take_trouble(cells: Cells, is_ours: bool, batch: Batch) -> None:
    roll = cells.pop("dice")
    if not (row := dice_in(roll.raw)):
        problem = BadValue("trouble", as_text(roll.raw), _("two dice, such as 1-2"), _("Dice"))
        if is_ours:
            batch.problems.append(problem.at(roll.place))
        else:
            left_out = sentences(problem.cause, _("The line is left out."))
            batch.warnings.append(Remark(left_out, roll.place))
    elif any(key.startswith(f"trouble.{row}.") for key in batch.rules):
        batch.problems.append(Invalid(_("{key} is given twice").format(key=row), cell=roll.place))
    else:
        for name, cell in (cells if is_ours else _from_words(row, cells, batch)).items():
            _take(f"trouble.{row}.{name}", cell, batch)


def _from_words(row: str, cells: Cells, batch: Batch) -> Cells:
    """A player's own table tells an effect in words. Those that are not clear change nothing."""
    given = {name: cell for name, cell in cells.items() if cell.raw is not None}
    effect = given.pop("effect", None)
    if not effect or settings()[f"trouble.{row}.effect"].parse(effect.raw):
        return given | {"effect": effect} if effect else given
    said: dict[str, str] = {}
    for piece in re.split(
        r"\s*(?:[・、,/&]|\+(?!\d)| and )\s*", folded(as_text(effect.raw)).strip()
    ):
        found = (
            (name, re.fullmatch(words, piece)) for name, words in (_EFFECTS | _SEQUELS).items()
        )
        name, match = next(((name, match) for name, match in found if match), ("", None))
        if not match or (name in _EFFECTS and "effect" in said):
            message = _('the effect "{text}" is not clear, so trouble {row} stays as it was.')
            message = message.format(text=as_shown(effect.raw), row=row)
            batch.warnings.append(Remark(message, effect.place, Remedy("set-trouble", row=row)))
            return {}
        said |= {name: "always"} if name in _SEQUELS else {"effect": name, **match.groupdict()}
    named = as_text(given["name"].raw).casefold() if "name" in given else ""
    if said.get("effect") == "retire" and re.search("巻き添え|多重|pile-?up", named):
        said["effect"] = "pile-up"
    return {name: Located(word, effect.place) for name, word in said.items()} | given


def _take_points(key: str, lines: list[Cells], batch: Batch) -> None:
    table: list[object] = []
    for expected, cells in enumerate(lines, start=1):
        if value_in(RESULTS.field("position"), cells["position"].raw) != expected:
            message = _("expected position {position}: the table must run from 1 without gaps")
            cause = message.format(position=expected)
            batch.problems.append(Invalid(cause, cell=cells["position"].place))
            return
        # Checked as a single score, so that 0,5 cannot pass for two.
        table.append(_checked(key, settings()["points.pole"], cells["points"], batch))
    if None not in table:
        _take(key, Located(",".join(map(str, table)), lines[0]["points"].place), batch)
