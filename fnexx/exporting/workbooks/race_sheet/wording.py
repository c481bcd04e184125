"""The facts at the head of the race sheet's pages, and the notes at their foot."""

from collections.abc import Iterable

from fnexx.common.i18n import _, comma_list, pgettext, sentences
from fnexx.common.table import plain
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.race.rules.length import is_two_turn_lap
from fnexx.race.rules.sprint import sprint_venue
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Venue
from fnexx.season.standings import scale
from fnexx.views.words import compound_name, country_name, speed_name, turns_text


def page_title(card: RaceCard, subject: str) -> str:
    return f"{card.title}  ·  {subject}"


def circuit_facts(card: RaceCard) -> str:
    venue = card.venue
    if venue is None:
        return _("The circuit's facts are incomplete, so there are no driving values and no chart.")
    facts = [
        country_name(card.season.circuits[venue.circuit_id].country),
        _("{km} km, {laps} laps").format(km=plain(venue.length_km), laps=venue.laps),
        turns_text(venue.turns),
        _sprint_fact(card, venue),
        _("{speed} speed").format(speed=speed_name(venue.speed)),
        _("street circuit") if venue.street else None,
        _("rain rating {rain}").format(rain=venue.rain),
        _("pits open on even turns") if is_two_turn_lap(venue.length_km, card.rules) else None,
    ]
    return "  ·  ".join(filter(None, facts))


def _sprint_fact(card: RaceCard, venue: Venue) -> str | None:
    if not card.season.round(card.number).sprint:
        return None
    return _("sprint: {turns}").format(turns=turns_text(sprint_venue(venue, card.rules).turns))


def tyre_name(compound: str) -> str:
    """For a narrow column."""
    if compound == "intermediate":
        return pgettext("narrow column", "intermediate")
    return compound_name(compound)


def weather_letter(weather: str) -> str:
    return {
        "fine": pgettext("one letter for fine", "F"),
        "light": pgettext("one letter for light rain", "L"),
        "heavy": pgettext("one letter for heavy rain", "H"),
    }[weather]


def grid_notes(card: RaceCard) -> list[str]:
    rules = card.rules
    weather = _(
        "Weather, before each session: 2D + the rain rating of {light} or more is light rain, "
        "{heavy} or more heavy. Rain adds the wet bonus and takes {light_cost} (light) or "
        "{heavy_cost} (heavy)."
    ).format(
        light=rules.weather.light_from,
        heavy=rules.weather.heavy_from,
        light_cost=rules.weather.light_cost,
        heavy_cost=rules.weather.heavy_cost,
    )
    if card.result and not card.race:
        return [_("This round was imported. Any ratings shown are today's."), weather]
    return [*filter(None, [weather, _pre_qualifying_rule(card), _qualifying_rule(rules)])]


def _pre_qualifying_rule(card: RaceCard) -> str:
    if not (called := sum(car.pre_qualifies for car in card.cars)):
        return ""
    places = called - len(card.cars) + card.rules.qualifying.pre_qualifying
    message = _("PQ: first, the cars without a dash make one attempt, and the best {count} go on.")
    return message.format(count=places)


def _qualifying_rule(rules: Ruleset) -> str:
    qualifying = rules.qualifying
    if qualifying.format == "knockout":
        order = _(
            "Qualifying: value + {dice}D, once in each part. Cars that go through: {cuts}. "
            "Each part orders those that it puts out."
        )
        tyres = _(
            "Cars in the last part start on its tyres, aged {wear}, unless the weather changes."
        )
    else:
        order = _(
            "Qualifying: value + {dice}D, everyone in turn for each attempt. The best counts."
        )
        tyres = _("Cars start on these tyres, aged {wear}, unless the weather changes.")
    return sentences(
        order.format(dice=qualifying.dice, cuts=comma_list([*map(str, qualifying.knockout_cuts)])),
        _("All {face}s is no time (×).").format(face=qualifying.failed_face)
        if qualifying.failed_face
        else "",
        _("Of equal totals the earlier wins. At most {size} start.").format(
            size=qualifying.grid_size
        ),
        tyres.format(wear=turns_text(rules.tyres.qualifying_wear)),
    )


