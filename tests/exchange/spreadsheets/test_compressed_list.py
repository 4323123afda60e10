from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from exchange.spreadsheets import compressed_list
from exchange.spreadsheets.compressed_list import Packed


@given(st.integers(0, 1700), st.slices(1700), st.slices(900))
def test_a_packed_list_and_its_slices_read_as_a_list_and_its_slices(length, outer, inner):
    with patch.object(compressed_list, "PLAIN_BYTES", 4000):
        plain, packed = [str(each) for each in range(length)], Packed(map(str, range(length)))

    part, expected = packed[outer][inner], plain[outer][inner]

    assert (list(packed), list(part), len(part)) == (plain, expected, len(expected))
    assert [part[index] for index in (0, -1) if expected] == expected[:1] + expected[-1:]
