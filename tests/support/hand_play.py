"""Playing by hand through the real command."""

from tests.support.leagues import small_season

ENTER = ""
TURNS = 8


def short_race(fnexx):
    """Six cars, and a first round of a few turns in which it stays dry and nothing breaks."""
    eventful_race(fnexx)
    fnexx("rules set weather.heavy_from 99")
    for key in ("light_from", "rain_starts_from"):
        fnexx(f"rules set weather.{key} 98")
    fnexx("rules set checks.trouble_double 0")


def eventful_race(fnexx):
    """As short, with the usual trouble, frequent rain, and tyres that do not last."""
    small_season(fnexx, rounds=2)
    fnexx(f"set circuits Surfers --turns {TURNS} --rain 3")
    for maker, grip, soft, hard in (("Yokosuka", 3, 12, 20), ("Vacheron", 4, 5, 14)):
        fnexx(f"set tyres {maker} --compound soft --grip {grip} --life {soft} --fade 2")
        fnexx(f"set tyres {maker} --compound hard --grip {grip - 1} --life {hard} --fade 2")
    fnexx("rules set weather.change_every 2")


def typing(lines):
    return "".join(f"{line}\n" for line in lines)


def play(fnexx, *lines, options=""):
    """What one sitting shows."""
    return fnexx(f"race --play {options}", input=typing(lines))


def logged(fnexx, kind, driver=None):
    rows = fnexx.json("log 1")
    return [row for row in rows if row["kind"] == kind and driver in (None, row.get("driver"))]


def pending(fnexx):
    return fnexx.json("status")["question"]
