"""A day of the calendar, kept as 2027-04-06 or, in a season that has no year, as 04-06."""

import datetime
import re
import unicodedata

from fnexx.common.i18n import _
from fnexx.common.values import ValueKind

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"\(.{1,3}\)$|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[,. ]+")
_DAY, _YEAR = r"(?P<day>\d\d?)(st|nd|rd|th)?", r"([-, ]+(?P<year>\d{4}))?"
# Not 4/6/2027, which is April in some countries and June in others.
_FORMS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)([ t][\d:]+)?",
    r"((?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?日",
    r"(?P<month>\d\d)-(?P<day>\d\d)",
    _DAY + r"[- ](?P<month>[a-z]{3,9})\.?" + _YEAR,
    r"(?P<month>[a-z]{3,9})\.? " + _DAY + _YEAR,
)
_LEAP_YEAR = 2000


class Day(ValueKind[str]):
    def parse(self, given: object) -> str | None:
        text = _WEEKDAY.sub("", unicodedata.normalize("NFKC", str(given)).casefold()).strip()
        if not (found := next(filter(None, (re.fullmatch(f, text) for f in _FORMS)), None)):
            return None
        month, year = found["month"], found.groupdict().get("year")
        named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(month))
        try:
            day = datetime.date(int(year or _LEAP_YEAR), int(next(named, month)), int(found["day"]))
        except ValueError:
            return None
        return day.isoformat() if year else f"{day:%m-%d}"

    def expected(self) -> str:
        return _("a date such as 2027-04-06, 6 April or 4月6日")


def has_year(day: str | None) -> bool:
    return day is not None and day.count("-") == 2
