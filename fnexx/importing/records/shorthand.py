"""How results are written: DNF for a position, a cause for a status, (5), 1 PF, 1 (9), +1 Lap."""

import re
from functools import lru_cache

from fnexx.common import limits
from fnexx.common.cells import as_shown, as_text
from fnexx.common.names import exact_key
from fnexx.importing.cells.cells import Cell
from fnexx.importing.table import Located
from fnexx.importing.vocabulary import folded
from fnexx.league.roster.fields import RESULTS
from fnexx.league.roster.values import is_blank, value_in

_MARKED = re.compile(
    r"\(?(?P<place>\d+|ret|dnf)\)?[†*‡]?\s*(?P<marks>pf|fp|p|fl?)?[†*‡]?"
    r"(?:\s*\(\d+\s*(?:pts?|点)?\))?"
)
_TIME_OR_GAP = re.compile(
    r"[-+]?\s*\d+\s*(l|laps?( down| behind)?|周遅れ|周)"
    r"|(\+\s*\d+|\d+[:'分]\d+)[\d:.'\"秒]*\s*(s|secs?)?"
    r"|\+?\s*\d+\s*(s|secs?|seconds?|秒)\s*((time )?penalty|加算|ペナルティー?)+"
)
_CAUSE = re.compile(
    r"accident|collision|crash|spun off|spin|engine|gearbox|transmission|clutch|suspension|brakes"
    r"|electrical|hydraulics|puncture|mechanical|out of fuel|pile-up|.* (failure|blow-up|damage)"
    r"|.*(クラッシュ|接触|スピン|事故|故障|破損|バースト|ブロー|トラブル)|エンジン"
)
_EXPLAINED = re.compile(r"(?i)(?:(?:dn[fsq]|dsq|retired|ret)\b|リタイ[アヤ]|失格)|[^(（]*")
"""A status, up to where its cause may follow: DNF - engine."""
_WORDS = re.compile(r"[^\W\d].|\d+(%|周目|ターン目)")
"""How a cause begins. After any other number comes a unit: 1時間32分, 3 squares."""
_AT_THE_FLAG = re.compile(
    r"(?i)winner|won|leader|interval|podium|(in the )?points|(still )?running|no time|lead lap"
    r"|優勝|トップ|表彰台|入賞|.*同一?周回"
)
_CONCLUDED = re.compile(r"(?i)(?:(?<=[(（])(?:dn[fsq]|dsq)|リタイ[アヤ]|失格)(?=[)）]?$)")
"""Or a status that comes last: 車両違反で失格."""
_TEAM_MATES = re.compile(r"(僚友|同僚|相方|チームメ[イー]ト)[はが](リタイ[アヤ]|失格)")
_NO_GRID_SLOT = ("0", "pl", "pit", "pitlane", "ピット", "ピットスタート")
_BESIDE_THE_POINT = ("fastest_lap", "pole", "points")
"""Fields in which a car that did not finish may have its status in place of a value."""


@lru_cache(maxsize=512)
def status_and_cause(raw: Cell | None) -> tuple[str | None, str]:
    """Words that are no status are given back as the cause."""
    if not isinstance(raw, str) or is_blank(raw):
        return None, ""
    if _TIME_OR_GAP.fullmatch(folded(raw).strip()):
        return "finished", ""
    word = next(_EXPLAINED.finditer(raw := raw.strip()))[0]
    if status := value_in(RESULTS.field("status"), word):
        return str(status), raw[len(word) :].strip(" \u3000-–:：,/()（）")
    if (last := _CONCLUDED.search(raw)) and not _TEAM_MATES.search(raw):
        return status_and_cause(last[0])[0], raw[: last.start()].rstrip(" \u3000(（、で")
    return "retired" if _CAUSE.fullmatch(folded(raw)) else None, raw


def is_cause(raw: Cell | None) -> bool:
    """In a column that tells how a race ended, any words that are not a finish's."""
    status, cause = status_and_cause(raw)
    is_free_text = _WORDS.match(cause) and not _AT_THE_FLAG.fullmatch(cause)
    return status != "finished" and bool(status or is_free_text)


def status_in(raw: Cell | None) -> str | None:
    return status_and_cause(raw)[0]


def plain_status(raw: Cell | None) -> bool:
    """DNF, DNS or DSQ, beyond doubt in any column. W may be a tyre, and Spin only a mishap."""
    status, cause = status_and_cause(raw)
    return status not in (None, "finished") and cause != raw and len(as_text(raw).strip()) > 1


def without_marks(raw: Cell | None) -> tuple[Cell | None, str]:
    """A position, and the letters that follow it: P for pole and F for the fastest lap."""
    found = _MARKED.fullmatch(folded(raw).strip()) if isinstance(raw, str) else None
    return (found["place"], found["marks"] or "") if found else (raw, "")


def tidy_result(cells: dict[str, Located]) -> None:
    """Move each piece of shorthand to the field that it belongs to."""
    if status := cells.get("status"):
        word, cause = status_and_cause(status.raw)
        if not word and _AT_THE_FLAG.fullmatch(cause):
            word, cause = "finished", ""
        if word or is_cause(cause):
            _set_status(cells, word or "retired", cause, status)
    for name in _BESIDE_THE_POINT:
        if (cell := cells.get(name)) and plain_status(cell.raw):
            word, cause = status_and_cause(cell.raw)
            cells[name] = Located(None, cell.place)
            if "status" not in cells or cells["status"].raw in (None, "finished"):
                _set_status(cells, str(word), cause, cell)
    if position := cells.get("position"):
        _tidy_position(cells, position)
    is_open = not any(cells[name].raw for name in ("position", "status") if name in cells)
    if (grid := cells.get("grid")) and _is_no_slot(grid.raw):
        cells["grid"] = Located(None, grid.place)
        if is_open:
            cells["status"] = Located(status_in(grid.raw), grid.place)
    if (said := cells.get("cause")) and not is_blank(said.raw):
        cells["cause"] = Located(as_shown(said.raw, limits.NAME_LENGTH), said.place)
        if is_open:
            cells["status"] = Located(status_in(said.raw) or "retired", said.place)


def _set_status(cells: dict[str, Located], status: str, cause: str, cell: Located) -> None:
    cells["status"] = Located(status, cell.place)
    if cause and not ("cause" in cells and cells["cause"].raw):
        cells["cause"] = Located(cause, cell.place)


def _tidy_position(cells: dict[str, Located], position: Located) -> None:
    raw, marks = without_marks(position.raw)
    cells["position"] = Located(raw, position.place)
    if "p" in marks:
        if "grid" in cells:
            cells.setdefault("pole", Located(True, position.place))
        cells.setdefault("grid", Located(1.0, position.place))
    if "f" in marks:
        cells.setdefault("fastest_lap", Located(True, position.place))
    word, cause = status_and_cause(raw)
    said = cells["status"].raw if "status" in cells else None
    # "DNF | finished" contradicts itself, and is left to be refused.
    if word and (said != "finished" or word in ("finished", "nc")):
        cells["position"] = Located(None, position.place)
        # "DSQ | Fuel flow" is no retirement, and "NC | +9 laps" no finish.
        if said in (None, "finished") or (said == "retired" and word != "nc"):
            _set_status(cells, word, cause, position)


@lru_cache(maxsize=512)
def _is_no_slot(raw: Cell | None) -> bool:
    return bool(status_in(raw)) or exact_key(as_text(raw)) in _NO_GRID_SLOT
