"""A record's two names as a reader sees them: the one in their own language, and the other."""

from fnexx.common.i18n import language
from fnexx.league.roster.fields import Value
from fnexx.store.tables import Named

OTHER_NAME = "other_name"


def as_shown(row: Named) -> dict[str, Value]:
    if language() == "ja":
        return {"name": row.name_ja or row.name, OTHER_NAME: row.name_ja and row.name}
    return {"name": row.name, OTHER_NAME: row.name_ja}


def as_stored(row: Named | None, record: dict[str, Value]) -> dict[str, Value]:
    """The record of a new or changed row, with `name` and `name_ja` in place of those two."""
    if language() != "ja":
        return {"name_ja" if name == OTHER_NAME else name: value for name, value in record.items()}
    whole = (as_shown(row) if row else {}) | record
    shown, other = whole.pop("name", None), whole.pop(OTHER_NAME, None)
    is_bilingual = bool(shown and other)
    return whole | {
        "name": other if is_bilingual else shown,
        "name_ja": shown if is_bilingual else None,
    }
