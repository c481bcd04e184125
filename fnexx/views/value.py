"""A driving value, term by term."""

from collections.abc import Mapping

from fnexx.common.i18n import _
from fnexx.common.table import Column, Table
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import Compound, Entry, Venue, Weather
from fnexx.views.words import compound_name, speed_name, weather_name

_ALWAYS_SHOWN = ("driver", "chassis", "engine", "tyre")


def value_table(
    season: StoredSeason,
    car: Entry,
    venue: Venue,
    compound: Compound,
    weather: Weather,
    terms: Mapping[str, int],
) -> Table:
    tyre = f"{season.shown('tyre_makers', car.tyre_maker_id)} {compound_name(compound)}"
    labels = {
        "driver": (_("Driver"), season.shown("drivers", car.driver_id)),
        "street": (_("Street bonus"), None),
        "chassis": (_("Chassis"), season.shown("chassis", car.chassis_id)),
        "engine": (_("Engine"), season.shown("engines", car.engine_id)),
        "tyre": (_("Tyre"), tyre),
        "wet": (_("Wet bonus"), None),
        "weather": (_("Weather"), weather_name(weather)),
        "mismatch": (_("Wrong tyre for the weather"), None),
    }
    rows = [
        {"term": labels[term][0], "source": labels[term][1], "value": amount}
        for term, amount in terms.items()
        if amount or term in _ALWAYS_SHOWN
    ]
    rows.append({"term": _("Driving value"), "source": None, "value": sum(terms.values())})
    facts = [
        speed_name(venue.speed),
        *([_("street")] if venue.street else []),
        weather_name(weather),
    ]
    return Table(
        [Column("term", _("Term")), Column("source", ""), Column("value", _("Value"))],
        rows,
        f"{season.shown('circuits', venue.circuit_id)} ({', '.join(facts)})",
    )
