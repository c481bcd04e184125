"""The roster as grids, and each team's sheet."""

from fnexx.app.roster import changes, pages

BLUEPRINTS = (pages.pages, changes.changes)
