"""The manual's commands run, its links and labels are real, and its languages agree."""

import re
import shlex
import shutil
from collections import Counter
from functools import cache
from itertools import pairwise
from urllib.parse import unquote

import click
import polib
import pytest
from markdown_it import MarkdownIt

from fnexx import __version__
from fnexx.api import LeagueFile
from fnexx.app.manual import anchor_of
from fnexx.cli.root import app
from tests.support.command import ROOT
from tests.support.help import every_command

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
DOCS = ROOT / "docs"
TWINS = {DOCS / page.name: page for page in DOCS.glob("ja/*.md")}
TWINS[ROOT / "README.md"] = ROOT / "README.ja.md"
WALKTHROUGHS = [
    "README.md",
    "docs/first-season.md",
    "docs/house-rules.md",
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
    if page not in ("README.md", "docs/league.md"):  # the README runs a whole season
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


@cache
def tokens(page):
    """Those of its blocks and of their text, in one row."""
    found = MarkdownIt().enable("table").parse(read(page))
    every = (token for block in found for token in (block, *(block.children or ())))
    return [token for token in every if token.content or token.type != "text"]


def after(kind, page):
    return [token for before, token in pairwise(tokens(page)) if before.type == kind]


def anchors(page):
    return [anchor_of(heading.content) for heading in after("heading_open", page)]


def links(page):
    """Each link's or picture's file, and its anchor."""
    for token in tokens(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and not target.startswith("https:"):
            path, _, anchor = unquote(target).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def test_links_lead_somewhere():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_contents_list_every_page_and_every_picture_is_shown():
    assert {*DOCS.glob("*.md")} - {path for path, _ in links(DOCS / "README.md")} == {
        DOCS / "README.md"
    }
    assert {*DOCS.glob("images/*")} <= {path for page in PAGES for path, _ in links(page)}


def japanese_twin(path):
    """A page that has none is linked to in English. A picture must have one."""
    if path.suffix == ".png":
        return path.with_suffix(".ja.png")
    return TWINS.get(path, path)


def outline(page):
    kinds = ("heading_open", "tr_open", "list_item_open", "fence")
    return [token.tag for token in tokens(page) if token.type in kinds]


def commands_on(page):
    lines = [line for it in tokens(page) if it.type == "fence" for line in it.content.splitlines()]
    return [shlex.split(it, comments=True) for it in lines if it.startswith(("fnexx ", "python "))]


def places(found):
    """An anchor is known by its heading's number."""
    return Counter((path, anchor and anchors(path).index(anchor)) for path, anchor in found)


@pytest.mark.parametrize("english", TWINS, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_japanese_page_keeps_in_step_with_the_english(english):
    japanese = TWINS[english]
    assert outline(japanese) == outline(english)
    assert commands_on(japanese) == commands_on(english)
    # The READMEs link to each other.
    expected = {
        (english if path == japanese else japanese_twin(path), heading): count
        for (path, heading), count in places(links(english)).items()
    }
    assert places(links(japanese)) == expected


def labels(page):
    """What is in bold, but for the mark of a house rule."""
    found = (token.content for token in after("strong_open", page))
    return [words for words in found if not words.startswith("[")]


@cache
def catalogue():
    files = (ROOT / "data/locale/ja").glob("*.po")
    entries = [(it.msgid, it.msgstr) for file in files for it in polib.pofile(str(file))]
    return [*entries, ("Markdown", "Markdown")]  # a name, and so never translated


def translations(label):
    """The manual's season is always 2027."""
    wanted = label.replace("2027", "{season}")
    return {japanese.replace("{season}", "2027") for it, japanese in catalogue() if it == wanted}


def test_what_is_in_bold_is_a_label_of_the_app_in_both_languages():
    # Installing names the buttons of Windows and macOS.
    for english in TWINS.keys() - {DOCS / "install.md"}:
        japanese = labels(TWINS[english])
        assert len(japanese) == len(labels(english)), english
        for label in labels(english):
            assert translations(label) & {*japanese}, f"{english.name}: {label}"
        assert {*japanese} <= {it for label in labels(english) for it in translations(label)}


def test_version_and_completion(fnexx):
    assert fnexx("--version") == f"fnexx {__version__}\n"
    asking = {"_FNEXX_COMPLETE": "bash_complete", "COMP_WORDS": "fnexx set dr", "COMP_CWORD": "2"}
    assert fnexx.process("", env=asking).stdout.split() == [b"plain,drivers"]
