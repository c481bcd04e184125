"""Saved games: the set-up and the moves as they would be typed, in a small JSON file."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

from fnexx.common import files
from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.common.i18n import _
from fnexx.games import catalogue, settings
from fnexx.games.in_play import MOST_MOVES, GameInPlay, Setup

FORMAT = "fnexx saved game"
VERSION = 1
FOLDER = Path("saved-games")


def save(in_play: GameInPlay, path: Path) -> None:
    setup = in_play.setup
    document = {
        "format": FORMAT,
        "version": VERSION,
        "game": setup.game.name,
        "variant": setup.game.variant,
        "seats": setup.seats,
        "seed": setup.seed,
        # In full, and the bots' moves too, so that new defaults or better bots change no old game.
        "settings": setup.settings,
        "moves": [setup.game.words.spell(move) for move in in_play.moves],
    }
    text = json.dumps(document, ensure_ascii=False, indent=1, default=str)
    files.write_whole(path, (text + "\n").encode("utf-8"))


def load(path: Path) -> GameInPlay:
    text = files.read_text(path)
    with settings.blaming(path):
        document = _document(text)
        in_play = GameInPlay(_setup(document))
        moves = _texts(document, "moves")
        if len(moves) > MOST_MOVES:
            raise _damaged("moves")
        for number, line in enumerate(moves, 1):
            _replay(in_play, number, line)
    return in_play


def free_path(setup: Setup) -> Path:
    """A name in the folder of saved games that no other game has."""
    stem = f"{setup.game.variant or setup.game.name}-{setup.seed}"
    paths = (FOLDER / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    return next(path for path in paths if not taken(path))


def taken(path: Path) -> bool:
    # Unlike `Path.exists`, this leaves an impossible name for the writing to explain.
    return os.path.lexists(path)


def latest() -> Path:
    saved = [path for path in FOLDER.glob("*.json") if path.is_file()]
    if not saved:
        cause = _("There is no saved game in {folder}. Name the file to resume.")
        raise NotFound(cause.format(folder=FOLDER.resolve()))
    return max(saved, key=lambda path: path.stat().st_mtime_ns)


def _document(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = _("It is not a saved game, or it was cut short: {cause}.")
        raise Invalid(cause.format(cause=error)) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid(_("It is not a saved game."))
    if (version := _field(document, "version", int)) > VERSION:
        cause = _("It was saved in format {version} by a newer version. Upgrade to open it.")
        raise Invalid(cause.format(version=version))
    if version < 1:
        raise _damaged("version")
    return document


def _setup(document: dict[str, Any]) -> Setup:
    game = catalogue.find(_field(document, "game", str), document.get("variant"))
    saved = settings.overlay(settings.shipped(game.name), _field(document, "settings", dict))
    return Setup(game, tuple(_texts(document, "seats")), _field(document, "seed", int), saved)


def _replay(in_play: GameInPlay, number: int, line: str) -> None:
    try:
        if in_play.state.over:
            raise Invalid(_("The game was already over."))
        in_play.play(in_play.game.words.parse(line.lower(), in_play.view()))
    except Refusal as refusal:
        cause = _('Move {number}, "{move}", cannot be played: {cause}')
        raise Invalid(cause.format(number=number, move=line[:40], cause=refusal.cause)) from refusal


def _field(document: dict[str, Any], key: str, kind: type) -> Any:
    if type(document.get(key)) is not kind:
        raise _damaged(key)
    return document[key]


def _texts(document: dict[str, Any], key: str) -> list[str]:
    texts: list[str] = _field(document, key, list)
    if not all(isinstance(text, str) for text in texts):
        raise _damaged(key)
    return texts


def _damaged(key: str) -> Invalid:
    return Invalid(_('Its "{key}" is missing or damaged. Try an earlier copy.').format(key=key))
