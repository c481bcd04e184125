"""Every driver's record, the hall of fame, and a page for one career."""

from flask import Blueprint, abort

from fnexx.app.workspace import frame, render, workspace
from fnexx.common.names import local_name
from fnexx.league.history import History
from fnexx.season.records import Career, careers
from fnexx.views.careers import career_table, stints
from fnexx.views.cast import team_liveries
from fnexx.views.records import careers_table

pages = Blueprint("careers", __name__, url_prefix="/careers")


@pages.get("")
def career_list() -> str:
    frame()  # before the seasons are read
    with workspace().league().reading_all() as stored:
        history = History(stored)
        every = careers(history.seasons, "drivers")
        return render(
            "careers",
            careers=every,
            table=careers_table(history, "drivers", every),
            famous={history.shown("drivers", it.id): it for it in history.hall_of_fame()},
        )


@pages.get("/<int:driver_id>")
def career_page(driver_id: int) -> str:
    frame()  # before the seasons are read
    with workspace().league().reading_all() as stored:
        history = History(stored)
        seasons = [season for season in history.stored if driver_id in season.drivers]
        if not seasons:
            abort(404)
        every = {career.id: career for career in careers(history.seasons, "drivers")}
        paints = {key: it for season in seasons for key, it in team_liveries(season).items()}
        driver = seasons[-1].drivers[driver_id]
        return render(
            "career",
            name=local_name(driver),
            driver=driver,
            career=every.get(driver_id, Career(driver_id)),
            is_famous=any(career.id == driver_id for career in history.hall_of_fame()),
            seasons=seasons,
            stints=stints(seasons, driver_id),
            table=career_table(history, driver_id),
            paints=paints,
            liveries=paints.values(),
        )
