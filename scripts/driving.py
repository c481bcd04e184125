"""Playing the app in Chromium, for its tests, its benchmark and its picture."""

from collections.abc import Callable
from random import Random
from typing import Any

from selenium.webdriver import Chrome
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

LAPTOP = 1366, 650
_PATIENCE_SECONDS = 30
_PAD = {"\n": "Enter", "+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", ".": "Decimal"}


class Seat:
    """A player at the browser."""

    def __init__(self, browser: Chrome) -> None:
        self.browser = browser

    def run(self, script: str, *arguments: object) -> Any:
        return self.browser.execute_script(script, *arguments)

    def until(self, condition: str) -> Any:
        return self.wait_for(lambda: self.run(f"return {condition}"), condition)

    def wait_for(self, is_so: Callable[[], object], what: str = "") -> Any:
        wait = WebDriverWait(self.browser, _PATIENCE_SECONDS, poll_frequency=0.01)
        return wait.until(lambda _browser: is_so(), what)

    def see(self, selector: str) -> None:
        self.until(f"document.querySelector({selector!r})?.checkVisibility()")

    def settle(self) -> None:
        """Until every key and click has been answered."""
        self.until("document.getElementById('race')?.ariaBusy === 'false'")

    def texts(self, selector: str) -> list[str]:
        found = "[...document.querySelectorAll(arguments[0])]"
        texts: list[str] = self.run(f"return {found}.map(it => it.innerText.trim())", selector)
        return texts

    def text(self, selector: str) -> str:
        return "\n".join(self.texts(selector))

    def click(self, selector: str) -> None:
        self.see(selector)
        self.browser.find_element(By.CSS_SELECTOR, selector).click()

    def type_ahead(self, keys: str, input_method: bool = False) -> None:
        """On the number pad, with a new line for Enter. An input method hides what a key types."""
        for key in keys:
            shown = "Process" if input_method else "Enter" if key == "\n" else key
            event = {"code": f"Numpad{_PAD.get(key, key)}", "key": shown, "location": 3}
            for kind in ("rawKeyDown", "keyUp"):
                self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", event | {"type": kind})

    def press(self, keys: str) -> None:
        self.type_ahead(keys)
        self.settle()

    def take_charge(self, dice: str, *cars: int | str) -> None:
        """In the panel that a new round opens with. A car is its index, or "all" or "none"."""
        self.click(f"[name=dice][value={dice}]")
        for car in cars:
            self.click(
                f"[data-tick={car}]" if isinstance(car, str) else f"[value='{car}'][name=managed]"
            )
        self.click("#panel [data-first]")
        self.settle()

    def play_on(self, dice: Random) -> str:
        """Roll if dice are wanted, and otherwise press Enter. Returns the keys."""
        wanted = self.run("return document.querySelectorAll('#question .slot').length")
        keys = "".join(dice.choices("123456", k=wanted)) or "\n"
        self.press(keys)
        return keys
