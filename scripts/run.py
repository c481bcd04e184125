"""Run fnexx from this folder, installing it into .venv first if need be.

Usage: python scripts/run.py demo
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


def installed_python(extras: str = "") -> Path:
    """The interpreter of an environment that has fnexx, with these optional dependencies."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("fnexx needs Python 3.11 or later: https://www.python.org/downloads/")
    environment = Path(os.environ.get("FNEXX_VENV") or ROOT / ".venv")
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # Installed again when the dependencies change, or the folder moves.
    state = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode()
    receipt = environment / f"installed-{hashlib.sha256(state).hexdigest()[:16]}"
    if not receipt.exists():
        print(f"Installing fnexx into {environment} (once) ...", file=sys.stderr, flush=True)
        venv.create(environment, with_pip=True)
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed. Check the connection, and run this again.")
        receipt.touch()
    return python


def hand_over(command: "list[str]") -> None:
    """Ctrl-C is the child's to handle: it has a race to save."""
    process = subprocess.Popen(command)
    while True:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            continue


if __name__ == "__main__":
    hand_over([str(installed_python()), "-m", "fnexx", *sys.argv[1:]])
