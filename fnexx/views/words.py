"""The game's own words: weather, tyres, statuses, troubles and countries."""

from fnexx.common.i18n import N_, _, comma_list, ngettext, pgettext
from fnexx.league.races.causes import cause_names
from fnexx.season.results import Placing


def weather_name(weather: str) -> str:
    return {
        "fine": pgettext("weather", "fine"),
        "light": pgettext("weather", "light rain"),
        "heavy": pgettext("weather", "heavy rain"),
    }[weather]


def compound_name(compound: str) -> str:
    """One that the user named stays as it was written."""
    return {
        "soft": pgettext("compound", "soft"),
        "hard": pgettext("compound", "hard"),
        "intermediate": pgettext("compound", "intermediate"),
        "wet": pgettext("compound", "wet"),
    }.get(compound, compound)


def speed_name(speed: str) -> str:
    return {
        "high": pgettext("speed", "high"),
        "medium": pgettext("speed", "medium"),
        "low": pgettext("speed", "low"),
    }[speed]


def status_name(status: str) -> str:
    return {
        "finished": pgettext("status", "finished"),
        "retired": pgettext("status", "retired"),
        "dsq": pgettext("status", "disqualified"),
        "dns": pgettext("status", "did not start"),
        "dnq": pgettext("status", "did not qualify"),
        "nc": pgettext("status", "not classified"),
    }[status]


def cause_name(cause: str) -> str:
    """A trouble or a cause of retirement. One that the user named stays as it was written."""
    return cause_names().get(cause, cause)


def squares_text(count: int) -> str:
    return ngettext("{count} square", "{count} squares", count).format(count=count)


def places_text(count: int) -> str:
    return ngettext("{count} place", "{count} places", count).format(count=count)


def laps_text(down: int) -> str:
    return ngettext("+{count} lap", "+{count} laps", down).format(count=down) if down else ""


def turns_text(count: int) -> str:
    return ngettext("{count} turn", "{count} turns", count).format(count=count)


_COUNTRIES = {
    "ARG": N_("Argentina"),
    "AUS": N_("Australia"),
    "AUT": N_("Austria"),
    "BEL": N_("Belgium"),
    "BRA": N_("Brazil"),
    "CAN": N_("Canada"),
    "CHN": N_("China"),
    "DEN": N_("Denmark"),
    "ESP": N_("Spain"),
    "FIN": N_("Finland"),
    "FRA": N_("France"),
    "GBR": N_("United Kingdom"),
    "GER": N_("Germany"),
    "HUN": N_("Hungary"),
    "IND": N_("India"),
    "IRL": N_("Ireland"),
    "ITA": N_("Italy"),
    "JPN": N_("Japan"),
    "MAS": N_("Malaysia"),
    "MEX": N_("Mexico"),
    "MON": N_("Monaco"),
    "NED": N_("Netherlands"),
    "NZL": N_("New Zealand"),
    "POL": N_("Poland"),
    "POR": N_("Portugal"),
    "SGP": N_("Singapore"),
    "SUI": N_("Switzerland"),
    "SWE": N_("Sweden"),
    "USA": N_("United States"),
}


def country_name(country: str | None) -> str:
    """From its English name or its sporting code. Any other stays as it was written."""
    name = _COUNTRIES.get(country or "", country or "")
    return _(name) if name in _COUNTRIES.values() else name


def finish_mark(line: Placing) -> int | str:
    """The position, or the letters that stand for having none."""
    if line.position:
        return line.position
    return {"retired": retired_mark(), "finished": "NC"}.get(line.status, line.status.upper())


def retired_mark() -> str:
    return pgettext("short for retired", "Ret")


def listed(items: list[str]) -> str:
    if len(items) == 1:
        return items[0]
    return _("{some} and {last}").format(some=comma_list(items[:-1]), last=items[-1])


def compound_label(compound: str) -> str:
    return {
        "soft": pgettext("on the board", "soft"),
        "hard": pgettext("on the board", "hard"),
        "intermediate": pgettext("on the board", "inter"),
        "wet": pgettext("on the board", "wet"),
    }.get(compound, compound)
