"""`fnexx app` in a process of its own, for its tests, its benchmark and its picture."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

FNEXX = (sys.executable, "-m", "fnexx")


class RunningApp:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.process = process
        self.address = process.stdout.readline().strip()
        """With the secret."""
        self.port = urlsplit(self.address).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def enter(self) -> str:
        """The first page. `fetch` is let in from then on."""
        return self.fetch(self.address.removeprefix(self.origin))

    def fetch(self, path: str, **form: object) -> str:
        body = urlencode(form, doseq=True).encode() if form else None
        with self._opener.open(self.origin + path, body) as response:
            return str(response.read().decode())


@contextmanager
def running_app(
    folder: Path, *options: str, port: int = 0, program: Sequence[object] = FNEXX
) -> Iterator[RunningApp]:
    """On the league in `folder`, which also takes the user's settings, and `app.log`."""
    command = [*map(str, program), "app", "--no-browser", "--port", str(port), *options]
    env = os.environ | {"FNEXX_HOME": str(folder / "home")}
    with (
        (folder / "app.log").open("a") as log,
        subprocess.Popen(
            command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
        ) as process,
    ):
        try:
            yield RunningApp(process)
        finally:
            process.kill()
