"""The rules page. It holds a draft of the settings that were changed, and sends only those."""

from functools import partial
from io import BytesIO

from flask import Blueprint, request, send_file
from werkzeug import Response

from fnexx.app.forecast_routes import begin, drawn_by
from fnexx.app.forms import Reply, done, refused
from fnexx.app.transfers import uploaded
from fnexx.app.workspace import render, workspace
from fnexx.common import files, limits
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _, sentences
from fnexx.exporting import exports
from fnexx.league import rule_changes
from fnexx.league.rule_drafts import drafted
from fnexx.league.rule_words import changes_in_words, trouble_column
from fnexx.league.rulesets import rules_in
from fnexx.league.winter.long_run import long_run
from fnexx.season.winter.long_run import LongRuns
from fnexx.views import rule_sheet
from fnexx.views.forecast_charts import balance_chart
from fnexx.views.rules import consequences
from fnexx.views.winter.long_run import long_run_estimates

pages = Blueprint("rules", __name__, url_prefix="/seasons/<int:season_id>/rules")


@pages.get("")
def page(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        rules = season.rules
    return render(
        "rules",
        sections=rule_sheet.sections(rules),
        presets=rule_sheet.preset_offers(rules),
        points_presets=rule_sheet.points_offers(),
        trouble_column=trouble_column,
        asked=request.args,
    )


@pages.post("")
def apply(season_id: int) -> Reply:
    try:
        amendment = rule_changes.apply_draft(workspace().as_seen(season_id), _draft())
    except Invalid as refusal:
        return _faults(refusal)
    changed = _("Changed {rules}.").format(rules=changes_in_words(amendment.changes))
    return done(sentences(changed if amendment.changes else "", *consequences(amendment)))


@pages.post("/review")
def review(season_id: int) -> Reply:
    """What the draft would change, or what is wrong with it. Nothing is saved."""
    with workspace().reading(season_id) as season:
        try:
            changes = season.rules.changes_to(drafted(season.rules, _draft()))
        except Invalid as refusal:
            return _faults(refusal)
        notes = consequences(rule_changes.amendment_of(season, changes))
    return {"review": render("rules/review", changes=rule_sheet.changes_of(changes), notes=notes)}


@pages.post("/balance")
def balance(season_id: int) -> Reply:
    with workspace().reading(season_id) as season:
        other = drafted(season.rules, _draft())
        if seasons := request.form.get("seasons", type=int):
            rulesets = [season.rules, *([other] if other != season.rules else [])]
            eras = LongRuns([long_run(season, seasons, rules) for rules in rulesets])
            table = partial(long_run_estimates, sides=len(rulesets))
            return begin(eras, drawn_by("forecasts/long_run", table))
        study, chart = balance_chart(season, None if other == season.rules else other)
    return begin(study, drawn_by("forecasts/balance", chart))


@pages.get("/file")
def download(season_id: int) -> Response:
    ((path, content),) = exports.rules(workspace().league().narrowed(season_id)).files.items()
    return send_file(BytesIO(content), "application/toml", True, path.name)


@pages.post("/file")
def load(season_id: int) -> Reply:
    """The file's rules become the draft, so that they can be looked at before they are applied."""
    name, content = uploaded("file", limits.TEXT_BYTES)
    loaded = rules_in(files.as_text(content, name), name)
    with workspace().reading(season_id) as season:
        draft = rule_sheet.typed_changes(season.rules, loaded)
    notice = _("{file} is filled in. Nothing changes until you apply it.").format(file=name)
    return {"draft": draft, "notice": notice if draft else _("The rules are already so.")}


def _draft() -> dict[str, str]:
    """A setting's name has a dot, and the form's other fields have none."""
    return rule_sheet.as_meant({key: text for key, text in request.form.items() if "." in key})


def _faults(refusal: Invalid) -> Reply:
    return refused(refusal, faults={it.field: it.cause for it in refusal.problems})
