"""Whether the grand-prix preset gives races with gaps, and what its measured driver gives up.

Usage: python benchmarks/gaps.py
"""

from dataclasses import replace

from fairness import BANDS, CARS, Season, simulate
from measure import Report, fnexx, run, scratch_folder

from fnexx.league import forecasts
from fnexx.league.league import DEFAULT_PATH, League
from fnexx.league.presets import find_preset
from fnexx.race.autopilot.driver import AutoDriver
from fnexx.race.setup import RaceSetup

RACES = 2000


class BoldDriver(AutoDriver):
    def __init__(self, setup: RaceSetup) -> None:
        super().__init__(replace(setup, rules=setup.rules.with_value("automatic.style", "bold")))


def main() -> None:
    with scratch_folder():
        run(fnexx("season", "new", "Sample"))
        with League(DEFAULT_PATH).reading() as season:
            balance = forecasts.balance(season, find_preset("grand-prix").rules)
    report, found = Report(), simulate(balance, RACES)

    bands = BANDS | {
        "wins_from_pole": (0.3, 0.5),
        "overtakes": (0, 90),
        "lead_changes": (0, 4),
        "zero_margins": (0, round(found.mean((0, "zero_margins")).low, 3)),
    }
    for measure, (low, high) in bands.items():
        original, ours = (found.mean((side, measure)).value for side in (0, 1))
        what = f"{measure}: {ours:.3f}, and {original:.3f} under the original"
        if low:
            report.at_least(what, ours, low, "")
        report.at_most(what, ours, high, "")

    for name, car in CARS.items():
        measured, bold = (
            simulate(Season(balance.calendars[1], car, driver), RACES).mean("points")
            for driver in (AutoDriver, BoldDriver)
        )
        for style, points in (("measured", measured), ("bold", bold)):
            margin = points.high - points.value
            print(f"{name}, {style} in a measured field: {points.value:.2f} ± {margin:.2f} points")
    report.finish()


if __name__ == "__main__":
    main()
