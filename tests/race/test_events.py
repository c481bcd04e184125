import json
import shutil
import zlib
from typing import get_args

from fnexx.race.events import Event, RaceEvent, from_list, to_list
from tests.support.command import ROOT
from tests.support.leagues import sql


def descendants(cls):
    return {it for child in cls.__subclasses__() for it in (child, *descendants(child))}


def test_released_events_go_back_to_exactly_the_stored_json():
    shutil.copy(ROOT / "tests/store/released/0001.db", "old.db")
    logs = [zlib.decompress(blob) for (blob,) in sql("SELECT events FROM race_log", path="old.db")]
    assert logs
    for stored in logs:
        again = [to_list(from_list(event)) for event in json.loads(stored)]
        assert json.dumps(again, separators=(",", ":")).encode() == stored


def test_every_event_class_is_in_the_union_under_a_kind_of_its_own():
    classes = {cls for cls in descendants(RaceEvent) if cls.kind or not cls.__subclasses__()}
    assert classes == set(get_args(Event))
    assert len({cls.kind for cls in classes} - {""}) == len(classes)
