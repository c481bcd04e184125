"""Dwevo Area Acquisition Race as it is read and typed."""

import re

from fnexx.common.errors import Invalid
from fnexx.common.i18n import N_, _, comma_list, pgettext
from fnexx.common.table import Column
from fnexx.games.area_race import board
from fnexx.games.area_race.board import COLUMNS, GOAL, ROWS, SQUARES
from fnexx.games.area_race.rules import Action, AreaRace, AreaRaceSettings, Event, Move
from fnexx.games.game import Names, Words, grid

_CELL = 11
_SQUARES = {board.name(square): square for square in SQUARES} | {"goal": GOAL, "ゴール": GOAL}
_ACTIONS = {word: action for action in Action for word in (action.value, action[0])}
_ACTIONS |= {"移動": Action.MOVE, "制圧": Action.CLAIM}
_ARROWS = str.maketrans("↑↓←→上下左右", "udlrudlr")
_EVENTS = {
    "moved": N_("{who} rolls {roll} and moves to {square}."),
    "stayed": N_("{who} rolls {roll}, too little to leave {square}."),
    "claimed": N_("{who} rolls {roll} and claims {square}, worth {pips}."),
    "missed": N_("{who} rolls {roll} and fails to claim {square}, worth {pips}."),
    "finished": N_("{who} is first into the goal. The others have their last turns."),
}


class AreaRaceWords(Words[AreaRace, Move, Event]):
    def rules(self, settings: AreaRaceSettings) -> str:
        return _(
            "Dwevo Area Acquisition Race is by 刺身夜行, for the dice of 珍ぬ.\n"
            "Go from a1 to the goal at f5, claiming squares. A turn is one of:\n"
            "- Move. Roll a d{move_die} for action points and spend them all, 1 a step, up, down,\n"
            "  left or right. Leaving a square that you do not own costs its pips extra.\n"
            "  If you cannot pay, you stop there. Pieces never block. Nobody leaves f5.\n"
            "- Claim an unowned square that you stand on: roll a d{claim_die} above its pips.\n"
            "Turns for each of the others once somebody enters the goal: {last_turns}.\n"
            "Score the pips you own, less {step_penalty} a step from the goal, never below 0.\n"
            "Ties go to most pips, then to most 5s, 4s and so on; then the win is shared.\n"
            "House rule: tokens are unlimited."
        ).format(**settings._asdict())

    def help(self, view: AreaRace) -> str:
        return _(
            "On a square that can be claimed, type claim (c) or move (m). Elsewhere the die\n"
            "is rolled for you. Then type a square marked *, such as c2, or your steps as\n"
            "u, d, l and r, such as rru."
        )

    def screen(self, view: AreaRace, names: Names) -> str:
        ends = [move for move in view.legal_moves() if isinstance(move, int)]
        if ends:
            question = _("You rolled {points}. Where to? {squares}").format(
                points=view.points, squares=comma_list([board.name(end) for end in ends])
            )
        else:
            question = _("Claim {square} or move? Either needs a roll of {roll} or more.").format(
                square=board.name(view.square), roll=view.pips[view.square] + 1
            )
        if view.first_home is not None and not view.laps_left:
            question = _("This is your last turn.") + " " + question
        return "\n\n".join([_drawing(view, ends), self._scores(view, names), question])

    def parse(self, line: str, view: AreaRace) -> Move:
        if line in _ACTIONS:
            return _ACTIONS[line]
        typed = re.sub(r"^(go|move)\b|[\s,、*]", "", line)
        if typed in _SQUARES:
            return _SQUARES[typed]
        steps = re.sub("up|down|left|right", lambda word: word[0][0], typed.translate(_ARROWS))
        if steps and set(steps) <= board.DIRECTIONS.keys():
            return view.walk(steps)
        cause = _('"{line}" is not claim, move, a square from a1 to f5, or steps such as rru.')
        raise Invalid(cause.format(line=line))

    def spell(self, move: Move) -> str:
        return board.name(move) if isinstance(move, int) else move.value

    def describe(self, event: Event, state: AreaRace, names: Names, viewer: int | None) -> str:
        return _(_EVENTS[event.kind]).format(
            who=names[event.seat],
            roll=event.roll,
            square=board.name(event.square),
            pips=state.pips[event.square],
        )

    def columns(self) -> list[Column]:
        return [
            Column("squares", _("Claimed")),
            Column("pips", _("Pips")),
            Column("steps", _("Steps to goal")),
        ]

    def feature_headers(self) -> tuple[str, str]:
        return _("Feat"), pgettext("games", "Times")

    def feature_name(self, feature: str, settings: AreaRaceSettings) -> str:
        goals = {"first_home": _("First into the goal"), "home": _("Reached the goal")}
        return goals.get(feature) or _("Claimed a {pips}").format(pips=feature[-1])

    def ending(self, state: AreaRace, names: Names) -> str:
        best, second = sorted(map(state.rank, range(state.players)), reverse=True)[:2]
        drawing = _drawing(state, [])
        if best[0] != second[0] or best == second:
            return drawing
        if best[1] != second[1]:
            return drawing + "\n\n" + _("The tie goes to the most pips owned.")
        return drawing + "\n\n" + _("The tie goes to the most squares of the highest value.")

    def _scores(self, view: AreaRace, names: Names) -> str:
        columns = [Column("name", _("Player")), *self.columns(), Column("score", _("Score"))]
        rows = [
            {"name": name, **standing.details, "score": standing.score}
            for name, standing in zip(names, view.standings(), strict=True)
        ]
        return grid(columns, rows)


def _drawing(state: AreaRace, reachable: list[int]) -> str:
    """In ASCII, because Japanese consoles disagree on how wide a box-drawing character is."""
    rule = "  +" + ("-" * _CELL + "+") * COLUMNS
    letters = (board.name(column)[0].center(_CELL) for column in range(COLUMNS))
    lines = [("   " + " ".join(letters)).rstrip(), rule]
    for row in reversed(range(ROWS)):
        squares = SQUARES[row * COLUMNS : (row + 1) * COLUMNS]
        cells = (_cell(state, square, square in reachable) for square in squares)
        lines += [f"{row + 1} |{'|'.join(cells)}|", rule]
    key = _("Numbers are pips. [1]: owned by #1. @12: #1 and #2. *: you can end here.")
    return "\n".join([*lines, "  " + key])


def _cell(state: AreaRace, square: int, reachable: bool) -> str:
    """One line, so that the board and the question fit 24 rows."""
    value = "GOAL" if square == GOAL else str(state.pips[square] or "")
    if square in state.owners:
        value += f"[{state.owners[square] + 1}]"
    seats = "".join(str(seat + 1) for seat, at in enumerate(state.pieces) if at == square)
    text = f"{value:<4} @{seats}" if seats else value
    # With four pieces on a square, the margin gives way.
    return f" {text}".ljust(_CELL - 1)[1 - _CELL :] + ("*" if reachable else " ")
