"""The fix cycle around a checker whose edits are known: it swaps words by a table."""

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factaudit.cli.fixing import account_of, fix
from factaudit.engine.mending import mend
from factaudit.errors import InputError, StorageError
from factaudit.intake import read_file
from factaudit.report import Claim, Document, Edit, Reference, Report, Waiver
from factaudit.settings import Settings

SOURCE = Reference(id="1", citation="Tides [*of*] <b>Łeba</b>.", url="https://tides.example/a b")


def checker(swaps, references=(), **claim_fields):
    def check(document):
        check.calls += 1
        claims = [
            Claim(
                id=f"c{word.start()}",
                text=word[0],
                span=word.span(),
                verdict="inaccurate",
                edits=[Edit(span=word.span(), replacement=swaps[word[0]])],
                **claim_fields,
            )
            for word in re.finditer(r"\w+", document.text)
            if word[0] in swaps
        ]
        return Report(id="r", command="check", document=document, claims=claims, references=list(references))

    check.calls = 0
    return check


def mended(text, check, format="markdown"):
    return mend(check(Document(text=text, format=format)), check)


def fixed_file(path, check):
    return fix(check(read_file(path, Settings())), check, path, path)


WORDS = st.sampled_from(["elm", "oak", "yew", "fir", "ash", "Bäume"])
DRAFTS = st.lists(
    st.tuples(WORDS, st.sampled_from([" ", ", ", ".\n", ".\n\n", " *and* ", "  \n"])), min_size=1, max_size=12
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, max_examples=60)
@given(
    draft=DRAFTS,
    swaps=st.dictionaries(WORDS, WORDS | st.sampled_from(["Łódź pine", "larch"])),
    references=st.sampled_from([[], [SOURCE]]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    name=st.sampled_from(["draft.md", "draft.txt"]),
)
def test_only_reported_spans_change_and_a_second_fix_changes_nothing(
    draft, swaps, references, encoding, line_end, name
):
    text = "Wälder.\n" + "".join(word + gap for word, gap in draft)
    path, check = Path(name), checker(swaps, references)
    path.write_bytes(text.replace("\n", line_end).encode(encoding))

    mending = fixed_file(path, check)
    expected = mending.original.text
    for edit in reversed(mending.edits):
        expected = expected[: edit.span[0]] + edit.replacement + expected[edit.span[1] :]
    assert path.read_bytes() == expected.encode(encoding)
    assert set(re.findall(r"\r?\n", expected)) == {line_end}
    assert mending.report.document.text == expected

    assert fixed_file(path, check).edits == []
    assert path.read_bytes() == expected.encode(encoding)


def test_two_cycles_and_no_more():
    def revealing(document):
        """It sees one fault at a time."""
        report = check(document)
        report.claims = report.claims[:1]
        return report

    check = checker({"elm": "larch", "oak": "beech", "yew": "lime"})
    assert mended("elm\n\noak\n\nyew", revealing).report.document.text == "larch\n\nbeech\n\nyew"
    assert check.calls == 3


def test_a_line_that_does_not_settle_is_left_to_a_person():
    mending = mended("An elm.\n\nA yew.", checker({"elm": "oak", "oak": "elm", "yew": "fir"}))
    assert mending.report.document.text == "An elm.\n\nA fir."
    assert any("line 1: inaccurate" in line for line in account_of(mending, None, "error"))


def test_a_waived_sentence_is_not_edited():
    waiver = Waiver(sentence="An elm.", name="Ada", reason="I planted it.")
    assert mended("An elm.", checker({"elm": "oak"}, waiver=waiver)).edits == []


def test_the_reference_list_is_inert():
    assert mended("Tides turn.", checker({}, [SOURCE])).report.document.text == (
        "Tides turn.\n\n## References\n\n- Tides \\[\\*of\\*\\] \\<b\\>Łeba\\</b\\>. <https://tides.example/a%20b>\n"
    )


@pytest.mark.parametrize(
    "text",
    ["Tides.\n\n## Sources\n\n- A log", "Tides.[^1]\n\n[^1]: A log", "Tides.\n\n```\ncode", "Tides.\n\n<!-- note"],
)
def test_no_list_is_added_to_another_or_inside_code(text):
    assert mended(text, checker({}, [SOURCE])).edits == []


def test_other_formats_get_a_list_of_edits():
    mending = mended("An elm fell.", checker({"elm": "oak"}, [SOURCE]), "pdf")
    assert not mending.applied
    assert "  after “…An ”, change “elm” to “oak”" in list(account_of(mending, None, "error"))


def test_a_file_that_changes_meanwhile_is_left_alone():
    path, check = Path("draft.md"), checker({"elm": "oak"})
    path.write_text("An elm.")

    def interrupted(document):
        path.write_text("An elm, and my new sentence.")
        return check(document)

    with pytest.raises(StorageError, match="changed during the check"):
        fix(check(read_file(path, Settings())), interrupted, path, path)
    assert path.read_text() == "An elm, and my new sentence."


def test_a_file_of_mixed_encodings_is_refused():
    Path("draft.md").write_bytes("Grüße, Bäume, Flüsse, an elm ".encode() + b"\x92s root.")
    with pytest.raises(InputError, match="byte for byte"):
        fixed_file(Path("draft.md"), checker({"elm": "oak"}))
