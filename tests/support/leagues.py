"""Small leagues, made the way a user would make them."""

import sqlite3
from contextlib import closing
from pathlib import Path

LEAGUE = Path("seasons", "fnexx.db")


def small_season(fnexx, name="2027", seed=1, rounds=3):
    """Three teams of two on the sample's parts, over the first rounds of its calendar."""
    fnexx(f"season new {name} --seed {seed} --without drivers,teams,calendar")
    for team, maker in (("Red", "Yokosuka"), ("Blue", "Vacheron"), ("Green", "Yokosuka")):
        fnexx(f"add teams {team} --chassis Sigmatec --engine DMW --tyre-maker {maker}")
    seats = {"Ann": "Red", "Bob": "Red", "Cy": "Blue", "Di": "Blue", "Ed": "Green", "Flo": "Green"}
    for driver, team in seats.items():
        fnexx(f"add drivers {driver} --team {team} --high 6 --medium 6 --low 6")
    for circuit in ("Surfers", "Ricard", "Monaco", "Suzuka", "Fuji")[:rounds]:
        fnexx(f"add calendar {circuit}")


def by(rows, key):
    return {row[key]: row for row in rows}


def sql(statement, *parameters, path=LEAGUE):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def contents(path=LEAGUE):
    """Every row of the league, its undo journal aside."""
    tables = sql("SELECT name FROM sqlite_master WHERE type = 'table'", path=path)
    return {
        name: sorted(sql(f'SELECT * FROM "{name}"', path=path), key=repr)
        for (name,) in tables
        if name not in ("change", "sqlite_sequence")
    }
