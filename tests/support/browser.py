"""What the app's tests in Chromium need and check."""

import pytest

from scripts.chromium import missing_programs
from tests.support.command import ROOT

MISSING = missing_programs()
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = 375, 700
# Describing every node that passes is most of axe's time.
_RUN_AXE = """axe.run({ resultTypes: ["violations"] })
  .then(({ passes, violations }) => arguments[0]({ passes: passes.length, violations }))"""

needs_chromium = pytest.mark.skipif(bool(MISSING), reason=f"not on PATH: {', '.join(MISSING)}")


def serious_faults(seat):
    seat.run(AXE.read_text(encoding="utf-8"))
    report = seat.browser.execute_async_script(_RUN_AXE)
    assert report["passes"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in report["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
