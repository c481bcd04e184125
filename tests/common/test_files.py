from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from fnexx.common.files import write_whole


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
