"""Choosing the language of a run, before click has anything to say."""

import gettext
import locale
import os
import sys
from collections.abc import Sequence

import click

from fnexx.common import i18n
from fnexx.common.i18n import _


def choose(args: Sequence[str]) -> None:
    """Follow `--lang`, else FNEXX_LANG, else the system."""
    system = _code(_system_locale())
    i18n.set_language(system if system in i18n.LANGUAGES else "en")
    _translate_click()
    asked = _lang_option(args) or os.environ.get("FNEXX_LANG")
    if not asked:
        return
    if _code(asked) not in i18n.LANGUAGES:
        raise click.UsageError(
            _('There is no language "{name}". Available: {names}.').format(
                name=asked, names=i18n.comma_list(i18n.LANGUAGES)
            )
        )
    i18n.set_language(_code(asked))


def _lang_option(args: Sequence[str]) -> str | None:
    for index, arg in enumerate(args):
        if arg == "--":
            break
        if arg == "--lang" and index + 1 < len(args):
            return args[index + 1]
        if arg.startswith("--lang="):
            return arg.removeprefix("--lang=")
    return None


def _system_locale() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return locale.getlocale()[0] or ""


def _code(name: str) -> str:
    return name.lower().replace("-", "_").split("_")[0].split(".")[0]


def _translate_click() -> None:
    """Click asks gettext's default domain, which reads only compiled catalogs."""
    vars(gettext).update(
        dgettext=lambda domain, message: _(message),
        dngettext=lambda domain, one, many, count: i18n.ngettext(one, many, count),
    )
