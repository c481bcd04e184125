import random
import unicodedata

from fnexx.cli.play.typed import dice
from fnexx.common.errors import Refusal
from tests.support.fuzzing import SCALE


def test_any_line_gives_exactly_the_faces_typed_or_nothing():
    luck, rolls = random.Random(1), 0
    for _trial in range(5_000 * SCALE):
        line = "".join(luck.choices("0123456789３５６ ,、+-.　x²③٣\0", k=luck.randint(1, 5)))
        count = luck.randint(1, 3)
        try:
            faces = dice(line, count)
        except Refusal:
            continue
        if faces:
            rolls += 1
            typed = [int(c) for c in unicodedata.normalize("NFKC", line) if c.isdecimal()]
            assert list(faces) == typed, line
            assert len(faces) == count and set(faces) <= {1, 2, 3, 4, 5, 6}, line
    assert rolls
