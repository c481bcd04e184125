"""Looking back at a season: a web page, and a round as a draft for a blog."""

from fnexx.exporting.report.page import season_page

__all__ = ["season_page"]
