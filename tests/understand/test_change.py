import pytest

from factaudit.report import Claim, Document
from factaudit.text.prose import prose_of
from factaudit.understand.change import find_change, mark_changes


@pytest.mark.parametrize(
    ("language", "sentence", "old", "new"),
    [
        ("en", "The guild switched from fighting the toll to backing it.", "fighting the toll", "backing it"),
        ("en", "Ms Okoro has gone from critic of the dam to its champion.", "critic of the dam", "its champion"),
        ("en", "The zoo no longer keeps elephants.", "keeps elephants", "no longer keeps elephants"),
        ("en", "The mayor, who once opposed the tram, now wants two lines.", "opposed the tram", "wants two lines"),
        ("en", "The union dropped its opposition to night shifts.", "its opposition to night shifts", None),
        ("en", "The bank reversed course on fees and will refund them.", "fees", "will refund them"),
        ("en", "The ban on busking was lifted in May.", "ban on busking", None),
        ("en", "The agency now recommends two doses.", None, "recommends two doses"),
        ("en", "In a U-turn, ministers will keep the subsidy.", None, None),
        ("de", "Der Verband ist von Ablehnung zu Zustimmung umgeschwenkt.", "Ablehnung", "Zustimmung"),
        ("de", "Das Museum verlangt keinen Eintritt mehr.", "Eintritt", "keinen Eintritt mehr"),
        ("de", "Die Stadt hat das Grillverbot im Park aufgehoben.", "Grillverbot im Park", None),
        ("de", "Die Partei gibt ihren Widerstand gegen die Maut auf.", "ihren Widerstand gegen die Maut", None),
        ("zh", "该协会的态度从反对收费转为支持收费。", "反对收费", "支持收费"),
        ("zh", "图书馆不再收取滞纳金。", "收取滞纳金", "不再收取滞纳金"),
        ("zh", "他曾反对修路，如今支持该项目。", "反对修路", "支持该项目"),
    ],
)
def test_a_change_is_found_with_its_two_sides(language, sentence, old, new):
    change = find_change(sentence, language)
    assert (change.old, change.new) == (old, new)
    assert change.verb in sentence


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "The firm moved from Leeds to York."),
        ("en", "The fare changed from £2 to £3."),
        ("en", "The walk takes no longer than an hour."),
        ("en", "The meeting ended with a decision to meet again."),
        ("en", "The town now has 9,000 residents."),
        ("en", "Salt is used to melt the ice that now covers the road."),
        ("de", "Die Fahrt dauert nicht länger als eine Stunde."),
        ("de", "Der Zug fährt von Ulm zum Bodensee."),
        ("zh", "票价从2元调整为3元。"),
    ],
)
def test_other_movement_is_no_change_of_position(language, sentence):
    assert find_change(sentence, language) is None


def test_a_pillar_keeps_the_change_that_another_sentence_reports():
    sentences = [
        "The Weavers' Guild supports the river toll.",
        "It has abandoned its opposition to the river toll.",
        "The guild has 400 members.",
        "Its clerk said that dues would not rise.",
        "The bargemen oppose a curfew.",
    ]
    text = " ".join(sentences)
    claims = [
        Claim(id=str(n), text=one, span=(text.index(one), text.index(one) + len(one)), pillar=True)
        for n, one in enumerate(sentences)
    ]
    mark_changes(claims, prose_of(Document(text=text)))
    assert (claims[0].change.old, claims[0].change.new) == ("its opposition to the river toll", sentences[0])
    assert [claim.claim_type for claim in claims[1:]] == [
        "position_evolution",
        "factual_event",
        "quote_attribution",
        "position_statement",
    ]
