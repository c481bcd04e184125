"""The referee's rulings on a finished race. The classification is kept; they apply on reading."""

from sqlmodel import col, delete

from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.names import local_name
from fnexx.league.league import League, Step
from fnexx.league.roster.fields import Field
from fnexx.league.roster.values import parse_value
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Action, RoundResult, Sanction
from fnexx.store.tables import SanctionRow

_REASON = Field("reason", N_("Reason"), "text")


def impose(
    league: League, number: int, name: str, action: Action, amount: float, reason: str, team: bool
) -> Sanction:
    """Rule against the driver called `name`, or with `team` deduct points from a team."""
    if (checked_reason := parse_value(_REASON, reason)) is None:
        raise Refusal(_("Give the reason with --reason. It goes into the log."))
    with league.changing(Step(N_("a penalty in round {round}"), {"round": number})) as season:
        result = season.result(number)
        row = season.find("teams" if team else "drivers", name)
        sanction = Sanction(
            action, None if team else row.id, row.id if team else None, amount, str(checked_reason)
        )
        _refuse_if_idle(result, sanction, local_name(row))
        season.session.add(
            SanctionRow(
                season_id=season.row.id,
                round=number,
                sequence=_next_sequence(season, number),
                **sanction._asdict(),
            )
        )
        return sanction


def lift(league: League, number: int, name: str, team: bool) -> int:
    """Remove a round's rulings against a driver or team, and return how many there were."""
    with league.changing(
        Step(N_("lifting a penalty in round {round}"), {"round": number})
    ) as season:
        season.result(number)
        row = season.find("teams" if team else "drivers", name)
        lifted = season.session.exec(
            delete(SanctionRow).where(
                col(SanctionRow.season_id) == season.row.id,
                col(SanctionRow.round) == number,
                col(SanctionRow.team_id if team else SanctionRow.driver_id) == row.id,
            )
        )
        if not lifted.rowcount:
            message = _("{name} has no penalty in round {round}.")
            raise Refusal(message.format(name=local_name(row), round=number))
        return lifted.rowcount


def _next_sequence(season: StoredSeason, number: int) -> int:
    return 1 + max(
        (row.sequence for row in season.rows(SanctionRow) if row.round == number), default=0
    )


def _refuse_if_idle(result: RoundResult, sanction: Sanction, name: str) -> None:
    lines = [
        line
        for line in result.placings
        if line.driver_id == sanction.driver_id or line.team_id == (sanction.team_id or 0)
    ]
    last_place = max((line.position or 0 for line in result.placings), default=0)
    if not lines:
        message = _("{name} did not take part in round {round}.")
    elif sanction.action == "disqualify" and lines[0].status == "dsq":
        message = _("{name} is already disqualified from round {round}.")
    elif sanction.action == "demote" and lines[0].position in (None, last_place):
        message = _("{name} is last or unclassified in round {round}, so has no place to lose.")
    else:
        return
    raise Refusal(message.format(name=name, round=result.round))
