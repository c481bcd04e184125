"""Reading a season's stored results and rulings."""

from collections import defaultdict
from typing import cast

from sqlmodel import Session, col, select

from fnexx.season.results import Action, Placing, RaceKey, Sanction
from fnexx.store.database import raw
from fnexx.store.tables import SanctionRow


def read_classifications(session: Session, season_id: int) -> dict[RaceKey, list[Placing]]:
    # Plain SQL: every standings command reads all of these, and objects would triple the time.
    rows = raw(session).execute(
        f"SELECT round, sprint, {', '.join(Placing._fields)} FROM result "
        "WHERE season_id = ? ORDER BY round, sprint DESC, sequence",
        (season_id,),
    )
    found = defaultdict(list)
    for number, sprint, driver, team, position, status, grid, fastest, *rest, pole in rows:
        rest.append(None if pole is None else pole == 1)
        found[number, sprint].append(
            Placing(driver, team, position, status, grid, fastest == 1, *rest)
        )
    return {RaceKey(number, sprint == 1): lines for (number, sprint), lines in found.items()}


def read_sanctions(session: Session, season_id: int) -> defaultdict[RaceKey, list[Sanction]]:
    sanctions = defaultdict(list)
    query = select(SanctionRow).where(SanctionRow.season_id == season_id)
    for row in session.exec(query.order_by(col(SanctionRow.sequence))):
        sanctions[RaceKey(row.round, row.sprint)].append(
            Sanction(cast(Action, row.action), row.driver_id, row.team_id, row.amount, row.reason)
        )
    return sanctions
