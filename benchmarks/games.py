"""How often each bot beats the one below it, and how long a match with a strong bot takes.

Usage: python benchmarks/games.py [GAME_OR_VARIANT]...
"""

import json
import subprocess
import sys

from measure import Command, Report, fnexx, run, scratch_folder

from fnexx.games.catalogue import GAMES
from fnexx.games.game import Game

LADDER = (("greedy", "random"), ("strong", "greedy"))


def match(game: Game, seats: list[str], games: int) -> Command:
    variant = ["--variant", game.variant] if game.variant else []
    options = ["--seats", ",".join(seats), "--games", games, "--seed", 1, "--format", "json"]
    return fnexx("games", game.name, *variant, *options)


def measure(game: Game, report: Report) -> None:
    name = game.variant or game.name
    rivals, target = (3, 35) if game.variant else (1, 60)
    for better, worse in LADDER:
        command = match(game, [better, *[worse] * rivals], 1000)
        row = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[0]
        what = f"{name}: {better} against {rivals} {worse} ({row['low']:.1%} - {row['high']:.1%})"
        report.at_least(what, 100 * row["win_share"], target, "%")
    cost = run(match(game, ["strong", "greedy", "greedy", "greedy"], 400))
    report.at_most(f"{name}: 400 games, strong against 3 greedy", cost.seconds, 120, "s")


def main() -> None:
    report = Report()
    with scratch_folder():
        for game in GAMES:
            if not sys.argv[1:] or {game.name, game.variant} & set(sys.argv[1:]):
                measure(game, report)
    report.finish()


if __name__ == "__main__":
    main()
