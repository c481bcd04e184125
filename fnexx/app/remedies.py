"""Remedies as the app offers them: each is a link to the place that would settle the refusal."""

from typing import NamedTuple

from fnexx.app.addresses import roster_address, season_address
from fnexx.common.errors import Action, Remedy
from fnexx.common.i18n import N_, _

# A remedy that is not here is in view already: a field of the refused form, or the undo button.
_PLACES: dict[Action, tuple[str, str]] = {
    "start-league": (N_("Start a season"), "/seasons"),
    "start-season": (N_("Start a season"), "/seasons"),
    "next-season": (N_("Start a season"), "/seasons"),
    "list-seasons": (N_("Seasons"), "/seasons"),
    "restore": (N_("Backups"), "/safety"),
    "list-backups": (N_("Backups"), "/safety"),
    "run-round": (N_("The next round"), "{season}"),
    "finish-qualifying": (N_("The next round"), "{season}"),
    "finish-season": (N_("The next round"), "{season}"),
    "resume-winter": (N_("Back to the off-season"), "{season}/winter"),
    "show-result": (N_("Show the result"), "{season}/round-{round}"),
    "add-round": (N_("Calendar"), "{season}/roster/calendar"),
    "drop-round": (N_("Calendar"), "{season}/roster/calendar"),
    "show-rules": (N_("Rules"), "{season}/rules"),
    "set-rule": (N_("They would agree with {key} = {value}"), "{season}/rules"),
    "set-trouble": (N_("Rules"), "{season}/rules"),
    "set-factor": (
        N_("They would agree with a points factor of {factor} in round {round}"),
        "{season}/roster/calendar?name={round}&field=points_factor",
    ),
    "merge": (N_("If they are one, merge them afterwards"), "{season}/roster/{kind}"),
    "import": (N_("Import a workbook"), "{season}/import"),
    "export-editable": (N_("Print and export"), "{season}/print"),
    "renew-sheet": (N_("Print and export"), "{season}/print"),
}


class Link(NamedTuple):
    words: str
    address: str


def way_out(remedy: Remedy | None, season_id: int | None) -> Link | None:
    if remedy is None:
        return None
    facts = remedy.facts
    if remedy.action == "fill-in":
        cell = {key: facts[key] for key in ("name", "compound") if key in facts}
        address = roster_address(season_id, facts["kind"], **cell, field=facts["fields"][0])
        return Link(_("Fill it in"), address)
    if remedy.action in ("list", "add", "set") and season_id:
        return Link(_("Roster"), roster_address(season_id, facts["kind"]))
    if remedy.action not in _PLACES:
        return None
    words, address = _PLACES[remedy.action]
    if season_id is None and address.startswith("{season}"):
        return None
    return Link(
        _(words).format_map(facts),
        address.format_map(facts | {"season": season_address(season_id)}),
    )
