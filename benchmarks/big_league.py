"""A league at the limits: 200 cars in 100 teams, over 180 rounds of the sample's circuits.

Usage: python benchmarks/big_league.py FILE [ROUNDS]
"""

import sys
from itertools import cycle
from pathlib import Path
from random import Random

from fnexx.common import limits
from fnexx.league import seasons
from fnexx.league.league import League, Step
from fnexx.league.races import racing
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Editor
from fnexx.league.sample import sample_records

ROUNDS = 180


def build(path: Path, rounds: int = ROUNDS) -> None:
    league, luck, sample = League(path, create=True), Random(1), sample_records()
    plan = seasons.NewSeason("2027", seed=1, without=("drivers", "teams", "calendar"))
    seasons.start(league, plan)
    with league.changing(Step("the field")) as season:
        editor = Editor(season)
        for number, model in zip(range(limits.ENTRIES // 2), cycle(sample["teams"])):
            parts = {part: model[part] for part in ("chassis", "engine", "tyre_maker")}
            editor.create(fields.TEAMS, {"name": f"Team {number + 1}", **parts})
        for number in range(limits.ENTRIES):
            ratings = {speed: luck.randint(3, 8) for speed in ("high", "medium", "low")}
            seat = {"name": f"Driver {number + 1}", "team": f"Team {number // 2 + 1}"}
            editor.create(fields.DRIVERS, seat | ratings)
        for number, model in zip(range(1, rounds + 1), cycle(sample["calendar"])):
            editor.create(fields.CALENDAR, {"round": number, "circuit": model["circuit"]})
    for _meeting in racing.run_rounds(league, "2027", list(range(1, rounds + 1))):
        pass


if __name__ == "__main__":
    build(Path(sys.argv[1]), *map(int, sys.argv[2:]))
