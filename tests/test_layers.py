"""Imports run one way, and the rules touch neither files nor frameworks."""

import ast
import subprocess
import sys

import pytest

from tests.support.command import ROOT

RANK = {"race": 0, "season": 1, "store": 2, "league": 3, "text": 4, "sheets": 5, "api": 6, "cli": 7}
IMPURE = {"click", "sqlmodel", "sqlalchemy", "sqlite3", "openpyxl", "pandas", "pathlib", "os", "io"}
PACKAGE = ROOT / "fnexx"


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layers_used(path):
    return {name.split(".")[1] for name in imported(path) if name.startswith("fnexx.")}


def test_imports_run_one_way():
    for layer, rank in RANK.items():
        for path in (PACKAGE / layer).rglob("*.py"):
            assert all(RANK.get(used, 0) <= rank for used in layers_used(path)), path


def test_the_other_games_stand_apart():
    for path in (PACKAGE / "games").rglob("*.py"):
        assert layers_used(path) & RANK.keys() <= {"text"}, path


def test_the_rules_do_no_input_or_output():
    paths = [*PACKAGE.glob("race/*.py"), *PACKAGE.glob("season/*.py")]
    paths += [*PACKAGE.glob("games/**/rules.py"), *PACKAGE.glob("games/**/rules/*.py")]
    for path in paths:
        assert not {name.split(".")[0] for name in imported(path)} & IMPURE, path
        assert not layers_used(path) & {"files", "resources"}, path


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"sqlmodel", "tabulate", "fnexx.race", "fnexx.games"}),
        ("games dwevo", {"sqlmodel", "pandas"}),
        ("standings", {"pandas", "openpyxl", "alembic", "fnexx.games"}),
    ],
)
def test_a_command_loads_no_slow_library_that_it_does_not_use(small, line, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "fnexx", *line.split()]
    trace = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stderr
    assert not {entry.split("|")[-1].strip() for entry in trace.splitlines()} & unwanted
