"""What the reference page says, from the round's own ruleset."""

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.reference import checks, mishaps, strategy
from fnexx.exporting.workbooks.race_sheet.reference.lines import Section


def panels(card: RaceCard) -> list[list[Section]]:
    rules = card.rules
    racing = [
        Section(_("A turn"), [*checks.turn()]),
        Section(_("Start and restart: value + 2D"), [*checks.start(rules)]),
        Section(_("Challenge: value + 2D each"), [*checks.challenge(rules)]),
        Section(_("Battle, at margin 0"), [*checks.battle(rules)]),
    ]
    trouble = [
        Section(_("Trouble: 2D, low die first"), [*mishaps.trouble(rules)]),
        Section(_("Accidents and damage"), [*mishaps.accidents(rules)]),
    ]
    planning = [
        Section(_("Tyres: grip / life / fade"), [*strategy.tyres(card)]),
        Section(_("Weather"), [*strategy.weather(rules)]),
        Section(_("Pit stops"), [*strategy.pits(rules)]),
        Section(_("Safety car"), [*mishaps.safety_car(rules)]),
    ]
    if rules.lapping.enabled:
        planning.append(Section(_("Lapped cars"), [*strategy.lapping(rules)]))
    return [racing, trouble, planning]
