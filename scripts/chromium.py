"""The system's Chromium, headless, for the tests and pictures of pages."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from selenium.webdriver import Chrome, ChromeOptions, ChromeService

_ARGUMENTS = (
    "--headless=new",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
)


def missing_programs() -> list[str]:
    return [name for name in ("chromium", "chromedriver") if not shutil.which(name)]


@contextmanager
def chromium() -> Iterator[Chrome]:
    options = ChromeOptions()
    # With both paths given, Selenium downloads nothing.
    options.binary_location = shutil.which("chromium") or "chromium"
    service = ChromeService(shutil.which("chromedriver") or "chromedriver")
    for argument in _ARGUMENTS:
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # which refuses to start as root, as in a container
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with Chrome(options, service) as browser:
        yield browser


def resize(browser: Chrome, width: int, height: int) -> None:
    """A real window cannot be made as narrow as a phone."""
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)


def prefer(browser: Chrome, colours: str = "light", motion: str = "reduce") -> None:
    features = {"prefers-color-scheme": colours, "prefers-reduced-motion": motion}
    media = [{"name": name, "value": value} for name, value in features.items()]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media})
