"""Small leagues, made by the league's own operations."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from fnexx.league.league import League
from tests.support.operations import add, add_driver, start

LEAGUE = Path("seasons", "fnexx.db")


def small_league(name="2027", seed=1, rounds=3):
    """Three teams of two on the sample's parts, over the first rounds of its calendar."""
    league = League(LEAGUE, create=True)
    start(league, name, seed=seed, without=("drivers", "teams", "calendar"))
    for team, maker in (("Red", "Yokosuka"), ("Blue", "Vacheron"), ("Green", "Yokosuka")):
        add(league, "teams", team, chassis="Sigmatec", engine="DMW", tyre_maker=maker)
    seats = {"Ann": "Red", "Bob": "Red", "Cy": "Blue", "Di": "Blue", "Ed": "Green", "Flo": "Green"}
    for driver, team in seats.items():
        add_driver(league, driver, team)
    for circuit in ("Surfers", "Ricard", "Monaco", "Suzuka", "Fuji")[:rounds]:
        add(league, "calendar", circuit)
    return league


def small_season(fnexx, name="2027", seed=1, rounds=3):
    """`small_league`, as a recipe for the `prepared` fixture."""
    small_league(name, seed, rounds)


def sample_league():
    league = League(LEAGUE, create=True)
    start(league, "2027", seed=7)
    return league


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


@contextmanager
def refused(kind, remedy=None, field=None, match=None):
    """The block is refused in this way, and leaves the league file as it was."""
    before = LEAGUE.read_bytes()
    with pytest.raises(kind, match=match) as caught:
        yield caught
    refusal = caught.value
    assert remedy in (None, refusal.remedy and refusal.remedy.action), vars(refusal)
    assert field in (None, refusal.field), vars(refusal)
    assert LEAGUE.read_bytes() == before
