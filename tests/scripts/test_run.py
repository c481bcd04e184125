"""The first install and the macOS launcher. A script stands in for pip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import run
from tests.support.command import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="scripts/check_windows.py does this")
PACKAGES = Path(".venv", "lib", "python{}.{}".format(*sys.version_info), "site-packages")
PIP = """
import os, pathlib, sys, time
packages = pathlib.Path(__file__).parent
if __name__ == "__main__":
    print("Collecting click>=8")
    time.sleep(0.05)
    with open("installs", "a") as note:
        print(sys.argv[-1], file=note)
    if os.environ.get("OFFLINE"):
        (packages / "half").mkdir()
        sys.exit("No route to host")
    (packages / "_fnexx.pth").write_bytes(os.getcwdb())
"""


@pytest.fixture
def folder(monkeypatch, tmp_path):
    root = tmp_path / "デスクトップ" / "fnexx"
    root.mkdir(parents=True)
    (root / "pyproject.toml").touch()
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "_TICK_SECONDS", 0.01)
    monkeypatch.delenv("FNEXX_VENV", raising=False)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    really_run = run.Environment._run

    def with_our_pip(environment, *command):
        if "venv" in command:
            really_run(environment, *command, "--without-pip")
            (root / PACKAGES / "pip.py").write_text(PIP)
        else:
            really_run(environment, *command)

    monkeypatch.setattr(run.Environment, "_run", with_our_pip)
    return root


def installs(folder):
    return (folder / "installs").read_text().split()


def test_a_japanese_folder_is_found_whatever_the_systems_encoding(folder, capsys):
    python = run.installed_python()
    assert " click" in capsys.readouterr().err
    (folder / PACKAGES / "_fnexx.pth").read_bytes().decode("ascii")
    found = subprocess.check_output([python, "-c", "import sys; print(sys.path[-1])"])
    assert found.decode().strip() == str(folder)


def test_it_installs_again_only_for_a_reason(folder):
    for extras in ("", "[test]", "", "[test]"):
        python = run.installed_python(extras)
    assert installs(folder) == [".", ".[test]"]
    (folder / "pyproject.toml").write_text("# a new release")
    run.installed_python()
    python.unlink()
    python.symlink_to("a Python that has been uninstalled")
    assert run.installed_python().exists()
    assert installs(folder)[2:] == [".", "."]


def test_a_failed_install_is_explained_and_leaves_nothing_to_the_next(folder, monkeypatch, capsys):
    monkeypatch.setenv("OFFLINE", "yes")
    with pytest.raises(SystemExit, match=r"(?s)Check the connection.*インターネット"):
        run.installed_python()
    assert "No route to host" in capsys.readouterr().err
    monkeypatch.delenv("OFFLINE")
    run.installed_python()
    assert not (folder / PACKAGES / "half").exists()


def test_a_folder_that_cannot_take_it_is_named(folder):
    (folder / ".venv").touch()
    with pytest.raises(SystemExit, match=r"Cannot install into .*\.venv"):
        run.installed_python()


@pytest.fixture
def launch(tmp_path):
    """The launcher, beside a run.py that tells how it was called. `python3` is no Python."""
    folder, programs = tmp_path / "私の fnexx", tmp_path / "bin"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts" / "run.py").write_text(
        "import os, sys; e = os.environ\n"
        "print(os.path.basename(os.getcwd()), e.get('FNEXX_LAUNCHER'), sys.argv[1:])\n"
        "sys.exit(e.get('FAULT'))"
    )
    programs.mkdir()
    for name in ("cat", "dirname", "basename", "uname"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3").symlink_to(shutil.which("false"))
    (programs / "python").symlink_to(sys.executable)
    launcher = Path(shutil.copy(ROOT / "start-fnexx.command", folder))
    # Or it would find this machine's own.
    launcher.write_bytes(launcher.read_bytes().replace(b"/bin/python3", b"/bin/none"))

    def start(*words, **variables):
        env = {"PATH": str(programs), **variables}
        return subprocess.run(
            [launcher, *words], input="\n", env=env, capture_output=True, encoding="utf-8"
        )

    return start


def test_a_double_click_opens_the_app_in_its_folder_and_a_command_stays_put(launch):
    assert launch().stdout == "私の fnexx start-fnexx.command ['app']\n"
    assert launch("add", "Ann Lee").stdout == f"{Path.cwd().name} None ['add', 'Ann Lee']\n"


def test_the_window_stays_open_only_on_an_error(launch):
    assert not launch().stderr
    assert launch(FAULT="Broken").stderr.startswith("Broken\n\nPress Return")


def test_without_python_it_says_where_to_get_it(launch):
    Path("bin/python").unlink()
    finished = launch()
    assert finished.returncode == 1
    assert all(it in finished.stderr for it in ("python.org", "以降が必要", "Press Return"))


def test_the_windows_launcher_is_saved_as_cmd_reads_it():
    content = (ROOT / "start-fnexx.bat").read_bytes()
    assert content.count(b"\n") == content.count(b"\r\n")
    assert "すべて展開" in content.decode("cp932")
    # Under another code page, half of a kana could be read as a pipe or a redirection.
    assert not {*b"|&<>^%"} & {*b"".join(it for it in content.splitlines() if not it.isascii())}
