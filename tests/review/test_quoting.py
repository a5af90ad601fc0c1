import pytest

from factaudit.models import load_models
from factaudit.report import Page
from factaudit.review.quoting.copied import copied_passages
from factaudit.review.quoting.misquotes import check_quotations
from factaudit.settings import Settings
from factaudit.understand.parse import parse
from factaudit.understand.quotes import find_quotes
from tests.support.drafts import draft, marked

ENGLISH = Page(
    title="Harbour news",
    text="The harbour wall was inspected in May. “We are not planning to close the harbour this winter,” said the "
    "harbour master, Maria Okafor. “The wall is old, but it is sound, and the repairs can wait until spring.” She "
    "added that the council would have to borrow money for a new crane. “Our boats need deeper water at the quay,” "
    "said Peter Lindgren, a skipper.",
)
GERMAN = Page(
    text="Die Mole wurde im Mai geprüft. „Wir werden den Hafen in diesem Winter offen halten“, sagte Hafenmeisterin "
    "Maria Brandes. Sie ergänzte, die Stadt müsse für einen neuen Kran einen Kredit aufnehmen."
)
CHINESE = Page(
    text="防波堤已于五月完成检查。港务长王建国表示：“今年冬天我们不会关闭港口，维修可以等到春天。”他还提到，市政府需要贷款购买新的起重机。"
)


def check(text, *pages, own_sources=True):
    prose, models = draft(text), load_models(Settings())
    quotes = find_quotes(parse(prose, models))
    return quotes, check_quotations(quotes, prose, pages, models, own_sources=own_sources)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "page"),
    [
        ('Okafor said: "we\'re not planning to close the harbor this winter."', ENGLISH),
        ('"The wall is old ... and the repairs can wait," Maria Okafor said.', ENGLISH),
        ('"The [harbour] wall is old, but it is sound," Maria Okafor said.', ENGLISH),
        ('"The wall is old," said Ms Okafor, "but it is sound."', ENGLISH),
        ('"We are not planning to close the harbour this winter. The wall is old," the harbour master said.', ENGLISH),
        ("»Wir werden den Hafen […] offen halten«, so Brandes.", GERMAN),
        ("“今年冬天我们不会关闭港口。”王建国说。", CHINESE),
    ],
)
def test_faithful_quotations_are_verbatim(text, page):
    quotes, findings = check(text, page)
    assert {(quote.status, quote.source) for quote in quotes} == {("verbatim", page.source_id)}
    assert findings == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "page", "mended"),
    [
        (
            '"The wall is old, and it is unsafe, and the repairs cannot wait until spring," said Maria Okafor.',
            ENGLISH,
            '"The wall is old, but it is sound, and the repairs can wait until spring," said Maria Okafor.',
        ),
        (
            "„Wir müssen den Hafen in diesem Winter schließen“, sagte Maria Brandes.",
            GERMAN,
            "„Wir werden den Hafen in diesem Winter offen halten“, sagte Maria Brandes.",
        ),
        ("王建国表示：“今年冬天我们只能关闭整个港口。”", CHINESE, "王建国表示：“今年冬天我们不会关闭港口。”"),
    ],
)
def test_an_altered_quotation_is_reported_with_the_original(text, page, mended):
    [quote], [finding] = check(text, page)
    assert (quote.status, finding.severity) == ("altered", "error")
    assert quote.original in page.text
    assert (quote.original in finding.message, finding.edits) == (True, [])
    assert check(mended, page)[1] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "page"),
    [
        ('"There is no new crane unless the council goes out to borrow," Okafor said.', ENGLISH),
        ('"We are ... planning to close the harbour this winter," Okafor said.', ENGLISH),
        ("„Ohne Kredit bekommt die Stadt keinen neuen Kran“, sagte Brandes.", GERMAN),
        ("王建国说：“市政府不贷款就买不起新的起重机。”", CHINESE),
    ],
)
def test_a_paraphrase_or_a_cut_negation_is_a_misquote_with_no_edit(text, page):
    [quote], [finding] = check(text, page)
    assert (quote.status, finding.severity, finding.edits) == ("altered", "error", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoken", "is_verbatim"),
    [
        ("We will, um, we will close the harbour this winter", True),
        ("We will not close, not the harbour this winter", False),
        ("We will not close the harbour this winter", False),
    ],
)
def test_a_stumble_may_be_cut_but_a_negation_may_not(spoken, is_verbatim):
    quoted = spoken.replace("will, um, we ", "").replace("will not", "will")
    [quote], _ = check(f'"{quoted}," Maria Okafor said.', Page(text=f"“{spoken},” said Maria Okafor."))
    assert (quote.status == "verbatim") == is_verbatim


@pytest.mark.slow
def test_a_fragment_is_not_replaced_by_words_that_would_not_fit_its_sentence():
    [quote], [finding] = check('Okafor said the crews "all need much deeper water at the quay".', ENGLISH)
    assert (quote.status, finding.edits) == ("altered", [])


@pytest.mark.slow
def test_a_wrong_speaker():
    [quote], [finding] = check('"Our boats need deeper water at the quay," said Maria Okafor.', ENGLISH)
    assert quote.status == "verbatim"
    assert "to Peter Lindgren, not to Maria Okafor" in finding.message


@pytest.mark.slow
def test_words_that_are_nowhere_only_warn_and_only_in_a_draft():
    text = '"Seagulls have eaten all my sandwiches again," said Maria Okafor.'
    [quote], [finding] = check(text, ENGLISH)
    assert (quote.status, finding.severity) == ("not_found", "warning")
    assert check(text, ENGLISH, own_sources=False)[1] == []


@pytest.mark.slow
def test_another_reporters_wording_is_a_misquote_only_if_the_sense_differs():
    same = '"We are not intending to close the harbour this winter," said Maria Okafor.'
    opposite = '"We are now planning to close the harbour this winter," said Maria Okafor.'
    assert [len(check(text, ENGLISH, own_sources=False)[1]) for text in (same, opposite)] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("pages", [(), (GERMAN,), (GERMAN, ENGLISH)])
def test_a_translation_or_no_source_is_not_checked(pages):
    [quote], findings = check('"We will keep the harbour open this winter," said Maria Brandes.', *pages)
    assert (quote.status, findings) == ("not_checked", [])


@pytest.mark.slow
def test_titles_and_scare_quotes_are_no_quotations():
    assert check('Okafor said the "sound" wall features in "The Old Wall and the Sea".', ENGLISH) == ([], [])


PASSAGE = (
    "The outer wall was raised by convict labour over nine summers, using granite that was cut on the headland and "
    "floated round on rafts, and it has needed major repair only twice since then, each time after a northerly gale"
)


def test_a_long_lifted_passage_is_copied_text_even_with_a_word_changed():
    page = Page(text=f"A history. {PASSAGE}. Visitors are welcome.", title="Harbour guide")
    lifted = PASSAGE.replace("granite", "stone")
    prose = draft(f"I went there. {lifted}. I liked it.")
    [finding] = copied_passages(prose, [page, page.model_copy(update={"title": "A copy"})])
    assert (marked(prose, finding), finding.source) == (lifted, page.source_id)


@pytest.mark.parametrize("text", [f'The guide says: "{PASSAGE}."', f"> {PASSAGE}.", PASSAGE[:120]])
def test_quoted_or_short_passages_are_not_copied_text(text):
    assert copied_passages(draft(text), [Page(text=PASSAGE)]) == []
