"""What each step of a winter is called, and what it is for."""

from fnexx.common.i18n import N_, _
from fnexx.season.winter.state import StepName

_STEPS: dict[StepName, tuple[str, str]] = {
    "money": (
        N_("Prizes and sponsors"),
        N_("A team's budget is its prize for last season, and a roll for sponsors."),
    ),
    "development": (
        N_("Development"),
        N_("Each maker rolls. The better a part already is, the harder it is to improve."),
    ),
    "suppliers": (
        N_("Suppliers"),
        N_("Every deal may end. The richest team then has first pick of the makers with room."),
    ),
    "ageing": (
        N_("A year older"),
        N_("Each driver rolls. The young tend to improve, and the old to decline."),
    ),
    "retirement": (N_("Farewells"), N_("The oldest drivers roll to see whether they race on.")),
    "rookies": (N_("Rookies"), N_("New drivers arrive, and look for a seat in the next step.")),
    "seats": (
        N_("The driver market"),
        N_("Teams sign one driver each, most money left first. Whoever finds no seat leaves."),
    ),
    "accounts": (
        N_("Accounts"),
        N_("Parts and drivers are paid. A surplus funds next winter's development; debt costs."),
    ),
}


def step_name(step: StepName) -> str:
    return _(_STEPS[step][0])


def step_guide(step: StepName) -> str:
    return _(_STEPS[step][1])
