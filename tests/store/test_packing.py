from hypothesis import given
from hypothesis import strategies as st

from fnexx.store.packing import ListPacker, unpack

ITEMS = st.lists(st.integers() | st.text() | st.lists(st.integers(), max_size=2), max_size=4)


@given(st.lists(st.tuples(st.integers(0, 12), ITEMS), max_size=8))
def test_a_list_unpacks_as_it_stands_however_it_grew_and_was_cut_back(edits):
    bare, alone, among_others, items = ListPacker(), ListPacker("a"), ListPacker("a"), []
    for keep, added in edits:
        items[keep:] = added
        assert unpack(bare.pack(items)) == items
        assert unpack(alone.pack(items)) == {"a": items}
        assert unpack(among_others.pack(items, kept=keep)) == {"a": items, "kept": keep}


def test_each_item_of_a_long_list_is_encoded_once():
    encoded, items = [], []
    packer = ListPacker(as_data=lambda item: encoded.append(item) or item)
    for start in range(0, 60_000, 5_000):
        items += range(start, start + 5_000)
        assert unpack(packer.pack(items)) == items
    assert encoded == items
