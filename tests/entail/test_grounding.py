from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.entail import find_verbatim
from factaudit.entail.passages import index_page
from factaudit.report import Page

PAGE = Page(text="The weir was\n  rebuilt in 1988. It has a fish pass.")


def test_a_quote_may_differ_in_white_space_alone():
    assert find_verbatim("weir was rebuilt", PAGE) == "weir was\n  rebuilt"
    assert find_verbatim("weir was built", PAGE) is None
    assert find_verbatim("  ", PAGE) is None


@settings(derandomize=True, deadline=None)
@given(st.text("ab .?\n。中(*", max_size=900), st.text("ab .\n中(*", max_size=6))
def test_whatever_is_found_stands_in_the_page(text, quote):
    page = Page(text=text)
    if (found := find_verbatim(quote, page)) is not None:
        assert found in text and found.split() == quote.split()
    for passage in index_page(page, "en").passages:
        assert not passage.text or find_verbatim(passage.text, page)
