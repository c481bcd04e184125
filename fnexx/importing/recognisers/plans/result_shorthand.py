"""Results in shorthand: DNF for a position, (5) for a dropped score, 1 PF, 1 (9), +1 Lap."""

import re
from functools import lru_cache

from fnexx.common.cells import as_text
from fnexx.common.names import exact_key
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.vocabulary import folded
from fnexx.league.roster import fields
from fnexx.league.roster.values import value_in

_STATUS = fields.RESULTS.field("status")
_MARKED = re.compile(
    r"\(?(?P<place>\d+|ret|dnf)\)?[†*‡]?\s*(?P<marks>pf|fp|p|fl?)?[†*‡]?"
    r"(?:\s*\(\d+\s*(?:pts?|点)?\))?"
)
_LAPS_DOWN = re.compile(r"[-+]?\s*\d+\s*(laps?|周遅れ|周)")
_CAUSE = re.compile(
    r"accident|collision|crash|spun off|spin|engine|gearbox|transmission|clutch|suspension|brakes"
    r"|electrical|hydraulics|puncture|mechanical|out of fuel|pile-up"
    r"|クラッシュ|接触|スピン|事故|故障|バースト|エンジン(ブロー)?|.*トラブル"
)
_EXPLAINED = re.compile(r"(dn[fsq]|dsq|retired|ret)\b|リタイ[アヤ]|失格")
"""A status that its cause may follow: DNF - engine."""
_NO_GRID_SLOT = ("0", "pl", "pit", "pitlane", "ピット", "ピットスタート")


def tidy_result(cells: dict[str, Located]) -> None:
    """Move each piece of shorthand to the field that it belongs to."""
    if (status := cells.get("status")) and (word := status_in(status.raw)):
        cells["status"] = Located(word, status.place)
    if position := cells.get("position"):
        _tidy_position(cells, position)
    if (grid := cells.get("grid")) and _is_no_slot(grid.raw):
        cells["grid"] = Located(None, grid.place)
        if not any(cells[name].raw for name in ("position", "status") if name in cells):
            cells["status"] = Located(status_in(grid.raw), grid.place)


def without_marks(raw: Cell | None) -> tuple[Cell | None, str]:
    """A position, and the letters that follow it: P for pole and F for the fastest lap."""
    found = _MARKED.fullmatch(folded(raw).strip()) if isinstance(raw, str) else None
    return (found["place"], found["marks"] or "") if found else (raw, "")


@lru_cache(maxsize=512)
def status_in(raw: Cell | None) -> str | None:
    if not isinstance(raw, str):
        return None
    text = folded(raw).strip()
    if _LAPS_DOWN.fullmatch(text):
        return "finished"
    explained = _EXPLAINED.match(text)
    word = explained[0] if explained else text.partition("(")[0]
    if status := value_in(_STATUS, word):
        return str(status)
    return "retired" if _CAUSE.fullmatch(text) else None


def _tidy_position(cells: dict[str, Located], position: Located) -> None:
    raw, marks = without_marks(position.raw)
    cells["position"] = Located(raw, position.place)
    if "p" in marks:
        cells.setdefault("grid", Located(1.0, position.place))
    if "f" in marks:
        cells.setdefault("fastest_lap", Located(True, position.place))
    status = cells.get("status", Located(None, position.place))
    # "DNF | finished" contradicts itself, and is left to be refused.
    if (word := status_in(raw)) and (status.raw != "finished" or word == "finished"):
        cells["position"] = Located(None, position.place)
        cells["status"] = Located(word, position.place) if status.raw is None else status


@lru_cache(maxsize=512)
def _is_no_slot(raw: Cell | None) -> bool:
    return bool(status_in(raw)) or exact_key(as_text(raw)) in _NO_GRID_SLOT
