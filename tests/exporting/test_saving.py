import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest

from fnexx.common.errors import NotAllowed
from fnexx.common.files import settings_folder
from fnexx.exporting.saving import Export

FILE, OTHER = Path("out", "a.txt"), Path("out", "b.txt")


def test_an_untouched_export_is_replaced():
    Export({FILE: b"first"}).save()
    assert Export({FILE: b"second"}).save() == [FILE]
    assert FILE.read_bytes() == b"second"


def test_one_edited_file_holds_back_them_all_until_it_may_be_overwritten():
    Export({FILE: b"first"}).save()
    FILE.write_bytes(b"mine")
    export = Export({OTHER: b"other", FILE: b"second"})
    with pytest.raises(NotAllowed) as refused:
        export.save()
    assert refused.value.remedy.action == "overwrite"
    assert FILE.read_bytes() == b"mine" and not OTHER.exists()
    assert export.save(overwrite=True) == [OTHER, FILE]
    assert FILE.read_bytes() == b"second"


def test_a_ledger_that_cannot_be_kept_fails_no_export(monkeypatch):
    Path("home").touch()
    monkeypatch.setenv("FNEXX_HOME", "home")
    assert Export({FILE: b"first"}).save() == [FILE]


def test_threads_never_take_each_others_exports_for_the_users_work():
    def save(number):
        content = str(number).encode()
        Export({FILE: content, Path(f"{number}.txt"): content}).save()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(60)))
    assert [int(Path(f"{number}.txt").read_bytes()) for number in range(60)] == [*range(60)]


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))
@pytest.mark.parametrize("xdg", [False, True])
def test_the_settings_folder_is_the_one_that_click_names(monkeypatch, tmp_path, platform, xdg):
    if sys.platform == "win32" != platform:
        pytest.skip("click cannot be told that this is not Windows")
    monkeypatch.delenv("FNEXX_HOME")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    if xdg:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    assert settings_folder() == Path(click.get_app_dir("fnexx"))
