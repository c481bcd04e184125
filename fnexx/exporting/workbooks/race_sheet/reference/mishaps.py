"""The reference page on trouble and what follows from it."""

from collections.abc import Iterator

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.race_sheet.reference.lines import Line, faces, prose, table_row
from fnexx.exporting.workbooks.styles import BODY, HEADER
from fnexx.race.ruleset import TROUBLE_ROWS, Ruleset
from fnexx.race.ruleset.keys import TroubleRow
from fnexx.views.words import cause_name, turns_text

_TROUBLE_COLUMNS = (2, 9, 9, 2, 2)


def trouble(rules: Ruleset) -> Iterator[Line]:
    labels = ("", _("Trouble"), _("Effect"), "P", "SC")
    yield table_row(*labels, widths=_TROUBLE_COLUMNS, style=HEADER)
    for key, row in zip(TROUBLE_ROWS, rules.trouble, strict=True):
        cells = (
            key,
            cause_name(row.name),
            _effect(row),
            _chance(row.penalty),
            _chance(row.safety_car),
        )
        yield table_row(*cells, widths=_TROUBLE_COLUMNS, style=BODY.but(lines=2))
    yield prose(_("P is a penalty and SC the safety car: ● always, 4+ on 1D of 4 or more."))


def accidents(rules: Ruleset) -> Iterator[Line]:
    if face := rules.checks.trouble_double:
        yield prose(_("Double {face} in a battle or duel is an accident."), face=face)
    yield prose(
        _(
            "1D of {faces} blames the attacker, else the defender. "
            "That car rolls 2D and takes row 1-(the higher die)."
        ),
        faces=faces(1, rules.battle.attacker_blamed_up_to),
    )
    yield prose(
        _("Damage adds up and comes off the value. At {limit} an automatic car retires."),
        limit=rules.damage.retire_from,
    )
    if any(row.effect == "burst" for row in rules.trouble):
        yield prose(
            _(
                "Burst: the car goes behind the last, makes no checks and must stop first. "
                "After each pit phase that it misses, it retires on 1D of {faces}."
            ),
            faces=faces(1, rules.damage.burst_retires_up_to),
        )


def safety_car(rules: Ruleset) -> Iterator[Line]:
    stay = rules.safety_car
    yield prose(
        _(
            "The turn's other checks are cancelled. It stays {short} on 1D of {faces}, else "
            "{long}. On each: stops, then every margin closes to 0, and no checks. "
            "A restart follows."
        ),
        short=turns_text(stay.short_turns),
        faces=faces(1, stay.short_up_to),
        long=turns_text(stay.long_turns),
    )


def _effect(row: TroubleRow) -> str:
    return {
        "none": "",
        "retire": _("retires"),
        "pile-up": _("all within {amount} retire"),
        "body-damage": _("body damage {amount}"),
        "mechanical-damage": _("mech. damage {amount}"),
        "drop": _("drops {amount}"),
        "burst": _("see Burst"),
        "tyre-wear": _("tyres age {amount}"),
    }[row.effect].format(amount=row.amount)


def _chance(likelihood: int | str) -> str:
    if isinstance(likelihood, int):
        return f"{likelihood}+" if likelihood < 6 else "6"
    return "●" if likelihood == "always" else ""
