"""Imports run one way, the rules touch no files or frameworks, and only `cli` knows commands."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from fnexx.cli.root import COMMANDS
from tests.support.command import ROOT

LAYERS = "cli app api importing exporting views league store season race games common".split()  # noqa: SIM905
IMPURE = {"click", "sqlmodel", "sqlalchemy", "sqlite3", "openpyxl", "pandas", "pathlib", "os", "io"}
PACKAGE = ROOT / "fnexx"
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path.name != "__main__.py"
}
A_COMMAND_OR_FLAG = re.compile(
    rf"\bfnexx ({'|'.join(COMMANDS)})\b|(?<![\w-])--[a-z]{{2}}|(?<=\s)-o\b"
)
OTHER_PROGRAMS_FLAGS = re.compile(r'"--(headless|convert-to|outdir)"')


def imported(module):
    """Lazy imports, and those only for types, count too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in whole)


@pytest.fixture(scope="module")
def uses():
    return {module: set(imported(module)) - {"fnexx"} for module in MODULES if module != "fnexx"}


def layer(module):
    return module.split(".")[1]


def test_imports_run_down_the_layers(uses):
    for module, used in uses.items():
        allowed = LAYERS[LAYERS.index(layer(module)) :]
        assert {layer(name) for name in used if name in MODULES} <= set(allowed), module


def test_no_modules_import_each_other(uses):
    TopologicalSorter(uses).prepare()  # raises, naming the cycle


def test_only_the_terminal_names_a_command_or_a_flag(uses):
    below = [module for module in uses if layer(module) != "cli"]
    for module in below:
        source = OTHER_PROGRAMS_FLAGS.sub("", MODULES[module].read_text(encoding="utf-8"))
        assert not A_COMMAND_OR_FLAG.search(source), module
        assert "click" not in uses[module], module


@pytest.mark.parametrize("words", ["run `fnexx season new`", "add --force", "write with -o FILE"])
def test_commands_and_flags_are_known_for_what_they_are(words):
    assert A_COMMAND_OR_FLAG.search(words)


def test_the_rules_do_no_input_or_output(uses):
    for module, used in uses.items():
        if layer(module) in ("race", "season") or re.search(r"games\..*\.rules", module):
            assert not {name.split(".")[0] for name in used} & IMPURE, module
            assert not used & {"fnexx.common.files", "fnexx.common.resources"}, module


def test_the_tables_know_nothing_of_the_language(uses):
    assert not uses["fnexx.store.tables"] & {"fnexx.common.i18n", "fnexx.common.names"}


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"sqlmodel", "tabulate", "fnexx.race", "fnexx.games"}),
        ("games dwevo", {"sqlmodel", "pandas"}),
        ("standings", {"pandas", "openpyxl", "alembic", "numpy", "fnexx.games"}),
        ("app --help", {"pandas", "openpyxl", "PIL", "numpy", "markdown_it"}),
        ("records", {"pandas", "openpyxl"}),
    ],
)
def test_a_command_loads_no_slow_library_that_it_does_not_use(small, line, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "fnexx", *line.split()]
    trace = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stderr
    assert not {entry.split("|")[-1].strip() for entry in trace.splitlines()} & unwanted
