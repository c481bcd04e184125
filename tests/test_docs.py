"""The manual's commands run, and no command is missing from it."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from fnexx import __version__
from fnexx.api import LeagueFile
from fnexx.cli.root import app
from tests.support.command import ROOT
from tests.support.help import every_command

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
WALKTHROUGHS = [
    "README.md",
    "README.ja.md",
    "docs/championship.md",
    "docs/first-season.md",
    "docs/importing.md",
    "docs/league.md",
    "docs/off-season.md",
    "docs/safety.md",
]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


@pytest.mark.parametrize("page", WALKTHROUGHS)
def test_a_pages_commands_run_in_order(fnexx, page, request):
    if page in (
        "README.ja.md",
        "docs/off-season.md",
        "docs/safety.md",
    ):  # the README runs a whole season
        request.getfixturevalue("short_sample")
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    lines = "".join(blocks(page, "sh")).replace("python scripts/run.py", "fnexx").splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("fnexx ")]
    assert commands
    for words in commands:
        if words != ["app"]:  # which runs until it is stopped, and has tests of its own
            fnexx("", *words, input="quit\n")


def test_the_api_page_runs_and_lists_every_method(capsys):
    (example,) = blocks("docs/api.md", "python")
    exec(example, {})
    assert "Round 18 has not been run" in capsys.readouterr().out
    for method in (name for name in vars(LeagueFile) if not name.startswith("_")):
        assert f"`{method}(" in read("docs/api.md")


def test_every_command_is_in_the_manual():
    manual = "\n".join(map(read, PAGES))
    for line, command in every_command():
        takes_a_kind = line.split(" ")[0] in ("add", "set", "adjust")
        if not isinstance(command, click.Group) and not takes_a_kind:
            assert f"`{line}`" in read("docs/commands.md") or f"fnexx {line}" in manual, line


def test_every_command_has_examples_that_parse():
    for line, command in every_command():
        assert command.examples, line
        for example in command.examples:
            if "--help" not in example:
                parse(app, shlex.split(example)[1:])


def parse(command, words, parent=None):
    with command.make_context(command.name, words[:], parent) as context:
        if isinstance(command, click.Group) and (rest := subcommand_words(command, context, words)):
            _name, subcommand, remaining = command.resolve_command(context, rest)
            parse(subcommand, remaining, context)


def subcommand_words(group, context, words):
    return group.make_parser(context).parse_args(words[:])[1]


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page)):
            assert Path(page.parent, target).exists(), f"{page}: {target}"


def test_version_and_completion(fnexx):
    assert fnexx("--version") == f"fnexx {__version__}\n"
    asking = {"_FNEXX_COMPLETE": "bash_complete", "COMP_WORDS": "fnexx set dr", "COMP_CWORD": "2"}
    assert fnexx.process("", env=asking).stdout.split() == [b"plain,drivers"]
