from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from fnexx.common.files import read_text, write_whole


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Motorschäden", "cp1252"),
        ("電気系トラブル", "cp932"),
        ("接触", "utf-8"),
        ("接触", "utf-16"),
    ],
)
def test_one_foreign_word_in_a_long_settings_file_is_read_right(word, encoding):
    text = "# What the trouble is called.\n" * 10_000 + f'name = "{word}"\n'
    Path("rules.toml").write_text(text, encoding=encoding, newline="\r\n")
    assert read_text(Path("rules.toml")) == text


def test_two_threads_writing_in_one_folder_never_get_each_others_contents():
    together = Barrier(2, timeout=30)

    def mixed_up(name):
        path, wrong = Path("out", name), []
        for number in range(200):
            content = f"{name} {number}\n".encode() * 100
            together.wait()
            write_whole(path, content)
            if path.read_bytes() != content:
                wrong.append(number)
        return wrong

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(mixed_up, ("a.txt", "b.txt"))) == [[], []]
    assert sorted(path.name for path in Path("out").iterdir()) == ["a.txt", "b.txt"]
