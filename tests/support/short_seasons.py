"""Recipes for the `prepared` fixture, which the exports' tests share."""

from tests.support.leagues import small_season


def one_round(fnexx):
    small_season(fnexx, rounds=1)


def two_rounds(fnexx):
    small_season(fnexx, rounds=2)
