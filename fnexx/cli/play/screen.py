"""What the player sees of a sitting, and the line that they type."""

import os
from collections.abc import Iterable
from functools import partial
from itertools import groupby

import click

from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.play import asking
from fnexx.cli.play.drawing import Drawing, Page
from fnexx.cli.play.vocabulary import meaning
from fnexx.common.i18n import _
from fnexx.common.narrow import narrow_line
from fnexx.common.table import printable
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.race.events import GridSet
from fnexx.race.questions import Question
from fnexx.views.board import live_board, timing
from fnexx.views.commentary import commentary
from fnexx.views.pit_wall import charge, order_lines
from fnexx.views.prompt import Prompt, prompt

_NARROWEST, _WIDEST = 40, 110
_LINES_BESIDES_CARS = 10
"""The rest of a board, and the prompt."""
_LINES_OF_A_QUESTION = 4
_FEWEST_CARS = 8


class Screen:
    def __init__(self, saved: SavedPlay, terminal: Terminal) -> None:
        self._play, self._line_up = saved.play, saved.line_up
        self._weekend, self._terminal = saved.play.weekend, terminal
        self._told = 0
        self._headed: int | None = None
        self._board_shows: int | None = None
        """`_moves()` when the board was last drawn."""
        self._unread_lines = 0
        self._tips_given: set[str] = set()

    def say(self, text: str, indent: str = "", stressed: bool = False) -> None:
        page = self._page()
        lines = narrow_line(indent + printable(text), page.columns)
        self.lines(map(page.stress, lines) if stressed else lines)

    def lines(self, lines: Iterable[str]) -> None:
        if text := list(lines):
            self._terminal.draw("\n".join(text))
            self._unread_lines += len(text)

    def has_room_for(self, lines: int) -> bool:
        size = self._terminal.size
        return size is None or lines + _LINES_OF_A_QUESTION <= size.lines

    def retell(self, from_turn: int | None = None) -> None:
        """Take the commentary up again at the start of a turn, or else from now on."""
        events, self._headed, self._board_shows = self._weekend.events, None, None
        self._told = sum(from_turn is None or event.turn < from_turn for event in events)

    def skip_commentary(self) -> None:
        self._told = len(self._weekend.events)

    def catch_up(self) -> None:
        """Tell what has happened since the last prompt."""
        wall, names = self._play.wall, self._line_up.names
        followed = wall.managed.union(filter(wall.rolls_for, range(len(names))))
        untold, self._told = self._weekend.events[self._told :], len(self._weekend.events)
        for turn, group in groupby(untold, key=lambda event: event.turn):
            events = list(group)
            for remark in commentary(events, self._weekend.setup, names, followed):
                self.head(turn)
                self.say(remark.text, indent="  ", stressed=remark.is_incident)
            if isinstance(events[-1], GridSet):
                self.pole()
                if not self._play.qualifying_only:  # that ends with the grid in full
                    self.grid()

    def pole(self) -> None:
        first = self._weekend.grid[0]
        if first.best is not None:
            line = _("{driver} takes pole with {total}.")
            driver = self._line_up.full_names[first.car]
            self.lines([""])
            self.say(line.format(driver=driver, total=first.best), stressed=True)

    def grid(self) -> None:
        draw = Drawing(self._line_up, self._play.wall.managed, self._page())
        self.lines(draw.grid(self._weekend.grid))
        self._headed = None

    def board(self, whole: bool = False) -> None:
        page = self._page()._replace(rows=None) if whole else self._page()
        draw, weekend = Drawing(self._line_up, self._play.wall.managed, page), self._weekend
        is_qualifying = weekend.phase == "qualifying"
        if (
            lines := draw.timing(timing(weekend))
            if is_qualifying
            else draw.board(live_board(weekend))
        ):
            self.lines(["", page.stress(lines[0]), *lines[1:]])
            self.orders()
        self._board_shows, self._headed = self._moves(), None

    def charge(self) -> None:
        """Whom the player manages, and whose dice they roll."""
        self.say(charge(self._play.wall, self._line_up.names))

    def arrangements(self) -> None:
        self.charge()
        if not self.orders():
            self.say(_("There are no standing orders."))

    def orders(self) -> bool:
        """List the standing orders, and say whether there were any."""
        orders = self._play.wall.standing_orders(self._weekend)
        for line in order_lines(orders, self._line_up.names, self._weekend.setup.venue.turns):
            self.say(line)
        return bool(orders)

    def prompt(self, again: bool = False) -> str:
        """Ask for a line. `again` leaves out the numbers, which are still on the screen."""
        asked = prompt(self._play, self._line_up.names)
        if asked.question:
            self._put(asked, asked.question, again)
        elif self._board_shows != self._moves():
            self.board()
        self._unread_lines = 0
        return self._terminal.ask(asking.input_line(self._play, asked, self._line_up.names))

    def confirm(self, question: str, default: bool) -> bool:
        """Anything but a yes, or Enter where yes is the default, is a no."""
        line = self._terminal.ask(asking.yes_or_no_line(question, default))
        return meaning(line) == "yes" if line.strip() else default

    def _moves(self) -> int:
        """How many answers there are that may have changed the board."""
        return sum(not it.is_ruling or it.value.action != "note" for it in self._weekend.answers)

    def _put(self, asked: Prompt, question: Question, again: bool) -> None:
        odds = [asking.odds_line(asked.odds, self._line_up.names)] if asked.odds else []
        self.head(question.turn)
        self.say(asked.headline, stressed=True)
        offered = asking.tips(self._play, question)
        tips = [tip for subject, tip in offered.items() if subject not in self._tips_given]
        self._tips_given.update(offered)
        for line in () if again else (*odds, *asked.notes, *asked.tyres_in_words(), *tips):
            self.say(line, indent="  ")

    def head(self, turn: int) -> None:
        if turn != self._headed:
            title = _("Turn {turn}").format(turn=turn) if turn else _("Qualifying")
            self.lines(["", f"--- {title} ---"])
            self._headed = turn

    def _page(self) -> Page:
        if (size := self._terminal.size) is None:
            return Page()
        columns = min(max(size.columns - 1, _NARROWEST), _WIDEST)
        # The board gives way, so that it does not push the commentary off the screen unread.
        rows = max(size.lines - self._unread_lines - _LINES_BESIDES_CARS, _FEWEST_CARS)
        if os.environ.get("NO_COLOR"):
            return Page(columns, rows)
        return Page(columns, rows, _paint, partial(click.style, bold=True))


def _paint(text: str, colour: str | None) -> str:
    if colour is None:
        return text
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    is_light = 0.299 * red + 0.587 * green + 0.114 * blue > 150
    return click.style(text, fg=(0, 0, 0) if is_light else (255, 255, 255), bg=(red, green, blue))
