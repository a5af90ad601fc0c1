from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.entail import enforce_quote_rule, find_verbatim
from factaudit.entail.passages import index_page
from factaudit.report import Claim, Evidence, Page

PAGE = Page(text="The weir was\n  rebuilt in 1988. It has a fish pass.")


def judged(verdict, *quotes):
    evidence = [Evidence(source=PAGE.source_id, quote=quote, stance=stance) for quote, stance in quotes]
    claim = Claim(id="c", text="The weir is new.", verdict=verdict, evidence=evidence, correction="It is old.")
    enforce_quote_rule([claim], {PAGE.source_id: PAGE})
    return claim


def test_a_quote_may_differ_in_white_space_alone():
    assert find_verbatim("weir was rebuilt", PAGE) == "weir was\n  rebuilt"
    assert find_verbatim("weir was built", PAGE) is None
    assert find_verbatim("  ", PAGE) is None


def test_an_invented_quote_takes_its_verdict_with_it():
    claim = judged("inaccurate", ("The weir was rebuilt in 1999.", "refutes"))
    assert (claim.verdict, claim.evidence, claim.correction) == ("unverifiable", [], None)


def test_a_verdict_needs_a_quote_of_its_own_side():
    assert judged("false", ("rebuilt in 1988", "refutes")).verdict == "false"
    assert judged("verified", ("rebuilt in 1988", "context")).verdict == "unverifiable"
    assert judged("disputed", ("rebuilt in 1988", "refutes")).verdict == "unverifiable"


@settings(derandomize=True, deadline=None)
@given(st.text("ab .?\n。中(*", max_size=900), st.text("ab .\n中(*", max_size=6))
def test_whatever_is_found_stands_in_the_page(text, quote):
    page = Page(text=text)
    if (found := find_verbatim(quote, page)) is not None:
        assert found in text and found.split() == quote.split()
    for passage in index_page(page, "en").passages:
        assert not passage.text or find_verbatim(passage.text, page)
