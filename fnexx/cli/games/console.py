"""The terminal at which the games are played."""

from fnexx.cli.kit.terminal import Terminal
from fnexx.common.narrow import narrow_text


class Console(Terminal):
    """Folds a long line between words, where the terminal would cut through one."""

    def say(self, text: str) -> None:
        size = self.size
        super().say(narrow_text(text, size.columns - 1) if size else text)
