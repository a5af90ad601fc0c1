from hypothesis import given
from hypothesis import strategies as st

from factaudit.report import Edit
from factaudit.text.edits import apply_edits, compatible


def test_spans_index_the_unedited_text():
    edits = [Edit(span=(11, 13), replacement="nine"), Edit(span=(0, 3), replacement="Twelve")]
    assert apply_edits("Ten boats, 11 oars", edits) == "Twelve boats, nine oars"


def test_of_two_overlapping_edits_the_first_given_wins():
    edits = [Edit(span=(2, 5), replacement="X"), Edit(span=(0, 3), replacement="Y"), Edit(span=(2, 5), replacement="X")]
    assert apply_edits("abcdef", edits) == "abXf"


@given(st.text(max_size=30), st.data())
def test_everything_outside_the_spans_stays(text, data):
    place = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(place, place).map(sorted), max_size=6))
    edits = [Edit(span=span, replacement="") for span in spans]
    removed = {index for edit in compatible(edits) for index in range(*edit.span)}
    assert apply_edits(text, edits) == "".join(char for index, char in enumerate(text) if index not in removed)
