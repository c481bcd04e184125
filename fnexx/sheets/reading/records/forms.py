"""The records that a team's form gives by its labels, outside any table."""

from fnexx.i18n import _
from fnexx.league.importing.batch import Remark
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.sheets.reading.layout.surroundings import Surroundings
from fnexx.sheets.reading.layout.view import Located
from fnexx.sheets.reading.plans.plan import Part, fixed
from fnexx.sheets.reading.records.collector import Collector
from fnexx.sheets.reading.vocabulary import KIND_OF


def read_forms(around: Surroundings, collector: Collector) -> None:
    def add(kind: Kind, values: dict[str, Located]) -> None:
        sources = {name: fixed(value) for name, value in values.items()}
        # Several teams may describe the engine that they share, but a driver is listed once.
        part = Part(kind, sources, listed=kind is fields.DRIVERS)
        collector.add(part, {}, around, blanks_clear=False)

    for word, place, values in around.labelled_lines:
        kind = ROSTER_KINDS[KIND_OF[word]]
        team = around.team_at(place) if kind is fields.DRIVERS else None
        add(kind, values | {"team": team} if team else values)
        collector.batch.read.append(Remark(place, f"{_(kind.title)} (1)"))
    for form in around.forms():
        add(fields.TEAMS, form)
