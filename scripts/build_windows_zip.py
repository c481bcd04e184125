"""Build the portable zip for Windows, which has Python inside and needs nothing installed.

Usage: python scripts/build_windows_zip.py [FOLDER]

It is written to FOLDER, by default dist/. Needs micromamba, and the `lint` extra for uv.
Python comes from conda-forge and the libraries from PyPI, so no Windows is needed to build it.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fnexx import __version__

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
UV = (sys.executable, "-m", "uv", "--quiet")
_PATIENCE_SECONDS = 300
# Tk, and the C runtime that Windows has had since 10.
_UNUSED_DLLS = ("tcl", "tk", "api-ms-", "ucrtbase")
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "*.pdb", "test", "site-packages", "ensurepip", "venv", "lib2to3"),
    *("idlelib", "tkinter", "turtledemo", "_tkinter.pyd", "_test*.pyd"),
)


def run(*command: object) -> None:
    words = list(map(str, command))
    subprocess.run(words, stdin=subprocess.DEVNULL, check=True, timeout=_PATIENCE_SECONDS)


def for_windows(version: str) -> tuple[str, ...]:
    """uv's options. pip would choose the dependencies of this machine."""
    return ("--python-platform", "windows", "--python-version", version, "--only-binary", ":all:")


def fetch_python(version: str, folder: Path) -> Path:
    """With its DLLs beside it, as python.org's has them: conda leaves those to the PATH."""
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "-qy", "--prefix", folder, *source, f"python={version}")
    for dll in (folder / "Library" / "bin").glob("*.dll"):
        if not (folder / dll.name).exists():
            shutil.copy(dll, folder)
    return folder


def copy_python(fetched: Path, python: Path) -> None:
    for name in ("DLLs", "Lib"):
        shutil.copytree(fetched / name, python / name, ignore=_UNUSED)
    for file in (fetched / "python.exe", *fetched.glob("*.dll")):
        if not file.name.startswith(_UNUSED_DLLS):
            shutil.copy(file, python)
    # With this file, Python ignores the registry, PYTHONPATH and any other Python's packages.
    paths = python / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text("DLLs\nLib\nLib\\site-packages\n", encoding="ascii")
    for record in (fetched / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, python / "licences" / package["name"])


def install_fnexx(packages: Path, scratch: Path) -> None:
    run(*UV, "build", "--wheel", "--out-dir", scratch, ROOT)
    (wheel,) = scratch.glob("*.whl")
    target = ("--python", sys.executable, "--target", packages, "--link-mode", "copy")
    run(*UV, "pip", "install", *target, *for_windows(PYTHON), wheel)
    # Explorer extracts slowly, and the libraries' own tests are half of the files.
    for unused in [packages / "bin", *packages.glob("**/tests")]:
        shutil.rmtree(unused, ignore_errors=True)
    for naming_this_machine in packages.glob("fnexx-*/direct_url.json"):
        naming_this_machine.unlink()


def build(destination: Path) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        top, ours = scratch / "top", ROOT / "scripts" / "windows"
        copy_python(fetch_python(PYTHON, scratch / "conda"), top / "python")
        install_fnexx(top / "python" / "Lib" / "site-packages", scratch)
        shutil.copy(ours / "portable.py", top / "python")
        shutil.copytree(ROOT / "docs" / "examples", top / "examples")
        shutil.copy(ROOT / "start-fnexx.bat", top)
        words = (ours / "README.txt").read_text(encoding="utf-8")
        (top / "README.txt").write_text(words, encoding="utf-8-sig", newline="\r\n")
        # No folder inside it: Extract All makes one of the zip's name.
        name = destination / f"fnexx-{__version__}-windows"
        return Path(shutil.make_archive(str(name), "zip", top))


if __name__ == "__main__":
    made = build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist")
    print(f"Wrote {made} ({made.stat().st_size / 1e6:.0f} MB)")