def board_notes() -> list[str]:
    return [
        _(
            "The margin is the number of empty squares to the car ahead. It grows a square at a "
            "time: the car ahead advances or, if blocked, the follower and the unbroken line "
            "behind it move back."
        ),
        _(
            "A car that drops or flies onto a taken square gets it. The occupant and the unbroken "
            "line beside it shift one square toward where that car came from."
        ),
        sentences(
            _("If the track runs out, move every car along alike: only the gaps count."),
            _("Turns: shaded, the pit lane is shut; framed, roll the weather first."),
        ),
    ]


def chart_notes(card: RaceCard, venue: Venue, is_marked: bool) -> list[str]:
    """How to fill it in, which is also how to read it."""
    boxes = _(
        "Boxes: the position after the turn, or × on retiring; turns may be left out. "
        "Shaded: pit lane shut."
    )
    marks = _("Black: a stop. Framed: a drive-through. Underlined: trouble.")
    lapped = _("Slanted: lapped.") if card.rules.lapping.enabled else ""
    own: Iterable[str] = next(iter(card.makers.values()), ())
    first, *others = [card.tyres[compound].letters for compound in own] or ["S", "H"]
    fitted = next(iter(others), first)
    tyres = _(
        "Tyres: “{first}, {stop}” starts on {first} and stops for {fitted} on turn {turn}. "
        "Damage: B2 is body, M1 mechanical."
    ).format(first=first, fitted=fitted, stop=stop_text(fitted, 12), turn=12)
    safety_car = _("SC: mark each turn behind the safety car.")
    sprint = _(
        "The sprint (a house rule) comes before the Grand Prix, from the same grid, with its own "
        "weather and free new tyres. Damage and tyre wear do not carry over."
    )
    notes = [
        sentences(boxes, *([marks, lapped] if is_marked else [])),
        sentences(tyres, safety_car),
    ]
    notes.append(_weather_rolls(card.rules, venue))
    return [*notes, *([sprint] if card.sprint else [])]


def _weather_rolls(rules: Ruleset, venue: Venue) -> str:
    weather = rules.weather
    start = _(
        "Weather (F fine, L light rain, H heavy), rain rating {rain}. Turn 1: 2D{rain:+} of "
        "{light}+ is L, {heavy}+ is H."
    ).format(rain=venue.rain, light=weather.light_from, heavy=weather.heavy_from)
    later = _(
        "Other framed turns: if F, {starts}+ is L; in rain, 1D up to {drier} "
        "is drier, from {wetter} wetter."
    ).format(
        starts=weather.rain_starts_from,
        drier=weather.drier_up_to,
        wetter=weather.wetter_from,
    )
    return sentences(start, later if weather.change_every else "")


def stop_text(letters: str, turn: int) -> str:
    return f"{letters}{':' * letters[-1:].isdigit()}{turn}"


def result_notes(card: RaceCard) -> list[str]:
    table = "-".join(map(plain, scale(card.season.rules.points, card.sprint).table))
    scoring = _("Points: {table}. The fastest lap is the highest total of a car's own check.")
    filling = _(
        "Position: a number, or DNF with its Cause. A note's Turn: a number, Q for qualifying, "
        "or none for the whole race."
    )
    return [scoring.format(table=table), *([] if card.result else [filling])]


def grid_advice() -> str:
    return _(
        "Type the totals (x for no time) and each car's Grid slot, or DNQ. The values follow the "
        "weather, the tyre and the ratings on the team sheet."
    )


def result_advice() -> str:
    return _(
        "To record the race, type each Position, save the file and import it. All else is "
        "optional: whatever you type here, on the chart and under Qualifying comes with it."
    )
