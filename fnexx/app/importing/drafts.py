"""Files that have been dropped on the page, each with what has been said about it so far."""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from fnexx.app.transfers import on_disk
from fnexx.common.errors import NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.importing.mapping_file import Data
from fnexx.importing.reader import Proposal, preview_file
from fnexx.league.league import League


@dataclass(frozen=True)
class Draft:
    """A correction makes a new one, under a new address, so that Back takes it back."""

    name: str
    content: bytes
    mapping: list[Data] | None = None
    """None until a guess is corrected."""
    replace: bool = False
    round: int | None = None
    sprint: bool = False
    encoding: str | None = None
    afresh: bool = False

    @property
    def options(self) -> dict[str, Any]:
        return {name: it for name, it in vars(self).items() if name not in ("name", "content")}


class Drafts:
    """Those of the last two files, since a file may be large."""

    def __init__(self) -> None:
        self._drafts: dict[str, Draft] = {}
        self._lock = Lock()
        self._previewed: tuple[Hashable, Proposal] | None = None

    def add(self, draft: Draft) -> str:
        with self._lock:
            self._drafts[ticket := secrets.token_hex(8)] = draft
            files = [*dict.fromkeys(id(it.content) for it in reversed(self._drafts.values()))][:2]
            self._drafts = {key: it for key, it in self._drafts.items() if id(it.content) in files}
        return ticket

    def __getitem__(self, ticket: str) -> Draft:
        if (draft := self._drafts.get(ticket)) is None:
            raise NotFound(_("fnexx no longer holds that file. Choose it again."), Remedy("import"))
        return draft

    def preview(self, ticket: str, league: League, state: Hashable) -> Proposal:
        """Kept while `state` is the same, so that turning to another sheet reads nothing again."""
        draft = self[ticket]
        with self._lock:
            if not self._previewed or self._previewed[0] != (ticket, state):
                self._previewed = None
                with on_disk(draft.name, draft.content) as path:
                    proposal = preview_file(league, path, **draft.options)
                    if proposal.refusal:
                        proposal.refusal.cause = proposal.refusal.cause.replace(
                            str(path), path.name
                        )
                self._previewed = (ticket, state), proposal
            return self._previewed[1]

    def forget_preview(self) -> None:
        self._previewed = None
