"""The sample league's countries, in the language in force. Any other stays as it was typed."""

from fnexx.i18n import N_, _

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
