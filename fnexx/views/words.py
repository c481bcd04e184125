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


_TRANSLATED = {
    N_("Australia"),
    N_("Belgium"),
    N_("Brazil"),
    N_("Canada"),
    N_("France"),
    N_("Germany"),
    N_("Hungary"),
    N_("Italy"),
    N_("Japan"),
    N_("Malaysia"),
    N_("Monaco"),
    N_("Portugal"),
    N_("Singapore"),
    N_("Spain"),
    N_("United Kingdom"),
    N_("United States"),
}


def country_name(country: str | None) -> str:
    return _(country) if country in _TRANSLATED else country or ""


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
