"""The records that a team's form gives by its labels, outside any table."""

from fnexx.common.i18n import _
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Part, fixed
from fnexx.importing.recognisers.vocabulary import KIND_OF
from fnexx.importing.records.collector import Collector
from fnexx.league.imports.batch import Remark
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS, Kind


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
