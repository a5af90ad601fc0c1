import pytest

from factaudit.errors import InputError, SettingsError
from factaudit.judge.gate import apply_severities, judge_draft
from factaudit.judge.waivers import add_waiver, apply_late_waivers, find_waivers, sentence_with
from factaudit.report import Citation, Claim, Document, Finding, Link, Report, Waiver
from factaudit.settings import CONFIG_FILE, Settings
from factaudit.text.prose import prose_of

WAIVER = Waiver(sentence='The mill sold 40 "stone" loaves.', name="Ada Brack", reason="I counted them.")


def claim(verdict, **fields):
    return Claim(id="c1", text="A claim.", verdict=verdict, **fields)


def finding(kind, **fields):
    return Finding(kind=kind, message="A fault.", **fields)


def decided(fail_on="error", **fields):
    report = Report(id="r", command="check", document=Document(text="A claim."), **fields)
    judge_draft(report, fail_on)
    return report


@pytest.mark.parametrize(
    ("fields", "verdict", "said"),
    [
        ({}, "pass", "nothing to check"),
        ({"claims": [claim("opinion")]}, "pass", "nothing to check"),
        ({"claims": [claim("verified")], "findings": [finding("vague_source")]}, "pass", "1 of 1 claim verified"),
        *(
            ({"claims": [claim(one)]}, "fail", f"1 {one} claim")
            for one in ("false", "inaccurate", "disputed", "unverifiable")
        ),
        ({"claims": [claim("not_checked")], "findings": [finding("dead_link")]}, "fail", "1 error (dead link)"),
        ({"claims": [claim("not_checked", reason="Nowhere to look.")]}, "incomplete", "Nowhere to look"),
        ({"gaps": ["the links layer failed"]}, "incomplete", "the links layer failed"),
        ({"claims": [claim("unverifiable", waiver=WAIVER)]}, "pass", "1 waived claim"),
        ({"claims": [claim("not_checked", skipped=True)]}, "pass", "1 skipped claim"),
        (
            {"links": [Link(url="/a", span=(0, 1))] * 2, "citations": [Citation(text="x", span=(0, 1))]},
            "pass",
            "2 unchecked links, 1 unchecked citation",
        ),
        ({"findings": [finding("vague_source")], "fail_on": "warning"}, "fail", "1 warning (vague source)"),
        ({"findings": [finding("weasel_word")], "fail_on": "warning"}, "pass", "1 lighter finding"),
    ],
)
def test_the_rule(fields, verdict, said):
    report = decided(**fields)
    assert report.verdict == verdict
    assert said in report.summary


def test_house_severities():
    findings = [
        finding("weasel_word"),
        finding("dead_link"),
        finding("secondary_source"),
        finding("secondary_source", severity="note"),
        finding("citation_mismatch", claim="c1"),
    ]
    settings = Settings(severity={"weasel_word": "off", "dead_link": "warning"}, require_primary=True)
    kept = apply_severities(findings, [claim("unverifiable", waiver=WAIVER)], settings)
    assert [one.severity for one in kept] == ["warning", "error", "note", "note"]


@pytest.mark.parametrize(
    ("sentence", "holds", "warned"),
    [
        ('The **mill** sold 40\n"stone" loaves.', True, False),
        ('The mill sold 41 "stone" loaves.', False, True),
        ("Another draft is about ferries.", False, False),
    ],
)
def test_a_waiver_lapses_when_its_sentence_changes(sentence, holds, warned):
    text = f"It rained. {sentence}"
    claims, warnings = [claim("unverifiable", span=(0, 10)), claim("unverifiable", span=(11, len(text)))], []
    claims[1].id = "second"
    found = find_waivers(claims, prose_of(Document(text=text)), [WAIVER], warnings.append)
    assert found == ({"second": WAIVER} if holds else {})
    assert bool(warnings) == warned


@pytest.mark.parametrize(
    ("names", "waived"),
    [
        ({}, ["rye", "oats"]),
        ({"words": "The mill sold oats"}, ["oats"]),
        ({"words": "The mill sold wheat"}, []),
        ({"words": "oats", "finding": "misquote"}, ["finding-0"]),
        ({"words": "oats", "finding": "timeline"}, []),
    ],
)
def test_a_waiver_covers_its_sentences_claims_or_the_one_claim_or_finding_that_it_names(names, waived):
    document = Document(text="The mill sold rye and oats.")
    claims = [
        Claim(id="rye", text="The mill sold rye", span=(0, 17), verdict="unverifiable"),
        Claim(id="oats", text="The mill sold oats", span=(22, 26), verdict="unverifiable"),
    ]
    findings = [Finding(kind="misquote", span=(22, 26), message="Hm.")]
    report = Report(id="1", command="check", document=document, claims=claims, findings=findings)
    waivers = [Waiver(sentence=document.text, name="Ada", reason="I saw it.", **names)]
    assert list(find_waivers(claims, prose_of(document), waivers, pytest.fail)) == (waived if not names else [])
    apply_late_waivers(report, prose_of(document), waivers)
    assert [key for key, one in report.by_key().items() if one.waiver] == waived


def test_a_waiver_is_appended_to_the_settings():
    CONFIG_FILE.write_bytes(b'# ours\r\n[severity]\r\ndead_link = "note"')
    add_waiver(WAIVER, CONFIG_FILE)
    assert CONFIG_FILE.read_bytes().startswith(b'# ours\r\n[severity]\r\ndead_link = "note"\r\n\r\n[[waivers]]\r\n')
    assert Settings().waivers == [WAIVER]


def test_a_waiver_never_breaks_the_settings():
    CONFIG_FILE.write_text("waivers = []\n")
    with pytest.raises(SettingsError, match="Cannot add"):
        add_waiver(WAIVER, CONFIG_FILE)
    assert CONFIG_FILE.read_text() == "waivers = []\n"


@pytest.mark.parametrize("words", ["the mill", "the dam"])
def test_the_words_must_name_one_sentence(words):
    with pytest.raises(InputError, match="just one"):
        sentence_with(words, prose_of(Document(text="The mill opened. The mill closed.")))
