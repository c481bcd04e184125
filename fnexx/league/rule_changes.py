"""Changing a season's ruleset."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fnexx.common import names
from fnexx.common.i18n import N_, _, comma_list, in_each_language
from fnexx.league.league import League, Step
from fnexx.league.rule_drafts import drafted
from fnexx.league.rule_words import changes_in_words
from fnexx.league.stored_season import StoredSeason
from fnexx.race.ruleset import Ruleset
from fnexx.season.standings import PRESETS


@dataclass(frozen=True)
class Amendment:
    changes: Mapping[str, tuple[object, object]]
    """Each changed key's old and new value."""
    rescored_rounds: int
    first_round: int | None


def change(league: League, values: Mapping[str, object]) -> Amendment:
    """By dotted key, as typed or as stored."""
    return _amend(league, lambda old: old.with_values(values))


def apply_draft(league: League, values: Mapping[str, object]) -> Amendment:
    """Like `change`, but a refusal has every fault, and names the settings in words."""
    return _amend(league, lambda old: drafted(old, values))


def score_by(league: League, points: str) -> Amendment:
    return _amend(league, lambda old: with_points(old, points))


def replace(league: League, rules: Ruleset) -> Amendment:
    return _amend(league, lambda old: rules)


def _amend(league: League, rewrite: Callable[[Ruleset], Ruleset]) -> Amendment:
    step = Step(N_("a change of the rules"))  # as older leagues have it in their journals
    with league.changing(step) as season:
        rules = rewrite(season.rules)
        if changes := season.rules.changes_to(rules):
            season.set_rules(rules)
            step.label = N_("the change of {rules}")
            step.details = {"rules": in_each_language(lambda: changes_in_words(changes))}
        return amendment_of(season, changes)


def amendment_of(season: StoredSeason, changes: Mapping[str, tuple[object, object]]) -> Amendment:
    """With what these changes do to the season."""
    scoring = {key for key in changes if key.startswith("points.")}
    racing = {key for key in changes.keys() - scoring if not key.startswith("offseason.")}
    return Amendment(
        changes,
        len(season.played) if scoring else 0,
        season.first_open_round if racing else None,
    )


def with_points(rules: Ruleset, typed: str) -> Ruleset:
    return rules.with_values(points_values(typed))


def points_values(typed: str) -> dict[str, object]:
    """`typed` is a preset's name, or a table with commas such as 12,9,7. Neither has bonuses."""
    if "," in names.exact_key(typed):
        table, best_results = typed, 0
    else:
        way_out = _("The presets are {names}; or give a table such as 12,9,7.")
        name = names.find(
            typed,
            PRESETS,
            lambda name: [name, "-".join(map(str, PRESETS[name].table))],
            _("points preset"),
            way_out.format(names=comma_list(list(PRESETS))),
        )
        table, best_results = ",".join(map(str, PRESETS[name].table)), PRESETS[name].best_results
    values: dict[str, object] = {"table": table, "best_results": best_results, "best_of": "none"}
    values |= {"pole": 0, "fastest_lap": 0}
    return {f"points.{key}": value for key, value in values.items()}
